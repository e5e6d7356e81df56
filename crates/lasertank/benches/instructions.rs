//! Counts the instructions of a tick under callgrind, replaying the players' recordings of the
//! corpus, and fails above the budget. Parsing is left out; setting up each board is not.

use std::hint::black_box;
use std::process::{Command, ExitCode};

use lasertank::rules::{Game, Key, Layout, Replay};
use lasertank_corpus::trace;

const BUDGET: f64 = 160.0;
const COUNTED_RUN: &str = "--counted-run";

#[inline(never)]
fn replay_all(games: &[(Layout, Vec<Key>)]) -> u64 {
    let ticks = |(layout, keys): &(Layout, Vec<Key>)| {
        let mut replay = Replay::new(Game::new(layout), keys);
        black_box(replay.run(u64::MAX));
        black_box(replay.game());
        replay.ticks()
    };
    games.iter().map(ticks).sum()
}

fn counted_run() {
    let games = trace::players_games().into_iter();
    let games = Vec::from_iter(games.map(|(level, keys)| (level.layout(), keys)));
    println!("{}", replay_all(black_box(&games)));
}

fn main() -> ExitCode {
    if std::env::args().any(|argument| argument == COUNTED_RUN) {
        counted_run();
        return ExitCode::SUCCESS;
    }
    let profile = concat!(env!("CARGO_TARGET_TMPDIR"), "/callgrind.out");
    let run = Command::new("valgrind")
        .args(["--tool=callgrind", "--toggle-collect=*replay_all*"])
        .arg(format!("--callgrind-out-file={profile}"))
        .arg(std::env::current_exe().expect("the benchmark has a path"))
        .arg(COUNTED_RUN)
        .output()
        .expect("valgrind is installed");
    assert!(
        run.status.success(),
        "{}",
        String::from_utf8_lossy(&run.stderr)
    );

    let number = |text: &str| text.trim().parse::<f64>().expect("a count");
    let ticks = number(&String::from_utf8_lossy(&run.stdout));
    let profile = std::fs::read_to_string(profile).expect("callgrind wrote its profile");
    let total = profile
        .lines()
        .find_map(|line| line.strip_prefix("totals:"));
    let per_tick = number(total.expect("the profile has a total")) / ticks;
    println!("{per_tick:.1} instructions a tick over {ticks} ticks; the budget is {BUDGET}");
    // Next to nothing means that callgrind never found the function.
    ExitCode::from(u8::from(!(1.0..=BUDGET).contains(&per_tick)))
}
