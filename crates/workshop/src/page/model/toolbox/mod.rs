//! The state of the editor's tools.

mod selecting;
#[cfg(test)]
mod tests;
mod tools;

use lasertank::editor::{Area, Selection, Shape};
use lasertank::rules::{Pos, Tile};

use crate::level::{Brush, Clipboard, Level};
use crate::rules::{Flags, TileNumber};
use tools::Drag;

const FIRST_BRUSH: Brush = Brush::Tile(Tile::Water);

/// What a plain click or a tap does in the editor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Paint,
    Draw(Shape),
    Fill,
    Select,
    Erase,
    Rotate,
    Pick,
    Pan,
}

impl Tool {
    /// In the order of their buttons, and of the keys from 1 to 0.
    pub const ALL: [Self; 10] = [
        Self::Paint,
        Self::Draw(Shape::Line),
        Self::Draw(Shape::Rectangle),
        Self::Draw(Shape::Outline),
        Self::Fill,
        Self::Select,
        Self::Erase,
        Self::Rotate,
        Self::Pick,
        Self::Pan,
    ];

    /// The digit that chooses it.
    pub fn key(self) -> u8 {
        let place = Self::ALL.iter().position(|&tool| tool == self);
        b"1234567890"[place.expect("every tool is listed")]
    }

    /// Whether it has a use for dragging. With the others, dragging pans.
    pub fn drags(self) -> bool {
        matches!(
            self,
            Self::Paint | Self::Draw(_) | Self::Select | Self::Erase
        )
    }

    fn uses_brush(self) -> bool {
        matches!(self, Self::Paint | Self::Draw(_) | Self::Fill)
    }
}

/// The state of the editor's tools.
pub struct Toolbox {
    tool: Tool,
    pub brush: Brush,
    /// The cell at which a tool was last used, which the arrow keys move.
    pub cursor: Pos,
    /// The cell under the mouse, or where a finger or the arrow keys have last been.
    pub pointed_cell: Option<Pos>,
    pub hovered_tile: Option<TileNumber>,
    pub shows_flags: bool,
    pub marks_non_default: bool,
    /// What the author should know about the last action.
    pub note: Option<String>,
    drag: Option<Drag>,
    selection: Option<Selection<Level>>,
    /// The selection as it was in earlier states of the level, for Undo and Redo to bring back.
    earlier_selections: Vec<(Level, Selection<Level>)>,
    /// It outlasts the level that it was copied from.
    clipboard: Option<Clipboard>,
}

impl Toolbox {
    pub fn new(level: &Level) -> Self {
        Self {
            tool: Tool::Paint,
            brush: FIRST_BRUSH,
            cursor: level.tank,
            pointed_cell: None,
            hovered_tile: None,
            shows_flags: false,
            marks_non_default: false,
            note: None,
            drag: None,
            selection: None,
            earlier_selections: Vec::new(),
            clipboard: None,
        }
    }

    /// Another level has been opened.
    pub fn turn_to(&mut self, _before: &Level, level: &Level) {
        self.cursor = level.tank;
        self.pointed_cell = None;
        self.hovered_tile = None;
        self.note = None;
        self.drag = None;
        self.select(None);
        self.refill_brush(level);
    }

    /// The open level has been changed.
    pub fn follow(&mut self, before: &Level, level: &Level) {
        self.drag = None;
        self.note = (level.roamers.len() == Level::MAX_ROAMERS
            && before.roamers.len() < Level::MAX_ROAMERS)
            .then(|| "A level has room for only 1,000 roamers.".into());
        if level.size() != before.size() {
            self.select(None);
            if !level.size().contains(self.cursor) {
                self.cursor = level.tank;
            }
            (self.pointed_cell).take_if(|cell| !level.size().contains(*cell));
        }
        let mut earlier = self.earlier_selections.iter().rev();
        if let Some((_, selection)) = earlier.find(|(state, _)| state == level) {
            self.selection = Some(selection.clone());
        }
        if let Some(tile) = self.brush.block().map(|block| block.tile())
            && (level.default_flags(tile) != before.default_flags(tile)
                || level.is_blank(tile) != before.is_blank(tile))
        {
            self.refill_brush(level);
        }
    }

    /// Gives a block brush its tile's defaults, or drops it if the palette lacks that tile.
    fn refill_brush(&mut self, level: &Level) {
        let Some(tile) = self.brush.block().map(|block| block.tile()) else {
            return;
        };
        self.brush = match level.default_flags(tile).contains(Flags::IN_PALETTE) {
            true => Brush::Block(level.default_block(tile)),
            false => FIRST_BRUSH,
        };
    }

    pub fn tool(&self) -> Tool {
        self.tool
    }

    /// Only Select and Pan keep the selection.
    pub fn take_tool(&mut self, tool: Tool) {
        self.tool = tool;
        self.drag = None;
        self.note = None;
        if !matches!(tool, Tool::Select | Tool::Pan) {
            self.select(None);
        }
    }

    /// Gets ready to paint with a brush, by the same tool if that has a use for one.
    pub fn take_brush(&mut self, brush: Brush) {
        self.brush = brush;
        self.take_tool(if self.tool.uses_brush() {
            self.tool
        } else {
            Tool::Paint
        });
    }

    /// Moves the cursor, which is then also the cell that is described.
    pub fn point_at(&mut self, cell: Pos) {
        self.cursor = cell;
        self.pointed_cell = Some(cell);
    }

    fn select(&mut self, area: Option<Area>) {
        self.selection = area.map(Selection::new);
        self.earlier_selections.clear();
    }
}
