//! Times the command from start to exit, on usual inputs and on ten times their size. It fails if
//! `verify` is over its budget.

#[path = "../tests/support/mod.rs"]
mod support;

use std::process::ExitCode;

use lasertank::formats::{Level, LevelNumber, Recording, Text};
use lasertank::rules::Key;
use lasertank_corpus::{bench, trace};
use support::{Folder, level_file};

/// For `verify` on 20,000 recordings.
const BUDGET_MS: f64 = 2000.0;

const USUAL_LEVELS: usize = 2030;
const USUAL_RECORDINGS: usize = 2000;

fn main() -> ExitCode {
    let games = trace::players_games();
    let mut slowest_verify = 0.0_f64;
    for scale in [1, 10] {
        let folder = Folder::new();
        let (levels, recordings) = (scale * USUAL_LEVELS, scale * USUAL_RECORDINGS);
        write_games(&folder, &games, levels, recordings);
        time_levels(&folder, levels);
        slowest_verify = slowest_verify.max(time_verify(&folder, recordings));
        time_keys(&folder, scale * Recording::MAX_KEYS / 10);
    }
    if slowest_verify > BUDGET_MS {
        eprintln!("verify is over its budget of {BUDGET_MS} ms");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

/// Repeats the players' games under new names. The recordings in `stale` have wrong numbers, as
/// after a new edition of their collection.
fn write_games(folder: &Folder, games: &[(Level, Vec<Key>)], levels: usize, recordings: usize) {
    let mut collection = Vec::new();
    for (index, (level, keys)) in games.iter().cycle().take(levels).enumerate() {
        let (number, mut level) = (LevelNumber::from_index(index).unwrap(), level.clone());
        level.name = Text::new(&format!("Level {number}")).unwrap();
        if index < recordings {
            for (name, named) in [("current", number), ("stale", LevelNumber::MAX)] {
                let recording = Recording::new(named, &level, Text::default(), keys.clone());
                folder.write(
                    &format!("{name}/{number}.lpb"),
                    recording.to_bytes().unwrap(),
                );
            }
        }
        collection.push(level);
    }
    folder.write("a.lvl", level_file(&collection));
}

/// Times a command that must take its input and print that many lines.
fn time(folder: &Folder, name: &str, command: &str, lines: usize) -> f64 {
    let arguments = Vec::from_iter(command.split(' '));
    bench::time(name, || {
        let run = folder.run(&arguments);
        assert_eq!(
            (run.stderr.as_str(), run.stdout.lines().count()),
            ("", lines)
        );
    })
}

fn time_levels(folder: &Folder, count: usize) {
    let name = |action| format!("{count} levels: {action}");
    time(folder, &name("list"), "list a.lvl", count);
    time(folder, &name("list --json"), "list a.lvl --json", count);
    let render = format!("render a.lvl --level {count} -o a.png");
    time(folder, &name("render"), &render, 0);
}

/// Returns the slower of the two times.
fn time_verify(folder: &Folder, count: usize) -> f64 {
    let verify = |action, recordings| {
        let name = format!("{count} recordings: {action}");
        time(
            folder,
            &name,
            &format!("verify a.lvl {recordings}"),
            count + 1,
        )
    };
    verify("verify", "current").max(verify("verify, all with stale numbers", "stale"))
}

fn time_keys(folder: &Folder, count: usize) {
    let name = |action| format!("{count} keys: {action}");
    folder.write("field.lvl", Level::default().to_bytes());
    let text = "FRRLL".repeat(count / 5);
    bench::report(&name("keys, from text"), || {
        _ = std::fs::remove_file(folder.path("a.lpb"));
        let arguments = ["keys", "field.lvl", "--level", "1", "-o", "a.lpb"];
        bench::milliseconds(|| assert_eq!(folder.run_with_input(&arguments, &text).status, 0))
    });
    time(folder, &name("keys, to text"), "keys a.lpb", 1);
}
