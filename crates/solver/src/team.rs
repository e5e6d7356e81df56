//! Several solvers on one position, each on a thread of its caller's.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::{Solution, Solver};

/// What the [members](Solver::as_member) that work on one position share.
#[derive(Default)]
pub struct Team {
    best: Mutex<Option<Solution>>,
    is_proven: AtomicBool,
    /// Whether member 0 has finished, with a proof or without.
    is_over: AtomicBool,
}

impl Team {
    /// Advances a member for as long as `may_go_on` says so and more time can help, and passes
    /// wins between it and the others. Call it once for each member, each on its own thread.
    /// All stop when member 0 is finished.
    pub fn work(&self, mut member: Solver, mut may_go_on: impl FnMut() -> bool) {
        loop {
            self.exchange(&mut member);
            if member.is_finished() && member.member == 0 {
                self.is_proven.store(member.is_proven(), Ordering::Release);
                self.is_over.store(true, Ordering::Release);
            }
            if member.is_finished() || self.is_over.load(Ordering::Acquire) || !may_go_on() {
                return;
            }
            member.advance();
        }
    }

    /// The best solution of any member so far.
    pub fn solution(&self) -> Option<Solution> {
        self.best().clone()
    }

    /// As [`Solver::is_proven`].
    pub fn is_proven(&self) -> bool {
        self.is_proven.load(Ordering::Acquire)
    }

    fn exchange(&self, member: &mut Solver) {
        let mut best = self.best();
        match (member.solution(), &*best) {
            (Some(own), shared)
                if shared
                    .as_ref()
                    .is_none_or(|shared| own.score < shared.score) =>
            {
                *best = Some(own.clone());
            }
            (own, Some(shared)) if own.is_none_or(|own| shared.score < own.score) => {
                let keys = shared.keys.clone();
                // The others need not wait for the replay.
                drop(best);
                member.offer(&keys);
            }
            _ => {}
        }
    }

    fn best(&self) -> MutexGuard<'_, Option<Solution>> {
        self.best.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
