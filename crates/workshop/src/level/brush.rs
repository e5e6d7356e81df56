//! Painting a level with the library's editor.

use lasertank::editor::Document;
use lasertank::rules::{Pos, Tile};

use super::{Extra, Level, Spawn, Spot};
use crate::rules::{Block, Habits};

/// What a click puts on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brush {
    /// Takes everything off it.
    Erase,
    /// Moves the tank there.
    Tank,
    /// One of the original's tiles. A block there stays.
    Tile(Tile),
    /// A new thing, on ground. A block there stays.
    Extra(Extra),
    /// A block, over whatever is there.
    Block(Block),
    /// A roamer, in place of any that is there.
    Roamer(Habits),
}

impl Level {
    pub(super) fn place_tank(&mut self, pos: Pos) {
        self.tank = pos;
        self.spots.set(
            pos,
            Spot {
                block: self.spots[pos].block,
                ..Spot::default()
            },
        );
        self.roamers.retain(|spawn| spawn.at != pos);
    }

    /// The roamer that starts on a cell.
    pub fn roamer_at(&self, pos: Pos) -> Option<Habits> {
        self.roamers
            .iter()
            .find(|spawn| spawn.at == pos)
            .map(|spawn| spawn.habits)
    }

    /// The brush that would paint the topmost thing on a cell.
    pub fn brush_at(&self, pos: Pos) -> Brush {
        match (self.spots[pos], self.roamer_at(pos)) {
            (_, Some(habits)) => Brush::Roamer(habits),
            (Spot { block, .. }, _) if block != Block::NONE => Brush::Block(block),
            _ if pos == self.tank => Brush::Tank,
            (
                Spot {
                    extra: Some(extra), ..
                },
                _,
            ) => Brush::Extra(extra),
            (Spot { tile, .. }, _) => Brush::Tile(tile),
        }
    }

    fn place_roamer(&mut self, at: Pos, habits: Habits) {
        let has_room = self.roamers.len() < Self::MAX_ROAMERS;
        match self.roamers.iter_mut().find(|spawn| spawn.at == at) {
            Some(spawn) => spawn.habits = habits,
            None if has_room => self.roamers.push(Spawn { at, habits }),
            None => {}
        }
    }
}

impl Document for Level {
    type Brush = Brush;

    fn paint(&mut self, pos: Pos, brush: Brush) {
        let spot = self.spots[pos];
        match brush {
            Brush::Erase => {
                self.spots.set(pos, Spot::default());
                self.roamers.retain(|spawn| spawn.at != pos);
            }
            Brush::Tank => self.place_tank(pos),
            Brush::Block(block) => self.spots.set(pos, Spot { block, ..spot }),
            _ if pos == self.tank => {}
            Brush::Tile(tile) => self.spots.set(
                pos,
                Spot {
                    tile,
                    extra: None,
                    ..spot
                },
            ),
            Brush::Extra(extra) => self.spots.set(
                pos,
                Spot {
                    tile: Tile::Ground,
                    extra: Some(extra),
                    ..spot
                },
            ),
            Brush::Roamer(habits) => self.place_roamer(pos, habits),
        }
    }

    fn is_draggable(brush: Brush) -> bool {
        !matches!(brush, Brush::Roamer(_) | Brush::Tile(Tile::Tunnel(_)))
    }
}
