//! A Workshop level, how it is edited, and the files that hold it.

mod brush;
mod cells;
mod change;
mod classic;
mod clipboard;
mod file;
mod stored;
pub mod tiles;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use brush::Brush;
pub use cells::Contents;
pub use change::Change;
pub use classic::Obstacles;
pub use clipboard::{Clipboard, PasteError};
pub use file::{Attachment, FileError, WorkshopFile};
use lasertank::editor::{Cells, Transform};
use lasertank::formats::{Difficulty, KeyText};
use lasertank::rules::{Direction, Grid, Pos, Size, Tile};
use serde::{Deserialize, Serialize};
use serde_with::{DisplayFromStr, serde_as};

use crate::rules::{Block, Flags, Habits, TileNumber};

/// Something new that stands on plain ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Extra {
    /// Blows up when shot.
    Bomb,
    /// Bricks that return.
    RegrowingBricks,
    /// Makes the tank invulnerable for some turns.
    Shield,
}

/// What a cell starts with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Spot {
    /// The original's terrain or object. It is ground under an extra.
    pub tile: Tile,
    /// A new thing in place of that.
    pub extra: Option<Extra>,
    /// The block that lies on it.
    pub block: Block,
}

/// A roamer's start.
#[serde_as]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spawn {
    /// Its cell.
    #[serde_as(as = "DisplayFromStr")]
    pub at: Pos,
    /// Its behaviour.
    #[serde(flatten)]
    pub habits: Habits,
}

/// A game kept with its level.
#[serde_as]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Replay {
    /// What its author calls it.
    pub name: String,
    /// Its keys, from the start.
    #[serde_as(as = "DisplayFromStr")]
    pub keys: KeyText,
}

/// A level. Copies share most of their memory.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "stored::StoredLevel", into = "stored::StoredLevel")]
pub struct Level {
    /// Its title.
    pub name: String,
    /// Who made it.
    pub author: String,
    /// What the player has to know, which is always shown.
    pub rule: String,
    /// Advice, which the player has to ask for.
    pub hint: String,
    /// How hard it is, if that has been said.
    pub difficulty: Option<Difficulty>,
    /// The board.
    pub spots: Grid<Spot>,
    /// Where the tank starts.
    pub tank: Pos,
    /// The roamers, in the order in which they move.
    pub roamers: Vec<Spawn>,
    /// Decides every chance.
    pub seed: u32,
    /// The keys for which regrowing bricks stay away.
    pub regrow_turns: u16,
    /// The keys for which a shield holds.
    pub shield_turns: u16,
    /// The tiles whose default flags differ from the stock ones.
    pub defaults: Arc<BTreeMap<TileNumber, Flags>>,
    /// The tiles that have a picture of the level's own.
    pub pictures: Arc<BTreeMap<TileNumber, tiles::Picture>>,
    /// Games on it.
    pub replays: Arc<Vec<Replay>>,
}

impl Default for Level {
    fn default() -> Self {
        Self::from_classic(&lasertank::formats::Level::default())
    }
}

impl Level {
    /// The fewest and the most cells to a side.
    pub const SIDES: std::ops::RangeInclusive<u8> = 4..=100;
    /// The most roamers.
    pub const MAX_ROAMERS: usize = 1000;

    /// The board's extent.
    pub fn size(&self) -> Size {
        self.spots.size()
    }

    /// The flags with which a tile fills a brush.
    pub fn default_flags(&self, tile: TileNumber) -> Flags {
        self.defaults
            .get(&tile)
            .copied()
            .unwrap_or_else(|| tiles::stock_flags(tile))
    }

    /// Changes a tile's defaults. No placed block changes.
    pub fn set_default_flags(&mut self, tile: TileNumber, flags: Flags) {
        let defaults = Arc::make_mut(&mut self.defaults);
        defaults.insert(tile, flags);
        defaults.retain(|&tile, flags| *flags != tiles::stock_flags(tile));
    }

    /// A tile as the palette offers it.
    pub fn default_block(&self, tile: TileNumber) -> Block {
        Block::new(tile, self.default_flags(tile))
    }

    /// The tiles that the palette shows.
    pub fn palette(&self) -> impl Iterator<Item = TileNumber> {
        TileNumber::all().filter(|&tile| self.default_flags(tile).contains(Flags::IN_PALETTE))
    }

    /// Whether a cell has a block whose flags differ from its tile's defaults.
    pub fn is_non_default(&self, pos: Pos) -> bool {
        let block = self.spots[pos].block;
        block != Block::NONE && block != self.default_block(block.tile())
    }

    /// Whether a tile has no picture, so that the player cannot see its blocks.
    pub fn is_blank(&self, tile: TileNumber) -> bool {
        let is_built_in = tile.follows_graphics() || tiles::stock_place(tile).is_some();
        tile.get() == 0 || !(is_built_in || self.pictures.contains_key(&tile))
    }

    /// How many placed blocks show a tile. Every secret one shows the wall, too.
    pub fn uses_of(&self, tile: TileNumber) -> usize {
        let blocks = self.size().cells().map(|pos| self.spots[pos].block);
        let is_disguised = |block: Block| tile == tiles::WALL && block.has(Flags::SECRET);
        blocks
            .filter(|&block| block != Block::NONE && (block.tile() == tile || is_disguised(block)))
            .count()
    }

    /// What the author should know before [`Self::resize`], if that would delete or move anything.
    pub fn resize_warning(&self, size: Size) -> Option<String> {
        let mut resized = self.clone();
        resized.resize(size);
        let is_lost = |&pos: &Pos| match size.contains(pos) {
            true => pos == resized.tank && self.cell(pos) != resized.cell(pos),
            false => self.cell(pos) != Contents::default(),
        };
        let deleted = match Vec::from_iter(self.size().cells().filter(is_lost))[..] {
            [] => None,
            [only] => Some(format!("deletes what is on {only}")),
            ref all @ [first, ..] => Some(format!(
                "deletes what is on {} cells, from {first} on",
                all.len()
            )),
        };
        let moved =
            (resized.tank != self.tank).then(|| format!("moves the tank to {}", resized.tank));
        let effects = Vec::from_iter(deleted.into_iter().chain(moved)).join(", and ");
        let Size { columns, rows } = size;
        (!effects.is_empty()).then(|| format!("A board of {columns} x {rows} {effects}."))
    }

    /// Grows or cuts the board at its right and bottom. The tank stays on it.
    pub fn resize(&mut self, size: Size) {
        let old = self.spots.clone();
        self.spots = Grid::from_fn(size, |pos| {
            if old.size().contains(pos) {
                old[pos]
            } else {
                Spot::default()
            }
        });
        self.roamers.retain(|spawn| size.contains(spawn.at));
        if !size.contains(self.tank) {
            self.place_tank(Pos::new(
                self.tank.column.min(size.columns - 1),
                self.tank.row.min(size.rows - 1),
            ));
        }
    }

    /// Moves everything one cell, wrapping round the edges.
    pub fn shift(&mut self, direction: Direction) {
        let (old, size) = (self.spots.clone(), self.size());
        self.spots = Grid::from_fn(size, |pos| {
            old[size.wrapping_step(pos, direction.opposite())]
        });
        self.tank = size.wrapping_step(self.tank, direction);
        self.roamers
            .iter_mut()
            .for_each(|spawn| spawn.at = size.wrapping_step(spawn.at, direction));
    }

    /// Turns what is on a cell a quarter clockwise, if it faces or runs some way.
    pub fn rotate(&mut self, pos: Pos) {
        let turned = Self::transformed(self.cell(pos), Transform::TurnRight);
        self.spots.set(pos, turned.spot);
    }
}
