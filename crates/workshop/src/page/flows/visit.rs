//! Taking up what is stored: at the start, and whenever the player returns to the tab.

use lasertank_shell::storage::{self, crossing, or_notice, store, tab_notes};
use lasertank_store::Result;
use lasertank_store::workshop::{EditorState, Folder, OpenLevel};

use super::autosave::{place_note, store_place};
use super::{browsing, games, graphics, levels};
use crate::page::app::App;
use crate::page::model::draft::{Draft, DraftHead};
use crate::page::model::source::{Original, Place, Source, level_bytes};

/// Goes to what the classic page has sent, or else where this tab was before a reload, or else
/// where the player last was.
pub async fn begin(app: &'static App) {
    let migrated = storage::migrate().await;
    or_notice("Your earlier Workshop levels could not be read", migrated);
    or_notice("Your drafts could not be read", retire_false_drafts().await);
    read_settings(app).await;
    if let Some(handover) = crossing::take_for_workshop() {
        return super::crossing::arrive(app, handover).await;
    }
    return_to_place(app).await;
}

/// Goes to where this tab last was without a link, or else where the player last was.
pub async fn return_to_place(app: &'static App) {
    let last = or_notice("Your last level could not be read", read_last_place().await);
    let was_read = last.is_some();
    let first_puzzle = || {
        (
            Draft::new(Original::puzzle(0).unwrap_or_default(), None),
            false,
        )
    };
    let (draft, is_editing) = last.flatten().unwrap_or_else(first_puzzle);
    let is_linked = matches!(draft.original.source, Source::Linked(_));
    levels::show(app, draft, is_editing).await;
    // An unread place stays as it is, so that a reload tries again. A link's level is only this tab's.
    if was_read && !is_linked {
        store_place(app);
    }
}

fn parse_place(bytes: &[u8]) -> Option<Place> {
    serde_json::from_slice(bytes).ok()
}

/// Where this tab last was under a link, or under none.
pub fn noted_place(link: Option<&str>) -> Option<Place> {
    parse_place(tab_notes::get(&place_note(link))?.as_bytes())
}

async fn read_last_place() -> Result<Option<(Draft, bool)>> {
    let place = match noted_place(None) {
        None => store().workshop_place(&parse_place).await?,
        noted => noted,
    };
    read_place(place).await
}

/// The level, and whether it was being edited.
pub async fn read_place(place: Option<Place>) -> Result<Option<(Draft, bool)>> {
    let Some(place) = place else { return Ok(None) };
    let mut draft = None;
    if let Some(id) = &place.draft_id {
        draft = levels::read_draft(id).await?;
    }
    if draft.is_none() {
        let moved = levels::read_moved(&place.source, &place.base).await?;
        draft = moved.map(|original| Draft::new(original, None));
    }
    if draft.is_none() {
        draft = levels::read_level_at(&place.source).await?;
    }
    Ok(draft.map(|draft| (draft, place.is_editing)))
}

/// Version 1 left drafts behind that equal a saved level. They become histories.
pub async fn retire_false_drafts() -> Result<()> {
    let mut drafts = store().documents(Folder::Drafts, &DraftHead::read).await?;
    drafts.retain(|(_, head)| head.is_version_1);
    if drafts.is_empty() {
        return Ok(());
    }
    let saved = store().documents(Folder::Levels, &|_| Some(())).await?;
    for (draft, head) in drafts {
        let level = level_bytes(&head.level);
        if saved.iter().any(|(saved, ())| *saved.bytes == level) {
            let bytes = draft.bytes.clone();
            let hold = OpenLevel::new(None, Some(draft));
            hold.set(EditorState {
                bytes,
                is_unsaved: false,
            });
            store().write_draft(&hold).await?;
        }
    }
    Ok(())
}

/// Reads what other tabs and opened files change too.
pub async fn read_shared(app: &'static App) {
    read_settings(app).await;
    if !app.model().browser.is_open {
        read_standing(app).await;
    }
}

/// With many collections this takes a while, so a level shows before it.
pub async fn read_standing(app: &'static App) {
    read_wins(app).await;
    read_scores(app).await;
}

async fn read_settings(app: &'static App) {
    if let Some(settings) = or_notice("Your settings could not be read", store().settings().await) {
        graphics::use_settings(app, settings).await;
    }
}

async fn read_scores(app: &'static App) {
    if let Some(scores) = or_notice(
        "Your scores could not be read",
        store().scores_from_files().await,
    ) {
        app.change(|model| model.scores = scores);
    }
}

pub async fn read_wins(app: &'static App) {
    if let Some(won) = or_notice("Your wins could not be read", store().won_boards().await) {
        app.change(|model| model.won_boards = won);
    }
}

/// Takes in what other tabs have done.
pub async fn catch_up(app: &'static App) {
    read_shared(app).await;
    wasm_bindgen_futures::spawn_local(browsing::read(app));
    games::read_again(app).await;
    levels::follow_source(app).await;
}
