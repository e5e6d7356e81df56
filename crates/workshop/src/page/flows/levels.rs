//! Opening and saving levels.

use std::rc::Rc;

use lasertank::formats::LevelNumber;
use lasertank::formats::link::Fragment;
use lasertank_shell::boxes;
use lasertank_shell::storage::{or_notice, store, tab_notes};
use lasertank_store::collection::OpenCollection;
use lasertank_store::files::{FileId, Kind};
use lasertank_store::games::{Board, Bookmark};
use lasertank_store::workshop::{Document, Folder};
use lasertank_store::{Result, StoreError};

use super::autosave::{bookmark_notes, store_place};
use super::duplicates;
use super::stored_games::{self, StoredGames};
use crate::level::Level;
use crate::page::app::App;
use crate::page::model::draft::{Draft, DraftHead, StoredDraft};
use crate::page::model::link::level_in;
use crate::page::model::play::Play;
use crate::page::model::source::{
    Original, Source, digest, last_copy, level_bytes, read_level, read_record,
};

pub const GAMES_UNREAD: &str = "Your games on this level could not be read";

/// What a source holds now, with its record if that is a saved level. `None` means that it is gone.
pub async fn read_source(source: &Source) -> Result<Option<(Original, Option<Document>)>> {
    let original = match source {
        Source::New => Some(Original::default()),
        Source::Puzzle(index) => Original::puzzle(*index),
        Source::HandedOver(record) => read_record(record).map(|it| Original::handed_over(&it)),
        Source::Linked(fragment) => level_in(&Fragment::parse(fragment)).ok(),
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
    let collection = read_collection(id).await?;
    Ok(collection.and_then(|it| Original::in_collection(&it, index)))
}

/// `None` means that it is gone.
async fn read_collection(id: &FileId) -> Result<Option<Rc<OpenCollection>>> {
    match store().follow_collection(id).await {
        Err(StoreError::Gone) => Ok(None),
        collection => collection.map(Some),
    }
}

/// The level of a collection whose digest is `base`, if the source is one and still has it.
pub async fn read_moved(source: &Source, base: &str) -> Result<Option<Original>> {
    match source {
        Source::Collection(id, index) if !base.is_empty() => {
            let collection = read_collection(id).await?;
            Ok(collection.and_then(|it| Original::find(&it, *index, base)))
        }
        _ => Ok(None),
    }
}

/// What a draft was made from. Another level may have taken its number, so one that has changed
/// counts only if it has the draft's name.
async fn read_source_of(draft: &StoredDraft) -> Result<Option<(Original, Option<Document>)>> {
    if let Some(original) = read_moved(&draft.source, &draft.base).await? {
        return Ok(Some((original, None)));
    }
    let is_in_collection = matches!(draft.source, Source::Collection(..));
    let found = read_source(&draft.source).await?;
    Ok(found.filter(|(it, _)| !is_in_collection || it.level.name == draft.level().name))
}

/// Keeps the open level with its source, which may have been rearranged or renamed. If it has been
/// deleted, it stays as a draft.
pub async fn follow_source(app: &'static App) {
    let source = app.model().source().clone();
    let is_there = match &source {
        Source::Collection(id, _) => relocate(app, id).await,
        _ => read_source(&source).await.map(|found| found.is_some()),
    };
    if or_notice("The open level could not be read", is_there) == Some(false) {
        app.change(|model| model.draft.rebase(Original::default()));
        check_save(app);
    }
}

/// Says whether the open level is still in its collection, or has moved to another.
async fn relocate(app: &'static App, id: &FileId) -> Result<bool> {
    let Some(own) = read_collection(id).await? else {
        return Ok(false);
    };
    let mut found = app.model().draft.original.relocated(&own);
    if found.is_none() {
        let all = store().all_collections().await?;
        let original = &app.model().draft.original;
        let record = original.record().unwrap_or_default();
        let mut holders = all
            .iter()
            .filter(|it| it.number_of(LevelNumber::FIRST, &record).is_some());
        found = holders.find_map(|it| original.relocated(it));
    }
    let Some(found) = found else { return Ok(false) };
    app.change(|model| match *model.source() == found.source {
        true => model.draft.original = found,
        false => model.draft.rebase(found),
    });
    Ok(true)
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
    let source = match read_source_of(&found.1).await {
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
    if is_editing {
        super::duplicates::read_ahead();
    }
    check_save(app);
}

/// The id of the latest unsaved draft that was made from a level.
pub async fn latest_draft_of(source: &Source) -> Option<String> {
    or_notice("Your drafts could not be read", find_draft_of(source).await)?
}

async fn find_draft_of(source: &Source) -> Result<Option<String>> {
    let mut drafts = store().documents(Folder::Drafts, &DraftHead::read).await?;
    if !matches!(source, Source::Collection(..)) {
        drafts.retain(|(_, head)| head.source == *source && *source != Source::New);
    } else if !drafts.is_empty() {
        let Some((
            Original {
                level,
                classic: Some(classic),
                ..
            },
            _,
        )) = read_source(source).await?
        else {
            return Ok(None);
        };
        let base = hex::encode(digest(&level));
        let is_own = |id: &FileId| *id == classic.file.id() || classic.file.had_id(id);
        drafts.retain(|(_, head)| match &head.source {
            Source::Collection(id, _) if is_own(id) && head.base == base => true,
            other => other == source && head.level.name == level.name,
        });
    }
    Ok(drafts.pop().map(|(draft, _)| draft.id))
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
    super::duplicates::read_ahead();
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
    app.change(|model| {
        model.note_origin();
        model.note_saved(id, level);
    });
    check_save(app);
    store_place(app);
    if is_beside {
        let text = "The saved level has changed since you began, so yours is saved beside it.";
        boxes::message("Saved", text).await;
    }
    duplicates::tell_after_save(app).await;
}

/// Finds out whether the open level's last save has reached the browser's storage.
pub fn check_save(app: &'static App) {
    let is_refused =
        matches!(app.model().source(), Source::Own(id) if store().is_level_unstored(id));
    if is_refused != app.model().is_save_refused {
        app.change(|model| model.is_save_refused = is_refused);
    }
}
