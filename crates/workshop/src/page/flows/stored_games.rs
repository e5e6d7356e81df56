//! Between the games on screen and the store. It works on any store, so that tests need no browser.

use lasertank_store::games::{Board, Bookmark, Game};
use lasertank_store::{Backend, Result, Store};

use crate::page::model::play::Progress;

/// The games of a level, and where any tab last was among them.
#[derive(Default)]
pub struct StoredGames {
    pub games: Vec<(Board, Game)>,
    pub bookmarks: Vec<Bookmark>,
}

/// Reads the lists of a level's [boards](crate::page::model::play::Play::boards).
pub async fn read<B: Backend>(store: &Store<B>, boards: &[Board]) -> Result<StoredGames> {
    let mut found = StoredGames::default();
    for board in boards {
        let list = store.games(board).await?;
        let games = list.games.into_iter().map(|game| (board.clone(), game));
        found.games.extend(games);
        found.bookmarks.extend(list.bookmark);
    }
    Ok(found)
}

/// Winding adds no game, so it leaves the dates as they are.
pub async fn write<B: Backend>(store: &Store<B>, board: &Board, step: Progress) -> Result<()> {
    match step.game.is_same(&step.earlier) {
        true => store.set_bookmark(board, &step.bookmark()).await?,
        false => (store.play_on(board, Some(&step.earlier), step.game, Some(step.position))).await,
    }
    Ok(())
}
