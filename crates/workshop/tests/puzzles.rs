//! The puzzles that come with the Workshop.

mod support;

use std::collections::HashSet;

use lasertank::rules::{Key, Outcome, Replay, Tile, Verdict};
use lasertank_workshop::level::{Extra, Level, Spot, WorkshopFile, tiles};
use lasertank_workshop::rules::{Block, Flags, Habits, Workshop};
use support::{at, keys, play};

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
fn no_solution_is_worse_than_the_best_known() {
    #[rustfmt::skip]
    let best = [
        (25, 5), (42, 18), (87, 7), (41, 6), (40, 7), (35, 16), (19, 7),
        (30, 4), (31, 1), (33, 1), (21, 3), (52, 8), (141, 15),
        (38, 12), (32, 5), (39, 9), (21, 6), (33, 9), (43, 7), (19, 5),
    ];
    let levels = puzzles();
    assert_eq!(levels.len(), best.len());
    for (level, best) in levels.iter().zip(best) {
        let score = play(level, &level.replays[0].keys.to_string()).score();
        assert!((score.moves, score.shots) <= best, "{}", level.name);
    }
}

/// Tries every position that can be reached.
fn can_be_won(level: &Level) -> bool {
    let mut seen = HashSet::new();
    let mut open = vec![Workshop::start(level)];
    let choices = keys("U R D L F W");
    while let Some(game) = open.pop() {
        for key in choices.chunks(1) {
            let mut replay = Replay::new(game.clone(), key);
            let verdict = replay.run(u64::MAX);
            let next = replay.game();
            let position = (next.tanks()[0], next.board().clone(), next.rules().clone());
            match verdict {
                Some(Verdict::Ended(Outcome::Won)) => return true,
                Some(Verdict::Idle) if seen.insert(position) => open.push(next.clone()),
                _ => {}
            }
        }
    }
    false
}

fn puzzle(name: &str) -> Level {
    puzzles().into_iter().find(|it| it.name == name).unwrap()
}

#[test]
fn a_puzzle_cannot_be_won_without_what_its_idea_needs() {
    assert!(can_be_won(&puzzle("Turnstile")));
    for (name, cell, tile) in [
        ("Turnstile", "D5", Tile::Solid),
        ("Sea Legs", "I4", Tile::Ground),
        ("Standing Room", "C3", Tile::Ground),
        ("Doorstop", "C4", Tile::Bricks),
        ("All Change", "F8", Tile::Ground),
        ("All Change", "B7", Tile::Ground),
        ("Proxy Fire", "B8", Tile::Solid),
        ("Proxy Fire", "G8", Tile::Ground),
    ] {
        let mut level = puzzle(name);
        let spot = Spot {
            tile,
            extra: None,
            block: Block::NONE,
        };
        level.spots.set(at(cell), spot);
        assert!(!can_be_won(&level), "{name} without {cell}");
    }
    let mut level = puzzle("Goalkeeper");
    level.roamers.clear();
    assert!(!can_be_won(&level));
}

#[test]
fn there_are_at_least_twenty_and_one_is_large() {
    let levels = puzzles();
    let is_large = |level: &Level| level.size().columns >= 48 && level.size().rows >= 36;
    assert!(levels.len() >= 20);
    assert!(levels.iter().any(is_large));
}

#[test]
fn each_has_a_rule_a_hint_and_a_difficulty() {
    for level in puzzles() {
        assert!(!level.rule.is_empty(), "{}", level.name);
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
