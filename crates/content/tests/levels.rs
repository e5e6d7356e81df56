//! The shipped level file and its recordings.

use std::collections::HashSet;
use std::mem::discriminant;
use std::path::Path;

use lasertank::formats::{Collection, Recording, ScoreTable};
use lasertank::rules::{Game, Outcome, Replay, Size, Verdict};
use lasertank_solver::{Options, Solver};

const COLLECTION: &str = "FirstSteps.lvl";

fn read(path: &str) -> Vec<u8> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    std::fs::read(root.join(path)).expect(path)
}

fn collection() -> Collection {
    Collection::read(&read(&format!("www/builtin/{COLLECTION}"))).unwrap()
}

#[test]
fn every_level_has_a_recording_that_wins_with_its_last_key() {
    let collection = collection();
    for (number, level) in collection.iter() {
        let file = Recording::file_name(COLLECTION, number);
        let recording = Recording::read(&read(&format!("content/recordings/{file}"))).unwrap();
        assert_eq!(collection.find(&recording), Some(number), "{file}");

        let mut replay = Replay::new(Game::new(&level.layout()), &recording.keys);
        let won = Some(Verdict::Ended(Outcome::Won));
        assert_eq!(replay.run(100_000), won, "{file}");
        assert_eq!(replay.keys_left(), [], "{file}");
    }
}

#[test]
fn every_level_has_a_hint_an_author_and_a_difficulty() {
    for (number, level) in collection().iter() {
        let hint_bytes = level.hint.bytes().len();
        assert!((1..=254).contains(&hint_bytes), "level {number}");
        assert!(!level.author.is_empty(), "level {number}");
        assert!(level.rating.difficulty().is_some(), "level {number}");
    }
}

#[test]
fn every_kind_of_tile_appears() {
    const KINDS_OF_TILE: usize = 14;
    let mut kinds = HashSet::new();
    for (_, level) in collection().iter() {
        let layout = level.layout();
        kinds.extend(Size::CLASSIC.cells().map(|pos| discriminant(&layout[pos])));
    }
    assert_eq!(kinds.len(), KINDS_OF_TILE);
}

#[test]
fn every_record_is_proven_the_best_so_no_level_has_a_shortcut() {
    let records = ScoreTable::read(&read("www/builtin/FirstSteps.ghs")).unwrap();
    for (number, level) in collection().iter() {
        let mut solver = Solver::new(
            &level.layout(),
            Options {
                seeks_proof: true,
                ..Options::default()
            },
        );
        while !solver.is_finished() {
            solver.advance();
        }
        assert!(solver.is_proven(), "level {number}");
        assert_eq!(
            solver.solution().unwrap().score,
            records.get(number).unwrap().score,
            "level {number}"
        );
    }
}
