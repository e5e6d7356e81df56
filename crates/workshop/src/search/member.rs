//! One worker's part in a search, and its messages. Keys travel as their codes.

use lasertank::rules::Key;
use lasertank_solver::{Options, Solver};
use serde::{Deserialize, Serialize};

use super::position::{Position, PositionMessage};

/// How long a member searches between two looks at its messages.
const SECONDS_PER_REQUEST: f64 = 0.1;

/// What the page asks of a worker. Each gets one [`Report`].
#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Begin to search.
    Begin(Job),
    /// Go on, knowing the team's best win.
    Continue(Option<Vec<u8>>),
}

/// What a member is to search, and how.
#[derive(Serialize, Deserialize)]
pub struct Job {
    pub(super) position: PositionMessage,
    pub(super) member: usize,
    pub(super) memory: usize,
    pub(super) is_shortening: bool,
    pub(super) seeks_proof: bool,
    pub(super) win: Option<Vec<u8>>,
}

/// Where a member stands.
#[derive(Default, Serialize, Deserialize)]
pub struct Report {
    /// The time that it has searched for.
    pub(super) seconds: f64,
    /// Its win, if that is better than any that it has told or been told of.
    pub(super) win: Option<Vec<u8>>,
    pub(super) is_proven: bool,
    /// Whether it has nothing left to try.
    pub(crate) is_finished: bool,
}

/// A worker's solver.
#[derive(Default)]
pub struct Member {
    solver: Option<Solver>,
    seconds: f64,
    /// The last win that the page has sent.
    offered: Option<Vec<u8>>,
}

impl Member {
    /// Searches for a moment, by a clock in seconds.
    ///
    /// # Panics
    /// If the first request is not a job that the page has made.
    pub fn answer(&mut self, request: Request, clock: impl Fn() -> f64) -> Report {
        let start = clock();
        let win = match request {
            Request::Continue(win) => win,
            Request::Begin(job) => {
                self.solver = job.solver();
                job.win
            }
        };
        let solver = self.solver.as_mut().expect("the page has sent a job");
        if let Some(codes) = win.filter(|win| self.offered.as_ref() != Some(win)) {
            solver.offer(&keys_of(&codes));
            self.offered = Some(codes);
        }
        let shared_score = solver.solution().map(|it| it.score);
        while !solver.is_finished() && clock() - start < SECONDS_PER_REQUEST {
            solver.advance();
        }
        // A device that has slept meanwhile has not used up the search's time.
        self.seconds += (clock() - start).clamp(0.0, 1.0);
        let news = (solver.solution()).filter(|it| Some(it.score) != shared_score);
        Report {
            seconds: self.seconds,
            win: news.map(|it| codes_of(&it.keys)),
            is_proven: solver.is_proven(),
            is_finished: solver.is_finished(),
        }
    }
}

impl Job {
    fn solver(&self) -> Option<Solver> {
        let options = Options {
            memory: self.memory,
            seeks_proof: self.seeks_proof,
        };
        let position = Position::from_message(&self.position)?;
        let solver = Solver::from_position(&position.game, options)?.as_member(self.member);
        Some(match self.is_shortening {
            true => solver.shortening(),
            false => solver,
        })
    }
}

pub(super) fn codes_of(keys: &[Key]) -> Vec<u8> {
    keys.iter().map(|key| key.code()).collect()
}

pub(super) fn keys_of(codes: &[u8]) -> Vec<Key> {
    codes.iter().copied().map(Key::from_code).collect()
}
