//! A place that is both a cell and a point, in whole numbers so that every platform agrees.

use std::hash::{Hash, Hasher};

use lasertank::rules::Pos;
use serde::{Deserialize, Serialize};

/// A number in thousandths. Files write it as a decimal.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(from = "f64", into = "f64")]
pub struct Fixed(pub i32);

impl Fixed {
    /// One whole.
    pub const ONE: Self = Self(1000);
}

impl From<f64> for Fixed {
    fn from(number: f64) -> Self {
        Self((number * f64::from(Self::ONE.0)).round() as i32)
    }
}

impl From<Fixed> for f64 {
    fn from(number: Fixed) -> Self {
        Self::from(number.0) / Self::from(Fixed::ONE.0)
    }
}

/// A point on the board, in cells from its top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// To the right.
    pub x: Fixed,
    /// Downwards.
    pub y: Fixed,
}

impl Point {
    /// The middle of a cell.
    pub(crate) fn centre_of(cell: Pos) -> Self {
        let middle = |index: u8| Fixed(i32::from(index) * Fixed::ONE.0 + Fixed::ONE.0 / 2);
        Self {
            x: middle(cell.column),
            y: middle(cell.row),
        }
    }
}

/// Where a roamer is. Two positions are equal when their cells are; compare [`Self::point`]s to
/// tell them apart within a cell.
#[derive(Clone, Copy, Debug, Default)]
pub struct Position {
    point: Point,
    /// How far above its shadow a sprite hovers, in cells. The rules ignore it.
    pub height: Fixed,
}

impl Position {
    /// The middle of a cell, on the ground.
    pub fn of_cell(cell: Pos) -> Self {
        Self {
            point: Point::centre_of(cell),
            height: Fixed::default(),
        }
    }

    /// The cell that holds the point.
    pub fn cell(self) -> Pos {
        let index = |along: Fixed| (along.0 / Fixed::ONE.0).clamp(0, u8::MAX.into()) as u8;
        Pos::new(index(self.point.x), index(self.point.y))
    }

    /// Moves to the middle of a cell.
    pub fn set_cell(&mut self, cell: Pos) {
        self.point = Point::centre_of(cell);
    }

    /// The exact point.
    pub fn point(self) -> Point {
        self.point
    }

    /// Moves to a point, and so to its cell.
    pub fn set_point(&mut self, point: Point) {
        self.point = point;
    }

    /// Where its sprite's middle is drawn, in board pixels: across, and down less the height.
    pub fn pixels(self, cell_size: f64) -> [f64; 2] {
        [self.point.x, Fixed(self.point.y.0 - self.height.0)]
            .map(|along| f64::from(along) * cell_size)
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.cell() == other.cell()
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.cell().hash(state);
    }
}
