//! The puzzles that come with the Workshop.

use lasertank::rules::{Key, Outcome, Replay, Verdict};
use lasertank_workshop::level::{Extra, Level, Spot, WorkshopFile, tiles};
use lasertank_workshop::rules::{Flags, Habits, Workshop};

fn puzzles() -> Vec<Level> {
    WorkshopFile::read(include_bytes!("../../../www/workshop/puzzles.json"))
        .unwrap()
        .levels
}

fn spots(level: &Level) -> impl Iterator<Item = Spot> {
    level.size().cells().map(|pos| level.spots[pos])
}

#[test]
fn every_replay_wins_with_no_key_left() {
    for level in puzzles() {
        assert!(!level.replays.is_empty(), "{}", level.name);
        for stored in level.replays.iter() {
            let keys: Vec<Key> = stored.keys.keys().collect();
            let mut replay = Replay::new(Workshop::start(&level), &keys);
            let verdict = replay.run(100_000);
            assert_eq!(
                (verdict, replay.keys_left().len()),
                (Some(Verdict::Ended(Outcome::Won)), 0),
                "{}",
                level.name
            );
        }
    }
}

#[test]
fn there_are_at_least_twelve_and_one_is_large() {
    let levels = puzzles();
    let is_large = |level: &Level| level.size().columns >= 48 && level.size().rows >= 36;
    assert!(levels.len() >= 12);
    assert!(levels.iter().any(is_large));
}

#[test]
fn each_has_a_hint_and_a_difficulty() {
    for level in puzzles() {
        assert!(!level.hint.is_empty(), "{}", level.name);
        assert!(level.difficulty.is_some(), "{}", level.name);
    }
}

#[test]
fn every_block_has_its_stock_flags() {
    for level in puzzles() {
        let odd = level.size().cells().find(|&pos| level.is_non_default(pos));
        assert_eq!(odd, None, "{}", level.name);
        assert!(level.defaults.is_empty(), "{}", level.name);
    }
}

#[test]
fn every_stock_tile_and_every_flag_appears() {
    let levels = puzzles();
    let blocks = || levels.iter().flat_map(spots).map(|spot| spot.block);
    for (place, (name, _)) in tiles::STOCK.iter().enumerate() {
        let appears = blocks().any(|block| tiles::stock_place(block.tile()) == Some(place));
        assert!(appears, "{name}");
    }
    let flags: Flags = blocks().map(|block| block.flags()).collect();
    assert_eq!(flags, Flags::all() - Flags::IN_PALETTE);
}

#[test]
fn every_extra_and_every_kind_of_roamer_appears() {
    let levels = puzzles();
    for extra in [Extra::Bomb, Extra::RegrowingBricks, Extra::Shield] {
        let mut all = levels.iter().flat_map(spots);
        assert!(all.any(|spot| spot.extra == Some(extra)), "{extra:?}");
    }
    for habits in [Habits::WANDERER, Habits::HUNTER, Habits::QUICK_HUNTER] {
        let mut all = levels.iter().flat_map(|level| &level.roamers);
        assert!(all.any(|spawn| spawn.habits == habits), "{habits:?}");
    }
}
