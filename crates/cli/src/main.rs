//! The `lasertank` command.

mod files;
mod list;
mod render;
mod terminal;
mod verify;

use clap::Parser;
use std::process::ExitCode;

/// List, verify and render LaserTank levels and recordings
#[derive(Parser)]
#[command(name = "lasertank", version, after_help = AFTER_HELP)]
enum Command {
    List(list::List),
    Verify(verify::Verify),
    Render(render::Render),
}

const AFTER_HELP: &str = "\
Examples:
  lasertank list Challenge-I.lvl
  lasertank verify Challenge-I.lvl recordings/
  lasertank render Challenge-I.lvl --level 7 -o board.png

Exit status: 0 for success, 1 if a recording does not win, 2 for bad input.";

/// The exit status. Of several, the greatest counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Success = 0,
    NotWon = 1,
    BadInput = 2,
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::List(list) => list.run(),
        Command::Verify(verify) => verify.run(),
        Command::Render(render) => render.run(),
    };
    let status = result.unwrap_or_else(|error| terminal::complain(&error));
    ExitCode::from(status as u8)
}
