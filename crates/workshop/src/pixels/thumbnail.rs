//! Small pictures of whole levels.

use std::collections::HashMap;

use lasertank::draw::Frame;

use super::{ALPHA, Art, Cell, Image, Look, Pixel};
use crate::level::tiles::SIDE;
use crate::level::{Brush, Level};
use crate::rules::Workshop;

/// A thumbnail has at most about this many pixels to a side.
const LARGEST: usize = 400;

/// Draws thumbnails, and keeps the cells that it has shrunk. Those are for one [`Art`].
#[derive(Default)]
pub struct Thumbnails(HashMap<(Look, usize), Vec<Pixel>>);

impl Thumbnails {
    /// A level's start, as the player sees it.
    pub fn draw(&mut self, art: &Art, level: &Level) -> Image {
        let (size, game) = (level.size(), Workshop::start(level));
        let room = LARGEST / usize::from(size.columns.max(size.rows));
        let side = SIDE.min(1 << room.ilog2());
        let width = usize::from(size.columns) * side;
        let mut pixels = vec![Pixel::default(); size.area() * side * side];
        let mut put = |pos: lasertank::rules::Pos, cell: &[Pixel]| {
            let corner = (usize::from(pos.row) * width + usize::from(pos.column)) * side;
            for (row, line) in cell.chunks(side).enumerate() {
                pixels[corner + row * width..][..side].copy_from_slice(line);
            }
        };
        // A level's own tiles must not turn up in another's picture.
        let mut own = HashMap::new();
        let cells = if level.pictures.is_empty() {
            &mut self.0
        } else {
            &mut own
        };
        for pos in size.cells() {
            let look = Look::of(&game, pos, Frame::default(), false);
            let cell = cells.entry((look, side));
            put(
                pos,
                cell.or_insert_with(|| shrink(&art.cell(level, look), side)),
            );
        }
        for spawn in &level.roamers {
            put(
                spawn.at,
                &shrink(
                    &art.brush_on_ground(level, Brush::Roamer(spawn.habits)),
                    side,
                ),
            );
        }
        Image { width, pixels }
    }
}

/// Each pixel is the mean of those that it stands for.
fn shrink(cell: &Cell, side: usize) -> Vec<Pixel> {
    let step = SIDE / side;
    let mean = |place: usize| {
        let corner = (place / side * SIDE + place % side) * step;
        let merged = || (0..step * step).map(|it| cell[corner + it / step * SIDE + it % step]);
        let sum = |part: usize| {
            merged()
                .map(|pixel| usize::from(pixel[part]))
                .sum::<usize>()
        };
        std::array::from_fn(|part| {
            if part == ALPHA {
                u8::MAX
            } else {
                (sum(part) / (step * step)) as u8
            }
        })
    };
    (0..side * side).map(mean).collect()
}
