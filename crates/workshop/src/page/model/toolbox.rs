//! The state of the editor's tools.

use lasertank::rules::{Pos, Tile};

use crate::level::{Brush, Level};
use crate::rules::TileNumber;

/// What a plain click or a tap does in the editor.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    Paint,
    Erase,
    Rotate,
    Pick,
    /// Dragging with it pans.
    Select,
}

/// The state of the editor's tools.
pub struct Toolbox {
    pub tool: Tool,
    pub brush: Brush,
    /// The selected cell, which is also the keyboard's.
    pub selection: Pos,
    pub hovered_cell: Option<Pos>,
    pub hovered_tile: Option<TileNumber>,
    pub shows_flags: bool,
    pub marks_non_default: bool,
}

impl Toolbox {
    pub fn new(level: &Level) -> Self {
        Self {
            tool: Tool::Paint,
            brush: Brush::Tile(Tile::Water),
            selection: level.tank,
            hovered_cell: None,
            hovered_tile: None,
            shows_flags: false,
            marks_non_default: false,
        }
    }

    /// Another level has been opened.
    pub fn turn_to(&mut self, _before: &Level, level: &Level) {
        self.selection = level.tank;
        self.hovered_cell = None;
    }

    /// The open level has been changed.
    pub fn follow(&mut self, _before: &Level, level: &Level) {
        if !level.size().contains(self.selection) {
            self.selection = level.tank;
        }
        (self.hovered_cell).take_if(|cell| !level.size().contains(*cell));
    }

    /// Gets ready to paint with a brush.
    pub fn take_brush(&mut self, brush: Brush) {
        self.brush = brush;
        self.tool = Tool::Paint;
    }
}
