//! Putting the draft into a stored collection.

use std::rc::Rc;

use lasertank::formats::{Collection, Level, LevelNumber};
use lasertank_shell::dialog::Answer;

use super::dialogs::{self, Target};
use crate::app::App;
use crate::dialogs::boxes;
use crate::model::{FileId, OpenCollection, Slot, StoredFile};
use crate::store::files;
use crate::words;

/// Where in a collection a level goes.
#[derive(Clone)]
enum Place {
    End,
    /// Over the level that the author last saw there.
    Over(LevelNumber, Box<Level>),
}

/// Save Level. Says whether the draft is now saved.
pub async fn save(app: &'static App) -> bool {
    let slot = app.model().bench.slot().cloned();
    let Some(slot) = slot.filter(|slot| app.model().shelf.get(&slot.collection).is_some()) else {
        return save_as(app).await;
    };
    let Some(level) = checked_level(app).await else {
        return false;
    };
    put(
        app,
        &slot.collection,
        Place::Over(slot.number, slot.level.into()),
        level,
    )
    .await
}

/// Save As. Nothing changes until every question is answered.
pub async fn save_as(app: &'static App) -> bool {
    let Some(level) = checked_level(app).await else {
        return false;
    };
    match dialogs::choose_target(app).await {
        Some(Target::New(file)) => {
            let levels = Collection::new(level.clone());
            let stored = store(app, file, levels, LevelNumber::FIRST).await;
            if !stored {
                boxes::message(
                    &words::ERROR_TITLE.text(),
                    "Another tab has just made a collection of that name.",
                )
                .await;
            }
            stored
        }
        Some(Target::Existing(collection)) => match ask_place(app, &collection).await {
            Some(place) => put(app, &collection.id, place, level).await,
            None => false,
        },
        None => false,
    }
}

async fn checked_level(app: &'static App) -> Option<Level> {
    let level = app.model().bench.level();
    if let Err(error) = &level {
        boxes::message(
            &words::ERROR_TITLE.text(),
            &format!("The level is not saved.\n{error}"),
        )
        .await;
    }
    level.ok()
}

async fn ask_place(app: &'static App, collection: &OpenCollection) -> Option<Place> {
    let own = app
        .model()
        .bench
        .slot()
        .filter(|slot| slot.collection == collection.id)
        .map(|slot| slot.number);
    let number = dialogs::ask_slot(collection, own).await?;
    let Some(old) = collection.levels.get(number) else {
        return Some(Place::End);
    };
    let question = format!(
        "Replace level {number}, \"{}\", of {}?",
        old.name,
        collection.file.label()
    );
    boxes::confirm(&words::SLOT_TITLE.text(), &question, "&Replace")
        .await
        .then(|| Place::Over(number, old.clone().into()))
}

/// Changes the collection as it is stored at this moment, so that other tabs' levels stay.
async fn put(app: &'static App, id: &FileId, mut place: Place, level: Level) -> bool {
    loop {
        let Some(stored) = files::read_collection(app, id).await else {
            boxes::message(
                &words::ERROR_TITLE.text(),
                "That collection is no longer stored.",
            )
            .await;
            return false;
        };
        let mut levels = stored.levels.clone();
        let number = match &place {
            Place::End => levels.push(level.clone()),
            Place::Over(number, seen) if levels.get(*number) == Some(seen) => {
                levels.replace(*number, level.clone()).map(|()| *number)
            }
            Place::Over(number, _) => {
                let Some(other_place) = ask_about_conflict(&stored, *number).await else {
                    return false;
                };
                place = other_place;
                continue;
            }
        };
        match number {
            Ok(number) if store(app, stored.file.clone(), levels, number).await => return true,
            Ok(_) => {}
            Err(error) => {
                boxes::error(&stored.file.name, &error.to_string()).await;
                return false;
            }
        }
    }
}

async fn ask_about_conflict(stored: &OpenCollection, number: LevelNumber) -> Option<Place> {
    let Some(now) = stored.levels.get(number) else {
        return Some(Place::End);
    };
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
    match boxes::ask(&words::SLOT_TITLE.text(), &question, &choices).await {
        Answer::Yes => Some(Place::End),
        Answer::No => Some(Place::Over(number, now.clone().into())),
        _ => None,
    }
}

/// Writes the collection, unless another tab has written it since `file` was read.
async fn store(
    app: &'static App,
    file: StoredFile,
    levels: Collection,
    number: LevelNumber,
) -> bool {
    let edited = StoredFile {
        has_unexported_edits: true,
        is_edited: true,
        address: None,
        ..file
    };
    let Some(file) = files::write(app, &edited, &levels.to_bytes()).await else {
        return false;
    };
    let slot = Slot {
        collection: file.id(),
        number,
        level: levels.get(number).cloned().unwrap_or_default(),
    };
    app.change_bench(|bench| bench.set_slot(slot));
    app.change(|model| model.open_collection(Rc::new(OpenCollection::new(file, levels))));
    files::publish(app).await;
    if !app.model().bench.draft().has_flag() {
        boxes::message(
            &words::EDITOR_TITLE.text(),
            "The level is saved. It has no flag, so it cannot be won.",
        )
        .await;
    }
    true
}
