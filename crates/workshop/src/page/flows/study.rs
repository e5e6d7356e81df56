//! Putting a recording on the tape.

use lasertank::formats::Recording;
use lasertank_shell::storage::store;
use lasertank_store::files::StoredFile;
use lasertank_store::games::{Game, Origin};
use lasertank_store::{Result, StoreError};

use super::levels;
use crate::page::app::App;
use crate::page::model::draft::Draft;
use crate::page::model::source::Original;

/// Adds a game to the board's list, and watches it.
pub async fn watch(app: &'static App, mut game: Game) {
    if app.model().is_editing {
        levels::resume_play(app).await;
    }
    game.date = js_sys::Date::now() as u64;
    app.play(|play| {
        play.watch(&game);
        play.games.add(&play.board, &game);
    });
    let board = app.model().play.board.clone();
    store().add_game(&board, game).await;
}

/// Watches a stored recording: on the open level if it is for that, or else on a stored
/// collection's. Returns the name of its level if that is nowhere.
pub async fn watch_recording(app: &'static App, file: &StoredFile) -> Result<Option<String>> {
    let (_, bytes) = store().file(&file.id()).await?;
    let recording = Recording::read(&bytes).map_err(|it| StoreError::Damaged(it.to_string()))?;
    let name = recording.level_name.to_string();
    if !app.model().is_own_version_of(&name) {
        let open = app.model().draft.original.collection();
        let found = store().find_level(&file.name, &recording, open.as_ref());
        let Some((collection, number)) = found.await? else {
            return Ok(Some(name));
        };
        let original = Original::in_collection(&collection, number.index());
        levels::enter(app, Ok(original.map(|it| Draft::new(it, None))), false).await;
    }
    let origin = Origin::of_player(recording.player.to_string());
    watch(app, Game::new(&recording.keys, origin)).await;
    Ok(None)
}
