//! Putting the draft into a stored collection.

use std::rc::Rc;

use lasertank::formats::{Level, LevelNumber};
use lasertank_shell::boxes;
use lasertank_shell::dialog::Answer;
use lasertank_shell::storage::{or_notice, store};
use lasertank_shell::words::ERROR_TITLE;
use lasertank_store::collection::{Destination, OpenCollection, Saving};
use lasertank_store::draft::LevelPlace;
use lasertank_store::duplicates;

use crate::app::App;
use crate::dialogs::editor::{self as dialogs, Target};
use crate::flows::stored;
use crate::words;

/// Save Level. Says whether the draft is now saved.
pub async fn save(app: &'static App) -> bool {
    let place = app.model().editing.place().cloned();
    let with_id = |it: LevelPlace| Some((app.model().files.follow(&it.collection)?.id(), it));
    let Some((id, place)) = place.and_then(with_id) else {
        return save_as(app).await;
    };
    let destination = Destination::Over(id, place.number, place.level.into());
    match checked_level(app).await {
        Some(level) => put(app, destination, &level).await,
        None => false,
    }
}

/// Save As. Nothing changes until every question is answered.
pub async fn save_as(app: &'static App) -> bool {
    if let Some(level) = checked_level(app).await
        && let Some(destination) = ask_destination(app).await
    {
        return put(app, destination, &level).await;
    }
    false
}

async fn checked_level(app: &App) -> Option<Level> {
    let level = app.model().editing.level();
    if let Err(error) = &level {
        report_unsaved(&error.to_string()).await;
    }
    level.ok()
}

async fn report_unsaved(cause: &str) {
    let text = format!("The level is not saved.\n{cause}");
    boxes::message(&ERROR_TITLE.text(), &text).await;
}

async fn ask_destination(app: &'static App) -> Option<Destination> {
    let collection = match dialogs::choose_target(app).await? {
        Target::New(name) => return Some(Destination::NewFile(name)),
        Target::Existing(file) => stored::collection(&file).await?,
    };
    let (id, place) = (collection.id.clone(), app.model().editing.place().cloned());
    let own_number = place.filter(|it| it.collection == id).map(|it| it.number);
    let number = dialogs::ask_number(&collection, own_number).await?;
    let Some(old) = collection.levels.get(number) else {
        return Some(Destination::End(id));
    };
    let label = collection.file.label();
    let question = format!("Replace level {number}, \"{}\", of {label}?", old.name);
    boxes::confirm(&words::SAVE_LEVEL_TITLE.text(), &question, "&Replace")
        .await
        .then(|| Destination::Over(id, number, old.clone().into()))
}

async fn put(app: &App, mut destination: Destination, level: &Level) -> bool {
    let cause = loop {
        match store().save_level(&destination, level).await {
            Ok(Saving::Saved(collection, number)) => {
                note_saved(app, collection, number).await;
                return true;
            }
            Ok(Saving::Changed(now, number)) => match ask_about_conflict(&now, number).await {
                Some(other) => destination = other,
                None => return false,
            },
            Ok(Saving::NameTaken) => {
                break "Another tab has just made a collection of that name.".into();
            }
            Ok(Saving::Refused(error)) => break error.to_string(),
            Err(error) => break format!("Its collection cannot be had. {error}"),
        }
    };
    report_unsaved(&cause).await;
    false
}

async fn ask_about_conflict(stored: &OpenCollection, number: LevelNumber) -> Option<Destination> {
    let (id, now) = (stored.id.clone(), stored.levels.get(number)?);
    let question = format!(
        "Level {number} of {} has changed since you opened it, perhaps in another tab. It is now \"{}\".",
        stored.file.label(),
        now.name
    );
    let choices = [
        ("&Add Mine as a New Level", Answer::Yes),
        ("&Replace", Answer::No),
        ("&Cancel", Answer::Cancel),
    ];
    match boxes::ask(&words::SAVE_LEVEL_TITLE.text(), &question, &choices).await {
        Answer::Yes => Some(Destination::End(id)),
        Answer::No => Some(Destination::Over(id, number, now.clone().into())),
        _ => None,
    }
}

async fn note_saved(app: &App, collection: Rc<OpenCollection>, number: LevelNumber) {
    let place = LevelPlace {
        collection: collection.id.clone(),
        number,
        level: collection.levels.get(number).cloned().unwrap_or_default(),
    };
    app.change_editing(|editing| editing.set_place(place));
    app.change(|model| model.open_collection(collection.clone()));
    stored::reload_files(app).await;
    note_duplicates(app, &collection, number).await;
    if !app.model().editing.draft().has_flag() {
        let text = "The level is saved. It has no flag, so it cannot be won.";
        boxes::message(&words::EDITOR_TITLE.text(), text).await;
    }
}

/// The status line tells of them, as the original has no dialog here.
async fn note_duplicates(app: &App, collection: &OpenCollection, number: LevelNumber) {
    let all = store().all_collections().await;
    let all = or_notice("Duplicates could not be looked for", all).unwrap_or_default();
    let found = duplicates::of_stored(&all, collection, number);
    let place = collection.place(number).filter(|_| !found.is_empty());
    app.change(|model| {
        model.editing.duplicates = place.map(|it| (it, duplicates::summary(&found)))
    });
}
