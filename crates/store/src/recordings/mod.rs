//! Recordings as games: which level each plays, its place in that board's list, and whose wins
//! they are. And the player's own, as new records for the score keeper.

mod joining;
mod matching;
mod new_records;
mod own_wins;
mod sent;
mod solutions;

pub use joining::Joining;
pub(crate) use joining::{ALL_JOINED, JOINED};
use lasertank::formats::Level;
pub use matching::level_in;
use matching::{Reach, TickBudget};
pub use new_records::{NewRecord, NewRecords};
pub use own_wins::{Player, WinsByPlayer};
pub(crate) use sent::SENT;
pub use sent::{SentFile, SentId, SentZip, Signature};
pub use solutions::Solution;

use crate::backend::{Backend, Result};
use crate::games::{Board, Game, Origin};
use crate::order;
use crate::scores::Best;
use crate::store::Store;

/// A list is read at every change of level, so its replays must go unnoticed.
const MOST_TICKS_FOR_LIST: u64 = 500_000;

/// The initials in a recording's player, such as `MB  -Matt`. The original pads them to four.
fn initials_in(player: &str) -> &str {
    let is_padded = |initials: &&str| (4..=5).contains(&initials.chars().count());
    let initials = player.split_once('-').map(|(initials, _)| initials);
    initials.filter(is_padded).unwrap_or_default().trim_end()
}

/// The game with the score that its replay has reached, if that is a win.
fn scored(game: Game, reach: Reach) -> Game {
    let initials = initials_in(game.origin.player().unwrap_or_default());
    let best = reach.win.map(|score| Best::new(score, initials.into()));
    Game { best, ..game }
}

impl<B: Backend> Store<B> {
    /// The recordings and wins on a level's board: the wins from the best down, then the others
    /// from the latest back. Each win has its `best`.
    pub async fn recordings_of(&self, level: &Level) -> Result<Vec<Game>> {
        let games = self.games(&Board::Classic(level.board_id())).await?.games;
        let (mut budget, mut found) = (TickBudget(MOST_TICKS_FOR_LIST), Vec::new());
        for mut game in games {
            let is_played = game.origin == Origin::Played;
            // The Workshop lists a game before it has been watched to its end.
            if !is_played
                && game.best.is_none()
                && let Some(reach) = budget.replay(level, &game.keys())
            {
                game = scored(game, reach);
            }
            if game.best.is_some() || !(is_played || game.is_expendable()) {
                found.push(game);
            }
        }
        order::sort_by_key(&mut found, |game| {
            (game.best.is_none(), game.best.as_ref().map(Best::score))
        });
        Ok(found)
    }
}
