//! Deleting levels and files, after a question.

use lasertank_shell::boxes;
use lasertank_shell::storage::store;
use lasertank_store::files::StoredFile;
use lasertank_store::workshop::{Document, Folder};

use super::{browsing, levels};
use crate::page::app::App;
use crate::page::model::source::{Original, Source};

async fn confirm(name: &str, warning: &str) -> bool {
    let question = format!("Delete \"{name}\" from this browser?\n{warning}");
    boxes::confirm("Delete", &question, "&Delete").await
}

/// A collection or a graphics set. Says whether it is gone.
pub async fn file(file: &StoredFile) -> bool {
    let warning = match file.has_unexported_edits {
        true => "It has edits that were never exported.",
        false => "It goes from the classic page too.",
    };
    if !confirm(&file.label(), warning).await {
        return false;
    }
    let deleted = store().delete_file(&file.id()).await;
    boxes::or_report(&file.label(), deleted).await.is_some()
}

pub async fn collection(app: &'static App, stored: StoredFile) {
    if file(&stored).await {
        let is_source = app.model().draft.original.collection() == Some(stored.id());
        browsing::ask(app, |browser| browser.ask(|query| query.group.clear()));
        follow_deletion(app, is_source, false).await;
    }
}

/// A saved level or a draft.
pub async fn own_level(app: &'static App, document: Document, name: String) {
    let is_draft = document.folder == Folder::Drafts;
    let warning = if is_draft {
        "Its changes were never saved."
    } else {
        "Any drafts of it stay."
    };
    if !confirm(&name, warning).await {
        return;
    }
    match boxes::or_report(&name, store().delete_document(&document).await).await {
        Some(true) => {}
        Some(false) => {
            boxes::error(&name, "Another tab has just changed it, so it was kept.").await;
            return browsing::read(app).await;
        }
        None => return,
    }
    let is_source = *app.model().source() == Source::Own(document.id.clone());
    let is_open_draft = is_draft && app.model().draft.hold.draft_id() == Some(document.id);
    follow_deletion(app, is_source, is_open_draft).await;
}

/// The Workshop must not go on showing what is gone as if it were stored.
async fn follow_deletion(app: &'static App, is_source: bool, is_open_draft: bool) {
    let (is_unsaved, is_editing) = (app.model().draft.is_unsaved(), app.model().is_editing);
    if is_open_draft || (is_source && !is_unsaved) {
        let first_puzzle = levels::read_level_at(&Source::Puzzle(0)).await;
        levels::enter(app, first_puzzle, is_editing).await;
    } else if is_source {
        app.change(|model| model.draft.rebase(Original::default()));
    }
    browsing::read(app).await;
}
