//! Which stage of a route a scene is most like, and how far it is from that one.

use std::ops::RangeInclusive;

use lasertank::rules::{Board, Game, Object, Pos, Size};

use crate::cells::{AREA, Cell};
use crate::route::Route;
use crate::scene::Change;
use crate::step::Stepper;

/// How many stages a scene is compared with.
const WINDOW: usize = 32;
/// A move counts as 8. The weights of all cells together must fit in 16 bits.
const CELL_WEIGHTS: RangeInclusive<u16> = 8..=60;
const PUSH_WEIGHTS: RangeInclusive<u32> = 0..=40;
const SIDE: usize = Size::CLASSIC.columns as usize;

/// For each line between two columns or rows, how many objects have crossed it on balance. The
/// sum of the differences of two drifts is at most the pushes between their scenes.
#[derive(Clone, Copy)]
pub struct Drift([u8; 2 * SIDE]);

impl Drift {
    pub const NONE: Self = Self([u8::MAX / 2; 2 * SIDE]);

    pub fn after(mut self, change: &Change, before: &Game, after: &Game) -> Self {
        let holding = |game| {
            change
                .cells
                .iter()
                .map(Cell::pos)
                .filter(move |&pos| holds_movable(game, pos))
        };
        for (from, to) in holding(before).zip(holding(after)) {
            let (columns, rows) = self.0.split_at_mut(SIDE);
            cross(columns, from.column, to.column);
            cross(rows, from.row, to.row);
        }
        self
    }

    fn pushes_to(&self, other: &Self) -> u32 {
        let lines = self.0.iter().zip(&other.0);
        lines
            .map(|(&own, &other)| u32::from(own.abs_diff(other)))
            .sum()
    }
}

fn holds_movable(game: &Game, pos: Pos) -> bool {
    matches!(
        game.board().object(pos),
        Some(Object::Block | Object::Mirror(_) | Object::AntiTank(_))
    )
}

fn cross(lines: &mut [u8], from: u8, to: u8) {
    for line in &mut lines[from.min(to).into()..from.max(to).into()] {
        *line = line.wrapping_add_signed(if from < to { 1 } else { -1 });
    }
}

type Codes = [u16; AREA];

fn codes(game: &Game) -> Codes {
    let mut codes = [0; AREA];
    for pos in Size::CLASSIC.cells() {
        codes[Size::CLASSIC.index(pos)] = game.board().code(pos).into();
    }
    codes
}

/// What is kept of a stage.
struct Landmark {
    codes: Codes,
    drift: Drift,
}

/// What a differing cell and a push count as, in the units of a rank.
struct Weights {
    cells: [u16; AREA],
    push: u32,
}

impl Weights {
    /// No one measure suits all levels, and uneven weights let other objects stray each time.
    fn drawn(random: &mut fastrand::Rng) -> Self {
        let mean = random.u16(CELL_WEIGHTS);
        Self {
            cells: std::array::from_fn(|_| random.u16(1..2 * mean)),
            push: random.u32(PUSH_WEIGHTS),
        }
    }
}

pub struct Likeness {
    landmarks: Vec<Landmark>,
    weights: Weights,
}

/// A scene beside the stages from `first` on.
pub struct Comparison {
    first: usize,
    /// Their weights, added up for each stage.
    differing_cells: [u16; WINDOW],
}

/// The stage that a scene is most like.
pub struct Nearest {
    pub stage: usize,
    pub distance: u32,
}

impl Likeness {
    pub fn new(route: &Route, random: &mut fastrand::Rng, stepper: &mut Stepper) -> Self {
        let (mut drift, mut previous) = (Drift::NONE, &route.stages[0].scene);
        let mut landmarks = Vec::with_capacity(route.stages.len());
        for stage in &route.stages {
            let scene = &stage.scene;
            drift = drift.after(
                &previous.change_to(&scene.game),
                &previous.game,
                &scene.game,
            );
            previous = scene;
            landmarks.push(Landmark {
                codes: codes(&scene.game),
                drift,
            });
            stepper.work += 40;
        }
        Self {
            landmarks,
            weights: Weights::drawn(random),
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.landmarks)
    }

    pub fn compare(&self, game: &Game, first: usize) -> Comparison {
        let (own, mut differing_cells) = (codes(game), [0; WINDOW]);
        for (count, landmark) in differing_cells.iter_mut().zip(&self.landmarks[first..]) {
            let cells = own.iter().zip(&landmark.codes).zip(&self.weights.cells);
            *count = cells
                .map(|((own, other), weight)| u16::from(own != other) * weight)
                .sum();
        }
        Comparison {
            first,
            differing_cells,
        }
    }

    /// For the scene to which a change leads from a compared one. Of equals it takes the last.
    pub fn nearest(
        &self,
        comparison: &Comparison,
        change: &Change,
        before: &Game,
        after: &Game,
        drift: Drift,
    ) -> Nearest {
        let landmarks = &self.landmarks[comparison.first..];
        let mut counts = comparison.differing_cells;
        for pos in change.cells.iter().map(Cell::pos) {
            let index = Size::CLASSIC.index(pos);
            let weight = self.weights.cells[index];
            let [old, new] = [before, after].map(|game| u16::from(game.board().code(pos)));
            for (count, landmark) in counts.iter_mut().zip(landmarks) {
                let code = landmark.codes[index];
                *count = *count + weight * u16::from(old == code) - weight * u16::from(new == code);
            }
        }
        let mut nearest = Nearest {
            stage: comparison.first,
            distance: u32::MAX,
        };
        for ((count, landmark), stage) in counts.into_iter().zip(landmarks).zip(comparison.first..)
        {
            let of_cells = u32::from(count);
            if of_cells <= nearest.distance {
                let distance = of_cells + drift.pushes_to(&landmark.drift) * self.weights.push;
                if distance <= nearest.distance {
                    nearest = Nearest { stage, distance };
                }
            }
        }
        nearest
    }
}
