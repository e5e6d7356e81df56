//! Keys that are known to win.

use lasertank::formats::{Level, LevelNumber, Recording, Text};
use lasertank::rules::{
    Board, Game, Key, Layout, Object, Outcome, Pos, Replay, Score, Size, Verdict,
};

use crate::Plan;
use crate::scene::Scene;

/// The player that the solver's recordings name, so that none passes for a person's.
pub const AUTHOR: &str = "LaserTank Solver (computer)";

/// A win. The only way to get one is to replay it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Its keys.
    pub keys: Vec<Key>,
    /// The moves and shots at the win, with those that led to the position it starts from.
    pub score: Score,
}

impl Solution {
    /// The keys up to the win, if they win from `start`.
    pub fn replayed(start: Game, mut keys: Vec<Key>) -> Option<Self> {
        let mut replay = Replay::new(start, &keys);
        let has_won = replay.run(u64::MAX) == Some(Verdict::Ended(Outcome::Won));
        let score = replay.game().score();
        keys.truncate(keys.len() - replay.keys_left().len());
        has_won.then_some(Self { keys, score })
    }

    /// The scenes in which it rests.
    pub(crate) fn plan(&self, start: &Scene) -> Plan {
        let (mut game, mut plan) = (start.game, Plan::from_iter([start.hash]));
        for key in self.keys.chunks(1) {
            let mut replay = Replay::new(game, key);
            replay.run(u64::MAX);
            game = *replay.game();
            plan.insert(start.change_to(&game).hash);
        }
        plan
    }

    /// A recording of it, by [`AUTHOR`].
    pub fn recording(&self, number: LevelNumber, level: &Level) -> Recording {
        let author = Text::new(AUTHOR).expect("the name is short and plain");
        Recording::new(number, level, author, self.keys.clone())
    }

    /// The objects, solids aside, that never move, change, carry a beam or fire. They may still
    /// matter as obstacles.
    pub fn untouched(&self, layout: &Layout) -> Vec<Pos> {
        let start = Game::new(layout);
        let is_object = |&pos: &Pos| {
            start
                .board()
                .object(pos)
                .is_some_and(|object| object != Object::Solid)
        };
        let mut untouched = Vec::from_iter(Size::CLASSIC.cells().filter(is_object));
        let mut replay = Replay::new(start, &self.keys);
        let mut verdict = None;
        while verdict.is_none() {
            verdict = replay.run(1);
            let game = replay.game();
            let beam = game.beam().map(|beam| {
                [
                    Some(beam.pos),
                    Size::CLASSIC.step(beam.pos, beam.entered.opposite()),
                ]
            });
            untouched.retain(|&pos| {
                game.board().code(pos) == start.board().code(pos)
                    && !beam.is_some_and(|cells| cells.contains(&Some(pos)))
            });
        }
        untouched
    }
}
