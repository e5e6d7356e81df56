//! Levels, recordings and scores, on files that LaserTank 4.1.2 wrote and on damaged copies.

use lasertank::formats::*;
use lasertank::rules::{Corner, Direction, Key, Layout, Pos, Score, Tile, TunnelId};
use sha2::{Digest, Sha256};

const LEVELS: &[u8] = include_bytes!("data/written-by-original/sample.lvl");
const SCORES: &[u8] = include_bytes!("data/written-by-original/sample.hs");
const FIRST_WIN: &[u8] = include_bytes!("data/written-by-original/sample_0001.lpb");
const THIRD_WIN: &[u8] = include_bytes!("data/written-by-original/sample_0003.lpb");

fn number(number: u16) -> LevelNumber {
    LevelNumber::new(number).unwrap()
}

fn text<const N: usize>(text: &str) -> Text<N> {
    Text::new(text).unwrap()
}

fn named(name: &str) -> Level {
    let mut level = Level::default();
    level.name = text(name);
    level
}

fn entry(moves: u32, shots: u32, initials: &str) -> ScoreEntry {
    ScoreEntry {
        score: Score { moves, shots },
        initials: text(initials),
    }
}

fn wrong_kind(found: FileKind, wanted: FileKind) -> Option<FormatError> {
    Some(FormatError::WrongKind { found, wanted })
}

#[test]
fn text_is_the_webs_windows_1252() {
    let from_128 = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ".chars();
    let (below, above) = ('\u{1}'..='\u{7f}', '\u{a0}'..='\u{ff}');
    let all: String = below.chain(from_128).chain(above).collect();
    let field = text::<256>(&all);
    assert_eq!(field.bytes(), Vec::from_iter(1..=255));
    assert_eq!(field.to_string(), all);
    let encodable = (char::MIN..=char::MAX).filter(|c| first_unencodable(&c.to_string()).is_none());
    assert_eq!(encodable.count(), 255);
}

#[test]
fn text_is_never_cut_or_replaced() {
    assert_eq!(text::<4>("é€ ").bytes(), b"\xe9\x80 ");
    assert_eq!(Text::<4>::new("abcd"), Err(TextError::TooLong { limit: 3 }));
    assert_eq!(Text::<4>::new("aж"), Err(TextError::Unencodable('ж')));
    assert_eq!(Text::<4>::new("a\0"), Err(TextError::Unencodable('\0')));
}

#[test]
fn text_with_no_zero_fills_its_field() {
    let level = Level::from_bytes(&[b'x'; Level::BYTES]);
    assert_eq!(level.name.to_string(), "x".repeat(31));
}

#[test]
fn hints_break_at_cr_lf_and_at_a_lone_lf() {
    let mut level = Level::default();
    level.hint = text("one\r\ntwo\n  three\t!");
    assert_eq!(level.hint_text(), "one\ntwo\n  three\t!");
}

#[test]
fn an_odd_rating_has_no_label_but_passes_by_its_bits() {
    let hard = DifficultyFilter::NONE.with(Difficulty::Hard, true);
    let others = DifficultyFilter::ALL.with(Difficulty::Hard, false);
    assert_eq!((hard.bits(), others.bits()), (8, 23));
    assert!(hard.contains(Difficulty::Hard) && !others.contains(Difficulty::Hard));
    assert_eq!(Rating(26_728).difficulty(), None);
    assert!(hard.admits(Rating(26_728)) && !others.admits(Rating(26_728)));
    assert!(DifficultyFilter::NONE.admits(Rating::default()));
    assert_eq!(DifficultyFilter::from_bits(255), DifficultyFilter::ALL);
}

#[test]
fn level_numbers_run_from_1_to_65535() {
    assert_eq!("65535".parse(), Ok(LevelNumber::MAX));
    for bad in ["0", "65536", "-1", "", "one"] {
        assert!(bad.parse::<LevelNumber>().is_err(), "{bad}");
    }
    assert_eq!(LevelNumber::from_index(0), Some(LevelNumber::FIRST));
    assert_eq!(LevelNumber::from_index(65_535), None);
}

#[test]
fn reads_the_originals_levels() {
    let levels = Collection::read(LEVELS).unwrap();
    let summary = |(_, level): (_, &Level)| (level.rating.difficulty(), level.name.bytes().len());
    let expected = [
        (Difficulty::Easy, 17),
        (Difficulty::Kids, 5),
        (Difficulty::Deadly, 29),
    ];
    assert!(
        levels
            .iter()
            .map(summary)
            .eq(expected.map(|(grade, len)| (Some(grade), len)))
    );
    assert_eq!(
        levels.get(number(1)).unwrap().hint_text().lines().count(),
        2
    );
    let with_leftovers = levels.get(number(2)).unwrap();
    assert_eq!(with_leftovers.name, text("Short"));
    assert!(with_leftovers.hint.is_empty());
    assert_eq!(levels.to_bytes(), LEVELS);
}

#[test]
fn writes_boards_as_the_original_does() {
    for (_, original) in Collection::read(LEVELS).unwrap().iter() {
        let mut copy = Level::default();
        copy.set_layout(&original.layout());
        assert_eq!(copy.cells(), original.cells());
        assert_eq!(copy.board_id(), original.board_id());
        assert_ne!(copy.board_id(), Level::default().board_id());
    }
}

#[test]
fn cells_run_column_by_column() {
    let cases = [
        (8, Tile::AntiTank(Direction::East)),
        (11, Tile::Mirror(Corner::NorthWest)),
        (18, Tile::Belt(Direction::West)),
        (22, Tile::Rotary(Corner::SouthEast)),
        (78, Tile::Tunnel(TunnelId::ALL[7])),
        (132, Tile::Tunnel(TunnelId::ALL[2])),
    ];
    for (byte, tile) in cases {
        let mut cells = [0; 256];
        cells[16 * 11 + 5] = byte;
        assert_eq!(Level::from_cells(cells).layout()[Pos::new(11, 5)], tile);
    }
}

#[test]
fn the_last_tank_in_the_file_counts() {
    let mut cells = [0; 256];
    (cells[15], cells[16]) = (1, 1);
    let mut expected = Layout::default();
    expected.tank = Pos::new(1, 0);
    assert_eq!(Level::from_cells(cells).layout(), expected);
}

#[test]
fn with_no_tank_it_starts_on_top_of_h16() {
    let mut level = Level::from_cells([3; 256]);
    let layout = level.layout();
    assert_eq!(
        (layout.tank, layout[layout.tank]),
        (Pos::new(7, 15), Tile::Water)
    );
    level.set_layout(&layout);
    assert_eq!(level.cells(), &[3; 256]);
}

#[test]
fn editing_leaves_other_records_and_a_partial_one_alone() {
    let mut levels = Collection::read(&[LEVELS, b"tail"].concat()).unwrap();
    assert_eq!((levels.len(), levels.partial_bytes()), (3, 4));
    let new = named("New");
    levels.replace(number(1), new.clone()).unwrap();
    assert_eq!(levels.push(new.clone()), Ok(number(4)));
    assert!(levels.replace(number(5), new.clone()).is_err());
    let new = new.to_bytes();
    assert_eq!(
        levels.to_bytes(),
        [&new[..], &LEVELS[576..], &new, b"tail"].concat()
    );
}

#[test]
fn a_collection_stops_at_65535_levels() {
    let mut file = Level::default().to_bytes().repeat(65_536);
    assert_eq!(
        Collection::read(&file).err(),
        Some(FormatError::TooManyLevels)
    );
    file.pop();
    let mut full = Collection::read(&file).unwrap();
    assert_eq!(full.last_number(), LevelNumber::MAX);
    assert_eq!(full.push(Level::default()), Err(FormatError::TooManyLevels));
}

#[test]
fn a_level_file_needs_one_believable_record() {
    assert_eq!(Collection::read(&[]), Err(FormatError::Empty));
    let cut_off = FormatError::CutOff {
        present: 575,
        needed: 576,
    };
    assert_eq!(Collection::read(&LEVELS[..575]), Err(cut_off));
    let mut file = LEVELS.to_vec();
    file[..16].fill(200);
    assert!(Collection::read(&file).is_ok());
    file[16] = 200;
    assert_eq!(Collection::read(&file), Err(FormatError::NotLevels));
}

#[test]
fn foreign_files_are_called_what_they_are() {
    let page = format!(
        "\u{feff}\n<!DOCTYPE html>{}",
        "<p>Not found</p>\r\n".repeat(3000)
    );
    let zip = [&b"PK\x03\x04"[..], &[0; 999]].concat();
    let cases = [
        (page.as_bytes(), FileKind::WebPage),
        (b"404: Not Found", FileKind::Text),
        (&zip, FileKind::Archive),
        (b"RIFF\x0c\0\0\0WAVEdata\0\0\0\0", FileKind::Sound),
        (LEVELS, FileKind::Levels),
        (&LEVELS.repeat(5), FileKind::Levels),
        (FIRST_WIN, FileKind::Recording),
    ];
    for (file, found) in cases {
        let results = [
            (FileKind::Levels, Collection::read(file).err()),
            (FileKind::Recording, Recording::read(file).err()),
            (FileKind::Scores, ScoreTable::read(file).err()),
            (FileKind::Graphics, GraphicsSet::read(file).err()),
        ];
        for (wanted, error) in results {
            assert_eq!(error, wrong_kind(found, wanted).filter(|_| found != wanted));
        }
    }
}

#[test]
fn text_that_resembles_another_file_is_still_read() {
    for name in ["<html>", "PK\u{3}\u{4}", "BM"] {
        let recording = Recording::new(number(1), &named(name), text(""), vec![Key::Fire]);
        assert_eq!(
            Recording::read(&recording.to_bytes().unwrap()),
            Ok(recording)
        );
    }
    let moves_that_spell_a_tag = b"<h\0\0AB\0\0\0\0";
    assert!(ScoreTable::read(moves_that_spell_a_tag).is_ok());
    assert!(ScoreTable::read(&[0; 5 * Level::BYTES]).is_ok());
}

/// The same bytes each time, with no pattern.
fn noise(length: usize) -> Vec<u8> {
    let block = |index: usize| Sha256::digest(format!("{length} {index}"));
    (0..).flat_map(block).take(length).collect()
}

/// Another program's level file: walled boards with nothing between them, and their count.
fn bare_boards(count: u8) -> Vec<u8> {
    let mut board = [4; 256];
    (1..15).for_each(|column| board[16 * column + 1..][..14].fill(0));
    (board[20], board[200]) = (2, 1);
    [board.repeat(count.into()), vec![count, 0, 0, 0]].concat()
}

#[test]
fn another_programs_levels_are_refused() {
    for count in 3..100 {
        let file = bare_boards(count);
        assert_eq!(Collection::read(&file), Err(FormatError::ForeignLevels));
    }
    let whole_records = &bare_boards(9)[..4 * Level::BYTES];
    assert_eq!(
        Collection::read(whole_records),
        Err(FormatError::ForeignLevels)
    );
    assert_eq!(FileKind::of(whole_records), None);
    let then_noise = [&LEVELS[..Level::BYTES], &noise(9000)].concat();
    assert_eq!(
        Collection::read(&then_noise),
        Err(FormatError::ForeignLevels)
    );
}

#[test]
fn odd_levels_are_read_alone_in_copies_and_cut_off() {
    let rated = |rating| {
        let mut level = Level::default();
        level.rating = Rating(rating);
        level
    };
    for level in [named(""), named("\t"), named("Odd\u{13}"), rated(26_728)] {
        let file = level.to_bytes().repeat(3);
        assert!((Level::BYTES..=file.len()).all(|len| Collection::read(&file[..len]).is_ok()));
    }
    for level in [named("\u{7}"), rated(3)] {
        assert!(Collection::read(&level.to_bytes()).is_ok());
        assert!(Collection::read(&[&level.to_bytes(), LEVELS].concat()).is_ok());
    }
}

#[test]
fn noise_is_neither_scores_nor_a_recording() {
    for length in (1..10).chain(20..700).chain([70_000, 200_000]) {
        let file = noise(length);
        assert!(ScoreTable::read(&file).is_err(), "{length}");
        assert!(Recording::read(&file).is_err(), "{length}");
    }
    assert_eq!(ScoreTable::read(&noise(200)), Err(FormatError::NotScores));
    let filler = [&SCORES[..10], &[255; 200]].concat();
    assert_eq!(ScoreTable::read(&filler), Err(FormatError::NotScores));
    assert_eq!(Recording::read(&noise(200)), Err(FormatError::NotRecording));
}

#[test]
fn levels_of_any_length_are_neither_scores_nor_a_recording() {
    let nearly_empty = Level::default().to_bytes().repeat(5);
    for file in [LEVELS, &nearly_empty, &bare_boards(5)] {
        for length in 130..=file.len() {
            assert!(ScoreTable::read(&file[..length]).is_err(), "{length}");
            assert!(Recording::read(&file[..length]).is_err(), "{length}");
        }
    }
}

#[test]
fn a_recording_of_any_length_is_not_scores() {
    for count in 1..100 {
        let keys = vec![Key::Fire; count];
        let file = Recording::new(number(1), &named("A"), text(""), keys).to_bytes();
        assert_eq!(
            ScoreTable::read(&file.unwrap()).err(),
            wrong_kind(FileKind::Recording, FileKind::Scores)
        );
    }
}

#[test]
fn zeros_are_no_recording_but_a_game_with_no_keys_is_one() {
    for length in [66, 67, 576, 5000] {
        let zeros = vec![0; length];
        assert_eq!(Recording::read(&zeros), Err(FormatError::NotRecording));
    }
    for (name, keys) in [
        ("Named", vec![]),
        ("", vec![]),
        ("", vec![Key::from_code(0)]),
    ] {
        let recording = Recording::new(number(1), &named(name), text(""), keys);
        let file = recording.to_bytes().unwrap();
        assert_eq!(Recording::read(&file), Ok(recording));
    }
}

#[test]
fn scores_are_read_despite_a_tail_leftovers_or_full_initials() {
    let rows: [&[u8]; _] = [
        b"\x0f\0\0\0ABC\0\0\0\0\0",
        b"\x0f\0\0\0ABC\0\x01\x02",
        b"\x0f\0\0\0ABCDEF",
        b"\0\0\x03\0\x01\x02\x03\x04\x05\x06",
    ];
    for row in rows {
        let file = [SCORES, row].concat();
        assert_eq!(ScoreTable::read(&file).unwrap().to_bytes(), file);
    }
}

#[test]
fn any_initials_that_are_written_are_read_again() {
    for byte in 1..=255 {
        let character = Level::from_bytes(&[byte; Level::BYTES]).name.chars().next();
        let initials = character.unwrap().to_string().repeat(4);
        let is_kept = byte >= b' ' || byte == b'\t';
        let expected = entry(2, 1, if is_kept { &initials } else { "    " });
        // 288 scores are as long as five levels.
        for level in [1, 26, 288] {
            let mut scores = ScoreTable::default();
            scores.set(number(level), &entry(2, 1, &initials)).unwrap();
            let read = ScoreTable::read(&scores.to_bytes()).unwrap();
            assert_eq!(read.get(number(level)).as_ref(), Some(&expected));
        }
    }
}

#[test]
fn reads_and_writes_the_originals_recordings() {
    let first = Recording::read(FIRST_WIN).unwrap();
    assert_eq!(
        String::from_iter(first.keys.iter().map(|key| key.letter())),
        "FLFLLLL"
    );
    assert_eq!(
        (first.level_number, first.player),
        (1, text("Sample Player"))
    );

    let levels = Collection::read(LEVELS).unwrap();
    let player = Recording::player_field(&text("ABCD"), "Sample Player").unwrap();
    let keys = vec![Key::Arrow(Direction::North); 2];
    let third = Recording::new(number(3), levels.get(number(3)).unwrap(), player, keys);
    assert_eq!(third.to_bytes().unwrap(), THIRD_WIN);
}

#[test]
fn a_cut_off_recording_is_refused() {
    assert!((0..FIRST_WIN.len()).all(|len| Recording::read(&FIRST_WIN[..len]).is_err()));
    let missing = FormatError::KeysMissing {
        present: 4,
        count: 7,
    };
    assert_eq!(Recording::read(&FIRST_WIN[..70]), Err(missing));
}

#[test]
fn a_recording_is_never_cut_to_fit() {
    let keys = vec![Key::Fire; Recording::MAX_KEYS];
    let mut recording = Recording::new(number(1), &named("Long"), text(""), keys);
    assert!(recording.to_bytes().is_ok());
    recording.keys.push(Key::Fire);
    assert_eq!(recording.to_bytes(), Err(FormatError::TooManyKeys(65_501)));

    let longest = [&FIRST_WIN[..64], &[255, 255], &[32; 65_535]].concat();
    assert_eq!(Recording::read(&longest).unwrap().to_bytes(), Ok(longest));
}

#[test]
fn a_recording_finds_its_level_by_number_and_then_by_name() {
    let mut levels = Collection::new(named("Twin"));
    levels.push(named("Other")).unwrap();
    levels.push(named("Twin")).unwrap();
    let find = |name, level_number| {
        let mut recording = Recording::new(number(1), &named(name), text(""), vec![]);
        recording.level_number = level_number;
        levels.find(&recording).map(LevelNumber::get)
    };
    assert_eq!(
        [3, 2, 0, 9].map(|n| find("Twin", n)),
        [3, 1, 1, 1].map(Some)
    );
    assert_eq!([find("twin", 1), find("Twin ", 1)], [None, None]);
}

#[test]
fn the_player_field_pads_initials_and_cuts_the_name() {
    let field = |initials, name: &str| Recording::player_field(&text(initials), name);
    assert_eq!(field("É", "Name"), Ok(text("É   -Name")));
    assert_eq!(field("", "Name"), Ok(text("Name")));
    assert_eq!(field("AB", &"é".repeat(40)).unwrap().bytes().len(), 30);
    assert_eq!(field("AB", "ж"), Err(TextError::Unencodable('ж')));
}

#[test]
fn proposed_file_names_are_plain() {
    let name = |collection, level| Recording::file_name(collection, number(level));
    assert_eq!(name("Challenge-I.lvl", 1837), "Challenge-I_1837.lpb");
    assert_eq!(name("v1.2.LVL", 7), "v1.2_0007.lpb");
    assert_eq!(name("../a\\b\n", 12_345), ".._a_b__12345.lpb");
    assert_eq!(name("é\u{202e}\u{2066}\u{1b}[m", 1), "é___[m_0001.lpb");
}

#[test]
fn no_moves_mean_unsolved_whatever_is_left_over() {
    let scores = ScoreTable::read(SCORES).unwrap();
    let expected = [
        Some(entry(4, 2, "ABCD")),
        None,
        Some(entry(2, 0, "ABCD")),
        None,
    ];
    assert_eq!(
        [1, 2, 3, 4].map(|level| scores.get(number(level))),
        expected
    );
}

#[test]
fn a_score_past_the_end_extends_the_file_with_zeros() {
    let mut scores = ScoreTable::read(SCORES).unwrap();
    scores.set(number(5), &entry(65_535, 1, "Z")).unwrap();
    assert_eq!(
        scores.to_bytes(),
        [SCORES, &[0; 10], b"\xff\xff\x01\0Z\0\0\0\0\0"].concat()
    );
}

#[test]
fn a_score_that_does_not_fit_changes_nothing() {
    let mut scores = ScoreTable::default();
    for (moves, shots) in [(0, 1), (65_536, 0), (1, 65_536)] {
        let result = scores.set(number(1), &entry(moves, shots, ""));
        assert_eq!(result, Err(FormatError::ScoreOutOfRange));
    }
    assert!(scores.is_empty());
}
