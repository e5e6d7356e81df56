//! Handing stored things back as the original's files.

use lasertank::formats::{BoardId, GraphicsSet, LevelNumber, ScoreTable};
use lasertank_shell::files::download;

use crate::app::App;
use crate::dialogs::boxes;
use crate::model::scores::{self, ByBoard};
use crate::model::{Best, ImportedScores, Kind, StoredFile};
use crate::store::{decode, files};

const MOST_NUMBERS_LISTED: usize = 20;

/// The player's bests for the open collection, as its `.hs`.
pub async fn high_scores(app: &'static App) {
    let (name, (table, left_out)) = {
        let model = app.model();
        let best = |board: BoardId| -> Option<&Best> { model.scores.personal_best(board) };
        (
            model.collection.file.sibling_name(Kind::Scores),
            scores::export(&model.collection, &best),
        )
    };
    save_scores(&name, &table, &left_out).await;
}

async fn save_scores(name: &str, table: &ScoreTable, left_out: &[LevelNumber]) {
    if !table.is_empty() {
        download(name, &table.to_bytes());
    }
    if !left_out.is_empty() {
        let numbers: Vec<_> = left_out
            .iter()
            .take(MOST_NUMBERS_LISTED)
            .map(LevelNumber::to_string)
            .collect();
        let notice = format!(
            "{name}: A score file cannot hold a win with no moves, or with more than 65,535 moves or shots. \
             These levels count as unsolved in it, and keep their scores here: {}",
            numbers.join(", ")
        );
        boxes::message("Export Scores", &notice).await;
    } else if table.is_empty() {
        boxes::message(
            "Export Scores",
            &format!("{name}: There are no scores to export yet."),
        )
        .await;
    }
}

/// Downloads a stored file as it came, or with its edits.
pub async fn stored_file(app: &'static App, file: &StoredFile) {
    let open = app.model().collection.clone();
    let in_memory = || (open.file == *file).then(|| (file.clone(), open.levels.to_bytes()));
    let Some((file, bytes)) = files::read(app, &file.id()).await.or_else(in_memory) else {
        return boxes::error(&file.name, files::UNREADABLE).await;
    };
    match file.kind {
        Kind::Scores | Kind::WorldRecords => {
            imported_scores(app, &file, decode(&bytes).unwrap_or_default()).await
        }
        Kind::Bitmaps => {
            if let Ok(set) = GraphicsSet::read(&bytes) {
                download("Game.BMP", set.sheet_bmp());
                download("Mask.BMP", set.mask_bmp());
            }
        }
        _ => download(&file.name, &bytes),
    }
    if file.has_unexported_edits {
        files::mark_exported(app, &file).await;
    }
}

async fn imported_scores(app: &'static App, file: &StoredFile, imported: ImportedScores) {
    if !imported.waiting.is_empty() {
        return imported
            .waiting
            .iter()
            .for_each(|waiting| download(&file.name, &waiting.0));
    }
    let levels = app
        .model()
        .shelf
        .of_kind(Kind::Levels)
        .find(|levels| levels.is_sibling_of(&file.name))
        .map(StoredFile::id);
    if let Some(id) = levels
        && let Some(collection) = files::read_collection(app, &id).await
    {
        let mut by_board = ByBoard::default();
        by_board.offer_all(&imported);
        let (table, left_out) = scores::export(&collection, &|board| by_board.get(board));
        return save_scores(&file.name, &table, &left_out).await;
    }
    boxes::error(
        &file.name,
        "Its levels are no longer stored. Open them again to export their scores.",
    )
    .await;
}
