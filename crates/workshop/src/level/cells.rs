//! A level's cells as the library's fill and selection see them.

use lasertank::editor::{Cells, Transform};
use lasertank::rules::{Pos, Size};

use super::{Level, Spot, tiles};
use crate::rules::{Block, Flags, Habits};

/// All that is on a cell, but for the tank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Contents {
    /// What lies there.
    pub spot: Spot,
    /// The roamer that starts there.
    pub roamer: Option<Habits>,
}

impl Cells for Level {
    type Cell = Contents;

    fn size(&self) -> Size {
        self.spots.size()
    }

    fn cell(&self, pos: Pos) -> Contents {
        Contents {
            spot: self.spots[pos],
            roamer: self.roamer_at(pos),
        }
    }

    fn set_cell(&mut self, pos: Pos, contents: Contents) {
        self.spots.set(pos, contents.spot);
        match contents.roamer {
            _ if pos == self.tank => self.place_tank(pos),
            Some(habits) => self.place_roamer(pos, habits),
            None => self.roamers.retain(|spawn| spawn.at != pos),
        }
    }

    fn transformed(mut contents: Contents, transform: Transform) -> Contents {
        contents.spot.tile = transform.tile(contents.spot.tile);
        if transform.is_turn() {
            contents.spot.block = turned(contents.spot.block);
        }
        contents
    }

    fn tanks_mut(&mut self) -> &mut [Pos] {
        std::slice::from_mut(&mut self.tank)
    }
}

/// After a quarter turn a ladder is a rope, and a rope a ladder.
fn turned(block: Block) -> Block {
    let mut flags = block.flags();
    flags.set(Flags::LADDER, block.has(Flags::ROPE));
    flags.set(Flags::ROPE, block.has(Flags::LADDER));
    let tile = match block.tile() {
        tile if flags == block.flags() => tile,
        tiles::LADDER => tiles::ROPE,
        tiles::ROPE => tiles::LADDER,
        tile => tile,
    };
    Block::new(tile, flags)
}
