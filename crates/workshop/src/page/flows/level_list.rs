//! Choosing or deleting a level.

use lasertank_shell::boxes;
use lasertank_shell::storage::store;
use lasertank_store::Result;
use lasertank_store::files::{Kind, StoredFile};
use lasertank_store::workshop::{Document, Folder};

use super::levels;
use crate::level::Level;
use crate::page::app::App;
use crate::page::dialogs::lists::{self, CHOOSE_LEVEL, Wish};
use crate::page::model::Model;
use crate::page::model::draft::DraftHead;
use crate::page::model::source::{Original, PUZZLES, Source, read_level};

enum Entry {
    Puzzle(usize),
    Saved(Document),
    Draft(Document),
    Collection(StoredFile),
}

impl Entry {
    /// Whether the open level was made from it.
    fn is_source(&self, model: &Model) -> bool {
        match self {
            Self::Puzzle(index) => *model.source() == Source::Puzzle(*index),
            Self::Saved(saved) => *model.source() == Source::Own(saved.id.clone()),
            Self::Draft(_) => false,
            Self::Collection(file) => model.draft.original.collection() == Some(file.id()),
        }
    }

    /// Whether it is what is on screen.
    fn is_open(&self, model: &Model) -> bool {
        match self {
            Self::Draft(draft) => model.draft.hold.draft_id().as_ref() == Some(&draft.id),
            _ => self.is_source(model) && !model.draft.is_unsaved(),
        }
    }
}

/// Each with its name and what it is.
async fn entries(app: &'static App) -> Result<Vec<(Entry, Vec<String>)>> {
    let row = |level: &Level, kind: &str| {
        let name = Some(&*level.name).filter(|name| !name.is_empty());
        let result = if app.model().is_solved(level) {
            ", solved"
        } else {
            ""
        };
        vec![name.unwrap_or("Untitled").into(), [kind, result].concat()]
    };
    let mut entries = Vec::new();
    for (index, level) in PUZZLES.iter().enumerate() {
        let kind = format!("Puzzle {}", index + 1);
        entries.push((Entry::Puzzle(index), row(level, &kind)));
    }
    for (saved, level) in store().documents(Folder::Levels, &read_level).await? {
        let is_refused = store().is_level_unstored(&saved.id);
        let kind = if is_refused {
            "Yours, not stored"
        } else {
            "Yours"
        };
        entries.push((Entry::Saved(saved), row(&level, kind)));
    }
    for (draft, head) in store().documents(Folder::Drafts, &DraftHead::read).await? {
        entries.push((Entry::Draft(draft), row(&head.level, "Unsaved draft")));
    }
    for file in store().files(&[Kind::Levels]).await?.all() {
        let row = vec![file.label(), "Classic levels".into()];
        entries.push((Entry::Collection(file.clone()), row));
    }
    Ok(entries)
}

/// Lists the puzzles, the player's levels and drafts, and the stored collections.
pub async fn show(app: &'static App) {
    while let Some(found) = boxes::or_report("Your levels", entries(app).await).await {
        let (mut entries, rows): (Vec<_>, Vec<_>) = found.into_iter().unzip();
        let current = entries.iter().position(|it| it.is_open(&app.model()));
        let Some((wish, row)) = lists::levels(rows.clone(), current.unwrap_or(0)).await else {
            return;
        };
        let entry = entries.swap_remove(row);
        match wish {
            Wish::Open => return open(app, entry).await,
            Wish::Delete => delete(app, &entry, &rows[row][0]).await,
        }
    }
}

/// Opens the next or the previous level. Past either end, and from a level that is in no series,
/// the list opens. In the editor, a level's draft opens in its place.
pub async fn step(app: &'static App, by: isize) {
    let source = app.model().source().clone();
    let next = match source {
        Source::Puzzle(index) => Source::Puzzle(index.wrapping_add_signed(by)),
        Source::Collection(id, index) => Source::Collection(id, index.wrapping_add_signed(by)),
        _ => return show(app).await,
    };
    let is_editing = app.model().is_editing;
    let read = match levels::latest_draft_of(&next).await.filter(|_| is_editing) {
        Some(id) => levels::read_draft(&id).await,
        None => levels::read_level_at(&next).await,
    };
    match read {
        Ok(None) => show(app).await,
        read => _ = levels::enter(app, read, is_editing).await,
    }
}

async fn open(app: &'static App, entry: Entry) {
    let is_editing = app.model().is_editing;
    let is_open = entry.is_open(&app.model());
    match entry {
        Entry::Collection(file) => open_collection(app, file).await,
        // Opening it again would lose its undo steps.
        _ if is_open => {}
        Entry::Puzzle(index) => levels::open(app, Source::Puzzle(index)).await,
        Entry::Saved(saved) => levels::open(app, Source::Own(saved.id)).await,
        Entry::Draft(draft) => {
            levels::enter(app, levels::read_draft(&draft.id).await, is_editing).await;
        }
    }
}

async fn open_collection(app: &'static App, file: StoredFile) {
    let read = store().collection(&file.id()).await;
    let Some(collection) = boxes::or_report(&file.label(), read).await else {
        return;
    };
    let current = match app.model().source() {
        Source::Collection(id, index) if *id == collection.id => *index,
        _ => 0,
    };
    if let Some(index) = lists::classic_levels(&collection, current).await {
        levels::open(app, Source::Collection(file.id(), index)).await;
    }
}

async fn delete(app: &'static App, entry: &Entry, name: &str) {
    let is_deleted = match entry {
        Entry::Saved(saved) => delete_document(saved, name, "Any drafts of it stay.").await,
        Entry::Draft(draft) => delete_document(draft, name, "Its changes were never saved.").await,
        Entry::Collection(file) if file.revision != 0 => super::delete_file(file).await,
        Entry::Collection(_) | Entry::Puzzle(_) => {
            return boxes::message(CHOOSE_LEVEL, "The built-in levels cannot be deleted.").await;
        }
    };
    if is_deleted && entry.is_open(&app.model()) {
        let is_editing = app.model().is_editing;
        let first_puzzle = levels::read_level_at(&Source::Puzzle(0)).await;
        levels::enter(app, first_puzzle, is_editing).await;
    } else if is_deleted && entry.is_source(&app.model()) {
        app.change(|model| model.draft.rebase(Original::default()));
    }
}

/// Asks first, and says whether it is gone.
async fn delete_document(document: &Document, name: &str, warning: &str) -> bool {
    if !lists::confirm_deletion(name, warning).await {
        return false;
    }
    let is_gone = boxes::or_report(name, store().delete_document(document).await).await;
    if is_gone == Some(false) {
        boxes::error(name, "Another tab has just changed it, so it was kept.").await;
    }
    is_gone == Some(true)
}
