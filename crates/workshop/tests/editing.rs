//! Changing a level, and taking it to and from the classic game.

mod support;

use std::sync::Arc;

use lasertank::editor::{Area, Document, Selection, Transform, fill};
use lasertank::formats::{self, Collection};
use lasertank::rules::*;
use lasertank_workshop::level::{Brush, Change, Clipboard, Level, tiles};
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

#[test]
fn a_resize_warns_of_what_it_deletes_and_of_nothing_else() {
    let warning = |picture| {
        let (columns, rows) = (2, 1);
        level(picture).resize_warning(Size { columns, rows })
    };
    assert_eq!(warning("T ~ . ."), None);
    assert_eq!(
        warning("T . r X").unwrap(),
        "A board of 2 x 1 deletes what is on 2 cells, from C1 on."
    );
    assert_eq!(
        warning(". F . T").unwrap(),
        "A board of 2 x 1 deletes what is on B1, and moves the tank to B1."
    );
}

#[test]
fn the_rule_is_exported_at_the_head_of_the_hint() {
    let exported = |rule: &str, hint: &str| {
        let (rule, hint) = (rule.into(), hint.into());
        Level {
            rule,
            hint,
            ..Level::default()
        }
        .to_classic()
        .map(|level| level.hint_text())
    };
    assert_eq!(
        exported("Ice slides.", "Go left.").unwrap(),
        "Ice slides.\nGo left."
    );
    assert_eq!(exported("Ice slides.", "").unwrap(), "Ice slides.");
    let long = "x".repeat(200);
    assert!(exported(&long, &long).unwrap_err().0[0].starts_with("Rule and Hint together"));
}

#[test]
fn a_secret_block_counts_as_a_use_of_the_wall() {
    assert_eq!(level_with(Flags::SECRET, "T X X").uses_of(tiles::WALL), 2);
}

#[test]
fn a_cell_is_described_from_the_top_down() {
    let mut level = level("T ~r");
    level.paint(at("B1"), Brush::Block(level.default_block(tiles::LADDER)));
    assert_eq!(level.describe(at("B1")), "Roamer on Ladder on Water");
}

fn whole(level: &Level) -> Selection<Level> {
    Selection::new(Area::whole(level.size()))
}

#[test]
fn a_turn_takes_everything_along_and_makes_a_ladder_a_rope() {
    let (mut turned, mut expected) = (level("T ~\nr >"), level("r T\nv ~"));
    turned.paint(at("B1"), Brush::Block(turned.default_block(tiles::LADDER)));
    expected.paint(at("B2"), Brush::Block(expected.default_block(tiles::ROPE)));
    whole(&turned)
        .transform(&mut turned, Transform::TurnRight)
        .unwrap();
    assert_eq!(turned, expected);
}

fn with_picture(mut level: Level, shade: u8) -> Level {
    let tile = block(Flags::empty()).tile();
    Arc::make_mut(&mut level.pictures).insert(tile, Arc::new([[shade; 4]; 1024]));
    level
}

#[test]
fn pasted_blocks_bring_their_picture_once_and_replace_none() {
    let source = with_picture(level("X T"), 1);
    let copy = Clipboard::of(&source, &whole(&source));
    let mut target = with_picture(level("X . . . . T"), 2);
    copy.paste(&mut target, at("B1")).unwrap();
    copy.paste(&mut target, at("D1")).unwrap();
    let shade = |name| target.pictures[&target.spots[at(name)].block.tile()][0][0];
    assert_eq!(["A1", "B1", "D1"].map(shade), [2, 1, 1]);
    assert_eq!(target.pictures.len(), 2);
}

#[test]
fn a_refused_paste_adds_no_picture() {
    let (source, mut target) = (with_picture(level("X . T"), 1), level("T ."));
    assert!(
        Clipboard::of(&source, &whole(&source))
            .paste(&mut target, at("A1"))
            .is_err()
    );
    assert_eq!(target, level("T ."));
}

#[test]
fn the_step_of_filling_the_largest_board_is_stored_in_little_room() {
    let mut empty = Level::default();
    let (columns, rows) = (100, 100);
    empty.resize(Size { columns, rows });
    let mut filled = empty.clone();
    fill(
        &mut filled,
        at("A1"),
        Brush::Block(empty.default_block(tiles::WALL)),
    );
    let stored = serde_json::to_vec(&Change::between(&empty, &filled)).unwrap();
    assert!(stored.len() < 13_000, "{}", stored.len());
    let change: Change = serde_json::from_slice(&stored).unwrap();
    assert!(change.applied_to(&empty) == Some(filled));
}

#[test]
fn a_step_that_was_stored_cell_by_cell_still_applies() {
    let change: Change =
        serde_json::from_str(r#"{"cells":[[1,0,"~",0,0],[2,0,"O",0,0]]}"#).unwrap();
    assert_eq!(change.applied_to(&level("T . .")), Some(level("T ~ O")));
}
