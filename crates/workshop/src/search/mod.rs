//! What the Workshop asks of the solver, and how several workers answer it together.
//!
//! The page holds a `Search`, and each web worker a [`Member`]. The page sends a [`Request`], the
//! worker searches for a moment and answers with a [`Report`], and the next request brings it the
//! best win of the whole team.

mod member;
mod position;
mod team;
#[cfg(test)]
mod tests;
mod wording;

use lasertank::rules::{self, Key, Pos, Score};
use lasertank_solver::{Nudge, Saving, Solution};
use lasertank_store::games::{Game, Origin};

use member::{Job, codes_of, keys_of};
pub use member::{Member, Report, Request};
pub(crate) use position::{Position, Settled, trail};
pub(crate) use team::Team;
pub(crate) use wording::describe;

/// What the player wants to know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    /// Can the level be won, and is there a shortcut?
    Check,
    /// Where does this win waste moves?
    Shorten,
    /// Can this position still be won?
    FromHere,
    /// What should be moved next?
    Nudge,
}

impl Question {
    /// How long the search goes on unless it is stopped.
    fn seconds(self) -> f64 {
        match self {
            Self::Shorten => 30.0,
            Self::Check | Self::FromHere | Self::Nudge => 60.0,
        }
    }

    /// Where any win is an answer, how long it is improved. A first route is full of detours.
    fn seconds_after_win(self) -> Option<f64> {
        match self {
            Self::Check | Self::Shorten => None,
            Self::FromHere => Some(3.0),
            Self::Nudge => Some(1.0),
        }
    }
}

/// A win that was known before the search.
struct Known {
    game: Game,
    /// From the position that is searched.
    solution: Solution,
}

/// A question about a position, and what has been found out.
pub(crate) struct Search {
    pub question: Question,
    position: Position,
    /// The win that a shorter one is compared with: the one to shorten, or the best by a person.
    reference: Option<Known>,
    /// The best win, known or found. It has been replayed.
    best: Option<Solution>,
    /// What [`Self::best`] saves on [`Self::reference`].
    savings: Vec<Saving>,
    /// The objects that [`Self::best`] does without, in a check.
    untouched: Option<Vec<Pos>>,
    is_proven: bool,
    seconds: f64,
    /// When the search ends.
    last_second: f64,
    is_stopped: bool,
}

impl Search {
    /// `wins` are games from the level's start. Those that do not help from here are ignored.
    /// The one to shorten comes first.
    pub fn new(question: Question, position: Position, wins: &[Game]) -> Self {
        let known = |game: &Game| {
            let solution = position.continued_as(&game.keys())?;
            let game = game.clone();
            Some(Known { game, solution })
        };
        let mut known = Vec::from_iter(wins.iter().filter_map(known));
        let best = known
            .iter()
            .map(|it| &it.solution)
            .min_by_key(|it| it.score)
            .cloned();
        if question != Question::Shorten {
            known.sort_by_key(|it| it.solution.score);
        }
        let reference = known.into_iter().find(|it| match question {
            Question::Check => it.game.origin != Origin::Solver,
            Question::Shorten => true,
            Question::FromHere | Question::Nudge => false,
        });
        let mut search = Self {
            question,
            position,
            reference,
            best: None,
            savings: Vec::new(),
            untouched: None,
            is_proven: false,
            seconds: 0.0,
            last_second: question.seconds(),
            is_stopped: false,
        };
        if let Some(best) = best {
            search.keep_if_better(best);
        }
        search
    }

    /// The first request to a member of the team.
    pub fn job_for(&self, member: usize, team: Team) -> Request {
        // Only a proof can say that a position is lost.
        let may_be_lost = self.question.seconds_after_win().is_some() && self.best.is_none();
        Request::Begin(Job {
            position: self.position.to_message(),
            member,
            memory: team.memory_of(member),
            is_shortening: self.question == Question::Shorten,
            seeks_proof: may_be_lost && member == 0,
            win: self.best_codes(),
        })
    }

    /// Each further request.
    pub fn next_request(&self) -> Request {
        Request::Continue(self.best_codes())
    }

    fn best_codes(&self) -> Option<Vec<u8>> {
        self.best.as_ref().map(|best| codes_of(&best.keys))
    }

    /// Takes in what a member has found. A win counts only if it replays.
    pub fn take(&mut self, report: &Report) {
        if self.is_over() {
            return;
        }
        self.seconds = self.seconds.max(report.seconds);
        let replayed = |codes: &Vec<u8>| Solution::replayed(self.position.game, keys_of(codes));
        match report.win.as_ref().map(replayed) {
            Some(None) => return,
            Some(Some(solution)) => self.keep_if_better(solution),
            None => {}
        }
        self.is_proven = report.is_proven;
    }

    fn keep_if_better(&mut self, solution: Solution) {
        if self.score().is_some_and(|best| best <= solution.score) {
            return;
        }
        if let Some(seconds) = self.question.seconds_after_win() {
            self.last_second = self.last_second.min(self.seconds + seconds);
        }
        if let Some(Known { solution: old, .. }) = &self.reference {
            self.savings = lasertank_solver::savings(self.start(), &old.keys, &solution.keys);
        }
        if self.question == Question::Check {
            self.untouched = Some(solution.untouched(&self.position.layout));
        }
        self.best = Some(solution);
    }

    /// From now on, nothing changes.
    pub fn stop(&mut self) {
        self.is_stopped = true;
    }

    pub fn is_over(&self) -> bool {
        self.is_stopped || self.is_proven || self.seconds >= self.last_second
    }

    /// Whether there is anything to tell: a known win, or some time spent on the search.
    pub fn has_begun(&self) -> bool {
        self.best.is_some() || self.is_proven || self.seconds > 0.0
    }

    /// The share of its time that has passed.
    pub fn progress(&self) -> f64 {
        self.seconds / self.last_second
    }

    /// The position that is searched.
    pub fn start(&self) -> &rules::Game {
        &self.position.game
    }

    /// How many keys lead to it.
    pub fn keys_before(&self) -> usize {
        self.position.keys.len()
    }

    /// The score of the best win.
    pub fn score(&self) -> Option<Score> {
        self.best.as_ref().map(|best| best.score)
    }

    /// The best win, from the level's start. Unless that is just the game that it is compared with,
    /// it has the solver's origin, even if it begins with the player's keys.
    pub fn route(&self) -> Option<Game> {
        let best = self.best.as_ref()?;
        if let Some(known) = (self.reference.as_ref()).filter(|it| it.solution.score == best.score)
        {
            return Some(known.game.clone());
        }
        let keys: Vec<Key> = [&self.position.keys[..], &best.keys].concat();
        Some(Game {
            is_unscored_win: true,
            ..Game::new(&keys, Origin::Solver)
        })
    }

    /// The game that [`Self::savings`] are about.
    pub fn reference(&self) -> Option<&Game> {
        self.reference.as_ref().map(|known| &known.game)
    }

    pub fn savings(&self) -> &[Saving] {
        &self.savings
    }

    /// The objects that the best route does without, in a check.
    pub fn untouched(&self) -> &[Pos] {
        self.untouched.as_deref().unwrap_or_default()
    }

    /// The cells that the best route crosses before it changes the board.
    pub fn approach(&self) -> Vec<Pos> {
        let keys = self.best.as_ref().map_or(&[][..], |best| &best.keys);
        let (mut replay, mut cells) = (rules::Replay::new(*self.start(), keys), Vec::new());
        while replay.run(1).is_none() && replay.game().board().has_cells_of(self.start().board()) {
            cells.push(replay.game().tank().pos);
        }
        cells
    }

    /// The next thing that the best route moves.
    pub fn nudge(&self) -> Option<Nudge> {
        Some(self.best.as_ref()?.nudge(self.start()))
    }
}
