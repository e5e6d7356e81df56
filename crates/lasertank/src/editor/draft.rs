//! A classic level while it is being edited.

use std::fmt;

use super::{Cells, Document, Transform};
use crate::formats::{Level, Rating, Text, TextError};
use crate::rules::{Corner, Direction, Layout, Pos, Size, Tile, TunnelId};

/// What a click puts on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brush {
    /// Moves the one tank there, onto plain ground.
    Tank,
    /// Replaces the cell, unless the tank is on it.
    Tile(Tile),
}

impl Brush {
    /// What to call it, such as `Mirror up-left`.
    pub fn name(self) -> String {
        let way = |direction: Direction| [" up", " right", " down", " left"][direction as usize];
        let corner = |corner: Corner| {
            [" up-left", " up-right", " down-right", " down-left"][corner as usize]
        };
        let Brush::Tile(tile) = self else {
            return "Tank".into();
        };
        match tile {
            Tile::Ground => ["Ground", ""],
            Tile::Flag => ["Flag", ""],
            Tile::Water => ["Water", ""],
            Tile::Solid => ["Solid Block", ""],
            Tile::Block => ["Movable Block", ""],
            Tile::Bricks => ["Bricks", ""],
            Tile::AntiTank(facing) => ["Anti-Tank", way(facing)],
            Tile::Mirror(facing) => ["Mirror", corner(facing)],
            Tile::Belt(heading) => ["Tank Mover", way(heading)],
            Tile::Crystal => ["Crystal Block", ""],
            Tile::Rotary(facing) => ["Rotary Mirror", corner(facing)],
            Tile::Ice => ["Ice", ""],
            Tile::ThinIce => ["Thin Ice", ""],
            Tile::Tunnel(_) => ["Tunnel", ""],
        }
        .concat()
    }

    /// The original's palette, in reading order. Its tunnel stands for all eight.
    pub const PALETTE: [Self; 27] = {
        use {Brush::Tile as Of, Corner::*, Direction::*, Tile::*};
        [
            Of(Ground),
            Self::Tank,
            Of(Flag),
            Of(Water),
            Of(Solid),
            Of(Block),
            Of(Bricks),
            Of(AntiTank(North)),
            Of(AntiTank(East)),
            Of(AntiTank(South)),
            Of(AntiTank(West)),
            Of(Mirror(NorthWest)),
            Of(Mirror(NorthEast)),
            Of(Mirror(SouthEast)),
            Of(Mirror(SouthWest)),
            Of(Belt(North)),
            Of(Belt(East)),
            Of(Belt(South)),
            Of(Belt(West)),
            Of(Crystal),
            Of(Rotary(NorthWest)),
            Of(Rotary(NorthEast)),
            Of(Rotary(SouthEast)),
            Of(Rotary(SouthWest)),
            Of(Ice),
            Of(ThinIce),
            Of(Tunnel(TunnelId::ALL[0])),
        ]
    };
}

/// One of a level's texts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is the text of its name")]
pub enum TextField {
    Name,
    Author,
    Hint,
}

impl TextField {
    /// The most characters that a level file holds. A line break counts as two.
    pub const fn limit(self) -> usize {
        match self {
            Self::Name | Self::Author => Text::<31>::LIMIT,
            Self::Hint => Text::<256>::LIMIT,
        }
    }
}

impl fmt::Display for TextField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["Level Name", "Author", "Hint"][*self as usize])
    }
}

/// A text that a level file cannot hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{field}: {cause}")]
pub struct DraftError {
    /// Which text.
    pub field: TextField,
    /// What is wrong with it.
    pub cause: TextError,
}

/// A level being edited. Its texts hold whatever was typed, so that nothing is lost or replaced
/// before the author has been told.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Draft {
    /// The board. The tank's cell is always ground.
    pub layout: Layout,
    /// The level's name.
    pub name: String,
    /// Who made it.
    pub author: String,
    /// With `\n` between its lines.
    pub hint: String,
    /// Its difficulty.
    pub rating: Rating,
    /// Tells apart the levels that one history passes through. Its meaning is the caller's.
    pub lineage: u32,
}

impl Document for Draft {
    type Brush = Brush;

    fn paint(&mut self, pos: Pos, brush: Brush) {
        match brush {
            Brush::Tank => (self.layout.tank, self.layout[pos]) = (pos, Tile::Ground),
            Brush::Tile(_) if pos == self.layout.tank => {}
            Brush::Tile(tile) => self.layout[pos] = tile,
        }
    }

    fn is_draggable(brush: Brush) -> bool {
        !matches!(brush, Brush::Tile(Tile::Tunnel(_)))
    }
}

impl Cells for Draft {
    type Cell = Tile;

    fn size(&self) -> Size {
        Size::CLASSIC
    }

    fn cell(&self, pos: Pos) -> Tile {
        self.layout[pos]
    }

    fn set_cell(&mut self, pos: Pos, tile: Tile) {
        let is_free = pos != self.layout.tank;
        self.layout[pos] = if is_free { tile } else { Tile::Ground };
    }

    fn transformed(tile: Tile, transform: Transform) -> Tile {
        transform.tile(tile)
    }

    fn tanks_mut(&mut self) -> &mut [Pos] {
        std::slice::from_mut(&mut self.layout.tank)
    }
}

impl Draft {
    /// A level's starting position and texts.
    pub fn of(level: &Level) -> Self {
        let mut draft = Self {
            layout: level.layout(),
            name: level.name.to_string(),
            author: level.author.to_string(),
            hint: level.hint_text(),
            rating: level.rating,
            lineage: 0,
        };
        draft.paint(draft.layout.tank, Brush::Tank);
        draft
    }

    /// Whether it is that level, unchanged.
    pub fn is(&self, level: &Level) -> bool {
        *self
            == Self {
                lineage: self.lineage,
                ..Self::of(level)
            }
    }

    /// The record to save. `base` is the level that it was made from: unchanged, that keeps its
    /// bytes, and with an unchanged board it keeps its board id. Nothing else has leftovers.
    ///
    /// # Errors
    /// If a text is too long, or has a character that Windows-1252 lacks.
    pub fn to_level(&self, base: &Level) -> Result<Level, DraftError> {
        let mut level = base.clone();
        if !self.is(base) {
            let hint = if self.hint == base.hint_text() {
                base.hint.to_string()
            } else {
                self.hint.replace('\n', "\r\n")
            };
            level.name = encode(TextField::Name, &self.name)?;
            level.author = encode(TextField::Author, &self.author)?;
            level.hint = encode(TextField::Hint, &hint)?;
            level.rating = self.rating;
            level.set_layout(&self.layout);
        }
        Ok(level)
    }

    /// Clear Field: an empty board and no texts. The difficulty stays.
    pub fn cleared(&self) -> Self {
        Self {
            rating: self.rating,
            lineage: self.lineage,
            ..Self::default()
        }
    }

    /// Turns an anti-tank, mirror, belt or rotary mirror a quarter clockwise. All else stays.
    pub fn rotate(&mut self, pos: Pos) {
        self.layout[pos] = self.layout[pos].rotated();
    }

    /// Moves everything one cell, tank included, wrapping round the edges.
    pub fn shift(&mut self, direction: Direction) {
        let (before, size) = (self.layout.clone(), Size::CLASSIC);
        for pos in size.cells() {
            self.layout[size.wrapping_step(pos, direction)] = before[pos];
        }
        self.layout.tank = size.wrapping_step(before.tank, direction);
    }

    /// Whether there is a flag to reach.
    pub fn has_flag(&self) -> bool {
        Size::CLASSIC
            .cells()
            .any(|pos| self.layout[pos] == Tile::Flag)
    }
}

fn encode<const N: usize>(field: TextField, text: &str) -> Result<Text<N>, DraftError> {
    Text::new(text).map_err(|cause| DraftError { field, cause })
}
