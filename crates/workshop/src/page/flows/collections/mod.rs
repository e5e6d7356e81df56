//! An author's collections: making them, filling them and sending them out.

mod arranging;
mod exporting;

use std::rc::Rc;

pub use exporting::export;
use lasertank::formats::{Level, LevelNumber};
use lasertank_shell::boxes;
use lasertank_shell::dialog::Answer;
use lasertank_shell::storage::store;
use lasertank_store::arranging::{Change, Refusal};
use lasertank_store::collection::{Destination, OpenCollection, Saving};
use lasertank_store::draft::LevelPlace;
use lasertank_store::files::{Kind, StoredFile};

use super::export::or_refuse;
use crate::page::app::App;
use crate::page::dialogs::collections::{self as dialogs, Chosen};
use crate::page::model::source::{Original, Source};

const NEW_TITLE: &str = "New Collection";
const ADD_TITLE: &str = "Add Level to Collection";

/// New Collection.
pub async fn create(app: &'static App) {
    if let Some(collection) = make_empty(app).await {
        arrange(app, collection.file.clone()).await;
    }
}

async fn make_empty(app: &'static App) -> Option<Rc<OpenCollection>> {
    let index = boxes::or_report(NEW_TITLE, store().files(&[Kind::Levels]).await).await?;
    let typed = dialogs::ask_name(NEW_TITLE, index, None).await?;
    let name = StoredFile::typed_collection(&typed).name;
    let destination = Destination::NewFile(name.clone());
    let made = match store().save_level(&destination, &Level::default()).await {
        Ok(Saving::Saved(collection, _)) => Ok(collection),
        Ok(_) => Err(Refusal::NameTaken),
        Err(error) => Err(error.into()),
    };
    let collection = boxes::or_report(&name, made).await?;
    // A deleted collection of that name may have left its steps.
    app.quietly(|model| model.authoring.histories.remove(&collection.id));
    Some(collection)
}

/// Lets the author rename a collection and rearrange its levels.
pub async fn arrange(app: &'static App, file: StoredFile) {
    arranging::run(app, file, None).await;
}

async fn choose(app: &'static App, title: &str, note: &str) -> Option<Rc<OpenCollection>> {
    let all = boxes::or_report(title, store().all_collections().await).await?;
    let open = app.model().draft.original.collection();
    match dialogs::choose_collection(title, note, &all, open, "&New Collection...").await? {
        Chosen::Collection(collection) => Some(collection),
        Chosen::Other => make_empty(app).await,
    }
}

/// Arrange Collection.
pub async fn choose_and_arrange(app: &'static App) {
    if let Some(collection) = choose(app, "Arrange Collection", "Which one?").await {
        arrange(app, collection.file.clone()).await;
    }
}

/// Add Level to Collection. It ends in Arrange, which shows the level there and can undo this.
pub async fn add_open_level(app: &'static App) -> Option<()> {
    let level = app.model().classic_level();
    let level = or_refuse(level).await?;
    let collection = choose(app, ADD_TITLE, "Put the open level in:").await?;
    let earlier = app.model().earlier_version_in(&collection);
    let change = match earlier.and_then(|number| collection.place(number)) {
        Some(old) if wants_to_replace(&old, &collection.file).await? => {
            Change::Replace(old, level.clone().into())
        }
        _ => Change::Insert(LevelPlace {
            collection: collection.id.clone(),
            number: LevelNumber::MAX,
            level: level.clone(),
        }),
    };
    let now = arranging::run(app, collection.file.clone(), Some(change)).await?;
    // What was unsaved is in the collection now, unless the author has taken it out again.
    let is_draft =
        app.model().draft.is_unsaved() && !matches!(app.model().source(), Source::Own(_));
    let number = now.number_of(earlier.unwrap_or(now.levels.last_number()), &level)?;
    let stored = Original::in_collection(&now, number.index())?;
    if is_draft && stored.level == *app.model().level() {
        app.change(|model| model.draft.rebase(stored));
    }
    Some(())
}

async fn wants_to_replace(old: &LevelPlace, file: &StoredFile) -> Option<bool> {
    let (number, name) = (old.number, &old.level.name);
    let question = format!("Replace level {number}, \"{name}\", of {}?", file.label());
    let choices = [
        ("&Replace", Answer::Yes),
        ("&Add as a New Level", Answer::No),
        ("&Cancel", Answer::Cancel),
    ];
    let answer = boxes::ask(ADD_TITLE, &question, &choices).await;
    (answer != Answer::Cancel).then_some(answer == Answer::Yes)
}
