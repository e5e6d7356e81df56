//! A value for each cell of a board of any size.

use std::ops::Index;
use std::sync::Arc;

use super::{Pos, Size};

/// Copies share their rows until one is changed, so a history of large boards stays small.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    size: Size,
    rows: Vec<Arc<Vec<T>>>,
}

impl<T: Clone + PartialEq> Grid<T> {
    /// A grid with the value that `cell` gives for each place.
    pub fn from_fn(size: Size, mut cell: impl FnMut(Pos) -> T) -> Self {
        let row = |row| {
            Arc::new(
                (0..size.columns)
                    .map(|column| cell(Pos::new(column, row)))
                    .collect(),
            )
        };
        Self {
            size,
            rows: (0..size.rows).map(row).collect(),
        }
    }

    /// Its extent.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// Replaces one value.
    pub fn set(&mut self, pos: Pos, value: T) {
        if self[pos] != value {
            Arc::make_mut(&mut self.rows[usize::from(pos.row)])[usize::from(pos.column)] = value;
        }
    }
}

impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, pos: Pos) -> &T {
        &self.rows[usize::from(pos.row)][usize::from(pos.column)]
    }
}
