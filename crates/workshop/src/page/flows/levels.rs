//! Opening and saving levels.

use lasertank_shell::boxes;
use lasertank_shell::storage::{or_notice, store, tab_notes};
use lasertank_store::files::{FileId, Kind};
use lasertank_store::games::{Board, Bookmark};
use lasertank_store::workshop::{Document, Folder};
use lasertank_store::{Result, StoreError};

use super::autosave::{bookmark_notes, store_place};
use super::stored_games::{self, StoredGames};
use crate::level::Level;
use crate::page::app::App;
use crate::page::model::draft::{self, Draft, StoredDraft};
use crate::page::model::play::Play;
use crate::page::model::source::{
    Original, Source, last_copy, level_bytes, read_level, read_record,
};

pub const GAMES_UNREAD: &str = "Your games on this level could not be read";

/// What a source holds now, with its record if that is a saved level. `None` means that it is gone.
pub async fn read_source(source: &Source) -> Result<Option<(Original, Option<Document>)>> {
    let original = match source {
        Source::New => Some(Original::default()),
        Source::Puzzle(index) => Original::puzzle(*index),
        Source::HandedOver(record) => read_record(record).map(|it| Original::handed_over(&it)),
        Source::Own(id) => {
            let found = store().document(&[Folder::Levels], id, &read_level).await?;
            let with_record = |(saved, level)| (Original::new(source.clone(), level), Some(saved));
            return Ok(found.map(with_record));
        }
        Source::Collection(id, index) => read_classic(id, *index).await?,
        Source::Classic(name, index) => {
            match last_copy(&store().files(&[Kind::Levels]).await?, name) {
                Some(id) => read_classic(&id, *index).await?,
                None => None,
            }
        }
    };
    Ok(original.map(|original| (original, None)))
}

async fn read_classic(id: &FileId, index: usize) -> Result<Option<Original>> {
    match store().collection(id).await {
        Err(StoreError::Gone) => Ok(None),
        collection => Ok(Original::in_collection(&*collection?, index)),
    }
}

/// A level without changes, if it is there.
pub async fn read_level_at(source: &Source) -> Result<Option<Draft>> {
    let found = read_source(source).await?;
    Ok(found.map(|(original, saved)| Draft::new(original, saved)))
}

/// A draft or a history, if it is there and of use.
pub async fn read_draft(id: &str) -> Result<Option<Draft>> {
    let folders = [Folder::Drafts, Folder::Histories];
    let Some(found) = store().document(&folders, id, &StoredDraft::read).await? else {
        return Ok(None);
    };
    let source = match read_source(&found.1.source).await {
        // A draft needs nothing of its collection.
        Err(StoreError::Damaged(_)) => None,
        source => source?,
    };
    Ok(Draft::resume(found, source))
}

/// The games on a level, with this tab's on the tape, or else the one that was played last.
pub async fn read_play(level: &Level, board: Board) -> Play {
    let notes = bookmark_notes(&board);
    let mut play = Play::new(level, board);
    let stored = or_notice(
        GAMES_UNREAD,
        stored_games::read(store(), &play.boards()).await,
    );
    let StoredGames { games, bookmarks } = stored.unwrap_or_default();
    play.use_list(games);
    let [own, left] = (notes.each_ref()).map(|note| Bookmark::from_text(&tab_notes::get(note)?));
    let is_first_visit = own.is_none();
    let resumed = play.resume(own.into_iter().chain(bookmarks).collect(), left);
    if let Some(bookmark) = resumed.filter(|_| is_first_visit) {
        tab_notes::set(&notes[0], &bookmark.to_text());
    }
    play
}

/// Puts a level on screen, where the player left it. This does not store the place.
pub async fn show(app: &'static App, draft: Draft, is_editing: bool) {
    let play = read_play(draft.level(), draft.original.board_of(draft.level())).await;
    let other_draft = match draft.is_unsaved() {
        true => None,
        false => latest_draft_of(&draft.original.source).await,
    };
    app.end_stroke();
    app.change(|model| {
        model.open(draft, play, is_editing);
        model.other_draft = other_draft;
    });
    check_save(app);
}

/// The id of the latest unsaved draft that was made from a level.
pub async fn latest_draft_of(source: &Source) -> Option<String> {
    let drafts = store().documents(Folder::Drafts, &draft::source_of).await;
    let drafts = or_notice("Your drafts could not be read", drafts)?.into_iter();
    let mut of_source = drafts.filter(|(_, own)| own == source && *own != Source::New);
    of_source.next_back().map(|(draft, _)| draft.id)
}

/// Opens the draft that the panel offers.
pub async fn open_other_draft(app: &'static App) {
    let (id, is_editing) = (app.model().other_draft.clone(), app.model().is_editing);
    if let Some(id) = id {
        enter(app, read_draft(&id).await, is_editing).await;
    }
}

/// Opens what was read, or else tells the player why not. Says whether it did.
pub async fn enter(app: &'static App, read: Result<Option<Draft>>, is_editing: bool) -> bool {
    let draft = read.and_then(|draft| draft.ok_or(StoreError::Gone));
    let Some(draft) = boxes::or_report("The level was not opened", draft).await else {
        return false;
    };
    show(app, draft, is_editing).await;
    store_place(app);
    true
}

/// Opens a level, for editing or for playing: whichever the player was doing.
pub async fn open(app: &'static App, source: Source) {
    let is_editing = app.model().is_editing;
    enter(app, read_level_at(&source).await, is_editing).await;
}

pub async fn new_level(app: &'static App) {
    enter(app, read_level_at(&Source::New).await, true).await;
}

pub async fn toggle_editing(app: &'static App) {
    if app.model().is_editing {
        return resume_play(app).await;
    }
    app.change(|model| model.begin_editing());
    app.move_camera(|camera| camera.follows = true);
    store_place(app);
}

/// Goes to the player's game on the level as it stands.
pub async fn resume_play(app: &'static App) {
    let play = loop {
        let level = app.model().level().clone();
        let board = app.model().draft.original.board_of(&level);
        let play = read_play(&level, board).await;
        // The player may have painted on while the games were read.
        if *app.model().level() == level {
            break play;
        }
    };
    app.end_stroke();
    app.change(|model| model.use_play(play));
    app.move_camera(|camera| camera.follows = true);
    store_place(app);
}

/// Saves the level among the player's own.
pub async fn save(app: &'static App) {
    app.end_stroke();
    let history = app.quietly(|model| model.draft.record());
    let level = app.model().level().clone();
    let hold = app.model().draft.hold.clone();
    let saving = store().save_workshop_level(&hold, level_bytes(&level).into(), history.into());
    let saved = boxes::or_report("The level was not saved", saving.await).await;
    let Some(id) = saved.and(hold.saved_id()) else {
        // The save was to take the place of a write of the draft.
        return app.change(|model| model.draft.forget_write());
    };
    let is_beside = matches!(app.model().source(), Source::Own(old) if *old != id);
    app.change(|model| model.note_saved(id, level));
    check_save(app);
    store_place(app);
    if is_beside {
        let text = "The saved level has changed since you began, so yours is saved beside it.";
        boxes::message("Saved", text).await;
    }
}

/// Finds out whether the open level's last save has reached the browser's storage.
pub fn check_save(app: &'static App) {
    let is_refused =
        matches!(app.model().source(), Source::Own(id) if store().is_level_unstored(id));
    if is_refused != app.model().is_save_refused {
        app.change(|model| model.is_save_refused = is_refused);
    }
}
