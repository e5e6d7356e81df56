//! Keeping the model up to date with what is stored.

use std::rc::Rc;

use lasertank::formats::BoardId;
use lasertank_shell::boxes;
use lasertank_shell::storage::{self, Change, or_notice, store};
use lasertank_store::collection::OpenCollection;
use lasertank_store::files::{Kind, StoredFile};

use crate::app::App;

const SCORES_UNREAD: &str = "Your scores could not be read";

pub async fn migrate() {
    let migrated = storage::migrate().await;
    or_notice(
        "What an earlier Workshop stored could not be read",
        migrated,
    );
}

/// Reads the index anew, and the open collection if it has changed. Recordings are left out:
/// there may be tens of thousands, and only Stored Files lists them.
pub async fn reload_files(app: &App) {
    let kinds = Vec::from_iter(Kind::ALL.into_iter().filter(|&it| it != Kind::Recording));
    let Some(files) = or_notice("Your files could not be read", store().files(&kinds).await) else {
        return;
    };
    let open = app.model().collection.clone();
    let newer = match files.follow(&open.id) {
        Some(file) if *file != open.file => {
            let read = store().collection(&file.id()).await;
            or_notice("The open levels could not be read anew", read)
        }
        _ => None,
    };
    app.change(|model| {
        model.files = files;
        if let Some(newer) = newer.filter(|_| Rc::ptr_eq(&model.collection, &open)) {
            model.open_collection(newer);
        }
    });
}

pub async fn reload_files_and_scores(app: &App) {
    reload_files(app).await;
    reload_scores(app).await;
}

pub async fn reload_scores(app: &App) {
    if let Some(scores) = or_notice(SCORES_UNREAD, store().scores().await) {
        app.change(|model| model.scores = scores);
    }
}

pub async fn reload_score(app: &App, board: BoardId) {
    if let Some(score) = or_notice(SCORES_UNREAD, store().played_score(board).await) {
        app.change(|model| model.scores.played.replace(board, &score));
    }
}

/// Follows what another tab has changed.
pub async fn catch_up(app: &App, change: Change) {
    match change {
        Change::Score(board) => reload_score(app, board).await,
        Change::Many => reload_files_and_scores(app).await,
    }
}

/// A stored collection, or nothing once the player has been told why.
pub async fn collection(file: &StoredFile) -> Option<Rc<OpenCollection>> {
    boxes::or_report(&file.name, store().collection(&file.id()).await).await
}
