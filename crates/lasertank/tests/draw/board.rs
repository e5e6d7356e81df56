//! The painter: its two layers, the crosshair, and redrawing only what changes.

use lasertank::draw::{CellSize, CellSize::*, CellView, Damage, Frame, Painter, Rect};
use lasertank::rules::{Game, Key, Pos, Size};
use proptest::prelude::*;

use crate::noise::{self, CLEAR_ROWS, RED};
use crate::support::{after_ticks, game};

const BUSY: &str = "
    .  ~  ~  .  SE .  C  .  SW
    F  B  .  %  .  _  =  .  <
    .  B  0  .  B  _  _  ~  .
    se .  C  .  T  B  ~  .  nw
    .  e  e  s  .  v  _  0  .
    >  .  1  =  NE .  1  w  #";

fn painted(game: &Game, size: CellSize, frame: Frame, crosshair: bool) -> Painter {
    let mut painter = Painter::new(noise::sprites(size), Size::CLASSIC);
    painter.paint(game, frame, crosshair);
    painter
}

fn still(game: &Game) -> Painter {
    painted(game, Medium, Frame::default(), false)
}

/// A rectangle given in 32-pixel cells.
fn cells(column: usize, row: usize, columns: usize, rows: usize) -> Option<Rect> {
    let [x, y, width, height] = [column, row, columns, rows].map(|cells| cells * 32);
    Some(Rect {
        x,
        y,
        width,
        height,
    })
}

/// The pixels of one 32-pixel cell.
fn cell_of<const N: usize>(board: &[u8], pos: Pos) -> Vec<[u8; N]> {
    let rows = board
        .as_chunks()
        .0
        .chunks(512)
        .skip(usize::from(pos.row) * 32);
    let part = |row: &[[u8; N]]| row[usize::from(pos.column) * 32..][..32].to_vec();
    rows.take(32).flat_map(part).collect()
}

#[test]
fn the_upper_layer_is_opaque_exactly_where_a_cell_differs_from_its_base() {
    let game = after_ticks(game(BUSY), "LF", 2);
    assert!(game.beam().is_some());
    let painter = still(&game);
    let flattened = painter.to_rgb();
    for pos in Size::CLASSIC.cells() {
        let picture = painter
            .sprites()
            .picture(CellView::of(&game, pos), Frame::default());
        let (base, objects) = (
            cell_of(painter.base(), pos),
            cell_of(painter.objects(), pos),
        );
        let rgb = cell_of::<3>(&flattened, pos);
        for (index, &finished) in picture.as_chunks::<4>().0.iter().enumerate() {
            let expected = if finished == base[index] {
                [0; 4]
            } else {
                finished
            };
            assert_eq!((base[index][3], objects[index]), (255, expected), "{pos}");
            assert_eq!(rgb[index], finished[..3], "{pos}");
        }
    }
}

#[test]
fn a_tunnels_colour_is_in_the_base_and_its_sprite_above() {
    let painter = still(&game("0"));
    let base = cell_of(painter.base(), Pos::default());
    let objects = cell_of(painter.objects(), Pos::default());
    assert_eq!(
        [base[0], base[16 * 32 + 16]],
        [[0, 0, 0, 255], [255, 0, 0, 255]]
    );
    let (clear, drawn) = objects.split_at(CLEAR_ROWS * 32);
    assert!(clear.iter().all(|&pixel| pixel == [0; 4]));
    assert!(drawn.iter().any(|&[.., alpha]| alpha == 255));
}

#[test]
fn the_crosshair_crosses_on_the_tank_and_stops_short_of_the_edges() {
    let game = game(BUSY);
    for (size, band, along) in [
        (Small, 10..=12, 2..=382),
        (Medium, 13..=17, 2..=510),
        (Large, 17..=21, 2..=638),
    ] {
        let side = size.pixels();
        let in_bar = |across, cell, lengthwise| {
            across / side == cell && band.contains(&(across % side)) && along.contains(&lengthwise)
        };
        let mut expected = painted(&game, size, Frame::default(), false).to_rgb();
        for (index, pixel) in expected.as_chunks_mut().0.iter_mut().enumerate() {
            let (x, y) = (index % (16 * side), index / (16 * side));
            if in_bar(x, 4, y) || in_bar(y, 3, x) {
                *pixel = RED;
            }
        }
        assert!(
            painted(&game, size, Frame::default(), true).to_rgb() == expected,
            "{size:?}"
        );
    }
}

#[test]
fn the_first_paint_reports_everything_and_a_repeat_nothing() {
    let mut painter = Painter::new(noise::sprites(Medium), Size::CLASSIC);
    assert_eq!((painter.width(), painter.height()), (512, 512));
    let mut paint = || painter.paint(&game("T"), Frame::default(), false);
    let all = cells(0, 0, 16, 16);
    assert_eq!(
        paint(),
        Damage {
            base: all,
            objects: all
        }
    );
    assert_eq!(paint(), Damage::default());
}

#[test]
fn an_animation_step_touches_only_the_layer_and_cells_that_animate() {
    for (board, base, objects) in [
        ("T B # 0", None, None),
        ("T ~ ~ B", cells(1, 0, 2, 1), None),
        ("T B . >", None, cells(3, 0, 1, 1)),
    ] {
        let mut painter = still(&game(board));
        assert_eq!(painter.is_animated(), base.or(objects).is_some(), "{board}");
        let damage = painter.paint(&game(board), Frame::ALL[1], false);
        assert_eq!(damage, Damage { base, objects }, "{board}");
    }
}

#[test]
fn a_move_touches_only_the_two_cells_of_the_upper_layer() {
    let start = game(". .\n. T");
    let damage = still(&start).paint(&after_ticks(start, "U", 1), Frame::default(), false);
    assert_eq!(
        damage,
        Damage {
            base: None,
            objects: cells(1, 0, 1, 2)
        }
    );
}

/// Copies the damaged part of a layer, as a page does to its canvas.
fn upload(canvas: &mut [u8], layer: &[u8], width: usize, damage: Option<Rect>) {
    let Some(rect) = damage else { return };
    assert!(canvas != layer, "damage without a change");
    for y in rect.y..rect.y + rect.height {
        let start = (y * width + rect.x) * 4;
        canvas[start..][..rect.width * 4].copy_from_slice(&layer[start..][..rect.width * 4]);
    }
}

proptest! {
    #![proptest_config(lasertank_corpus::seeded(24))]

    #[test]
    fn uploading_the_damage_of_each_tick_gives_a_fresh_paint(
        size in prop::sample::select(&CellSize::ALL),
        ticks in prop::collection::vec(("[URDLFF]", 0..3_usize, prop::bool::weighted(0.1)), 60),
    ) {
        let mut game = game(BUSY);
        let mut painter = painted(&game, size, Frame::default(), true);
        let (mut base, mut objects) = (painter.base().to_vec(), painter.objects().to_vec());
        for (letter, frame, crosshair) in ticks {
            match game.outcome() {
                Some(_) => game = crate::support::game(BUSY),
                None => game.tick(|| letter.chars().find_map(Key::from_letter), &mut ()),
            }
            let damage = painter.paint(&game, Frame::ALL[frame], crosshair);
            upload(&mut base, painter.base(), painter.width(), damage.base);
            upload(&mut objects, painter.objects(), painter.width(), damage.objects);
            let fresh = painted(&game, size, Frame::ALL[frame], crosshair);
            prop_assert!(base == painter.base() && objects == painter.objects());
            prop_assert!(base == fresh.base() && objects == fresh.objects());
        }
    }
}
