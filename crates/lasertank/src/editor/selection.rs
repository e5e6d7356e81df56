//! Copying, pasting, moving, flipping and turning a rectangle of cells.

use super::{Area, Cells, Transform};
use crate::rules::{Grid, Pos, Size};

/// What was to be pasted or turned is wider or taller than the board. Nothing has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{} x {} cells do not fit on a board of {} x {}.",
    .needed.columns, .needed.rows, .board.columns, .board.rows
)]
pub struct DoesNotFit {
    /// The room that it needs.
    pub needed: Size,
    /// The room that there is.
    pub board: Size,
}

fn check_fit(needed: Size, board: Size) -> Result<(), DoesNotFit> {
    let fits = needed.columns <= board.columns && needed.rows <= board.rows;
    fits.then_some(()).ok_or(DoesNotFit { needed, board })
}

/// Cells that are held above a board.
#[derive(Clone)]
struct Lifted<D: Cells> {
    cells: Grid<D::Cell>,
    /// Each tank among them: its number, and its place in `cells`.
    tanks: Vec<(usize, Pos)>,
    /// The document without them.
    beneath: D,
}

/// A rectangle of one document's board. Change the document with it inside
/// [`Editor::edit`](super::Editor::edit), and each call is one step.
///
/// What it covers when it is moved, turned or pasted comes back if it moves on, unless something
/// else has changed the document in between. Make a new one when the board changes its size.
#[derive(Clone)]
pub struct Selection<D: Cells> {
    area: Area,
    /// What it last put down, and the document that this gave.
    last_put: Option<(Lifted<D>, D)>,
}

impl<D: Cells> Selection<D> {
    /// Selects an area, which is on the board.
    pub fn new(area: Area) -> Self {
        let last_put = None;
        Self { area, last_put }
    }

    /// Puts a [`copy`](Self::copy) from any document on the board, and selects it. Its top left
    /// cell is as near to `corner` as leaves room for the rest.
    ///
    /// # Errors
    /// If it is larger than the board.
    pub fn paste(document: &mut D, cells: Grid<D::Cell>, corner: Pos) -> Result<Self, DoesNotFit> {
        let size = cells.size();
        check_fit(size, document.size())?;
        let mut selection = Self::new(Area { corner, size }.moved([0, 0], document.size()));
        let lifted = Lifted {
            cells,
            tanks: Vec::new(),
            beneath: document.clone(),
        };
        selection.put_down(document, lifted);
        Ok(selection)
    }

    /// Where it is.
    pub fn area(&self) -> Area {
        self.area
    }

    /// Its cells.
    pub fn copy(&self, document: &D) -> Grid<D::Cell> {
        Grid::from_fn(self.area.size, |pos| document.cell(self.area.on_board(pos)))
    }

    /// Takes its cells away. That leaves what they had covered, or else empty cells.
    pub fn delete(&mut self, document: &mut D) {
        let lifted = self.lift(document);
        let tanks = document.tanks_mut().to_vec();
        *document = lifted.beneath;
        document.tanks_mut().copy_from_slice(&tanks);
        // The document decides what may lie under a tank.
        for pos in tanks.into_iter().filter(|&pos| self.area.contains(pos)) {
            document.set_cell(pos, document.cell(pos));
        }
    }

    /// Moves its cells by columns and rows, as far as the board's edges allow.
    pub fn move_by(&mut self, document: &mut D, offset: [i16; 2]) {
        let target = self.area.moved(offset, document.size());
        if target != self.area {
            let lifted = self.lift(document);
            self.area = target;
            self.put_down(document, lifted);
        }
    }

    /// Flips its cells, or turns them about their middle, along with what faces some way in them.
    ///
    /// # Errors
    /// If the board has no room for them once they are turned.
    pub fn transform(&mut self, document: &mut D, transform: Transform) -> Result<(), DoesNotFit> {
        let (old_size, size) = (self.area.size, transform.size(self.area.size));
        check_fit(size, document.size())?;
        let mut lifted = self.lift(document);
        lifted.cells = Grid::from_fn(size, |pos| {
            let source = transform.inverse().pos(pos, size);
            D::transformed(lifted.cells[source].clone(), transform)
        });
        for (_, pos) in &mut lifted.tanks {
            *pos = transform.pos(*pos, old_size);
        }
        let narrowing = (i16::from(old_size.columns) - i16::from(size.columns)) / 2;
        self.area = Area { size, ..self.area }.moved([narrowing, -narrowing], document.size());
        self.put_down(document, lifted);
        Ok(())
    }

    fn lift(&mut self, document: &D) -> Lifted<D> {
        if let Some((lifted, result)) = self.last_put.take()
            && result == *document
        {
            return lifted;
        }
        let mut beneath = document.clone();
        for pos in self.area.cells() {
            beneath.set_cell(pos, D::Cell::default());
        }
        let tanks = beneath.tanks_mut().iter().enumerate();
        let tanks = tanks.filter_map(|(number, &pos)| Some((number, self.area.within(pos)?)));
        Lifted {
            cells: self.copy(document),
            tanks: tanks.collect(),
            beneath,
        }
    }

    fn put_down(&mut self, document: &mut D, lifted: Lifted<D>) {
        document.clone_from(&lifted.beneath);
        for &(number, pos) in &lifted.tanks {
            document.tanks_mut()[number] = self.area.on_board(pos);
        }
        for pos in self.area.size.cells() {
            document.set_cell(self.area.on_board(pos), lifted.cells[pos].clone());
        }
        self.last_put = Some((lifted, document.clone()));
    }
}
