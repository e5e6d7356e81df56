//! Changing a level, and taking it to and from the classic game.

mod support;

use lasertank::editor::Document;
use lasertank::formats::{self, Collection};
use lasertank::rules::*;
use lasertank_workshop::level::{Brush, Level, tiles};
use lasertank_workshop::rules::*;
use support::*;

fn assert_round_trips(collection: &[u8]) {
    for (number, classic) in Collection::read(collection).unwrap().iter() {
        let back = Level::from_classic(classic).to_classic().unwrap();
        let facts = |level: &formats::Level| {
            (
                level.layout(),
                level.name.to_string(),
                level.author.to_string(),
                level.hint_text(),
                level.rating.difficulty(),
            )
        };
        assert_eq!(facts(&back), facts(classic), "level {number}");
    }
}

#[test]
fn classic_levels_come_back_as_they_were() {
    assert_round_trips(include_bytes!(
        "../../lasertank/tests/data/written-by-original/sample.lvl"
    ));
}

#[test]
fn an_export_lists_all_that_stands_in_its_way() {
    let level = Level {
        name: "n".repeat(31),
        ..level("T X O & + r")
    };
    let obstacles = level.to_classic().unwrap_err().0;
    let new_things = [
        "It is 6 x 1, not 16 x 16.",
        "It has a block at B1.",
        "It has a bomb at C1.",
        "It has regrowing bricks at D1.",
        "It has a shield at E1.",
        "It has a roamer at F1.",
    ];
    assert_eq!(obstacles[..6], new_things);
    assert!(matches!(&obstacles[6..], [name] if name.starts_with("Level Name")));
}

#[test]
fn a_level_exports_again_once_its_new_things_are_erased() {
    let mut level = Level::default();
    level.paint(at("B2"), Brush::Roamer(Habits::HUNTER));
    assert_eq!(
        level.to_classic().unwrap_err().0,
        ["It has a roamer at B2."]
    );
    level.paint(at("B2"), Brush::Erase);
    assert_eq!(level.to_classic(), Ok(formats::Level::default()));
}

#[test]
fn changing_a_default_fills_brushes_anew_and_alters_no_placed_block() {
    let mut level = level("T .");
    let wall = level.default_block(tiles::WALL);
    level.paint(at("B1"), Brush::Block(wall));
    let before = level.clone();
    assert!(!level.is_non_default(at("B1")));

    level.set_default_flags(tiles::WALL, Flags::ROPE);
    assert_eq!(level.spots, before.spots);
    assert_eq!(level.default_block(tiles::WALL).flags(), Flags::ROPE);
    assert!(level.is_non_default(at("B1")) && !level.is_non_default(at("A1")));
    assert_eq!(tank(&play(&level, "R2")), "A1");

    level.set_default_flags(tiles::WALL, tiles::stock_flags(tiles::WALL));
    assert_eq!(level, before);
}

#[test]
fn the_palette_shows_the_tiles_whose_defaults_say_so() {
    let (mut level, own) = (Level::default(), TileNumber::wrapping(500));
    let shown =
        |level: &Level| [tiles::WALL, own].map(|tile| level.palette().any(|shown| shown == tile));
    assert_eq!(shown(&level), [true, false]);
    level.set_default_flags(tiles::WALL, Flags::SOLID);
    level.set_default_flags(own, Flags::IN_PALETTE);
    assert_eq!(shown(&level), [false, true]);
}

#[test]
fn resizing_adds_ground_and_cuts_at_the_right_and_bottom() {
    let mut resized = level("T O r\nr X ~");
    resized.resize(Size {
        columns: 2,
        rows: 3,
    });
    assert_eq!(resized, level("T O\nr X\n. ."));
}

#[test]
fn a_tank_that_is_cut_off_moves_to_the_nearest_cell_and_clears_it() {
    let mut resized = level(". ~r . T");
    resized.resize(Size {
        columns: 2,
        rows: 1,
    });
    assert_eq!(resized, level(". T"));
}

#[test]
fn shifting_moves_everything_and_wraps() {
    let mut shifted = level("X O T\n~ . r");
    shifted.shift(Direction::East);
    assert_eq!(shifted, level("T X O\nr ~ ."));
    shifted.shift(Direction::North);
    assert_eq!(shifted, level("r ~ .\nT X O"));
}
