//! Shapes, filling and selections.

mod support;

use lasertank::editor::*;
use lasertank::rules::*;
use proptest::prelude::*;
use proptest::sample::select;
use support::{at, layout};

const WATER: Brush = Brush::Tile(Tile::Water);
const TRANSFORMS: [Transform; 4] = [
    Transform::FlipAcross,
    Transform::FlipDown,
    Transform::TurnRight,
    Transform::TurnLeft,
];

fn draft(picture: &str) -> Draft {
    Draft {
        layout: layout(picture),
        ..Draft::default()
    }
}

fn selection(from: &str, to: &str) -> Selection<Draft> {
    Selection::new(Area::between(at(from), at(to)))
}

#[test]
fn shapes_are_drawn_between_any_two_corners() {
    for (shape, picture) in [
        (Shape::Line, ". . ~\n. ~\n~"),
        (Shape::Rectangle, "~ ~ ~\n~ ~ ~\n~ ~ ~"),
        (Shape::Outline, "~ ~ ~\n~ . ~\n~ ~ ~"),
    ] {
        let mut drawn = Draft::default();
        shape.paint(&mut drawn, at("C1"), at("A3"), WATER);
        assert_eq!(drawn, draft(picture), "{shape:?}");
    }
}

#[test]
fn a_fill_passes_the_tank_but_no_corner() {
    let mut filled = draft(". T . #\n# . #\n. #");
    fill(&mut filled, at("A1"), WATER);
    assert_eq!(filled, draft("~ T ~ #\n# ~ #\n. #"));
}

#[test]
fn a_moved_selection_takes_the_tank_and_gives_back_what_it_passes_over() {
    let (mut board, mut moved) = (draft("T B ~ F"), selection("A1", "B1"));
    moved.move_by(&mut board, [2, 0]);
    assert_eq!(board, draft(". . T B"));
    moved.move_by(&mut board, [-9, 1]);
    assert_eq!(board, draft(". . ~ F\nT B"));
    assert_eq!(moved.area().to_string(), "A2:B2");
}

#[test]
fn a_selection_does_not_undo_what_was_painted_since_it_moved() {
    let (mut board, mut moved) = (draft("B"), selection("A1", "A1"));
    moved.move_by(&mut board, [1, 0]);
    board.paint(at("A1"), WATER);
    moved.move_by(&mut board, [1, 0]);
    assert_eq!(board, draft("~ . B"));
}

#[test]
fn the_tank_is_not_copied_deleted_or_pasted_over() {
    let (mut source, mut cut) = (draft("T B ~"), selection("A1", "C1"));
    let copy = cut.copy(&source);
    cut.delete(&mut source);
    assert_eq!(source, draft("T"));

    let mut target = draft("# T #");
    let mut pasted = Selection::paste(&mut target, copy, at("A1")).unwrap();
    assert_eq!(target, draft(". T ~"));
    pasted.move_by(&mut target, [0, 1]);
    assert_eq!(target, draft("# T #\n. B ~"));
}

#[test]
fn deleting_a_moved_selection_leaves_its_tank_on_ground() {
    let (mut board, mut moved) = (draft("T B ~ F"), selection("A1", "B1"));
    moved.move_by(&mut board, [2, 0]);
    moved.delete(&mut board);
    assert_eq!(board, draft(". . T F"));
}

#[test]
fn a_copy_that_is_larger_than_the_board_is_refused() {
    let (columns, rows) = (17, 1);
    let copy = Grid::from_fn(Size { columns, rows }, |_| Tile::Water);
    let mut board = Draft::default();
    let refusal = Selection::paste(&mut board, copy, at("A1")).err().unwrap();
    assert_eq!(
        refusal.to_string(),
        "17 x 1 cells do not fit on a board of 16 x 16."
    );
    assert_eq!(board, Draft::default());
}

#[test]
fn what_faces_some_way_is_flipped_and_turned_with_its_cell() {
    let results = [
        ". . .\nNE s <",
        ". . .\n> n SW",
        ". v\n. w\n. NE",
        ". SW\n. e\n. ^",
    ];
    for (transform, result) in TRANSFORMS.into_iter().zip(results) {
        let mut board = draft(". . .\n> s NW");
        selection("A2", "C2")
            .transform(&mut board, transform)
            .unwrap();
        assert_eq!(board, draft(result), "{transform:?}");
    }
}

#[test]
fn a_transformed_mirror_reflects_the_transformed_beam() {
    for transform in TRANSFORMS {
        for (corner, heading) in Corner::ALL
            .iter()
            .flat_map(|&it| Direction::ALL.map(|way| (it, way)))
        {
            assert_eq!(
                transform
                    .corner(corner)
                    .reflect(transform.direction(heading)),
                corner.reflect(heading).map(|way| transform.direction(way))
            );
        }
    }
}

fn pos() -> impl Strategy<Value = Pos> {
    (0..16u8, 0..16u8).prop_map(|(column, row)| Pos::new(column, row))
}

proptest! {
    #![proptest_config(lasertank_corpus::seeded(256))]

    #[test]
    fn four_flips_or_turns_and_a_move_back_restore_the_board(
        strokes in prop::collection::vec((pos(), select(&Brush::PALETTE[..])), 0..200),
        (from, to) in (pos(), pos()),
        transform in select(&TRANSFORMS[..]),
    ) {
        let mut before = Draft::default();
        strokes.into_iter().for_each(|(pos, brush)| before.paint(pos, brush));
        let area = Area::between(from, to);
        let (mut board, mut selection) = (before.clone(), Selection::new(area));
        for _ in 0..4 {
            selection.transform(&mut board, transform).unwrap();
        }
        // An edge of the board may have pushed it aside.
        selection.move_by(&mut board, [i16::MIN; 2]);
        selection.move_by(&mut board, [area.corner.column.into(), area.corner.row.into()]);
        prop_assert_eq!(board, before);
    }
}
