//! Playing a whole game at once.

use lasertank::rules::Key;
use lasertank::rules::Verdict;
use lasertank::session::{FastForward, Session};
use lasertank_shell::frames::yield_to_browser;
use lasertank_shell::progress::Progress;

/// Enough for the longest recordings of real games at once, and still only tens of milliseconds.
const SLICE: u64 = 500_000;

/// Returns the session at the end of the keys, and how many of them it can never take because it
/// never comes to rest. `None` if the player cancels. `name` is for the progress box.
pub async fn run(name: &str, session: Session, keys: Vec<Key>) -> Option<(Session, usize)> {
    let total = keys.len();
    let (mut run, mut progress) = (FastForward::new(session, keys), None);
    loop {
        if let Some(verdict) = run.run(SLICE) {
            let is_endless = verdict == Verdict::Endless;
            let unplayable = if is_endless { run.keys_left() } else { 0 };
            return Some((run.into_session(), unplayable));
        }
        let progress = progress.get_or_insert_with(|| Progress::show("Resuming"));
        progress.report(name, total - run.keys_left(), Some(total));
        yield_to_browser().await;
        if progress.is_cancelled() {
            return None;
        }
    }
}
