//! `lasertank keys`.

mod support;

use lasertank::formats::Recording;
use support::*;

const WRITE: [&str; 6] = ["keys", "a.lvl", "--level", "1", "-o", "a.lpb"];

fn folder() -> Folder {
    let folder = Folder::new();
    let levels = [
        level("Flag", ".F"),
        level("Water", "~"),
        level("Loop", "><"),
    ];
    folder.write("a.lvl", level_file(&levels));
    folder
}

fn write(folder: &Folder, more: &[&str]) -> Run {
    folder.run(&[&WRITE, more].concat())
}

fn written(folder: &Folder) -> Vec<u8> {
    std::fs::read(folder.path("a.lpb")).unwrap()
}

#[test]
fn prints_a_recording_in_runs() {
    let folder = folder();
    folder.write("a.lpb", recording(1, &level("Any", ""), "RRRUFF..LD"));
    let run = folder.run(&["keys", "a.lpb"]);
    assert_eq!((run.status, &*run.stdout), (0, "R3 U F2 W2 L D\n"));
}

#[test]
fn writes_a_recording_that_verifies() {
    let folder = folder();
    let run = write(&folder, &["--player", "Zoë", "r", "rr"]);
    let line = "a.lpb: level 1 won, 2 moves, 0 shots, 3 ticks, tank C1E\n";
    assert_eq!((run.status, &*run.stdout), (0, line));
    assert_eq!(folder.run(&["verify", "a.lvl", "a.lpb"]).stdout, line);
    let recording = Recording::read(&written(&folder)).unwrap();
    assert_eq!(recording.player.to_string(), "Zoë");
}

#[test]
fn reads_standard_input_as_an_editor_saves_it() {
    let folder = folder();
    let run = folder.run_with_input(&WRITE, "\u{feff}f, w\r\nR3\r\n");
    assert_eq!(run.status, 0, "{run:?}");
    assert_eq!(
        written(&folder),
        recording(1, &level("Flag", ".F"), "F.RRR")
    );
}

#[test]
fn writes_a_game_that_does_not_win_and_says_how_it_ends() {
    let folder = folder();
    for (number, keys, start, end) in [
        ("1", "R2", "1: level 1 idle, 1 move,", "tank B1E\n"),
        ("2", "R2 F3", "2: level 2 drowned,", ", 3 keys unused\n"),
        ("3", "R2 F", "3: level 3 endless,", ", 1 key unused\n"),
    ] {
        let run = folder.run(&["keys", "a.lvl", "--level", number, "-o", number, keys]);
        let says_so = run.stdout.starts_with(start) && run.stdout.ends_with(end);
        assert!(run.status == 0 && says_so, "{run:?}");
        assert_eq!(folder.run(&["keys", number]).stdout.trim_end(), keys);
    }
}

#[test]
fn never_replaces_a_file() {
    let folder = folder();
    folder.write("a.lpb", "precious");
    write(&folder, &["R3"]).assert_refused("a.lpb: The file exists already.");
    assert_eq!(written(&folder), b"precious");
}

#[test]
fn takes_65_500_keys_and_no_more() {
    let folder = folder();
    for keys in ["U65500 F", "U99999999999999999999999"] {
        write(&folder, &[keys]).assert_refused("at most 65,500 keys");
        assert!(!folder.path("a.lpb").exists());
    }
    assert_eq!(write(&folder, &["U65500"]).status, 0);
    assert_eq!(folder.run(&["keys", "a.lpb"]).stdout, "U65500\n");
}

#[test]
fn bad_input_is_named_and_writes_nothing() {
    let folder = folder();
    write(&folder, &["R2 X"]).assert_refused("the keys: Character 4, “X”, is not a key.");
    write(&folder, &["--player", &"x".repeat(31), "R"]).assert_refused("only 30 characters");
    write(&folder, &["--player", "Ж", "R"]).assert_refused("cannot hold the character");
    for (input, message) in [
        (vec![], "standard input: There are no keys."),
        (vec![b'R', 0xff], "standard input: Character 2,"),
        (
            vec![b' '; 2 << 20],
            "standard input: The text is larger than 1 MB.",
        ),
    ] {
        folder.run_with_input(&WRITE, input).assert_refused(message);
    }
    let refused = |arguments: &[&str], message| folder.run(arguments).assert_refused(message);
    refused(
        &["keys", "a.lvl", "--level", "4", "-o", "a.lpb", "R"],
        "a.lvl: ",
    );
    refused(&["keys", "a.lvl", "-o", "a.lpb", "R"], "--level");
    refused(&["keys", "a.lvl", "--level", "1", "R"], "--output");
    refused(&["keys", "a.lvl"], "a.lvl: ");
    assert!(!folder.path("a.lpb").exists());
}
