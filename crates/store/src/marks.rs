//! Which boards the player has begun, won or made a favourite.

use std::collections::BTreeSet;

use crate::backend::{Backend, Result, Span};
use crate::games::{Board, GAMES, Origin};
use crate::order;
use crate::records::Records;
use crate::store::Store;

pub(crate) const FAVOURITES: &str = "favourite/";
/// The key says it all.
const MARK: [u8; 1] = [1];

/// What a list of levels shows beside their scores.
#[derive(Default)]
pub struct Marks {
    /// Those with an unfinished game of the player's, on either page.
    pub begun: BTreeSet<Board>,
    /// Those with a win of the player's.
    pub won: BTreeSet<Board>,
    /// Those that the player has starred.
    pub favourites: BTreeSet<Board>,
}

impl Records {
    pub(crate) fn favourites(&self) -> BTreeSet<Board> {
        order::gather(
            self.under(FAVOURITES)
                .filter_map(|(key, _)| Board::in_key(key)),
        )
    }

    pub(crate) fn set_favourite(&mut self, board: &Board, is_favourite: bool) {
        let key = [FAVOURITES, &board.to_hex()].concat();
        match is_favourite {
            true => self.put(&key, MARK.into()),
            false => self.delete(&key),
        }
    }
}

impl<B: Backend> Store<B> {
    /// The marks of all boards.
    pub async fn marks(&self) -> Result<Marks> {
        let spans = [GAMES, FAVOURITES].map(|prefix| Span::Under(prefix.into()));
        let read = |records: &mut Records| {
            let games = records.games_under(GAMES).into_iter();
            let played = games.filter(|(.., game)| game.origin == Origin::Played);
            (
                order::gather(played.map(|(_, board, _)| board)),
                records.favourites(),
            )
        };
        let (mut begun, favourites): (BTreeSet<_>, _) = self.update(&spans, read).await?;
        for stored in self.tabs().await? {
            let attempt = stored
                .tab
                .state
                .attempt
                .as_ref()
                .filter(|_| stored.tab.work().attempt);
            let level = attempt.and_then(|attempt| attempt.level());
            begun.extend(level.map(|(_, level)| Board::Classic(level.board_id())));
        }
        Ok(Marks {
            begun,
            won: self.won_boards().await?,
            favourites,
        })
    }

    /// Stars a board, or takes its star away.
    pub async fn set_favourite(&self, board: &Board, is_favourite: bool) -> Result<()> {
        let spans = [Span::Key([FAVOURITES, &board.to_hex()].concat())];
        self.update(&spans, |records| records.set_favourite(board, is_favourite))
            .await
    }
}
