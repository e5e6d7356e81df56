//! Reading and changing a board's list.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use lasertank::formats::BoardId;

use super::{Board, Bookmark, Game, MOST_UNFINISHED, Origin, SCORES, WINS};
use crate::backend::{Backend, Commit, Result, Span};
use crate::order;
use crate::records::{RecordMap, Records, decode, encode};
use crate::store::{MOST_TRIES, Store};

impl Records {
    /// Each with its key and its board.
    pub(crate) fn games_under(&mut self, prefix: &str) -> Vec<(String, Board, Game)> {
        let keys = self.keys_under(prefix).into_iter();
        let game = |key: String| {
            let (board, game) = self.parse(&key, |it| Board::in_key(&key).zip(decode(it)))?;
            Some((key, board, game))
        };
        keys.filter_map(game).collect()
    }

    /// A board's games with their keys, the latest first. Those that need no entry are deleted.
    pub(crate) fn tidy_games(&mut self, board: &Board) -> Vec<(String, Game)> {
        let mut all = Vec::from_iter(board.prefixes().iter().flat_map(|it| self.games_under(it)));
        // A game then comes just before one that it is the start of, if there is any.
        order::sort_by(&mut all, |(.., one), (.., other)| {
            sort_key(one).cmp(&sort_key(other))
        });
        let mut kept: Vec<(String, Game)> = Vec::new();
        for (key, _, game) in all.into_iter().rev() {
            match kept.last() {
                Some((longer_key, longer)) if game.is_start_of(longer) => {
                    self.delete(&key);
                    self.rely_on(longer_key);
                }
                _ => kept.push((key, game)),
            }
        }
        order::sort_by_key(&mut kept, |(_, game)| Reverse(game.date));
        let mut unfinished = 0;
        kept.retain(|(key, game)| {
            unfinished += usize::from(game.is_expendable());
            let is_surplus = game.is_expendable() && unfinished > MOST_UNFINISHED;
            if is_surplus {
                self.delete(key);
            }
            !is_surplus
        });
        kept
    }

    /// A game can have two: as it was being played, and as a win.
    fn entries_of(&mut self, board: &Board, game: &Game) -> Vec<(String, Game)> {
        let all = Vec::from_iter(board.prefixes().iter().flat_map(|it| self.games_under(it)));
        let same = all.into_iter().filter(|(.., entry)| entry.is_same(game));
        same.map(|(key, _, entry)| (key, entry)).collect()
    }

    /// Puts a game in its board's list, or adds to its entry there.
    pub(crate) fn add_game(&mut self, board: &Board, game: &Game) {
        let is_same = |it: &Game| it.is_same(game);
        let mut places = [board.wins_prefix(), board.key_of(game)].into_iter();
        let known = places.find_map(|key| Some((self.decode(&key).filter(is_same)?, key)));
        match known {
            Some((known, key)) => {
                let merged = known.merged_with(game);
                // An entry of version 1 keeps its bytes unless there is news.
                let record = self.get(&key).filter(|_| merged == known);
                self.put(&key, record.unwrap_or_else(|| encode(&merged)));
            }
            None if game.is_win() || !game.key_codes.is_empty() => {
                self.put(&board.key_of(game), encode(game));
            }
            None => {}
        }
    }
}

fn sort_key(game: &Game) -> (&Origin, &[u8], bool) {
    (&game.origin, &game.key_codes, !game.is_expendable())
}

/// A board's games, and where the player last was among them.
pub struct GameList {
    /// The latest first.
    pub games: Vec<Game>,
    /// From whichever tab played last.
    pub bookmark: Option<Bookmark>,
}

impl<B: Backend> Store<B> {
    /// What has been played on a board.
    pub async fn games(&self, board: &Board) -> Result<GameList> {
        let mut spans = Vec::from(board.prefixes().map(Span::Under));
        spans.push(Span::Key(board.bookmark_key()));
        self.update(&spans, |records| GameList {
            games: Vec::from_iter(records.tidy_games(board).into_iter().map(|(_, game)| game)),
            bookmark: records.decode(&board.bookmark_key()),
        })
        .await
    }

    /// Adds a game to a board's list, dated now. It is kept even if the list cannot be read.
    pub async fn add_game(&self, board: &Board, game: Game) {
        self.play_on(board, None, game, None).await;
    }

    /// As [`Self::add_game`], for every step of a game that is being played. It reads only the
    /// entry of the `earlier` step if this continues that, and bookmarks the `position`.
    pub async fn play_on(
        &self,
        board: &Board,
        earlier: Option<&Game>,
        mut game: Game,
        position: Option<usize>,
    ) {
        game.date = self.backend().now();
        let mut spans = match earlier.filter(|earlier| earlier.is_start_of(&game)) {
            Some(earlier) => {
                let keys = [
                    board.key_of(earlier),
                    board.key_of(&game),
                    board.wins_prefix(),
                ];
                Vec::from(keys.map(Span::Key))
            }
            None => Vec::from(board.prefixes().map(Span::Under)),
        };
        spans.push(Span::Key(board.bookmark_key()));
        let add = |records: &mut Records| {
            records.add_game(board, &game);
            records.tidy_games(board);
            if let Some(position) = position {
                records.decode::<Bookmark>(&board.bookmark_key());
                let bookmark = encode(&Bookmark::new(&game, position));
                records.put(&board.bookmark_key(), bookmark);
            }
        };
        for _ in 0..MOST_TRIES {
            if self.update(&spans, add).await.is_ok() {
                return;
            }
            let _turn = self.turns.wait().await;
            let mut unread = Records::from(self.with_unstored(&spans, RecordMap::new()));
            unread.add_game(board, &game);
            // A conflict means that these keys have an entry, which has to be read after all.
            if self.commit(&unread.writes()).await == Commit::Done {
                return;
            }
        }
    }

    /// Changes the initials of the player's win with these keys.
    pub async fn sign_win(&self, board: BoardId, win: &Game, initials: &str) -> Result<()> {
        let prefix = Board::Classic(board).wins_prefix();
        self.update(&[Span::Under(prefix.clone())], |records| {
            for (key, _, mut game) in records.games_under(&prefix) {
                if let Some(best) = &mut game.best
                    && game.key_codes == win.key_codes
                {
                    best.initials = initials.to_owned();
                    records.put(&key, encode(&game));
                }
            }
        })
        .await
    }

    /// The boards on which the player has won.
    pub async fn won_boards(&self) -> Result<BTreeSet<Board>> {
        let spans = [SCORES, WINS].map(|prefix| Span::KeysUnder(prefix.into()));
        let boards = |records: &mut Records| {
            let keys = records.under("").map(|(key, _)| key);
            order::gather(keys.filter_map(|key| Board::in_key(key)))
        };
        self.update(&spans, boards).await
    }

    /// Notes where the player is in a game that is in the list already.
    pub async fn set_bookmark(&self, board: &Board, bookmark: &Bookmark) -> Result<()> {
        let key = board.bookmark_key();
        self.update(&[Span::Key(key.clone())], |records| {
            records.decode::<Bookmark>(&key);
            records.put(&key, encode(bookmark));
        })
        .await
    }

    /// Gives a game its `name`, or takes that away. It gets an entry if it has none.
    pub async fn name_game(&self, board: &Board, game: &Game) -> Result<()> {
        self.update(&board.prefixes().map(Span::Under), |records| {
            records.add_game(board, game);
            // Otherwise the entry that a win had while it was played would get the name too.
            records.tidy_games(board);
            for (key, entry) in records.entries_of(board, game) {
                let name = game.name.clone();
                records.put(&key, encode(&Game { name, ..entry }));
            }
        })
        .await
    }

    /// Takes a game off its board's list. A win of the player's then no longer counts.
    pub async fn delete_game(&self, board: &Board, game: &Game) -> Result<()> {
        self.update(&board.prefixes().map(Span::Under), |records| {
            for (key, _) in records.entries_of(board, game) {
                records.delete(&key);
            }
        })
        .await
    }
}
