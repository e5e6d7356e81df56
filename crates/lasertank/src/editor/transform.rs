//! Flips and quarter turns.

use crate::rules::{Corner, Direction, Pos, Size, Tile};

/// A way to flip or turn a part of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transform {
    /// Left and right change places.
    FlipAcross,
    /// Top and bottom change places.
    FlipDown,
    /// A quarter turn clockwise.
    TurnRight,
    /// A quarter turn anticlockwise.
    TurnLeft,
}

impl Transform {
    /// Whether rows become columns.
    pub fn is_turn(self) -> bool {
        matches!(self, Self::TurnRight | Self::TurnLeft)
    }

    /// What becomes of a direction.
    pub fn direction(self, direction: Direction) -> Direction {
        match (self, direction) {
            (Self::FlipAcross, Direction::East | Direction::West)
            | (Self::FlipDown, Direction::North | Direction::South) => direction.opposite(),
            (Self::FlipAcross | Self::FlipDown, _) => direction,
            (Self::TurnRight, _) => direction.clockwise(),
            (Self::TurnLeft, _) => direction.opposite().clockwise(),
        }
    }

    /// What becomes of the corner that a mirror faces.
    pub fn corner(self, corner: Corner) -> Corner {
        use Corner::*;
        // What north-west, north-east, south-east and south-west become.
        let results = match self {
            Self::FlipAcross => [NorthEast, NorthWest, SouthWest, SouthEast],
            Self::FlipDown => [SouthWest, SouthEast, NorthEast, NorthWest],
            Self::TurnRight => [NorthEast, SouthEast, SouthWest, NorthWest],
            Self::TurnLeft => [SouthWest, NorthWest, NorthEast, SouthEast],
        };
        results[corner as usize]
    }

    /// What becomes of a tile. Only anti-tanks, belts and mirrors change.
    pub fn tile(self, tile: Tile) -> Tile {
        match tile {
            Tile::AntiTank(facing) => Tile::AntiTank(self.direction(facing)),
            Tile::Belt(heading) => Tile::Belt(self.direction(heading)),
            Tile::Mirror(corner) => Tile::Mirror(self.corner(corner)),
            Tile::Rotary(corner) => Tile::Rotary(self.corner(corner)),
            other => other,
        }
    }

    pub(super) fn size(self, size: Size) -> Size {
        match self.is_turn() {
            true => Size {
                columns: size.rows,
                rows: size.columns,
            },
            false => size,
        }
    }

    /// Where a cell of a rectangle of that size goes.
    pub fn pos(self, Pos { column, row }: Pos, size: Size) -> Pos {
        let from_right = size.columns - 1 - column;
        let from_bottom = size.rows - 1 - row;
        match self {
            Self::FlipAcross => Pos::new(from_right, row),
            Self::FlipDown => Pos::new(column, from_bottom),
            Self::TurnRight => Pos::new(from_bottom, column),
            Self::TurnLeft => Pos::new(row, from_right),
        }
    }

    pub(super) fn inverse(self) -> Self {
        match self {
            Self::TurnRight => Self::TurnLeft,
            Self::TurnLeft => Self::TurnRight,
            flip => flip,
        }
    }
}
