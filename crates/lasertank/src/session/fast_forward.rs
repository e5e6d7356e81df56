//! Running a recording at once, to carry on from its end.

use super::Session;
use crate::rules::{Classic, Ruleset, Verdict};

/// Plays keys into a [`Session`] without delay, in slices, so that Undo reaches back through them.
pub struct FastForward<R: Ruleset = Classic> {
    session: Session<R>,
    keys: std::vec::IntoIter<R::Key>,
}

impl<R: Ruleset> FastForward<R> {
    /// Prepares to play `keys` from where the session stands.
    pub fn new(session: Session<R>, keys: Vec<R::Key>) -> Self {
        Self {
            session,
            keys: keys.into_iter(),
        }
    }

    /// Plays up to `max_ticks` more ticks. `None` means that there is more to do.
    pub fn run(&mut self, max_ticks: u64) -> Option<Verdict> {
        for _ in 0..max_ticks {
            let (game, key) = (self.session.game(), self.keys.as_slice().first().copied());
            match game.outcome() {
                Some(outcome) => return Some(Verdict::Ended(outcome)),
                None if game.is_at_rest() && key.is_none() => return Some(Verdict::Idle),
                None => {}
            }
            if self.session.advance(key, &mut None) {
                self.keys.next();
            } else if self.session.is_endless {
                return Some(Verdict::Endless);
            }
        }
        None
    }

    /// How many keys have not been taken.
    pub fn keys_left(&self) -> usize {
        self.keys.len()
    }

    /// The session, as far as it has come.
    pub fn into_session(self) -> Session<R> {
        self.session
    }
}
