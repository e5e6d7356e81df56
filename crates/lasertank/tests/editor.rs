//! The editing model.

mod support;

use lasertank::editor::*;
use lasertank::formats::{Collection, Difficulty, Level, LevelNumber, TextError};
use lasertank::rules::{Corner::*, Direction::*, *};
use proptest::prelude::*;
use support::{at, layout};

const WATER: Brush = Brush::Tile(Tile::Water);

fn editor(picture: &str) -> Editor {
    Editor::new(Draft {
        layout: layout(picture),
        ..Draft::default()
    })
}

fn cells_of(editor: &Editor, tile: Tile) -> Vec<String> {
    let found = Size::CLASSIC
        .cells()
        .filter(|&pos| editor.document().layout[pos] == tile);
    found.map(|pos| pos.to_string()).collect()
}

fn sample(number: u16) -> Level {
    let sample = Collection::read(include_bytes!("data/written-by-original/sample.lvl")).unwrap();
    sample
        .get(LevelNumber::new(number).unwrap())
        .unwrap()
        .clone()
}

#[test]
fn a_fast_drag_skips_no_cell_and_is_undone_as_one() {
    let mut editor = editor("");
    editor.press(at("A1"), WATER);
    editor.drag_to(at("D1"));
    editor.drag_to(at("F3"));
    editor.release();
    editor.drag_to(at("P16"));
    assert_eq!(
        cells_of(&editor, Tile::Water),
        ["A1", "B1", "C1", "D1", "E2", "F3"]
    );
    editor.undo();
    assert_eq!(editor.document(), &Draft::default());
}

#[test]
fn a_drag_that_leaves_the_board_paints_to_the_edge_and_not_along_it() {
    let mut editor = editor("");
    editor.press(at("B2"), WATER);
    editor.drag_off(at("A2"));
    editor.drag_off(at("A5"));
    editor.drag_to(at("A9"));
    assert_eq!(cells_of(&editor, Tile::Water), ["A2", "B2", "A9"]);
}

#[test]
fn tunnels_are_not_painted_by_dragging() {
    let (mut editor, tunnel) = (editor(""), Tile::Tunnel(TunnelId::ALL[3]));
    editor.press(at("A1"), Brush::Tile(tunnel));
    editor.drag_to(at("D1"));
    assert_eq!(cells_of(&editor, tunnel), ["A1"]);
}

#[test]
fn the_tank_stands_on_ground_and_cannot_be_painted_over() {
    let mut editor = editor("T ~");
    editor.press(at("A1"), WATER);
    assert!(editor.past().is_empty());
    editor.press(at("B1"), Brush::Tank);
    assert_eq!(editor.document().layout, layout(". T"));
}

#[test]
fn rotating_leaves_thin_ice_and_tunnels_alone() {
    let mut editor = editor("< SW w sw = 5 B");
    editor.edit(|draft| (0..7).for_each(|column| draft.rotate(Pos::new(column, 0))));
    assert_eq!(editor.document().layout, layout("^ NW n nw = 5 B"));
    assert_eq!(editor.document().layout[at("B1")], Tile::Mirror(NorthWest));
}

#[test]
fn shifting_wraps_and_takes_the_tank_along() {
    let mut editor = editor("T F");
    editor.edit(|draft| draft.shift(West));
    editor.edit(|draft| draft.shift(North));
    assert_eq!(
        (editor.document().layout.tank, cells_of(&editor, Tile::Flag)),
        (at("P16"), vec!["A16".to_owned()])
    );
}

#[test]
fn clear_field_keeps_the_difficulty_and_can_be_undone() {
    let mut editor = Editor::new(Draft::of(&sample(1)));
    editor.edit(|draft| *draft = draft.cleared());
    assert_eq!(
        editor.document(),
        &Draft {
            rating: Difficulty::Easy.into(),
            ..Draft::default()
        }
    );
    assert!(!editor.document().has_flag());
    editor.undo();
    assert!(editor.document().is(&sample(1)));
    editor.edit(|draft| draft.rating = Difficulty::Hard.into());
    assert!(
        !editor.document().is(&sample(1)),
        "a change of difficulty alone is a change"
    );
}

#[test]
fn typing_into_one_field_is_one_step() {
    let mut editor = editor("");
    "abc"
        .chars()
        .for_each(|letter| editor.type_into(TextField::Name, |draft| draft.name.push(letter)));
    editor.type_into(TextField::Author, |draft| draft.author.push('d'));
    assert_eq!(editor.past().len(), 2);
}

#[test]
fn a_changed_level_is_written_clean_and_an_unchanged_one_as_it_was() {
    let (with_leftovers, mut draft) = (sample(2), Draft::of(&sample(2)));
    assert_eq!(
        draft.to_level(&with_leftovers).unwrap().to_bytes(),
        with_leftovers.to_bytes()
    );
    draft.hint = "a\nb".into();
    let saved = draft.to_level(&with_leftovers).unwrap().to_bytes();
    let texts: Vec<u8> = saved[256..574]
        .iter()
        .copied()
        .filter(|&byte| byte != 0)
        .collect();
    assert_eq!(texts, b"Shorta\r\nbAl");
}

#[test]
fn renaming_keeps_the_board_id_even_of_a_board_with_an_odd_byte() {
    let mut cells = *Level::default().cells();
    cells[0] = 132;
    let base = Level::from_cells(cells);
    let renamed = Draft {
        name: "New".into(),
        ..Draft::of(&base)
    };
    assert_eq!(renamed.to_level(&base).unwrap().board_id(), base.board_id());
}

#[test]
fn a_text_that_does_not_fit_is_refused_never_cut() {
    let refusal = |draft: Draft| {
        draft
            .to_level(&Level::default())
            .err()
            .map(|error| (error.field, error.cause))
    };
    let hint = |text: String| Draft {
        hint: text,
        ..Draft::default()
    };
    assert_eq!(refusal(hint("x".repeat(255))), None);
    assert_eq!(
        refusal(hint("x".repeat(254) + "\n")),
        Some((TextField::Hint, TextError::TooLong { limit: 255 }))
    );
    let author = Draft {
        author: "Dvořák".into(),
        ..Draft::default()
    };
    assert_eq!(
        refusal(author),
        Some((TextField::Author, TextError::Unencodable('ř')))
    );
}

proptest! {
    #![proptest_config(lasertank_corpus::seeded(256))]

    #[test]
    fn every_state_is_saved_as_shown_and_undo_and_redo_pass_through_them_all(
        edits in proptest::collection::vec((0..5u8, 0..27usize, [0..16u8, 0..16u8, 0..16u8, 0..16u8]), 1..30),
    ) {
        let mut editor = editor("");
        let mut states = vec![editor.document().clone()];
        for (kind, choice, [a, b, c, d]) in edits {
            match kind {
                0 => editor.edit(|draft| draft.shift(Direction::ALL[choice % 4])),
                1 => editor.edit(|draft| draft.rotate(Pos::new(a, b))),
                2 if choice == 0 => editor.edit(|draft| *draft = draft.cleared()),
                _ => {
                    editor.press(Pos::new(a, b), Brush::PALETTE[choice]);
                    editor.drag_to(Pos::new(c, d));
                    editor.release();
                }
            }
            prop_assert!(editor.document().is(&editor.document().to_level(&Level::default()).unwrap()));
            states.push(editor.document().clone());
        }
        states.dedup();
        for state in states.iter().rev() {
            prop_assert_eq!(editor.document(), state);
            editor.undo();
        }
        for state in &states {
            prop_assert_eq!(editor.document(), state);
            editor.redo();
        }
    }
}

#[test]
fn a_cancelled_stroke_leaves_no_trace_and_keeps_what_could_be_redone() {
    let mut editor = Editor::new(Draft::default());
    editor.edit(|draft| draft.name = "Undone".into());
    editor.undo();
    for tile in [Tile::Water, Tile::Ground] {
        editor.press(Pos::new(0, 0), Brush::Tile(tile));
        editor.drag_to(Pos::new(3, 0));
        editor.cancel_stroke();
        assert_eq!(*editor.document(), Draft::default());
        assert!(editor.past().is_empty() && !editor.is_dragging());
    }
    editor.redo();
    assert_eq!(editor.document().name, "Undone");
}
