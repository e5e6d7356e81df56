//! What holds for any level that can be edited or read.

use std::sync::Arc;

use lasertank::editor::Document;
use lasertank::formats::Difficulty;
use lasertank::rules::*;
use lasertank::session::Tape;
use lasertank_workshop::level::{self, Brush, Change, Extra, Level, WorkshopFile};
use lasertank_workshop::rules::*;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

fn flags() -> impl Strategy<Value = Flags> {
    // Each flag has one chance in four.
    any::<(u32, u32)>().prop_map(|(one, other)| Flags::from_bits_truncate(one & other))
}

fn tile_number() -> impl Strategy<Value = TileNumber> {
    any::<u16>().prop_map(TileNumber::wrapping)
}

fn brush() -> impl Strategy<Value = Brush> {
    let tiles: Vec<Tile> = (' '..='~').filter_map(Tile::from_symbol).collect();
    let numbers =
        Habits::FIELDS.map(|(_, range)| (range.start().0..=range.end().0).prop_map(Fixed));
    prop_oneof![
        1 => select(&[Brush::Erase, Brush::Tank][..]),
        10 => select(tiles).prop_map(Brush::Tile),
        5 => select(&[Extra::Bomb, Extra::RegrowingBricks, Extra::Shield][..]).prop_map(Brush::Extra),
        4 => (tile_number(), flags()).prop_map(|(tile, flags)| Brush::Block(Block::new(tile, flags))),
        1 => numbers.prop_map(Habits::from_numbers).prop_map(Brush::Roamer),
    ]
}

fn keys() -> impl Strategy<Value = Vec<Key>> {
    let key = select(
        b"URDLF."
            .map(|letter| Key::from_letter(letter.into()).unwrap())
            .to_vec(),
    );
    // In runs, as the tank only turns at an arrow's first press.
    vec((key, 1..4usize), 0..40).prop_map(|runs| {
        runs.into_iter()
            .flat_map(|(key, count)| vec![key; count])
            .collect()
    })
}

prop_compose! {
    fn board()(
        (columns, rows) in (4..10u8, 4..10u8),
        strokes in vec((any::<Index>(), brush()), 0..60),
        shift in select(&Direction::ALL[..]),
        seed: u32,
        (regrow_turns, shield_turns) in (0..6u16, 0..60u16),
    ) -> Level {
        let mut level = Level { seed, regrow_turns, shield_turns, ..Level::default() };
        level.resize(Size { columns, rows });
        let cells: Vec<Pos> = level.size().cells().collect();
        strokes.into_iter().for_each(|(cell, brush)| level.paint(*cell.get(&cells), brush));
        level.shift(shift);
        level
    }
}

prop_compose! {
    fn whole_level()(
        mut level in board(),
        [name, author, rule, hint] in any::<[String; 4]>(),
        difficulty in proptest::option::of(select(&Difficulty::ALL[..])),
        defaults in vec((tile_number(), flags()), 0..4),
        pictures in vec((TileNumber::FROM_GRAPHICS..TileNumber::COUNT, any::<[u8; 4]>()), 0..2),
        replays in vec((any::<String>(), keys()), 0..3),
    ) -> Level {
        defaults.into_iter().for_each(|(tile, flags)| level.set_default_flags(tile, flags));
        let picture = |(tile, colour)| (TileNumber::wrapping(tile), Arc::new([colour; 1024]));
        let replay = |(name, keys): (_, Vec<Key>)| level::Replay { name, keys: keys.into_iter().collect() };
        Level {
            name,
            author,
            rule,
            hint,
            difficulty,
            pictures: Arc::new(pictures.into_iter().map(picture).collect()),
            replays: Arc::new(replays.into_iter().map(replay).collect()),
            ..level
        }
    }
}

/// The game after those keys, unless it never comes to rest.
fn replayed(level: &Level, keys: &[Key]) -> Option<Game<Workshop>> {
    let start = Workshop::start(level);
    if keys.is_empty() {
        return Some(start);
    }
    let mut replay = Replay::new(start, keys);
    (replay.run(u64::MAX) != Some(Verdict::Endless)).then(|| replay.game().clone())
}

proptest! {
    #![proptest_config(lasertank_corpus::seeded(256))]

    #[test]
    fn a_file_reads_back_as_it_was_written(levels in vec(whole_level(), 0..3)) {
        let file = WorkshopFile::new(levels);
        prop_assert_eq!(WorkshopFile::read(&file.to_bytes()).unwrap(), file);
    }

    #[test]
    fn a_stored_step_leads_from_any_level_to_any_other(from in whole_level(), to in whole_level()) {
        let stored = serde_json::to_vec(&Change::between(&from, &to)).unwrap();
        let change: Change = serde_json::from_slice(&stored).unwrap();
        prop_assert_eq!(change.applied_to(&from), Some(to));
    }

    #[test]
    fn a_mutated_file_is_refused_or_else_plays_and_saves(
        level in board(),
        mutations in vec((any::<Index>(), select(&b"0159-e.AZO&+~#a_ \"[}\xff"[..])), 16),
        keys in keys(),
    ) {
        // Without the indentation, which is most of a file.
        let clean = serde_json::to_vec(&WorkshopFile::new(vec![level])).unwrap();
        for (place, byte) in mutations {
            let mut bytes = clean.clone();
            *place.get_mut(&mut bytes) = byte;
            if let Ok(file) = WorkshopFile::read(&bytes) {
                replayed(&file.levels[0], &keys);
                prop_assert_eq!(WorkshopFile::read(&file.to_bytes()).unwrap(), file);
            }
        }
    }

    #[test]
    fn every_undo_gives_the_game_of_the_keys_before(level in board(), keys in keys()) {
        let mut tape = Tape::new(Workshop::start(&level), keys.clone());
        tape.wind_to(keys.len());
        while tape.position() > 0 {
            let position = tape.position();
            tape.undo();
            prop_assert!(tape.position() < position && !tape.is_winding());
            prop_assert_eq!(Some(tape.game().clone()), replayed(&level, &keys[..tape.position()]));
        }
    }
}
