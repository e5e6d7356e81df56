//! Rectangles of cells, and the shapes that are drawn between two corners.

use std::fmt;

use super::{Document, stroke};
use crate::rules::{Pos, Size};

/// A rectangle of cells. It prints as `B2:D5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    /// Its top left cell.
    pub corner: Pos,
    /// Its extent, at least one cell each way.
    pub size: Size,
}

impl Area {
    /// The area with these two cells in opposite corners.
    pub fn between(one: Pos, other: Pos) -> Self {
        Self {
            corner: Pos::new(one.column.min(other.column), one.row.min(other.row)),
            size: Size {
                columns: one.column.abs_diff(other.column).saturating_add(1),
                rows: one.row.abs_diff(other.row).saturating_add(1),
            },
        }
    }

    /// A whole board.
    pub fn whole(size: Size) -> Self {
        let corner = Pos::default();
        Self { corner, size }
    }

    /// Its bottom right cell.
    pub fn last(self) -> Pos {
        self.on_board(Pos::new(self.size.columns - 1, self.size.rows - 1))
    }

    /// Whether a cell is in it.
    pub fn contains(self, pos: Pos) -> bool {
        self.within(pos).is_some()
    }

    /// Its cells, row by row.
    pub fn cells(self) -> impl Iterator<Item = Pos> {
        self.size.cells().map(move |pos| self.on_board(pos))
    }

    /// The board's cell for one that is counted from the corner.
    pub(super) fn on_board(self, pos: Pos) -> Pos {
        Pos::new(self.corner.column + pos.column, self.corner.row + pos.row)
    }

    /// The inverse of [`Self::on_board`].
    pub(super) fn within(self, pos: Pos) -> Option<Pos> {
        let column = pos.column.checked_sub(self.corner.column)?;
        let row = pos.row.checked_sub(self.corner.row)?;
        Some(Pos::new(column, row)).filter(|&pos| self.size.contains(pos))
    }

    /// Moved by columns and rows, but no further than the edges of a board that is large enough.
    pub(super) fn moved(self, [across, down]: [i16; 2], board: Size) -> Self {
        let along = |start: u8, by: i16, room: u8| {
            by.saturating_add(start.into()).clamp(0, room.into()) as u8
        };
        let corner = Pos::new(
            along(
                self.corner.column,
                across,
                board.columns - self.size.columns,
            ),
            along(self.corner.row, down, board.rows - self.size.rows),
        );
        Self { corner, ..self }
    }

    fn has_on_edge(self, pos: Pos) -> bool {
        [self.corner, self.last()]
            .iter()
            .any(|corner| corner.column == pos.column || corner.row == pos.row)
    }
}

impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.corner, self.last())
    }
}

/// What can be drawn between two cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A straight line, with both ends.
    Line,
    /// Every cell of the rectangle that has them in opposite corners.
    Rectangle,
    /// Only the edge of that rectangle.
    Outline,
}

impl Shape {
    /// Paints it between two cells of the board.
    pub fn paint<D: Document>(self, document: &mut D, from: Pos, to: Pos, brush: D::Brush) {
        let area = Area::between(from, to);
        let paint = |pos| document.paint(pos, brush);
        match self {
            Self::Line => stroke::line(from, to).for_each(paint),
            Self::Rectangle => area.cells().for_each(paint),
            Self::Outline => (area.cells().filter(|&pos| area.has_on_edge(pos))).for_each(paint),
        }
    }
}
