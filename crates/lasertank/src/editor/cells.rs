//! Documents whose cells can be read and replaced, and filling them.

use super::{Document, Transform};
use crate::rules::{Direction, Pos, Size};

/// A document that can be [`fill`]ed, and can have a [`Selection`](super::Selection).
pub trait Cells: Document {
    /// All that one cell holds, tanks aside. The default is an empty cell.
    type Cell: Clone + PartialEq + Default;

    /// The board's extent.
    fn size(&self) -> Size;

    /// What a cell of the board holds.
    fn cell(&self, pos: Pos) -> Self::Cell;

    /// Replaces what a cell of the board holds. It may refuse what cannot be under a tank.
    fn set_cell(&mut self, pos: Pos, cell: Self::Cell);

    /// A cell as it is after a flip or a turn. By default nothing in it faces any way.
    fn transformed(cell: Self::Cell, _transform: Transform) -> Self::Cell {
        cell
    }

    /// Where the tanks are. They move with a selection, but are never copied or deleted.
    fn tanks_mut(&mut self) -> &mut [Pos] {
        &mut []
    }
}

/// Paints a cell of the board, and all the equal ones that are joined to it by their sides.
pub fn fill<D: Cells>(document: &mut D, start: Pos, brush: D::Brush) {
    let (size, wanted) = (document.size(), document.cell(start));
    let mut is_seen = vec![false; size.area()];
    is_seen[size.index(start)] = true;
    let mut region = vec![start];
    let mut done = 0;
    while let Some(&pos) = region.get(done) {
        done += 1;
        for next in Direction::ALL.iter().filter_map(|&way| size.step(pos, way)) {
            let was_seen = std::mem::replace(&mut is_seen[size.index(next)], true);
            if !was_seen && document.cell(next) == wanted {
                region.push(next);
            }
        }
    }
    for pos in region {
        document.paint(pos, brush);
    }
}
