//! How surprising an action would be in a solution, judged from its surroundings before it is played.
//!
//! The model is a logistic regression over a few hashed patterns. `benches/train.rs` makes its
//! weights from the solver's own solutions.

use lasertank::rules::{Corner, Direction};

use crate::cells::{AREA, Cell, Cells};
use crate::map::Map;
use crate::scene::scramble;

/// How many weights there are.
pub const WEIGHT_COUNT: usize = 1 << 14;
/// A stored weight counts this many to a bit of the odds.
pub const WEIGHT_SCALE: i32 = 16;
/// No action waits longer than for this many bits.
const MOST_SURPRISE: i32 = 12;
const WEIGHTS: &[u8; WEIGHT_COUNT] = include_bytes!("weights.bin");

/// An action's patterns, as places among the weights.
pub type Patterns = [u16; 10];

/// What a cell is to an object that would enter it, or stands beside it.
#[derive(Clone, Copy)]
enum Look {
    Wall,
    Crystal,
    Bricks,
    Movable,
    Water,
    Ice,
    Reached,
    Watched,
    Plain,
    /// A belt, a tunnel or a flag.
    Other,
}

/// What an action meets.
#[derive(Clone, Copy)]
enum Subject {
    Block,
    Mirror,
    GunsFace,
    GunsSide,
    GunsBack,
    Bricks,
    Rotary,
    /// It is a drive.
    Floor,
}

/// How an action follows on from the one before.
#[derive(Clone, Copy)]
enum Sequel {
    Onwards,
    Sideways,
    Back,
    IntoTheGap,
    NewlyPossible,
    Unrelated,
}

/// How a scene came about.
#[derive(Clone, Copy, Default)]
pub struct Past {
    /// The heading of the last action where it took effect.
    pub heading: Option<Direction>,
    /// The cells that it changed.
    pub changed: Cells,
    /// What shots could land on before it, by their last heading.
    pub targets: [Cells; 4],
    /// How that action changed the estimate and the tank's room.
    pub gain: Gain,
}

/// What an action has achieved.
#[derive(Clone, Copy, Default)]
pub enum Gain {
    #[default]
    Nothing,
    Distance,
    Room,
    Pushes,
    Loss,
}

/// A scene, as far as the patterns look at it.
pub struct Surroundings<'a> {
    pub map: &'a Map,
    pub reach: Cells,
    pub past: &'a Past,
    /// The cells that differ from the level's start.
    pub displaced: Cells,
    /// The cells of the cheapest way to a flag.
    pub way: Cells,
    /// From where a push brings a block nearer to the first water in the way, by its heading.
    pub towards_water: [Cells; 4],
    /// The blocks that are nearest to that water.
    pub nearest_blocks: Cells,
}

/// Where an action takes effect.
#[derive(Clone, Copy)]
pub struct Impact {
    pub cell: Cell,
    pub heading: Direction,
    pub is_reflected: bool,
}

impl Impact {
    /// The cell that a drive enters.
    pub fn of_drive(from: Cell, heading: Direction) -> Self {
        Self {
            cell: from.step(heading).unwrap_or(from),
            heading,
            is_reflected: false,
        }
    }

    /// Follows a shot that first lands on `cell` past any mirrors. `None` if it changes nothing.
    pub fn of_shot(map: &Map, cell: Cell, heading: Direction) -> Option<Self> {
        let mut impact = Self {
            cell,
            heading,
            is_reflected: false,
        };
        // A beam may circle through the tank's own cell, which the map leaves open.
        for _ in 0..2 * AREA {
            let mut corners = Corner::ALL.into_iter().zip(&map.silver);
            let corner = corners.find(|(_, silver)| silver.contains(impact.cell));
            let Some(turned) = corner.and_then(|(corner, _)| corner.reflect(impact.heading)) else {
                return Some(impact);
            };
            impact = Self {
                cell: map.target(impact.cell, turned)?,
                heading: turned,
                is_reflected: true,
            };
        }
        None
    }

    /// Whether a shot does anything there, as it does not to an object with no room behind it.
    pub fn has_effect(self, map: &Map) -> bool {
        let is_wrecked = map.guns[self.heading.opposite() as usize].contains(self.cell);
        is_wrecked
            || !map.movable().contains(self.cell)
            || map.open.before(self.heading).contains(self.cell)
    }
}

impl Surroundings<'_> {
    /// The patterns of a shot or a drive that the tank can make after that many moves.
    pub fn patterns(&self, impact: Impact, moves: u8) -> Patterns {
        let Impact { cell, heading, .. } = impact;
        let (right, left) = (heading.clockwise(), heading.clockwise().opposite());
        let ahead = cell.step(heading);
        let beside = |cell: Option<Cell>| {
            let looks = [left, right].map(|side| self.look(cell.and_then(|it| it.step(side))));
            looks[0].min(looks[1]) << 4 | looks[0].max(looks[1])
        };
        let has =
            |cells: Cells, cell: Option<Cell>| u8::from(cell.is_some_and(|it| cells.contains(it)));
        let (subject, sequel) = (self.subject(impact) as u8, self.sequel(impact) as u8);
        let (next, beyond) = (
            self.look(ahead),
            self.look(ahead.and_then(|it| it.step(heading))),
        );
        let behind = self.look(cell.step(heading.opposite()));
        let on_way = has(self.way, Some(cell)) << 1 | has(self.way, ahead);
        let water = has(self.towards_water[heading as usize], Some(cell))
            | has(self.nearest_blocks, Some(cell)) << 1
            | u8::from(self.nearest_blocks.any()) << 2;
        let past = has(self.displaced, Some(cell)) | has(self.displaced, ahead) << 1;
        let near = (u32::from(moves) + 1).ilog2() as u8;
        let danger = self.map.watched & self.way;
        let shields = has(danger.neighbours(), Some(cell))
            | has(danger, ahead) << 1
            | has(self.way.neighbours(), Some(cell)) << 2
            | has(self.way.neighbours(), ahead) << 3;
        let gain = self.past.gain as u8;
        let patterns = [
            [sequel, next, 0],
            [sequel, gain, water],
            [next, beside(ahead), 0],
            [next, beyond, water],
            [next, on_way, water],
            [sequel, near, u8::from(impact.is_reflected)],
            [self.look(Some(cell)), beside(Some(cell)), behind],
            [past, sequel, on_way],
            [shields, next, 0],
            [on_way, gain, near],
        ];
        std::array::from_fn(|index| {
            let [a, b, c] = patterns[index];
            let key = u64::from_le_bytes([a, b, c, subject, index as u8, 0, 0, 0]);
            (scramble(key) >> (u64::BITS - WEIGHT_COUNT.ilog2())) as u16
        })
    }

    fn look(&self, cell: Option<Cell>) -> u8 {
        let map = self.map;
        let Some(cell) = cell else {
            return Look::Wall as u8;
        };
        let is_in = |cells: &Cells| cells.contains(cell);
        (match is_in(&map.open) {
            true if is_in(&self.reach) => Look::Reached,
            true if is_in(&map.water) => Look::Water,
            true if is_in(&map.ice) => Look::Ice,
            true if is_in(&map.watched) => Look::Watched,
            true if is_in(&map.plain) => Look::Plain,
            true => Look::Other,
            false if is_in(&map.crystals) => Look::Crystal,
            false if is_in(&map.bricks) => Look::Bricks,
            false if is_in(&map.walls) => Look::Wall,
            false => Look::Movable,
        }) as u8
    }

    fn subject(&self, Impact { cell, heading, .. }: Impact) -> Subject {
        let is_in = |cells: &Cells| cells.contains(cell);
        let map = self.map;
        match () {
            () if is_in(&map.open) => Subject::Floor,
            () if is_in(&map.blocks) => Subject::Block,
            () if is_in(&map.bricks) => Subject::Bricks,
            () if is_in(&map.mirrors) => Subject::Mirror,
            () if is_in(&map.guns[heading.opposite() as usize]) => Subject::GunsFace,
            () if is_in(&map.guns[heading as usize]) => Subject::GunsBack,
            () if is_in(&map.all_guns()) => Subject::GunsSide,
            () => Subject::Rotary,
        }
    }

    fn sequel(&self, Impact { cell, heading, .. }: Impact) -> Sequel {
        let past = self.past;
        match past.changed.contains(cell) {
            true if past.heading == Some(heading) => Sequel::Onwards,
            true if past.heading == Some(heading.opposite()) => Sequel::Back,
            true => Sequel::Sideways,
            false if past.changed.before(heading).contains(cell) => Sequel::IntoTheGap,
            false if past.targets[heading as usize].contains(cell) => Sequel::Unrelated,
            false => Sequel::NewlyPossible,
        }
    }
}

/// About the negative binary logarithm of the chance that a solution has this action next.
pub fn surprise(patterns: &Patterns) -> u8 {
    let weights = patterns.iter().map(|&place| WEIGHTS[usize::from(place)]);
    let odds: i32 = weights.map(|weight| i32::from(weight.cast_signed())).sum();
    // This is near enough to log(1 + 2^-odds).
    ((WEIGHT_SCALE - odds) / WEIGHT_SCALE).clamp(0, MOST_SURPRISE) as u8
}
