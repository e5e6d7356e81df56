//! Enemies that walk the board.

use std::f64::consts::FRAC_PI_2;
use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;

use lasertank::rules::{Direction, Pos};
use serde::{Deserialize, Serialize};

use super::{Fixed, Point, Position};

/// The five numbers that are a roamer's whole behaviour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Habits {
    /// Cells a turn. Fractions add up.
    pub speed: Fixed,
    /// Radians a turn. It must face a way before it walks it.
    pub turn_speed: Fixed,
    /// The chance, each turn that it stands in the middle of a cell, of staying there.
    pub laziness: Fixed,
    /// How many cells it keeps a heading on average, when wandering.
    pub predictability: Fixed,
    /// The chance of taking the shortest way to the tank instead of wandering.
    pub intelligence: Fixed,
}

impl Habits {
    /// Slow and dim.
    pub const WANDERER: Self =
        Self::from_numbers([Fixed(350), Fixed(6500), Fixed(900), Fixed(2000), Fixed(0)]);
    /// Always after the tank, at half its speed.
    pub const HUNTER: Self =
        Self::from_numbers([Fixed(500), Fixed(3200), Fixed(0), Fixed(4000), Fixed(1000)]);
    /// As fast as the tank, but it takes a turn to turn.
    pub const QUICK_HUNTER: Self = Self {
        speed: Fixed::ONE,
        turn_speed: Fixed(800),
        ..Self::HUNTER
    };

    /// The name and the range of each of [`Self::numbers`].
    pub const FIELDS: [(&str, RangeInclusive<Fixed>); 5] = [
        ("Speed", Fixed(0)..=Fixed(4000)),
        ("Turn speed", Fixed(0)..=Fixed(20_000)),
        ("Laziness", Fixed(0)..=Fixed::ONE),
        ("Predictability", Fixed::ONE..=Fixed(100_000)),
        ("Intelligence", Fixed(0)..=Fixed::ONE),
    ];

    /// The five numbers, in order.
    pub const fn numbers(self) -> [Fixed; 5] {
        [
            self.speed,
            self.turn_speed,
            self.laziness,
            self.predictability,
            self.intelligence,
        ]
    }

    /// The inverse of [`Self::numbers`].
    pub const fn from_numbers(
        [speed, turn_speed, laziness, predictability, intelligence]: [Fixed; 5],
    ) -> Self {
        Self {
            speed,
            turn_speed,
            laziness,
            predictability,
            intelligence,
        }
    }

    /// Whether each number is in its range.
    pub fn are_valid(self) -> bool {
        Self::FIELDS
            .iter()
            .zip(self.numbers())
            .all(|((_, range), number)| range.contains(&number))
    }
}

/// A quarter turn, in thousandths of a radian.
const QUARTER: i32 = 1571;
const FULL_TURN: i32 = 4 * QUARTER;

/// A roamer in play.
#[derive(Clone, Copy, Debug)]
pub struct Roamer {
    /// Its place among the level's roamers.
    pub id: u16,
    /// Where it is.
    pub position: Position,
    /// How it behaves.
    pub habits: Habits,
    /// Clockwise from north.
    angle: i32,
    pub(super) heading: Direction,
    /// The cell to whose middle it is on its way.
    pub(super) goal: Option<Pos>,
}

impl Roamer {
    /// One that stands in the middle of a cell, facing south.
    pub fn new(id: u16, cell: Pos, habits: Habits) -> Self {
        let heading = Direction::South;
        Self {
            id,
            position: Position::of_cell(cell),
            habits,
            angle: heading as i32 * QUARTER,
            heading,
            goal: None,
        }
    }

    /// Where it faces, in radians clockwise from north.
    pub fn facing(&self) -> f64 {
        f64::from(self.angle) / f64::from(QUARTER) * FRAC_PI_2
    }

    /// Turns the short way towards its heading, as far as `allowance` goes. Says whether it faces it.
    pub(super) fn turn(&mut self, allowance: &mut i32) -> bool {
        let clockwise = (self.heading as i32 * QUARTER - self.angle).rem_euclid(FULL_TURN);
        let wanted = if clockwise > FULL_TURN / 2 {
            clockwise - FULL_TURN
        } else {
            clockwise
        };
        let turned = wanted.clamp(-*allowance, *allowance);
        *allowance -= turned.abs();
        self.angle = (self.angle + turned).rem_euclid(FULL_TURN);
        turned == wanted
    }

    /// Walks towards the middle of its goal, as far as `allowance` goes.
    pub(super) fn walk(&mut self, goal: Pos, allowance: &mut i32) {
        let (from, to) = (self.position.point(), Point::centre_of(goal));
        let [across, down] =
            [to.x.0 - from.x.0, to.y.0 - from.y.0].map(|gap| gap.clamp(-*allowance, *allowance));
        *allowance -= across.abs() + down.abs();
        self.position.set_point(Point {
            x: Fixed(from.x.0 + across),
            y: Fixed(from.y.0 + down),
        });
        self.goal = Some(goal).filter(|_| self.position.point() != to);
    }

    /// Games compare by this, in which a position counts by its exact point.
    fn exactly(&self) -> impl Eq + Hash + use<> {
        (
            self.id,
            self.position.point(),
            self.habits,
            self.angle,
            self.heading,
            self.goal,
        )
    }
}

impl PartialEq for Roamer {
    fn eq(&self, other: &Self) -> bool {
        self.exactly() == other.exactly()
    }
}

impl Eq for Roamer {}

impl Hash for Roamer {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.exactly().hash(state);
    }
}
