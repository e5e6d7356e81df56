//! Check Level: the solver's run in a web worker, and what its findings mean to an author.

use std::cmp::Ordering;

use lasertank::rules::{Key, Layout, Outcome, Pos, Replay, Score, Size, Tile, Verdict};
use lasertank_solver::{Options, Solver};
use serde::{Deserialize, Serialize};

use crate::level::Level;
use crate::rules::Workshop;

/// How long a check goes on unless it is stopped.
pub(crate) const SECONDS: f64 = 60.0;
const SECONDS_BETWEEN_FINDINGS: f64 = 0.2;
/// What a phone's browser can spare.
const MEMORY: usize = 256 << 20;
/// Beyond the rides of real levels.
const MOST_TICKS: u64 = 20_000_000;

/// What the solver has found so far.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Findings {
    /// The time taken.
    pub(crate) seconds: f64,
    /// Whether nothing more will come.
    pub(crate) is_final: bool,
    is_proven: bool,
    route: Option<Route>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Route {
    key_codes: Vec<u8>,
    moves: u32,
    shots: u32,
    untouched: Vec<String>,
}

/// The board to solve. Unlike a level's bytes, it has room for a tile under the tank.
#[derive(Serialize, Deserialize)]
pub struct Request {
    tank_column: u8,
    tank_row: u8,
    /// Row by row.
    symbols: Vec<char>,
}

impl Request {
    pub(crate) fn new(layout: &Layout) -> Self {
        Self {
            tank_column: layout.tank.column,
            tank_row: layout.tank.row,
            symbols: Vec::from_iter(Size::CLASSIC.cells().map(|pos| layout[pos].symbol())),
        }
    }

    /// The board that the page has asked about.
    pub fn layout(&self) -> Layout {
        let mut layout = Layout::default();
        layout.tank = Pos::new(self.tank_column, self.tank_row);
        for (pos, &symbol) in Size::CLASSIC.cells().zip(&self.symbols) {
            layout[pos] = Tile::from_symbol(symbol).expect("the page sends tiles");
        }
        layout
    }
}

/// Solves a level, by a clock in seconds, and tells of its findings now and then.
pub fn run(layout: &Layout, clock: impl Fn() -> f64, tell: impl Fn(&Findings)) {
    let (start, mut findings) = (clock(), Findings::default());
    let mut solver = Solver::new(
        layout,
        Options {
            memory: MEMORY,
            ..Options::default()
        },
    );
    while !findings.is_final {
        tell(&findings);
        while !solver.is_finished() && clock() - start < findings.seconds + SECONDS_BETWEEN_FINDINGS
        {
            solver.advance();
        }
        let seconds = clock() - start;
        let route = solver.solution().map(|solution| Route {
            key_codes: solution.keys.iter().map(|key| key.code()).collect(),
            moves: solution.score.moves,
            shots: solution.score.shots,
            untouched: solution
                .untouched(layout)
                .iter()
                .map(ToString::to_string)
                .collect(),
        });
        findings = Findings {
            seconds,
            is_final: solver.is_finished() || seconds >= SECONDS,
            is_proven: solver.is_proven(),
            route,
        };
    }
    tell(&findings);
}

/// The score of these keys, if they win.
pub(crate) fn winning_score(level: &Level, keys: &[Key]) -> Option<Score> {
    let mut replay = Replay::new(Workshop::start(level), keys);
    (replay.run(MOST_TICKS) == Some(Verdict::Ended(Outcome::Won))).then(|| replay.game().score())
}

fn describe(Score { moves, shots }: Score) -> String {
    let count = |number, noun| format!("{number} {noun}{}", if number == 1 { "" } else { "s" });
    format!("{} and {}", count(moves, "move"), count(shots, "shot"))
}

impl Findings {
    /// The best solution's keys.
    pub(crate) fn keys(&self) -> Option<Vec<Key>> {
        let codes = &self.route.as_ref()?.key_codes;
        Some(codes.iter().copied().map(Key::from_code).collect())
    }

    fn score(&self) -> Option<Score> {
        self.route
            .as_ref()
            .map(|&Route { moves, shots, .. }| Score { moves, shots })
    }

    /// Whether the level can be solved, and how well.
    pub(crate) fn verdict(&self) -> String {
        match (self.score().map(describe), self.is_proven) {
            (Some(score), true) => format!("Solvable in {score}. No solution is better."),
            (Some(score), false) => format!("Solvable in {score}. A better solution may exist."),
            (None, true) => "Unsolvable: every possibility has been tried.".into(),
            (None, false) if self.is_final => {
                "No solution was found. There may still be one.".into()
            }
            (None, false) => "Looking for a solution...".into(),
        }
    }

    /// How the best solution compares with the author's own.
    pub(crate) fn comparison(&self, own: Option<Score>) -> String {
        let (Some(own), Some(found)) = (own, self.score()) else {
            let is_wanted = own.is_none() && self.route.is_some();
            return if is_wanted {
                "To look for shortcuts, first win the level yourself or open your .lpb."
            } else {
                ""
            }
            .into();
        };
        match (found.cmp(&own), describe(own)) {
            (Ordering::Less, own) => format!("Shortcut found: your solution takes {own}."),
            (_, own) if self.is_proven => format!("No shortcut: your {own} cannot be beaten."),
            (_, own) => format!("No shortcut found: nothing has beaten your {own}."),
        }
    }

    /// Which objects the best solution does without.
    pub(crate) fn untouched(&self) -> String {
        match self.route.as_ref().map(|route| &route.untouched[..]) {
            None => String::new(),
            Some([]) => "It touches every object.".into(),
            Some(cells) => format!(
                "It never moves, changes or shoots through: {}.",
                cells.join(", ")
            ),
        }
    }
}
