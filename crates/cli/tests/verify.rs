//! `lasertank verify`.

mod support;

use serde_json::json;
use support::*;

/// A folder with `a.lvl`, whose one level is `row`, and `a.lpb`, which plays `keys` on it.
fn game(row: &str, keys: &str) -> Folder {
    let folder = Folder::new();
    let level = level("Only", row);
    folder.write("a.lvl", level.to_bytes());
    folder.write("a.lpb", recording(1, &level, keys));
    folder
}

fn verify(folder: &Folder, arguments: &[&str]) -> Run {
    folder.run(&[&["verify", "--json", "a.lvl"], arguments].concat())
}

#[test]
fn reports_a_win() {
    let folder = game(".F", "RRR");
    let run = verify(&folder, &["a.lpb"]);
    let expected = json!({"file": "a.lpb", "level": 1, "outcome": "won", "moves": 2, "shots": 0,
        "ticks": 3, "tank": "C1E", "record": null});
    assert_eq!((run.status, run.rows()), (0, vec![expected]));

    folder.write("a.ghs", score_file(&[(2, 1)]));
    assert_eq!(
        folder.run(&["verify", "a.lvl", "a.lpb"]).stdout,
        "a.lpb: level 1 won, 2 moves, 0 shots, 3 ticks, tank C1E, record beaten (2 moves, 1 shot)\n"
    );
}

#[test]
fn tells_every_other_outcome_apart() {
    for (row, outcome) in [
        ("..A", "shot"),
        ("~", "drowned"),
        ("O", "vanished"),
        (".", "idle"),
        ("><", "endless"),
    ] {
        let folder = game(row, "RR");
        folder.write("a.ghs", score_file(&[(9, 9)]));
        let run = verify(&folder, &["a.lpb"]);
        assert_eq!((run.status, run.column("outcome")), (1, json!([outcome])));
        assert_eq!(run.column("record"), json!([null]));
    }
}

#[test]
fn gives_up_at_the_tick_limit() {
    let folder = game(".F", "RRR");
    let run = verify(&folder, &["a.lpb", "--max-ticks", "2"]);
    assert_eq!(
        (run.status, run.column("outcome")),
        (1, json!(["undecided"]))
    );
    assert_eq!(run.column("ticks"), json!([2]));
    assert_eq!(verify(&folder, &["a.lpb", "--max-ticks", "3"]).status, 0);
}

#[test]
fn compares_moves_and_then_shots_with_a_ghs_in_any_letter_case() {
    let folder = game(".F", "FRRR");
    for (record, standing) in [
        ((3, 0), "beaten"),
        ((2, 2), "beaten"),
        ((0, 0), "beaten"),
        ((2, 1), "tied"),
        ((2, 0), "worse"),
        ((1, 9), "worse"),
    ] {
        folder.write("A.Ghs", score_file(&[record]));
        let run = verify(&folder, &["a.lpb"]);
        assert_eq!((run.status, run.column("record")), (0, json!([standing])));
    }
}

#[test]
fn a_bad_ghs_is_reported_and_left_out() {
    let folder = game("F", "RR");
    let levels = level("Only", "F").to_bytes();
    let files: [(&[u8], _); _] = [
        (b"<html>Not found</html>", "a web page, not a score file."),
        (b"RIFF\x0c\0\0\0WAVEdata\0\0\0\0", "a WAV sound, not a"),
        (&levels[..570], "not a score file"),
    ];
    for (file, cause) in files {
        folder.write("a.ghs", file);
        let run = verify(&folder, &["a.lpb"]);
        run.assert_refused(&format!("a.ghs: This is {cause}"));
        assert_eq!(run.column("outcome"), json!(["won"]));
        assert_eq!(run.column("record"), json!([null]));
    }
}

#[test]
fn finds_a_level_that_has_moved() {
    let folder = game("F", "RR");
    folder.write(
        "a.lvl",
        level_file(&[level("New", "~"), level("Only", "F"), level("Only", "~")]),
    );
    let run = verify(&folder, &["a.lpb"]);
    assert_eq!((run.status, run.column("level")), (0, json!([2])));
}

#[test]
fn searches_folders_in_a_stable_order() {
    let folder = game("F", "RR");
    let mut names = Vec::from_iter((0..200).map(|index| format!("all/deep/{index:03}.lpb")));
    names.push("all/last.LPB".into());
    for name in names.iter().rev() {
        folder.write(name, recording(1, &level("Only", ""), "RR"));
    }
    folder.write("all/notes.txt", "not a recording");
    #[cfg(unix)]
    for (target, link) in [("..", "all/deep/loop"), ("gone", "all/broken")] {
        std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
    }
    names.push("a.lpb".into());
    let run = verify(&folder, &["all", "a.lpb"]);
    assert_eq!((run.status, run.column("file")), (0, json!(names)));
}

#[cfg(unix)]
#[test]
fn a_folder_is_searched_once_however_many_links_lead_to_it() {
    const FOLDERS: usize = 4;
    let folder = game("F", "RR");
    for from in 0..FOLDERS {
        folder.write(
            &format!("all/{from}/a.lpb"),
            recording(1, &level("Only", ""), "RR"),
        );
        for to in 0..FOLDERS {
            let link = folder.path(&format!("all/{from}/to{to}"));
            std::os::unix::fs::symlink(format!("../{to}"), link).unwrap();
        }
    }
    assert_eq!(verify(&folder, &["all"]).rows().len(), FOLDERS);
}

#[test]
fn a_bad_file_does_not_stop_the_rest() {
    let folder = game("F", "RR");
    folder.write("cut.lpb", &recording(1, &level("Only", ""), "RRR")[..67]);
    folder.write("other.lpb", recording(1, &level("Other", ""), "RR"));
    folder.write("zeros.lpb", [0; 66]);
    folder.write("nothing/notes.txt", "");
    let messages = [
        "cut.lpb: The recording is cut off: it has only 1 of its 3 keys.",
        "other.lpb: There is no level named “Other” in a.lvl.",
        "a.lvl: This is a level file, not a recording.",
        "zeros.lpb: This is not a recording: it holds no keys of a game.",
        "nothing: The folder holds no .lpb file.",
        "missing.lpb: ",
    ];
    let mut files = messages
        .map(|message| message.split_once(':').unwrap().0)
        .to_vec();
    files.push("a.lpb");

    let json = verify(&folder, &files);
    let text = folder.run(&[&["verify", "a.lvl"], &files[..]].concat());
    for (row, message) in json.rows().iter().zip(messages) {
        assert_eq!(row["outcome"], "error");
        assert!(
            row["message"].as_str().unwrap().starts_with(message),
            "{row}"
        );
        text.assert_refused(message);
    }
    assert_eq!(
        (json.status, &json.rows()[messages.len()]["outcome"]),
        (2, &json!("won"))
    );
    assert!(text.stdout.ends_with("1 of 7 recordings won.\n"));
}

#[test]
#[ignore = "needs the corpus"]
fn players_recordings_end_as_in_the_original() {
    let table = corpus_table("recordings/expected.tsv");
    assert_eq!(table.len(), 182);
    for line in table {
        let [recording, levels] = [0, 1].map(|at| corpus(&format!("recordings/{}", line[at])));
        let run = Folder::new().run(&["verify", "--json", &levels, &recording]);
        let row = &run.rows()[0];
        let fields = ["level", "outcome", "moves", "shots", "ticks"];
        let found = fields.map(|field| row[field].to_string().replace('"', ""));
        assert_eq!(found, line[2..], "{recording}");
        assert_eq!(run.status, i32::from(line[3] != "won"), "{recording}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn recordings_with_stale_numbers_find_their_levels() {
    let played = |levels| {
        let run = Folder::new().run(&["verify", "--json", &corpus(levels), &corpus("odd")]);
        let rows = run
            .rows()
            .into_iter()
            .filter(|row| row["outcome"] == "idle");
        json!(Vec::from_iter(rows.map(|row| json!([
            row["level"],
            row["moves"],
            row["shots"]
        ]))))
    };
    assert_eq!(played("collections/LaserTank.lvl"), json!([[101, 1, 2]]));
    let expected = json!([[1, 65, 40], [2, 24, 3], [3, 89, 71], [4, 1, 0]]);
    assert_eq!(played("odd/Simulations.lvl"), expected);
}

#[test]
#[ignore = "needs the corpus"]
fn a_ride_of_ten_million_ticks_is_not_endless() {
    let folder = Folder::new();
    let level = corpus_level("collections/Special-I.lvl", 352);
    folder.write("a.lvl", level.to_bytes());
    folder.write("a.lpb", recording(1, &level, "LL"));
    let row = &verify(&folder, &["a.lpb"]).rows()[0];
    assert_eq!(
        (&row["outcome"], &row["ticks"]),
        (&json!("idle"), &json!(10_132_768))
    );
}
