//! The Workshop's file format.

mod support;

use lasertank::formats::Difficulty;
use lasertank::rules::*;
use lasertank_workshop::level::{Extra, FileError, Level, Spawn, WorkshopFile};
use lasertank_workshop::rules::*;
use serde_json::{Value, json};
use support::*;

/// It has every field. People have such files, so it must never be edited to suit the code.
const VERSION_1: &[u8] = include_bytes!("data/version-1.json");

fn sample() -> WorkshopFile {
    WorkshopFile::read(VERSION_1).unwrap()
}

/// Why the sample is refused once one of its values has been replaced.
fn refusal(pointer: &str, value: Value) -> FileError {
    let mut json: Value = serde_json::from_slice(VERSION_1).unwrap();
    *json.pointer_mut(pointer).unwrap() = value;
    WorkshopFile::read(json.to_string().as_bytes()).unwrap_err()
}

#[test]
fn version_1_gives_its_texts_and_numbers() {
    let level = &sample().levels[0];
    assert_eq!(
        [&level.name, &level.author, &level.hint],
        ["Everything", "LaserTank", "Shoot the bomb.\nMind the gap."]
    );
    assert_eq!(level.difficulty, Some(Difficulty::Easy));
    assert_eq!(
        (level.seed, level.regrow_turns, level.shield_turns),
        (1995, 7, 3)
    );
    assert_eq!(
        level.roamers,
        [Spawn {
            at: at("A5"),
            habits: Habits::WANDERER
        }]
    );
}

#[test]
fn version_1_gives_its_board_and_tiles() {
    let level = &sample().levels[0];
    let spot = |cell| level.spots[at(cell)];
    assert_eq!(
        (level.size(), level.tank),
        (
            Size {
                columns: 8,
                rows: 5
            },
            at("A1")
        )
    );
    let extras = [Extra::Bomb, Extra::Shield, Extra::RegrowingBricks];
    assert_eq!(
        ["C1", "E1", "H2"].map(|cell| spot(cell).extra),
        extras.map(Some)
    );
    let tiles = [
        Tile::Water,
        Tile::AntiTank(Direction::East),
        Tile::Rotary(Corner::SouthWest),
        Tile::Tunnel(TunnelId::ALL[7]),
    ];
    assert_eq!(["A2", "B3", "H4", "H5"].map(|cell| spot(cell).tile), tiles);
    let blocks = [
        Block::NONE,
        block(Flags::empty()),
        Block::new(TileNumber::wrapping(1023), Flags::all()),
    ];
    assert_eq!(["A1", "A2", "H5"].map(|cell| spot(cell).block), blocks);
    let own = TileNumber::wrapping(100);
    assert_eq!(level.default_flags(own), Flags::ROPE | Flags::IN_PALETTE);
    assert_eq!(*level.pictures[&own], [[1, 2, 3, 255]; 1024]);
}

#[test]
fn version_1_gives_its_replay_and_its_backup() {
    let file = sample();
    let (level, attachment) = (&file.levels[0], &file.attachments[0]);
    assert_eq!(level.replays[0].name, "Solution");
    assert_eq!(
        play(level, &level.replays[0].keys.to_string()).outcome(),
        Some(Outcome::Won)
    );
    assert_eq!(
        (attachment.name.as_str(), &attachment.data[..]),
        ("Notes.lvl", &[1, 2, 3][..])
    );
    assert_eq!(
        [&file.attempts, &file.wins].map(|keys| keys["0a1b"].to_string()),
        ["R F", "R F R5"]
    );
}

#[test]
fn the_sample_is_written_as_it_was_read() {
    let json = |bytes: &[u8]| serde_json::from_slice::<Value>(bytes).unwrap();
    assert_eq!(json(&sample().to_bytes()), json(VERSION_1));
}

#[test]
fn a_file_saved_by_notepad_reads_like_a_clean_one() {
    let text = format!(
        "\u{feff}\r\n{}",
        str::from_utf8(VERSION_1).unwrap().replace('\n', "\r\n")
    );
    assert_eq!(WorkshopFile::read(text.as_bytes()).unwrap(), sample());
}

#[test]
fn other_files_are_refused_as_foreign() {
    let classic = lasertank::formats::Level::default().to_bytes();
    let files: [&[u8]; 7] = [
        b"",
        &classic,
        b"[1, 2]",
        b"{}",
        br#"{"format": "other", "version": 9}"#,
        br#"{"format": 3}"#,
        br#"{"name": "a package", "version": "1.0.0"}"#,
    ];
    for bytes in files {
        let error = WorkshopFile::read(bytes).unwrap_err();
        assert!(matches!(error, FileError::Foreign), "{error}");
    }
}

#[test]
fn a_newer_file_is_refused_with_its_version_whatever_it_holds() {
    let newer = br#"{"levels": "elsewhere", "format": "lasertank-workshop", "version": 2}"#;
    assert!(matches!(
        WorkshopFile::read(newer),
        Err(FileError::Newer(2))
    ));
}

#[test]
fn an_oversized_file_is_refused_unread() {
    let read = |length| WorkshopFile::read(&vec![0; length]);
    assert!(matches!(
        read(WorkshopFile::MAX_BYTES + 1),
        Err(FileError::TooLarge)
    ));
    assert!(matches!(
        read(WorkshopFile::MAX_BYTES),
        Err(FileError::Foreign)
    ));
}

#[test]
fn a_file_that_is_cut_short_is_refused_as_damaged() {
    for length in (1..VERSION_1.trim_ascii_end().len()).step_by(37) {
        assert!(matches!(
            WorkshopFile::read(&VERSION_1[..length]),
            Err(FileError::Damaged(_))
        ));
    }
}

#[test]
fn a_damaged_level_is_refused_with_the_cause() {
    let roamer = serde_json::to_value(sample().levels[0].roamers[0]).unwrap();
    let damages = [
        ("tank", json!("I1"), "level \"Everything\" has no cell I1"),
        ("tank", json!("11"), "named by its column and row"),
        ("difficulty", json!("Fiendish"), "unknown difficulty"),
        ("cells", json!(vec!["...."; 3]), "from 4 to 100"),
        ("cells", json!(vec![".".repeat(101); 4]), "from 4 to 100"),
        ("cells/1", json!(". . ."), "different lengths"),
        ("cells/1", json!(". ? . . . . . ."), "unknown at B2"),
        ("blocks", json!([". . . . . . . ."]), "different lengths"),
        ("blocks/2", json!("9 . . . . . . ."), "unknown at A3"),
        ("legend/0/tile", json!(1024), "from 0 to 1023"),
        ("legend/0/flags", json!("STICKY"), "unrecognized named flag"),
        (
            "roamers",
            json!(vec![roamer; Level::MAX_ROAMERS + 1]),
            "more than 1,000 roamers",
        ),
        ("roamers/0/at", json!("A6"), "no cell A6"),
        ("roamers/0/speed", json!(-1), "out of range"),
        ("roamers/0/turn_speed", json!(1e30), "out of range"),
        ("pictures/100", json!("AQID"), "no tile of 32 x 32"),
        ("replays/0/keys", json!("R X"), "is not a key"),
        (
            "replays/0/keys",
            json!("R1000001"),
            "more than 1,000,000 keys",
        ),
    ];
    for (field, value, cause) in damages {
        let message = refusal(&format!("/levels/0/{field}"), value).to_string();
        assert!(
            message.starts_with("The file is damaged") && message.contains(cause),
            "{field}: {message}"
        );
    }
    for version in [json!("one"), json!(0)] {
        assert!(matches!(
            refusal("/version", version),
            FileError::Damaged(_)
        ));
    }
}

/// A classic level with no tank starts it on H16, whatever is there, and the editor can save that.
#[test]
fn a_tank_on_a_solid_reads_back_but_is_not_exported_without_it() {
    const SOLID: u8 = 4;
    let level = Level::from_classic(&lasertank::formats::Level::from_cells([SOLID; 256]));
    let file = WorkshopFile::new(vec![level]);
    assert_eq!(WorkshopFile::read(&file.to_bytes()).unwrap(), file);
    assert_eq!(
        file.levels[0].to_classic().unwrap_err().0,
        ["Its tank is not on plain ground at H16."]
    );
}
