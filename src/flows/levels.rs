//! Moving between levels and collections.

use std::rc::Rc;

use lasertank::formats::LevelNumber;
use lasertank_shell::dialog::Answer;

use super::{endings, recordings};
use crate::app::App;
use crate::dialogs::{self, boxes};
use crate::model::{Model, OpenCollection, Play};
use crate::store::files;
use crate::{editor, words};

/// Asks about the game in progress, and says whether it may be left.
pub async fn may_leave(app: &'static App) -> bool {
    endings::reward_victory(app).await;
    if !editor::offer_to_save(app).await {
        return false;
    }
    let has_something_to_lose = app.model().play.as_ref().is_some_and(Play::is_in_progress);
    if !has_something_to_lose || app.model().settings.no_warnings {
        return true;
    }
    match boxes::yes_no_cancel(&words::IN_PROGRESS_TITLE.text(), &words::IN_PROGRESS.text()).await {
        Answer::Yes => recordings::save_attempt(app).await,
        Answer::No => true,
        _ => false,
    }
}

pub async fn go_to(app: &'static App, number: Option<LevelNumber>) {
    if let Some(number) = number
        && may_leave(app).await
    {
        app.load_level(number);
    }
}

pub async fn new_game(app: &'static App) {
    let number = app.model().level_for_new();
    go_to(app, Some(number)).await;
}

pub async fn skip(app: &'static App) {
    let next = app.model().eligible_after(app.model().level_number());
    match next {
        Some(_) => go_to(app, next).await,
        None => dialogs::notes::end_of_collection(app).await,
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
        app.load_level(number);
    }
}

/// A page cannot quit, so Exit goes back to the opening screen.
pub async fn exit(app: &'static App) {
    if may_leave(app).await {
        app.change(Model::close_level);
    }
}

/// A collection as it is stored now. Leaving a draft may have saved it there since it was read.
pub(super) async fn latest(app: &'static App, read: Rc<OpenCollection>) -> Rc<OpenCollection> {
    let id = read.file.id();
    if app.model().shelf.get(&id) == Some(&read.file) {
        return read;
    }
    files::read_collection(app, &id).await.unwrap_or(read)
}

/// Switches to a collection's first level, as Open Data File does.
pub async fn open_collection(app: &'static App, collection: Rc<OpenCollection>) {
    if app.model().is_editing {
        if editor::offer_to_save(app).await {
            editor::load_from(app, latest(app, collection).await).await;
        }
    } else if may_leave(app).await {
        let collection = latest(app, collection).await;
        app.change(|model| {
            model.open_collection(collection);
            model.clear_history();
            model.load_level(LevelNumber::FIRST);
        });
        app.remember_level();
    }
}

pub async fn report_lost_collection(app: &'static App) {
    let name = app.model().collection.file.name.clone();
    boxes::error(
        &name,
        "It is no longer stored. You can finish this level; open the file again for the others.",
    )
    .await;
}
