//! Handing stored things back as the original's files.

use lasertank::formats::{Collection, GraphicsSet, LevelNumber};
use lasertank_shell::boxes;
use lasertank_shell::files::download;
use lasertank_shell::storage::{backup, or_notice, records, store};
use lasertank_store::files::{Kind, StoredFile};
use lasertank_store::scores::{ImportedExport, ScoreExport};

use super::{editor, settings, stored};
use crate::app::App;

const MOST_NUMBERS_LISTED: usize = 20;

/// Back Up Everything.
pub async fn back_up(app: &App) {
    backup::back_up().await;
    stored::reload_files(app).await;
}

/// Send New Records, which may ask for the player's initials and name.
pub async fn new_records(app: &App) {
    records::send().await;
    settings::load_signature(app).await;
}

/// The player's bests for the open collection, as its `.hs`.
pub async fn high_scores(app: &App) {
    let collection = app.model().collection.clone();
    let name = collection.file.sibling(Kind::Scores).name;
    // The model's scores may be partial, if they could not be read at the start.
    if let Some(scores) = boxes::or_report(&name, store().scores().await).await {
        let export = ScoreExport::new(&collection, &|board| scores.personal_best(board));
        save_scores(&name, export).await;
    }
}

async fn save_scores(name: &str, ScoreExport { table, left_out }: ScoreExport) {
    if !table.is_empty() {
        download(name, &table.to_bytes());
    }
    let numbers = left_out.iter().take(MOST_NUMBERS_LISTED);
    let notice = match Vec::from_iter(numbers.map(LevelNumber::to_string)).join(", ") {
        numbers if !numbers.is_empty() => format!(
            "A score file cannot hold a win with no moves, or with more than 65,535 moves or shots. \
             These levels count as unsolved in it, and keep their scores here: {numbers}"
        ),
        _ if table.is_empty() => "There are no scores to export yet.".into(),
        _ => return,
    };
    boxes::message("Export Scores", &format!("{name}: {notice}")).await;
}

/// Export Levels: the collection of the level on screen, with that level as it is there.
pub async fn levels(app: &'static App) {
    if !editor::offer_to_save(app).await {
        return;
    }
    let open = app.model().collection.clone();
    if !app.model().is_drafting() {
        return stored_file(app, &open.file).await;
    }
    let place = app.model().editing.place().cloned();
    let file = (place.as_ref()).and_then(|it| app.model().files.get(&it.collection).cloned());
    match file.zip(place) {
        Some((file, _)) if !app.model().has_unsaved_draft() => stored_file(app, &file).await,
        saved => unsaved_draft(app, saved.map(|(file, place)| (file, place.number))).await,
    }
}

/// Exports a draft in its place, or alone if it has none, and stores nothing.
async fn unsaved_draft(app: &App, place: Option<(StoredFile, LevelNumber)>) {
    let level = app.model().editing.level();
    let Some(level) = boxes::or_report("The level", level).await else {
        return;
    };
    let Some((file, number)) = place else {
        let name = level.name.to_string();
        let stem = Some(name.trim()).filter(|name| !name.is_empty());
        let name = format!("{}.lvl", stem.unwrap_or("Level"));
        return download(&name, &Collection::new(level).to_bytes());
    };
    if let Some(collection) = stored::collection(&file).await {
        let mut levels = collection.levels.clone();
        if boxes::or_report(&file.name, levels.replace(number, level))
            .await
            .is_some()
        {
            download(&file.name, &levels.to_bytes());
        }
    }
}

/// "Export edits": the collection that the notice names.
pub async fn edits(app: &'static App) {
    let file = app.model().unexported_collection().cloned();
    let place = app.model().editing.place().map(|it| it.collection.clone());
    match file {
        Some(file) if app.model().is_drafting() && place == Some(file.id()) => levels(app).await,
        Some(file) => stored_file(app, &file).await,
        None => {}
    }
}

/// Downloads a stored file as it came, or with its edits.
pub async fn stored_file(app: &App, file: &StoredFile) {
    if Kind::SCORES.contains(&file.kind) {
        return imported_scores(file).await;
    }
    // This tab may hold the last copy of the open collection.
    let open = app.model().collection.clone();
    let is_at_hand = open.file == *file && (file.copy != 0 || open.is_linked());
    let read = match store().file(&file.id()).await {
        Err(_) if is_at_hand => Ok((file.clone(), open.levels.to_bytes().into())),
        read => read,
    };
    let Some((file, bytes)) = boxes::or_report(&file.name, read).await else {
        return;
    };
    if file.kind != Kind::Bitmaps {
        download(&file.name, &bytes);
    } else if let Some(set) = boxes::or_report(&file.name, GraphicsSet::read(&bytes)).await {
        download("Game.BMP", set.sheet_bmp());
        download("Mask.BMP", set.mask_bmp());
    }
    if file.has_unexported_edits {
        let marked = store().mark_exported(&file).await;
        or_notice("The export could not be noted", marked);
        stored::reload_files(app).await;
    }
}

async fn imported_scores(file: &StoredFile) {
    match boxes::or_report(&file.name, store().export_imported(file).await).await {
        Some(ImportedExport::Waiting(all)) => all.iter().for_each(|it| download(&file.name, it)),
        Some(ImportedExport::Scores(export)) => save_scores(&file.name, export).await,
        Some(ImportedExport::LevelsGone) => {
            let cause = "Its levels are no longer stored. Open them again to export their scores.";
            boxes::error(&file.name, cause).await;
        }
        None => {}
    }
}
