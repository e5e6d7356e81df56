//! Editing a level, with undo and redo for every change.
//!
//! An [`Editor`] keeps the history of any [`Document`] and turns pointer strokes into cells.
//! A [`Draft`] is the document for a classic level.
//!
//! Any document can have a [`Shape`] painted on it. One that implements [`Cells`] also has [`fill`]
//! and a [`Selection`]. Use them inside [`Editor::edit`], or on a clone for a preview.
//!
//! ```
//! use lasertank::editor::{Area, Brush, Draft, Editor, Selection, Shape, fill};
//! use lasertank::rules::{Pos, Tile};
//!
//! let mut editor = Editor::new(Draft::default());
//! let (from, to) = (Pos::new(0, 0), Pos::new(4, 4));
//! editor.edit(|draft| Shape::Outline.paint(draft, from, to, Brush::Tile(Tile::Solid)));
//! editor.edit(|draft| fill(draft, Pos::new(1, 1), Brush::Tile(Tile::Water)));
//!
//! let mut pond = Selection::new(Area::between(from, to));
//! editor.edit(|draft| pond.move_by(draft, [10, 0]));
//! assert_eq!(editor.document().layout[Pos::new(12, 2)], Tile::Water);
//! assert_eq!(editor.past().len(), 3);
//! ```

mod area;
mod cells;
mod draft;
mod selection;
mod stroke;
mod transform;

pub use area::{Area, Shape};
pub use cells::{Cells, fill};
pub use draft::{Brush, Draft, DraftError, TextField};
pub use selection::{DoesNotFit, Selection};
pub use transform::Transform;

use crate::rules::Pos;

/// Something with cells that can be painted.
pub trait Document: Clone + PartialEq {
    /// What is painted with.
    type Brush: Copy;

    /// Paints one cell, which is on the board.
    fn paint(&mut self, pos: Pos, brush: Self::Brush);

    /// Whether dragging goes on painting with a brush.
    fn is_draggable(brush: Self::Brush) -> bool;
}

/// A run of small changes that are undone as one.
#[derive(Clone, Copy, PartialEq)]
enum Run {
    Stroke,
    Typing(TextField),
}

/// A document with everything that it has been.
pub struct Editor<D: Document = Draft> {
    past: Vec<D>,
    present: D,
    /// The next redo comes last.
    future: Vec<D>,
    /// What the stroke under way has cleared of that, in case it is cancelled.
    future_before_stroke: Vec<D>,
    /// The run that the last change belongs to, while it can still grow.
    run: Option<Run>,
    brush: Option<D::Brush>,
    pen: Option<Pos>,
}

impl<D: Document> Editor<D> {
    /// An editor with nothing to undo.
    pub fn new(document: D) -> Self {
        Self::with_history(Vec::new(), document, Vec::new())
    }

    /// The editor that had this [`past`](Self::past) and [`future`](Self::future).
    pub fn with_history(past: Vec<D>, present: D, future: Vec<D>) -> Self {
        Self {
            past,
            present,
            future,
            future_before_stroke: Vec::new(),
            run: None,
            brush: None,
            pen: None,
        }
    }

    /// The document as it stands.
    pub fn document(&self) -> &D {
        &self.present
    }

    /// What Undo goes back through, last first from the end.
    pub fn past(&self) -> &[D] {
        &self.past
    }

    /// What Redo goes forward through, from the end.
    pub fn future(&self) -> &[D] {
        &self.future
    }

    /// Makes any change as one step. One that changes nothing is no step.
    pub fn edit(&mut self, change: impl FnOnce(&mut D)) {
        self.change(None, change);
    }

    /// Changes a text. Changes to one field in a row are one step.
    pub fn type_into(&mut self, field: TextField, change: impl FnOnce(&mut D)) {
        self.change(Some(Run::Typing(field)), change);
    }

    /// Begins a stroke by painting a cell. The whole stroke is one step.
    pub fn press(&mut self, pos: Pos, brush: D::Brush) {
        self.release();
        self.change(Some(Run::Stroke), |document| document.paint(pos, brush));
        (self.brush, self.pen) = (
            Some(brush).filter(|&brush| D::is_draggable(brush)),
            Some(pos),
        );
    }

    /// Carries a stroke on to a cell, painting every cell on the way.
    pub fn drag_to(&mut self, pos: Pos) {
        if let Some(brush) = self.brush {
            let cells = stroke::line(self.pen.replace(pos).unwrap_or(pos), pos);
            self.change(Some(Run::Stroke), |document| {
                cells.for_each(|cell| document.paint(cell, brush))
            });
        }
    }

    /// Carries a stroke to the edge, where the pointer has left the board. It goes on wherever
    /// the pointer comes back.
    pub fn drag_off(&mut self, edge: Pos) {
        if self.pen.is_some() {
            self.drag_to(edge);
            self.pen = None;
        }
    }

    /// Ends a stroke.
    pub fn release(&mut self) {
        // A tank dragged back to where it stood is no step.
        self.past
            .pop_if(|before| self.run.is_some() && *before == self.present);
        (self.run, self.brush, self.pen) = (None, None, None);
        self.future_before_stroke.clear();
    }

    /// Ends a stroke as if it had never begun. What could be redone before it can be again.
    pub fn cancel_stroke(&mut self) {
        if let Some(before) = self.past.pop_if(|_| self.run == Some(Run::Stroke)) {
            self.present = before;
            self.future = std::mem::take(&mut self.future_before_stroke);
        }
        self.run = None;
        self.release();
    }

    /// Whether a stroke is being dragged.
    pub fn is_dragging(&self) -> bool {
        self.brush.is_some()
    }

    /// Takes back the last step, if there is one.
    pub fn undo(&mut self) {
        self.release();
        if let Some(earlier) = self.past.pop() {
            self.future
                .push(std::mem::replace(&mut self.present, earlier));
        }
    }

    /// Makes the step last undone again, if there is one.
    pub fn redo(&mut self) {
        self.release();
        if let Some(later) = self.future.pop() {
            self.past.push(std::mem::replace(&mut self.present, later));
        }
    }

    fn change(&mut self, run: Option<Run>, change: impl FnOnce(&mut D)) {
        let before = self.present.clone();
        change(&mut self.present);
        if self.present == before {
            return;
        }
        if run.is_none() || run != self.run {
            self.past.push(before);
            self.future_before_stroke = std::mem::take(&mut self.future);
        }
        self.run = run;
    }
}
