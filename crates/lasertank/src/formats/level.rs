//! One record of a level file.

use super::cells::{self, Cells};
use super::fields::{self, Fields};
use super::{Rating, Text};
use crate::rules::Layout;
use sha2::{Digest, Sha256};

/// A board and what its author says about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    cells: Cells,
    /// What recordings find it by.
    pub name: Text<31>,
    /// The hint as stored, with CR LF between lines. See [`hint_text`](Self::hint_text).
    pub hint: Text<256>,
    /// Who made it.
    pub author: Text<31>,
    /// How hard it is said to be.
    pub rating: Rating,
}

/// The SHA-256 of a level's cell bytes. It stays the same when a level is moved or renamed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BoardId(pub [u8; 32]);

impl Level {
    /// The size of its record.
    pub const BYTES: usize = 576;

    /// An unrated level with no text, and those [`cells`](Self::cells).
    pub fn from_cells(cells: [u8; 256]) -> Self {
        Self {
            cells,
            name: Text::default(),
            hint: Text::default(),
            author: Text::default(),
            rating: Rating::default(),
        }
    }

    /// Reads a record. Any bytes are a level.
    pub fn from_bytes(record: &[u8; Self::BYTES]) -> Self {
        let mut fields = Fields::of(record);
        Self {
            cells: fields.bytes(),
            name: fields.text(),
            hint: fields.text(),
            author: fields.text(),
            rating: Rating(fields.u16()),
        }
    }

    /// Its record.
    pub fn to_bytes(&self) -> [u8; Self::BYTES] {
        fields::join(&[
            &self.cells,
            &self.name.0,
            &self.hint.0,
            &self.author.0,
            &self.rating.0.to_le_bytes(),
        ])
    }

    /// The board as the file holds it: one byte a cell, column by column.
    pub fn cells(&self) -> &[u8; 256] {
        &self.cells
    }

    /// The starting position. Of several tanks the last counts; with none it starts on H16.
    pub fn layout(&self) -> Layout {
        cells::decode(&self.cells)
    }

    /// Stores a starting position. The file has no room for a tile under the tank.
    ///
    /// The layout that it already has changes no byte, so its [`BoardId`] and scores stay.
    pub fn set_layout(&mut self, layout: &Layout) {
        if *layout != self.layout() {
            self.cells = cells::encode(layout);
        }
    }

    /// The hint with `\n` between its lines.
    pub fn hint_text(&self) -> String {
        self.hint.multiline()
    }

    /// What identifies its board.
    pub fn board_id(&self) -> BoardId {
        BoardId(Sha256::digest(self.cells).into())
    }
}

/// An empty field with the tank on H16.
impl Default for Level {
    fn default() -> Self {
        Self::from_cells(cells::encode(&Layout::default()))
    }
}
