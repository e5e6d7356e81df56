//! `lasertank solve`.

mod support;

use lasertank::formats::{Level, Recording};
use lasertank::rules::{Pos, Tile};
use serde_json::json;
use support::*;

/// A row of blocks to push about at will, so that no proof ever ends.
fn vast(row: &str) -> Level {
    let mut level = level("Vast", row);
    let mut layout = level.layout();
    (2..14).for_each(|column| layout[Pos::new(column, 3)] = Tile::Block);
    level.set_layout(&layout);
    level
}

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write(
        "a.lvl",
        level_file(&[
            level("Near", ".F"),
            level("No flag", ""),
            level("Ride", ">>F"),
            vast(""),
        ]),
    );
    folder.write("A.GHS", score_file(&[(2, 0), (0, 0), (5, 0)]));
    folder
}

#[test]
fn it_reports_each_level_in_order_against_its_record() {
    let run = folder().run(&[
        "solve",
        "a.lvl",
        "--levels",
        "3,1-2,1",
        "--optimal",
        "--seconds",
        "600",
        "--json",
    ]);
    assert_eq!(
        run.rows()[0],
        json!({"level": 1, "result": "solved", "optimal": true, "moves": 2, "shots": 0, "record": "tied", "file": null})
    );
    assert_eq!(
        run.column("result"),
        json!(["solved", "unsolvable", "solved"])
    );
    assert_eq!(run.column("record"), json!(["tied", null, "beaten"]));
    assert_eq!(run.status, 1);
}

#[test]
fn running_out_of_time_or_memory_proves_nothing() {
    for limit in [
        ["--seconds=0", "--memory=2048", "--jobs=1"],
        ["--seconds=1e9", "--memory=16", "--jobs=2"],
        ["--seconds=1e9", "--memory=32", "--jobs=2"],
    ] {
        let run = folder().run(
            &[
                &["solve", "a.lvl", "--levels", "4", "--optimal"][..],
                &limit,
            ]
            .concat(),
        );
        assert_eq!((run.stdout.as_str(), run.status), ("level 4 unknown\n", 1));
    }
}

#[test]
fn its_recordings_win_name_the_solver_and_replace_nothing() {
    let folder = folder();
    folder.write("out/a_0001.lpb", "mine");
    for _twice in 0..2 {
        let run = folder.run(&[
            "solve",
            "a.lvl",
            "--levels",
            "1",
            "--seconds",
            "600",
            "--out",
            "out",
        ]);
        assert_eq!(
            run.stdout,
            "level 1 solved, 2 moves, 0 shots, optimal, record tied, saved as out/a_0001 (2).lpb\n"
        );
        assert_eq!(run.status, 0);
    }
    let read = |name| std::fs::read(folder.path(name)).unwrap();
    assert_eq!(read("out/a_0001.lpb"), b"mine");
    assert_eq!(
        Recording::read(&read("out/a_0001 (2).lpb"))
            .unwrap()
            .player
            .to_string(),
        lasertank_solver::AUTHOR
    );
    assert_eq!(
        folder
            .run(&["verify", "a.lvl", "out/a_0001 (2).lpb"])
            .status,
        0
    );
}

#[test]
fn bad_arguments_are_refused() {
    for (option, value, cause) in [
        ("--levels", "2-9", "a.lvl"),
        ("--levels", "3-2", "backwards"),
        ("--levels", "0", "--levels"),
        ("--seconds", "nan", "--seconds"),
        ("--jobs", "0", "--jobs"),
        ("--out", "a.lvl", "a.lvl"),
    ] {
        folder()
            .run(&["solve", "a.lvl", option, value])
            .assert_refused(cause);
    }
}

#[cfg(unix)]
#[test]
fn an_interrupt_keeps_what_has_been_found() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    let folder = folder();
    let arguments = [
        "solve",
        "a.lvl",
        "--levels",
        "1,4",
        "--seconds",
        "1e9",
        "--jobs",
        "1",
        "--out",
        "out",
    ];
    let mut solver = folder
        .command(&arguments)
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(solver.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    assert!(lines.next().unwrap().starts_with("level 1 solved"));
    Command::new("sh")
        .args(["-c", &format!("kill -INT {}", solver.id())])
        .status()
        .unwrap();
    assert_eq!(lines.last().unwrap(), "1 of 2 levels solved");
    assert_eq!(solver.wait().unwrap().code(), Some(1));
    assert!(folder.path("out/a_0001.lpb").exists());
}

#[test]
fn it_stops_once_nothing_reads_its_output() {
    let run = folder().run_unread(&["solve", "a.lvl", "--levels", "1,4", "--seconds", "1e9"]);
    assert_eq!((run.status, run.stderr.as_str()), (1, ""));
}

#[cfg(unix)]
#[test]
fn a_recording_has_a_plain_name_whatever_the_collection_is_called() {
    let (folder, name) = (Folder::new(), "..\\\u{1b}\u{202e}.lvl");
    folder.write(name, level("../Near", "F").to_bytes());
    let run = folder.run(&["solve", name, "--out", "out", "--json"]);
    assert_eq!(run.column("file"), json!(["out/..____0001.lpb"]));
}
