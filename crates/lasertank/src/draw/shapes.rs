//! What the original draws with rectangles: beams, the crosshair and the tunnels' colours.

use std::ops::Range;

use super::{BLACK, CellSize, Pixel, opaque};
use crate::rules::{Beam, BeamColour, Direction, Pos, Size, Tank};

const RED: Pixel = opaque([255, 0, 0]);
const GREEN: Pixel = opaque([0, 255, 0]);

/// One cell's pixels, row by row, to draw on.
pub(super) struct Canvas<'a> {
    pub pixels: &'a mut [Pixel],
    pub size: CellSize,
}

impl Canvas<'_> {
    fn fill(&mut self, xs: Range<usize>, ys: Range<usize>, colour: Pixel) {
        for y in ys {
            self.pixels[y * self.size.pixels()..][xs.clone()].fill(colour);
        }
    }

    /// Fills a rectangle and makes its outermost pixels black.
    pub fn fill_outlined(&mut self, xs: Range<usize>, ys: Range<usize>, colour: Pixel) {
        let inner = |span: &Range<usize>| span.start + 1..span.end - 1;
        let (inner_xs, inner_ys) = (inner(&xs), inner(&ys));
        self.fill(xs, ys, BLACK);
        self.fill(inner_xs, inner_ys, colour);
    }
}

/// A beam within its cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Ray {
    from: Direction,
    to: Direction,
    colour: BeamColour,
}

impl From<Beam> for Ray {
    fn from(beam: Beam) -> Self {
        Self {
            from: beam.entered.opposite(),
            to: beam.heading,
            colour: beam.colour,
        }
    }
}

impl Ray {
    pub fn draw(self, canvas: &mut Canvas) {
        let side = canvas.size.pixels();
        let half = |towards| match towards {
            Direction::North | Direction::West => 0..side / 2,
            Direction::South | Direction::East => side / 2..side,
        };
        if self.from == self.to.opposite() {
            self.draw_stretch(canvas, self.to, 0..side);
        } else {
            self.draw_stretch(canvas, self.from, half(self.from));
            self.draw_stretch(canvas, self.to, half(self.to));
        }
    }

    fn draw_stretch(self, canvas: &mut Canvas, axis: Direction, along: Range<usize>) {
        let band = canvas.size.beam_band();
        let colour = match self.colour {
            BeamColour::Green => GREEN,
            BeamColour::Red => RED,
        };
        match axis {
            Direction::North | Direction::South => canvas.fill_outlined(band, along, colour),
            Direction::East | Direction::West => canvas.fill_outlined(along, band, colour),
        }
    }
}

/// The part of the crosshair that is in one cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Crosshair {
    across: Option<Bar>,
    down: Option<Bar>,
}

/// A bar's way through one cell. It stops short of the board's edges.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Bar {
    is_first: bool,
    is_last: bool,
}

impl Crosshair {
    /// What a cell shows of the bars that cross on the tanks.
    pub fn at(pos: Pos, size: Size, tanks: &[Tank]) -> Option<Self> {
        let in_row = tanks.iter().any(|tank| tank.pos.row == pos.row);
        let in_column = tanks.iter().any(|tank| tank.pos.column == pos.column);
        (in_row || in_column).then_some(Self {
            across: in_row.then_some(Bar::new(pos.column, size.columns)),
            down: in_column.then_some(Bar::new(pos.row, size.rows)),
        })
    }

    pub fn draw(self, canvas: &mut Canvas) {
        let size = canvas.size;
        if let Some(bar) = self.across {
            canvas.fill(bar.along(size), size.crosshair_band(), RED);
        }
        if let Some(bar) = self.down {
            canvas.fill(size.crosshair_band(), bar.along(size), RED);
        }
    }
}

impl Bar {
    const START_GAP: usize = 2;
    const END_GAP: usize = 1;

    const fn new(cell: u8, cells: u8) -> Self {
        Self {
            is_first: cell == 0,
            is_last: cell + 1 == cells,
        }
    }

    fn along(self, size: CellSize) -> Range<usize> {
        let gap = |applies, pixels| if applies { pixels } else { 0 };
        gap(self.is_first, Self::START_GAP)..size.pixels() - gap(self.is_last, Self::END_GAP)
    }
}
