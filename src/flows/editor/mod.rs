//! Going in and out of the level editor.

pub mod saving;

use std::rc::Rc;

use lasertank::editor::Brush;
use lasertank::rules::{Pos, Tile};
use lasertank_shell::boxes;
use lasertank_shell::dialog::Answer;
use lasertank_shell::frames::yield_to_browser;
use lasertank_store::collection::OpenCollection;
use lasertank_store::draft::LevelPlace;

use super::{levels, stored};
use crate::app::{App, Purpose};
use crate::dialogs;
use crate::model::{Editing, Model};
use crate::words;

/// Edits the level's starting position. After a test, the draft is as it was left.
pub async fn open(app: &'static App) {
    if !app.model().is_drafting() {
        if !levels::may_leave(app).await {
            return;
        }
        let place = app.model().play.as_ref().map(|play| LevelPlace {
            collection: app.model().collection.id.clone(),
            number: play.number,
            level: play.level.clone(),
        });
        app.change_editing(|editing| editing.take_up(place));
    }
    app.change(|model| {
        model.play = None;
        model.is_editing = true;
    });
}

/// Offers to save, then plays the draft either way.
pub async fn close(app: &'static App) {
    app.change_editing(Editing::end_stroke);
    if !offer_to_save(app).await {
        return;
    }
    let place = app.model().editing.place().cloned();
    let elsewhere = (place.as_ref())
        .filter(|place| place.collection != app.model().collection.id)
        .and_then(|place| app.model().files.follow(&place.collection).cloned());
    if let Some(file) = elsewhere
        && let Some(collection) = stored::collection(&file).await
    {
        app.change(|model| model.open_collection(collection));
    }
    app.change(Model::play_draft);
}

/// Asks about unsaved changes, also those that Clear Field has swept away, and says whether to go on.
pub async fn offer_to_save(app: &'static App) -> bool {
    if app.model().has_unsaved_draft() && !ask_to_save(app).await {
        return false;
    }
    loop {
        let steps = app.model().editing.steps_to_cleared_level();
        let Some(steps) = steps.filter(|_| app.model().is_editing) else {
            return true;
        };
        // The author sees the level that the question is about.
        app.edit(|editor| (0..steps).for_each(|_| editor.undo()));
        let goes_on = ask_to_save(app).await;
        app.edit(|editor| (0..steps).for_each(|_| editor.redo()));
        if !goes_on {
            return false;
        }
    }
}

async fn ask_to_save(app: &'static App) -> bool {
    let asked = boxes::yes_no_cancel(&words::EDITOR_TITLE.text(), &words::NOT_SAVED.text());
    let goes_on = match asked.await {
        Answer::Yes => saving::save(app).await,
        answer => answer == Answer::No,
    };
    if goes_on {
        app.change_editing(Editing::note_asked);
    }
    goes_on
}

pub async fn load(app: &'static App) {
    if !offer_to_save(app).await {
        return;
    }
    match dialogs::editor::choose_source(app).await {
        Ok(file) => {
            if let Some(collection) = stored::collection(&file).await {
                load_from(app, collection).await;
            }
        }
        Err(Answer::Other(_)) => app.pick_files(Purpose::Open),
        Err(_) => {}
    }
}

/// Lets the author pick a level of a collection to edit. Only then does that become the open one.
pub async fn load_from(app: &'static App, collection: Rc<OpenCollection>) {
    let previous = app.change(|model| std::mem::replace(&mut model.collection, collection.clone()));
    let picked = dialogs::levels::pick(app).await;
    app.change(|model| model.collection = previous);
    if let Some(number) = picked
        && let Some(level) = collection.levels.get(number)
    {
        let place = LevelPlace {
            collection: collection.id.clone(),
            number,
            level: level.clone(),
        };
        app.change_editing(|editing| editing.turn_to(Some(place)));
        app.change(|model| model.open_collection(collection));
    }
}

pub async fn change_hint(app: &App) {
    let hint = app.model().editing.draft().hint.clone();
    if let Some(hint) = dialogs::editor::ask_hint(&hint).await {
        app.edit(|editor| editor.edit(|draft| draft.hint = hint));
    }
}

pub async fn paint_tunnel(app: &App, cell: Pos) {
    // The tap's click is still to come, and must not land in the dialog.
    yield_to_browser().await;
    let last = app.model().editing.last_tunnel;
    if let Some(id) = dialogs::editor::ask_tunnel(last).await {
        app.change(|model| model.editing.last_tunnel = id);
        app.edit(|editor| editor.press(cell, Brush::Tile(Tile::Tunnel(id))));
    }
}

/// What follows a win in a test, which never scores.
pub async fn test_won(app: &'static App) {
    let score = app.with_play(|play| play.session.game().score());
    let score = score.unwrap_or_default();
    let text = format!(
        "Solved. Moves: {}, shots: {}.\nA test does not count as a score.",
        score.moves, score.shots
    );
    let choices = [
        ("Back to the &Editor", Answer::Yes),
        ("&Stay Here", Answer::Cancel),
    ];
    if boxes::ask(&words::EDITOR_TITLE.text(), &text, &choices).await == Answer::Yes {
        open(app).await;
    }
}
