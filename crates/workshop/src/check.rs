//! Check Level: the solver's run in a web worker, and what its findings mean to an author.

use lasertank::rules::{Layout, Pos, Score, Size, Tile};
use lasertank_solver::{Options, Solver};
use lasertank_store::games::{Game, Origin};
use serde::{Deserialize, Serialize};

/// How long a check goes on unless it is stopped.
pub(crate) const SECONDS: f64 = 60.0;
const SECONDS_BETWEEN_FINDINGS: f64 = 0.2;
/// What a phone's browser can spare.
const MEMORY: usize = 256 << 20;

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

/// A score in words.
pub(crate) fn describe(Score { moves, shots }: Score) -> String {
    let count = |number, noun| format!("{number} {noun}{}", if number == 1 { "" } else { "s" });
    format!("{} and {}", count(moves, "move"), count(shots, "shot"))
}

/// The best wins that a level had before its check, each with its score.
#[derive(Default)]
pub(crate) struct Known {
    pub by_people: Option<(Score, Game)>,
    pub by_solver: Option<(Score, Game)>,
}

impl Findings {
    fn found(&self) -> Option<(Score, Game)> {
        let Route {
            key_codes,
            moves,
            shots,
            ..
        } = self.route.clone()?;
        let mut game = Game::new(&[], Origin::Solver);
        game.key_codes = key_codes;
        Some((Score { moves, shots }, game))
    }

    fn solvers_best(&self, known: &Known) -> Option<(Score, Game)> {
        let routes = self.found().into_iter().chain(known.by_solver.clone());
        routes.min_by_key(|(score, _)| *score)
    }

    /// The best of all wins. Of equal ones it is the solver's.
    pub(crate) fn best(&self, known: &Known) -> Option<(Score, Game)> {
        let wins = (self.solvers_best(known).into_iter()).chain(known.by_people.clone());
        wins.min_by_key(|(score, _)| *score)
    }

    /// Whether the level can be solved, and how well.
    pub(crate) fn verdict(&self, known: &Known) -> String {
        match (self.best(known).map(|it| describe(it.0)), self.is_proven) {
            (Some(score), true) => format!("Solvable in {score}. No solution is better."),
            (Some(score), false) => format!("Solvable in {score}. A better solution may exist."),
            (None, true) => "Unsolvable: every possibility has been tried.".into(),
            (None, false) if self.is_final => {
                "No solution was found. There may still be one.".into()
            }
            (None, false) => "Looking for a solution...".into(),
        }
    }

    /// How the solver's best compares with the best win of a person.
    pub(crate) fn comparison(&self, known: &Known) -> String {
        let found = self.solvers_best(known).map(|(score, _)| score);
        let Some((score, game)) = &known.by_people else {
            let advice = "To look for shortcuts, first win the level yourself or open your .lpb.";
            return found.map_or("", |_| advice).into();
        };
        let whose = match game.origin {
            Origin::Played => "your best win",
            Origin::Imported(_) => "the best recording",
            Origin::BuiltIn | Origin::Solver => "the level's solution",
        };
        let takes = describe(*score);
        match found {
            Some(found) if found < *score => format!("Shortcut found: {whose} takes {takes}."),
            _ if self.is_proven => format!("No shortcut: {whose}, {takes}, cannot be beaten."),
            _ => format!("No shortcut found: nothing has beaten {whose}, {takes}."),
        }
    }

    /// The cells that [`Self::untouched`] names.
    pub(crate) fn untouched_cells(&self) -> Vec<Pos> {
        let names = self.route.iter().flat_map(|route| &route.untouched);
        names.filter_map(|name| name.parse().ok()).collect()
    }

    /// Which objects the solver's route does without.
    pub(crate) fn untouched(&self) -> String {
        match self.route.as_ref().map(|route| &route.untouched[..]) {
            None => String::new(),
            Some([]) => "The solver's route touches every object.".into(),
            Some(cells) => format!(
                "The solver's route never moves, changes or shoots through: {}.",
                cells.join(", ")
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn win(moves: u32, origin: Origin) -> Option<(Score, Game)> {
        Some((Score { moves, shots: 0 }, Game::new(&[], origin)))
    }

    #[test]
    fn a_check_that_has_found_nothing_still_counts_the_known_wins() {
        let stopped = Findings {
            is_final: true,
            ..Findings::default()
        };
        assert!(
            stopped
                .verdict(&Known::default())
                .starts_with("No solution")
        );
        let mut known = Known {
            by_people: win(19, Origin::Played),
            by_solver: None,
        };
        assert!(stopped.verdict(&known).starts_with("Solvable in 19 moves"));
        assert!(stopped.comparison(&known).starts_with("No shortcut found"));
        known.by_solver = win(17, Origin::Solver);
        assert!(stopped.verdict(&known).starts_with("Solvable in 17 moves"));
        assert!(stopped.comparison(&known).starts_with("Shortcut found"));
    }
}
