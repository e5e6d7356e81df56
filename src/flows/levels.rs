//! Moving between levels and collections.

use lasertank::formats::LevelNumber;
use lasertank_shell::boxes;
use lasertank_shell::dialog::Answer;
use lasertank_shell::storage::store;
use lasertank_store::files::StoredFile;
use lasertank_store::games::{Board, Game};
use wasm_bindgen_futures::spawn_local;

use super::{editor, endings, recordings, settings, stored};
use crate::app::App;
use crate::model::Model;
use crate::{dialogs, words};

/// Loads a level of the open collection, without asking about the game in progress.
pub fn load(app: &App, number: LevelNumber) {
    app.change(|model| model.load_level(number));
    remember(app);
}

/// Notes that the player has chosen the current level, for New and for the next visit.
pub fn remember(app: &App) {
    // A link's levels are not there at the next visit.
    if app.model().collection.is_linked() {
        return;
    }
    app.change(|model| model.is_linked_level = false);
    let collection = app.model().collection.id.clone();
    let number = app.model().level_number();
    if let Some(number) = number.filter(|_| app.model().settings.remember_level) {
        settings::change(app, move |settings| settings.remember(&collection, number));
    }
}

/// Asks about the game in progress, and says whether it may be left. It then joins its board's games.
pub async fn may_leave(app: &'static App) -> bool {
    endings::reward_victory(app).await;
    if !editor::offer_to_save(app).await {
        return false;
    }
    let Some((board, game)) = game_in_progress(app) else {
        return true;
    };
    let may_leave = app.model().settings.no_warnings;
    let may_leave = may_leave || offer_to_record(app).await;
    if may_leave {
        spawn_local(async move { store().add_game(&board, game).await });
    }
    may_leave
}

/// What leaving the level would throw away, with its board.
pub fn game_in_progress(app: &App) -> Option<(Board, Game)> {
    let model = app.model();
    let play = model.play.as_ref().filter(|play| play.is_in_progress())?;
    Some((Board::Classic(play.level.board_id()), play.game()))
}

async fn offer_to_record(app: &App) -> bool {
    match boxes::yes_no_cancel(&words::IN_PROGRESS_TITLE.text(), &words::IN_PROGRESS.text()).await {
        Answer::Yes => recordings::save_attempt(app).await,
        answer => answer == Answer::No,
    }
}

pub async fn go_to(app: &'static App, number: Option<LevelNumber>) {
    if let Some(number) = number
        && may_leave(app).await
    {
        load(app, number);
    }
}

/// New. From the opening screen it needs nothing that has yet to be downloaded.
pub fn new_game(app: &'static App) {
    let number = app.model().level_for_new();
    let is_playing = app.model().play.is_some();
    match is_playing {
        true => super::run(app, go_to(app, Some(number))),
        false => load(app, number),
    }
}

pub async fn pick(app: &'static App) {
    go_to(app, dialogs::levels::pick(app).await).await;
}

pub async fn pick_by_score(app: &'static App) {
    go_to(app, dialogs::scores::personal(app).await).await;
}

pub async fn pick_by_record(app: &'static App) {
    go_to(app, dialogs::scores::world(app).await).await;
}

pub async fn skip(app: &'static App) {
    let next = app.model().eligible_after(app.model().level_number());
    match next {
        Some(_) => go_to(app, next).await,
        None => super::finale::show(app).await,
    }
}

/// Goes on after a win. That is no choice of the player's, so it leaves their own place alone.
pub async fn advance(app: &'static App) {
    let next = app.model().eligible_after(app.model().level_number());
    match next.filter(|_| app.model().is_away_from_own_place()) {
        Some(number) => app.change(|model| model.load_level(number)),
        None => skip(app).await,
    }
}

pub async fn previous(app: &'static App) {
    let number = app.model().previous_level();
    go_to(app, number).await;
}

pub async fn last_played(app: &'static App) {
    let last = app.model().last_played();
    if let Some(number) = last
        && may_leave(app).await
    {
        app.change(|model| model.drop_from_history());
        load(app, number);
    }
}

/// A page cannot quit, so Exit goes back to the opening screen.
pub async fn exit(app: &'static App) {
    if may_leave(app).await {
        app.change(Model::close_level);
    }
}

/// Switches to a collection. It is read only after leaving, which may save a draft into it.
pub async fn open_collection(app: &'static App, file: &StoredFile) {
    if may_leave(app).await
        && let Some(collection) = stored::collection(file).await
    {
        if app.model().is_editing {
            return editor::load_from(app, collection).await;
        }
        app.change(|model| model.enter_collection(collection));
        remember(app);
    }
}
