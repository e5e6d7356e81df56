//! The level editor's part of the page.
//!
//! The release site downloads this module after the first paint. Its code runs only in a flow
//! or while the editor is open, which takes a flow.

mod dialogs;
pub mod input;
mod saving;
pub mod view;

use std::rc::Rc;

use lasertank::formats::{Difficulty, LevelNumber};
use lasertank::rules::Direction;
use lasertank_shell::dialog::Answer;

use crate::app::App;
use crate::dialogs::boxes;
use crate::flows::levels;
use crate::model::{OpenCollection, Play, Slot};
use crate::store::files;
use crate::words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Open,
    Close,
    ClearField,
    Load,
    Save,
    SaveAs,
    Undo,
    Redo,
    Hint,
    Shift(Direction),
    Rate(Difficulty),
}

pub async fn perform(app: &'static App, action: Action) {
    match action {
        Action::Open => open(app).await,
        Action::Close => close(app).await,
        Action::ClearField => app.change_bench(|bench| bench.turn_to(None)),
        Action::Load => load(app).await,
        Action::Save => _ = saving::save(app).await,
        Action::SaveAs => _ = saving::save_as(app).await,
        Action::Undo => app.change_bench(|bench| bench.editor.undo()),
        Action::Redo => app.change_bench(|bench| bench.editor.redo()),
        Action::Hint => {
            let hint = app.model().bench.draft().hint.clone();
            if let Some(hint) = dialogs::ask_hint(&hint).await {
                app.change_bench(|bench| bench.editor.edit(|draft| draft.hint = hint));
            }
        }
        Action::Shift(direction) => {
            app.change_bench(|bench| bench.editor.edit(|draft| draft.shift(direction)))
        }
        Action::Rate(difficulty) => {
            app.change_bench(|bench| bench.editor.edit(|draft| draft.rating = difficulty.into()))
        }
    }
}

/// Edits the level's starting position. After a test, the draft is as it was left.
async fn open(app: &'static App) {
    let is_testing = app.model().is_drafting();
    if !is_testing {
        if !levels::may_leave(app).await {
            return;
        }
        let slot = app.model().play.as_ref().map(|play| Slot {
            collection: app.model().collection.id.clone(),
            number: play.number,
            level: play.level.clone(),
        });
        app.change_bench(|bench| bench.turn_to(slot));
    }
    app.change(|model| (model.play, model.is_editing) = (None, true));
}

/// Offers to save, then plays the draft either way.
async fn close(app: &'static App) {
    if !offer_to_save(app).await {
        return;
    }
    let slot = app.model().bench.slot().cloned();
    if let Some(slot) = slot
        .as_ref()
        .filter(|slot| slot.collection != app.model().collection.id)
        && let Some(collection) = files::read_collection(app, &slot.collection).await
    {
        app.change(|model| model.open_collection(collection));
    }
    app.change(|model| {
        let next_free =
            LevelNumber::from_index(model.collection.levels.len()).unwrap_or(LevelNumber::MAX);
        let play = Play::new(
            slot.map_or(next_free, |slot| slot.number),
            model.bench.level_to_test(),
            false,
        );
        model.begin(Play {
            is_test: true,
            ..play
        });
    });
}

/// Asks about unsaved changes, and says whether to go on.
pub async fn offer_to_save(app: &'static App) -> bool {
    if !app.model().has_unsaved_draft() {
        return true;
    }
    match boxes::yes_no_cancel(&words::EDITOR_TITLE.text(), &words::NOT_SAVED.text()).await {
        Answer::Yes => saving::save(app).await,
        answer => answer == Answer::No,
    }
}

async fn load(app: &'static App) {
    if offer_to_save(app).await
        && let Some(collection) = dialogs::choose_source(app).await
    {
        load_from(app, collection).await;
    }
}

/// Lets the author pick a level of a collection to edit. Only then does that become the open one.
pub async fn load_from(app: &'static App, collection: Rc<OpenCollection>) {
    let previous = app.model().collection.clone();
    app.change(|model| model.collection = collection.clone());
    let picked = crate::dialogs::levels::pick(app).await;
    app.change(|model| model.collection = previous);
    if let Some((number, level)) =
        picked.and_then(|number| Some((number, collection.levels.get(number)?.clone())))
    {
        app.change_bench(|bench| {
            bench.turn_to(Some(Slot {
                collection: collection.id.clone(),
                number,
                level,
            }))
        });
        app.change(|model| model.open_collection(collection));
    }
}

/// What follows a win in a test, which never scores.
pub async fn test_won(app: &'static App) {
    let score = app
        .with_play(|play| play.session.game().score())
        .unwrap_or_default();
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
