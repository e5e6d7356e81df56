//! Counting the wins in one player's recordings as the user's own.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use lasertank::formats::BoardId;

use crate::backend::{Backend, Result, Span};
use crate::games::{Board, Game, Origin, SCORES};
use crate::order;
use crate::records::Records;
use crate::scores::Best;
use crate::settings::{SETTINGS, Settings};
use crate::store::Store;

/// A replayed win: its score, and the keys that it takes.
type Win = (Best, Vec<u8>);

/// Each named player's best win on each board. The solver and built-in solutions are no players.
#[derive(Default)]
pub struct WinsByPlayer(BTreeMap<String, BTreeMap<BoardId, Win>>);

impl WinsByPlayer {
    pub(super) fn add(&mut self, board: BoardId, game: &Game, keys_taken: usize) {
        if let (Origin::Imported(player), Some(best)) = (&game.origin, &game.best) {
            let wins = self.0.entry(player.clone()).or_default();
            if best.beats(wins.get(&board).map(|(known, _)| known)) {
                wins.insert(board, (best.clone(), game.key_codes[..keys_taken].to_vec()));
            }
        }
    }
}

/// A player of imported recordings, who may be the user.
pub struct Player {
    /// As the recordings give it. It may be empty.
    pub name: String,
    /// On how many boards they have done better than the user.
    pub better_count: usize,
    wins: BTreeMap<BoardId, Win>,
}

impl Player {
    /// On how many boards they have won.
    pub fn win_count(&self) -> usize {
        self.wins.len()
    }
}

impl<B: Backend> Store<B> {
    /// Those whose wins would improve the user's scores, the one with the most first.
    pub async fn players_to_offer(&self, wins: WinsByPlayer) -> Result<Vec<Player>> {
        if wins.0.is_empty() {
            return Ok(Vec::new());
        }
        let book = self.scores().await?;
        let player = |(name, wins): (String, BTreeMap<BoardId, Win>)| Player {
            name,
            better_count: (wins.iter())
                .filter(|(board, (best, _))| best.beats(book.personal_best(**board)))
                .count(),
            wins,
        };
        let mut players = Vec::from_iter(wins.0.into_iter().map(player));
        players.retain(|player| player.better_count > 0);
        order::sort_by_key(&mut players, |player| Reverse(player.better_count));
        Ok(players)
    }

    /// Adds a player's wins as played here, wherever the user has played none as good.
    pub async fn count_as_own(&self, player: &Player) -> Result<()> {
        let date = self.backend().now();
        let add = |records: &mut Records| {
            let played = records.played_scores(SCORES);
            let settings: Settings = records.decode(SETTINGS).unwrap_or_default();
            for (&board, (best, key_codes)) in &player.wins {
                if !best.beats(played.get(board)) {
                    continue;
                }
                let mut best = best.clone();
                if best.initials.is_empty() {
                    best.initials.clone_from(&settings.initials);
                }
                let win = Game {
                    best: Some(best),
                    key_codes: key_codes.clone(),
                    date,
                    ..Game::default()
                };
                records.add_game(&Board::Classic(board), &win);
            }
        };
        let spans = [Span::Under(SCORES.into()), Span::Key(SETTINGS.into())];
        self.update(&spans, add).await
    }
}
