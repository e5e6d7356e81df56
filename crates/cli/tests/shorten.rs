//! `lasertank shorten`.

mod support;

use lasertank::formats::Recording;
use serde_json::json;
use support::*;

/// The flag is two cells to the right of the tank.
fn folder() -> Folder {
    let (folder, near) = (Folder::new(), level("Near", ".F"));
    folder.write("a.lvl", near.to_bytes());
    folder.write("a.ghs", score_file(&[(2, 0)]));
    folder.write("in/best.lpb", recording(1, &near, "RRR.F"));
    folder.write("in/long.lpb", recording(1, &near, "F.DDRRRUUFF"));
    folder.write("idle.lpb", recording(1, &near, "RR"));
    folder.write("stray.lpb", recording(1, &level("Other", "F"), "RR"));
    folder
}

fn shorten(folder: &Folder, arguments: &[&str]) -> Run {
    folder.run(&[&["shorten", "a.lvl", "--seconds", "600"], arguments].concat())
}

#[test]
fn it_says_where_a_recording_can_save() {
    let run = shorten(&folder(), &["in"]);
    assert_eq!(
        run.stdout.replace('\\', "/"),
        "in/best.lpb: level 1 unchanged, 2 moves, 0 shots, optimal, record tied\n\
         in/long.lpb: level 1 shortened from 4 moves, 1 shot to 2 moves, 0 shots, optimal, record tied\n  \
         Before the first move, at A1: 1 shot fewer. Fire less.\n  \
         Moves 1 to 4, from A1 to C1: 2 moves fewer. Take a shorter way.\n\
         1 of 2 recordings shortened\n"
    );
    assert_eq!(run.status, 0);
}

#[test]
fn every_win_is_saved_and_only_a_shorter_one_names_the_solver() {
    let folder = folder();
    folder.write("out/long.lpb", "mine");
    for _twice in 0..2 {
        let run = shorten(&folder, &["in", "idle.lpb", "--out", "out", "--json"]);
        assert_eq!(
            run.column("out"),
            json!(["out/best.lpb", "out/long (2).lpb", null])
        );
    }
    let read = |name| std::fs::read(folder.path(name)).unwrap();
    assert_eq!(read("out/long.lpb"), b"mine");
    assert_eq!(read("out/best.lpb"), read("in/best.lpb"));
    let shorter = Recording::read(&read("out/long (2).lpb")).unwrap();
    assert_eq!(shorter.player.to_string(), lasertank_solver::AUTHOR);
    let run = folder.run(&["verify", "a.lvl", "out/long (2).lpb", "--json"]);
    assert_eq!((run.column("moves"), run.status), (json!([2]), 0));
}

#[test]
fn a_loss_or_a_bad_file_gets_a_message_and_stops_nothing() {
    let folder = folder();
    let run = shorten(&folder, &["idle.lpb"]);
    assert!(run.stdout.ends_with("Only a win can be shortened.\n"));
    assert_eq!(run.status, 1);

    let run = shorten(
        &folder,
        &["none.lpb", "stray.lpb", "idle.lpb", "in/long.lpb", "--json"],
    );
    assert_eq!(
        run.column("result"),
        json!(["error", "error", "not-won", "shortened"])
    );
    assert_eq!(run.column("old_moves"), json!([null, null, null, 4]));
    run.assert_refused("none.lpb");
    run.assert_refused("no level named “Other”");
}

#[test]
fn with_no_time_the_recording_is_kept() {
    let run = folder().run(&[
        "shorten",
        "a.lvl",
        "in/long.lpb",
        "--seconds",
        "0",
        "--out",
        "out",
    ]);
    assert!(
        run.stdout.contains("unchanged, 4 moves, 1 shot, worse"),
        "{run:?}"
    );
    assert!(run.stdout.contains("saved as"));
}

#[test]
fn a_proof_ends_all_the_jobs_on_its_level() {
    let run = shorten(&folder(), &["in/long.lpb", "--jobs", "4", "--json"]);
    assert_eq!(
        (run.column("optimal"), run.column("moves")),
        (json!([true]), json!([2]))
    );
}
