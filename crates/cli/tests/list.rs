//! `lasertank list`, and what all commands share.

mod support;

use lasertank::formats::{Difficulty, Text};
use serde_json::json;
use support::*;

#[test]
fn lists_levels_with_their_records() {
    let mut first = level("Café", "F");
    first.author = Text::new("Author").unwrap();
    first.hint = Text::new("Go\r\nright").unwrap();
    first.rating = Difficulty::Kids.into();
    let folder = Folder::new();
    folder.write("a.lvl", level_file(&[first, level("Second", "")]));
    folder.write("a.ghs", score_file(&[(1, 0)]));

    let expected = [
        json!({"level": 1, "name": "Café", "author": "Author", "difficulty": "Kids",
            "hint": "Go\nright", "record": {"moves": 1, "shots": 0, "initials": "AB "}}),
        json!({"level": 2, "name": "Second", "author": "", "difficulty": null,
            "hint": "", "record": null}),
    ];
    assert_eq!(folder.run(&["list", "a.lvl", "--json"]).rows(), expected);

    let run = folder.run(&["list", "a.lvl"]);
    let first = format!(
        "    1  {:32}{:32}Kids    1 move, 0 shots (AB)",
        "Café", "Author"
    );
    assert_eq!(
        (run.status, run.stdout),
        (0, format!("{first}\n    2  Second\n"))
    );
}

#[test]
fn a_partial_last_level_gets_a_warning() {
    let folder = Folder::new();
    folder.write(
        "a.lvl",
        &level_file(&[level("One", ""), level("Two", "")])[..600],
    );
    let run = folder.run(&["list", "a.lvl"]);
    assert_eq!((run.status, run.stdout.lines().count()), (0, 1));
    let warning = "a.lvl: The file is cut off: ignoring 24 bytes after level 1.";
    assert!(run.stderr.contains(warning), "{run:?}");
}

#[test]
fn a_bad_level_file_is_named_with_the_cause() {
    let folder = Folder::new();
    folder.write("empty.lvl", "");
    folder.write("page.lvl", "<html>Not found</html>".repeat(50));
    folder.write("boards.lvl", [4; 12 * 256 + 4]);
    let huge = std::fs::File::create(folder.path("huge.lvl")).unwrap();
    huge.set_len(1 << 30).unwrap();
    for (file, cause) in [
        ("empty.lvl", "The file is empty."),
        ("page.lvl", "This is a web page, not a level file."),
        ("boards.lvl", "This is not a LaserTank level file"),
        ("huge.lvl", "A level file can hold at most 65,535 levels."),
        ("missing.lvl", ""),
    ] {
        let run = folder.run(&["list", file]);
        run.assert_refused(&format!("{file}: {cause}"));
        assert_eq!(run.stdout, "");
    }
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let name = "\u{1b}[2J\n\u{7f}\u{9d}";
    let folder = Folder::new();
    folder.write("a.lvl", level(name, "").to_bytes());
    let escaped = r"\u001b[2J\u000a\u007f\u009d";
    assert!(folder.run(&["list", "a.lvl"]).stdout.contains(escaped));
    folder.run(&["list", name]).assert_refused(escaped);

    let run = folder.run(&["list", "a.lvl", "--json"]);
    assert!(!run.stdout.trim_end().contains(char::is_control));
    assert_eq!(run.column("name"), json!([name]));
}

#[test]
fn a_wrong_argument_is_quoted_as_text_too() {
    let name = "\u{1b}[2J\u{202e}lvl.exe";
    let folder = Folder::new();
    folder.run(&["list", name]).assert_refused(r"\u202elvl.exe");
    let mut command = folder.command(&["list", "a.lvl", name]);
    let run = Run::of(command.env("CLICOLOR_FORCE", "1"));
    run.assert_refused(r"\u202elvl.exe");
    assert!(!run.stderr.contains('\u{1b}'), "{run:?}");
}

#[cfg(unix)]
#[test]
fn a_pipe_with_the_name_of_the_records_is_not_waited_for() {
    let folder = Folder::new();
    folder.write("a.lvl", level("Level", "").to_bytes());
    let mut mkfifo = std::process::Command::new("mkfifo");
    assert!(mkfifo.arg(folder.path("a.ghs")).status().unwrap().success());
    assert_eq!(folder.run(&["list", "a.lvl"]).status, 0);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let folder = Folder::new();
    folder.write("a.lvl", level("Level", "").to_bytes().repeat(5000));
    let run = folder.run_unread(&["list", "a.lvl", "--json"]);
    assert_eq!((run.status, run.stderr.as_str()), (0, ""));
}

#[test]
fn wrong_arguments_get_the_usage() {
    let folder = Folder::new();
    for arguments in [&[][..], &["list"], &["verify", "a.lvl"], &["play"]] {
        folder.run(arguments).assert_refused("Usage: lasertank");
    }
    let help = folder.run(&["--help"]);
    assert!(help.status == 0 && help.stdout.contains("Exit status"));
}
