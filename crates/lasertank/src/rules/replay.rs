//! Playing a list of keys to its end.

use super::{Classic, Game, Outcome, Ruleset};

/// How a replay ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The game is over. Keys may be left.
    Ended(Outcome),
    /// The game is at rest with no key left.
    Idle,
    /// A state has repeated with no key taken, so the game will never rest.
    Endless,
}

impl Verdict {
    /// One lower-case word, such as `won` or `endless`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Ended(outcome) => outcome.name(),
            Self::Idle => "idle",
            Self::Endless => "endless",
        }
    }
}

/// A game with all its keys queued, played as fast as possible and in slices of any length.
pub struct Replay<'a, R: Ruleset = Classic> {
    game: Game<R>,
    keys: std::slice::Iter<'a, R::Key>,
    ticks: u64,
    watch: RepeatWatch<R>,
}

impl<'a, R: Ruleset> Replay<'a, R> {
    /// A replay that has not yet ticked.
    pub fn new(game: Game<R>, keys: &'a [R::Key]) -> Self {
        Self {
            game,
            keys: keys.iter(),
            ticks: 0,
            watch: RepeatWatch::default(),
        }
    }

    /// Plays up to `max_ticks` more ticks. `None` means that they did not decide it.
    pub fn run(&mut self, max_ticks: u64) -> Option<Verdict> {
        let limit = self.ticks.saturating_add(max_ticks);
        while self.game.outcome().is_none() && self.ticks < limit {
            let next_key = || self.keys.next().copied().inspect(|_| self.watch.reset());
            self.game.tick(next_key, &mut ());
            self.ticks += 1;
            if self.keys.len() == 0 && self.game.is_at_rest() {
                return Some(self.game.outcome().map_or(Verdict::Idle, Verdict::Ended));
            }
            if self.watch.sees_repeat(&self.game) {
                return Some(Verdict::Endless);
            }
        }
        self.game.outcome().map(Verdict::Ended)
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game<R> {
        &self.game
    }

    /// The ticks played so far.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The keys not yet taken.
    pub fn keys_left(&self) -> &'a [R::Key] {
        self.keys.as_slice()
    }
}

/// Tells an endless ride from a very long one, by Brent's cycle search: it keeps one state, and
/// swaps it for the present one at every power of two.
pub(crate) struct RepeatWatch<R: Ruleset> {
    ticks: u64,
    kept: Option<Game<R>>,
}

impl<R: Ruleset> Default for RepeatWatch<R> {
    fn default() -> Self {
        Self {
            ticks: 0,
            kept: None,
        }
    }
}

impl<R: Ruleset> RepeatWatch<R> {
    /// Nearly every ride is over by then, and never pays for a copy of the game.
    const FIRST_COPY: u64 = 64;

    /// A key was taken, so earlier states prove nothing.
    #[inline]
    pub fn reset(&mut self) {
        self.ticks = 0;
    }

    /// Call after each tick.
    #[inline]
    pub fn sees_repeat(&mut self, game: &Game<R>) -> bool {
        self.ticks += 1;
        self.ticks >= Self::FIRST_COPY && self.compare(game)
    }

    fn compare(&mut self, game: &Game<R>) -> bool {
        let repeats = self.ticks > Self::FIRST_COPY && self.kept.as_ref() == Some(game);
        if self.ticks.is_power_of_two() {
            self.kept = Some(game.clone());
        }
        repeats
    }
}
