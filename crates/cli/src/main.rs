//! The `lasertank` command.

mod files;
mod finder;
mod jobs;
mod keys;
mod list;
mod printer;
mod recordings;
mod render;
mod shorten;
mod solve;
mod standing;
mod terminal;
mod threads;
mod verify;

use clap::Parser;
use std::process::ExitCode;

/// List, verify, solve, shorten, render and convert LaserTank levels and recordings
#[derive(Parser)]
#[command(name = "lasertank", version, after_help = AFTER_HELP)]
enum Command {
    List(list::List),
    Verify(verify::Verify),
    Solve(solve::Solve),
    Shorten(shorten::Shorten),
    Render(render::Render),
    Keys(keys::Keys),
}

const AFTER_HELP: &str = "\
Examples:
  lasertank list Challenge-I.lvl
  lasertank verify Challenge-I.lvl recordings/
  lasertank solve Challenge-I.lvl --levels 1-20 --out solutions/
  lasertank shorten Challenge-I.lvl Challenge-I_0007.lpb --out shorter/
  lasertank render Challenge-I.lvl --level 7 -o board.png
  lasertank render Challenge-I.lvl --recording Challenge-I_0007.lpb -o game.gif
  lasertank keys Challenge-I_0007.lpb

Exit status: 0 for success, 1 if a recording does not win or a level is not solved, 2 for bad input.";

/// The exit status. Of several, the greatest counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Success = 0,
    NotWon = 1,
    BadInput = 2,
}

fn main() -> ExitCode {
    let command = Command::try_parse().unwrap_or_else(|error| terminal::exit_with(&error));
    let result = match command {
        Command::List(list) => list.run(),
        Command::Verify(verify) => verify.run(),
        Command::Solve(solve) => solve.run(),
        Command::Shorten(shorten) => shorten.run(),
        Command::Render(render) => render.run(),
        Command::Keys(keys) => keys.run(),
    };
    let status = result.unwrap_or_else(|error| terminal::complain(&error));
    ExitCode::from(status as u8)
}
