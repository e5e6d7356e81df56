//! Using a tool on the board: a press, a drag and a release, from whatever device.

use lasertank::editor::{Area, Document, Editor, Selection, Shape, fill};
use lasertank::rules::{Direction, Game, Pos};

use super::{Tool, Toolbox};
use crate::level::{Brush, Level};
use crate::page::model::Model;
use crate::rules::Workshop;

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Draw(Shape),
    PlaceTank,
    Select,
    MoveSelection,
}

/// A drag that leaves the level alone until it ends.
pub(super) struct Drag {
    purpose: Purpose,
    from: Pos,
    to: Pos,
    /// What to mark on the board.
    area: Area,
    /// The board as it would be if the drag ended now.
    preview: Option<Game<Workshop>>,
}

impl Drag {
    fn offset(&self) -> [i16; 2] {
        let along = |from: u8, to: u8| i16::from(to) - i16::from(from);
        [
            along(self.from.column, self.to.column),
            along(self.from.row, self.to.row),
        ]
    }

    /// Carries it out, and returns the area that it concerns.
    fn apply(
        &self,
        level: &mut Level,
        brush: Brush,
        selection: Option<&mut Selection<Level>>,
    ) -> Area {
        match (self.purpose, selection) {
            (Purpose::Draw(shape), _) => shape.paint(level, self.from, self.to, brush),
            (Purpose::PlaceTank, _) => {
                level.paint(self.to, Brush::Tank);
                return Area::between(self.to, self.to);
            }
            (Purpose::MoveSelection, Some(selection)) => {
                selection.move_by(level, self.offset());
                return selection.area();
            }
            (Purpose::Select | Purpose::MoveSelection, _) => {}
        }
        Area::between(self.from, self.to)
    }
}

impl Toolbox {
    /// Whether a shape, the tank or a selection is being dragged.
    pub fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    /// What is being dragged out, or else what is selected.
    pub fn marked_area(&self) -> Option<Area> {
        let dragged = self.drag.as_ref().map(|drag| drag.area);
        dragged.or(self.selection.as_ref().map(Selection::area))
    }

    /// Gives up the drag, or else the selection.
    pub fn escape(&mut self) {
        self.note = None;
        if self.drag.take().is_none() {
            self.select(None);
        }
    }
}

impl Model {
    /// The game to draw, which in the editor has what is being dragged.
    pub fn shown_game(&self) -> &Game<Workshop> {
        let drag = self.toolbox.drag.as_ref().filter(|_| self.is_editing);
        (drag.and_then(|drag| drag.preview.as_ref())).unwrap_or(self.play.tape.game())
    }

    /// Begins to use a tool on a cell.
    pub fn press_tool(&mut self, tool: Tool, cell: Pos) {
        let toolbox = &mut self.toolbox;
        toolbox.point_at(cell);
        toolbox.note = None;
        toolbox.drag = None;
        let brush = toolbox.brush;
        let is_selected = toolbox
            .marked_area()
            .is_some_and(|area| area.contains(cell));
        match tool {
            _ if tool.uses_brush() && brush == Brush::Tank => self.begin_drag(Purpose::PlaceTank),
            Tool::Paint => self.edit(|editor| editor.press(cell, brush)),
            Tool::Draw(shape) => self.begin_drag(Purpose::Draw(shape)),
            Tool::Fill => self.edit(|editor| editor.edit(|level| fill(level, cell, brush))),
            Tool::Select if is_selected => self.begin_drag(Purpose::MoveSelection),
            Tool::Select => self.begin_drag(Purpose::Select),
            Tool::Erase => self.edit(|editor| editor.press(cell, Brush::Erase)),
            Tool::Rotate => self.edit(|editor| editor.edit(|level| level.rotate(cell))),
            Tool::Pick => self.toolbox.take_brush(self.draft.level().brush_at(cell)),
            Tool::Pan => {}
        }
    }

    fn begin_drag(&mut self, purpose: Purpose) {
        let cell = self.toolbox.cursor;
        self.show_drag(Drag {
            purpose,
            from: cell,
            to: cell,
            area: Area::between(cell, cell),
            preview: None,
        });
    }

    fn show_drag(&mut self, mut drag: Drag) {
        let (mut level, mut selection) = (self.level().clone(), self.toolbox.selection.clone());
        drag.area = drag.apply(&mut level, self.toolbox.brush, selection.as_mut());
        drag.preview = (level != *self.level()).then(|| Workshop::start(&level));
        self.toolbox.cursor = drag.to;
        self.toolbox.drag = Some(drag);
    }

    /// Carries the press on to a cell. If the pointer is not `on_board`, that is the nearest one.
    pub fn drag_tool(&mut self, cell: Pos, on_board: bool) {
        if let Some(drag) = self.toolbox.drag.take_if(|drag| drag.to != cell) {
            self.show_drag(Drag { to: cell, ..drag });
        } else if self.draft.editor.is_dragging() {
            self.edit(|editor| match on_board {
                true => editor.drag_to(cell),
                false => editor.drag_off(cell),
            });
        }
    }

    /// Ends the press. All that it has done is one step.
    pub fn release_tool(&mut self) {
        let Some(drag) = self.toolbox.drag.take().filter(|_| self.is_editing) else {
            return self.end_painting(Editor::release);
        };
        let brush = self.toolbox.brush;
        match drag.purpose {
            Purpose::Select => self.toolbox.select(Some(drag.area)),
            // Otherwise a selection of the whole board could not be left.
            Purpose::MoveSelection if drag.from == drag.to => self.toolbox.select(None),
            Purpose::MoveSelection => self.move_selection(drag.offset()),
            Purpose::Draw(_) | Purpose::PlaceTank => {
                self.edit(|editor| editor.edit(|level| _ = drag.apply(level, brush, None)));
            }
        }
    }

    /// Ends the press as if it had never begun.
    pub fn cancel_tool(&mut self) {
        self.toolbox.drag = None;
        self.end_painting(Editor::cancel_stroke);
    }

    fn end_painting(&mut self, end: fn(&mut Editor<Level>)) {
        if self.draft.editor.is_dragging() {
            self.edit(end);
        }
    }

    /// Uses a tool at the cursor. What a pointer would drag takes one key to begin and one to end.
    pub fn use_tool_by_key(&mut self, tool: Tool) {
        if self.toolbox.is_dragging() && tool == self.toolbox.tool {
            return self.release_tool();
        }
        self.press_tool(tool, self.toolbox.cursor);
        let drag = self.toolbox.drag.as_ref();
        match drag.filter(|drag| drag.purpose != Purpose::PlaceTank) {
            Some(_) => self.toolbox.note = Some("Use the arrows, then Space. Esc cancels.".into()),
            None => self.release_tool(),
        }
    }

    /// Moves the cursor one cell, along with whatever it is dragging.
    pub fn step_cursor(&mut self, direction: Direction) {
        let cursor = self.toolbox.cursor;
        let cell = self
            .level()
            .size()
            .step(cursor, direction)
            .unwrap_or(cursor);
        self.toolbox.note = None;
        self.toolbox.point_at(cell);
        self.drag_tool(cell, true);
    }
}
