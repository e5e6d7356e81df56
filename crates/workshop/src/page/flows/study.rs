//! Putting a recording, or the solver's route, on the tape.

use lasertank::formats::Recording;
use lasertank_shell::boxes;
use lasertank_shell::storage::store;
use lasertank_store::files::StoredFile;
use lasertank_store::games::{Game, Origin};
use lasertank_store::{Result, StoreError};

use super::levels;
use crate::page::app::App;
use crate::page::dialogs::check;
use crate::page::model::draft::Draft;
use crate::page::model::source::Original;

/// Adds a game to the board's list, and watches it.
async fn watch(app: &'static App, game: Game) {
    if app.model().is_editing {
        levels::resume_play(app).await;
    }
    app.play(|play| {
        play.watch(&game);
        play.add_to_list(&game);
    });
    let board = app.model().play.board.clone();
    store().add_game(&board, game).await;
}

/// Check Level, and then the solver's route if the author wants to see it.
pub async fn check_level(app: &'static App) {
    let board = app.model().level().classic_board();
    let layout = match board {
        Ok(layout) => layout,
        Err(obstacles) => {
            let text = format!("Only classic levels can be checked.\n{obstacles}");
            return boxes::message(check::TITLE, &text).await;
        }
    };
    let own_score = app.model().own_score();
    if let Some(keys) = check::show(&layout, own_score).await {
        watch(app, Game::new(&keys, Origin::Solver)).await;
        app.play(|play| play.tape.play());
    }
}

/// Watches a stored recording: on the open level if that has its name, or else on a stored
/// collection's. Returns the name of its level if that is nowhere.
pub async fn watch_recording(app: &'static App, file: &StoredFile) -> Result<Option<String>> {
    let (_, bytes) = store().file(&file.id()).await?;
    let recording = Recording::read(&bytes).map_err(|it| StoreError::Damaged(it.to_string()))?;
    let name = recording.level_name.to_string();
    let open = app.model().draft.original.collection();
    let is_for_open_level = {
        let draft = &app.model().draft;
        draft.level().name == name && (open.is_none() || draft.is_unsaved())
    };
    if !is_for_open_level {
        let found = store().find_level(&file.name, &recording, open.as_ref());
        let Some((collection, number)) = found.await? else {
            return Ok(Some(name));
        };
        let original = Original::in_collection(&collection, number.index());
        levels::enter(app, Ok(original.map(|it| Draft::new(it, None))), false).await;
    }
    let origin = Origin::of_player(recording.player.to_string());
    if origin != Origin::Solver {
        app.change(|model| model.opened_recording.clone_from(&recording.keys));
    }
    watch(app, Game::new(&recording.keys, origin)).await;
    Ok(None)
}
