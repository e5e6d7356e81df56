//! Painting a level with the library's editor.

use lasertank::editor::{self, Document};
use lasertank::rules::{Pos, Tile};

use super::{Extra, Level, Spawn, Spot, tiles};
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

impl Brush {
    /// The ready kinds of roamer, with their names.
    pub const ROAMERS: [(Habits, &str); 3] = [
        (Habits::WANDERER, "Wanderer"),
        (Habits::HUNTER, "Hunter"),
        (Habits::QUICK_HUNTER, "Quick hunter"),
    ];

    /// What to call it.
    pub fn name(self) -> String {
        match self {
            Self::Erase => "Erase".into(),
            Self::Tank => editor::Brush::Tank.name(),
            Self::Tile(Tile::Tunnel(id)) => format!("Tunnel {}", id.number()),
            Self::Tile(tile) => editor::Brush::Tile(tile).name(),
            Self::Extra(Extra::Bomb) => "Bomb".into(),
            Self::Extra(Extra::RegrowingBricks) => "Regrowing bricks".into(),
            Self::Extra(Extra::Shield) => "Shield".into(),
            Self::Block(block) => tiles::name(block.tile()),
            Self::Roamer(habits) => {
                let kind = Self::ROAMERS.iter().find(|(ready, _)| *ready == habits);
                kind.map_or("Roamer", |(_, name)| name).into()
            }
        }
    }

    /// The block that it lays, if it lays one.
    pub fn block(self) -> Option<Block> {
        match self {
            Self::Block(block) => Some(block),
            _ => None,
        }
    }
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

    /// All that is on a cell from the top down, such as `Ladder on Water`.
    pub fn describe(&self, pos: Pos) -> String {
        let Spot { tile, extra, block } = self.spots[pos];
        let layers = [
            self.roamer_at(pos).map(Brush::Roamer),
            (pos == self.tank).then_some(Brush::Tank),
            (block != Block::NONE).then_some(Brush::Block(block)),
            Some(extra.map_or(Brush::Tile(tile), Brush::Extra)),
        ];
        Vec::from_iter(layers.into_iter().flatten().map(Brush::name)).join(" on ")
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

    pub(super) fn place_roamer(&mut self, at: Pos, habits: Habits) {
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
        // A tank would clear every cell on its way.
        !matches!(
            brush,
            Brush::Tank | Brush::Roamer(_) | Brush::Tile(Tile::Tunnel(_))
        )
    }
}
