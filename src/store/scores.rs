//! Storing the scores played here.

use lasertank::formats::BoardId;
use lasertank_shell::host;
use lasertank_shell::storage::Change;

use super::{decode, encode};
use crate::app::App;
use crate::model::PlayedScore;

pub const PREFIX: &str = "score/";

fn key(board: BoardId) -> String {
    format!("{PREFIX}{}", hex::encode(board.0))
}

/// Loads the scores of the boards whose hex id begins so.
pub async fn load_played(app: &'static App, beginning: &str) {
    let records = app.store.list(&[PREFIX, beginning].concat()).await;
    app.change(|model| {
        for (rest, bytes) in records {
            let mut board = BoardId([0; 32]);
            if hex::decode_to_slice([beginning, &rest].concat(), &mut board.0).is_ok() {
                model
                    .scores
                    .played
                    .offer(board, decode(&bytes).map(|played: PlayedScore| played.best));
            }
        }
    });
}

pub async fn read(app: &'static App, board: BoardId) -> Option<PlayedScore> {
    decode(&app.store.get(&key(board)).await?)
}

/// Stores a score if it is better than what any tab has stored. One that `amends` also replaces
/// the same play, to give it new initials.
pub async fn offer(app: &'static App, board: BoardId, score: PlayedScore, amends: bool) {
    let (key, mut best) = (key(board), score.best.clone());
    host::ask_for_persistence();
    let replaces = |stored: &PlayedScore| {
        score.best.beats(Some(&stored.best)) || (amends && score.key_codes == stored.key_codes)
    };
    let mut keep_better = |stored: Option<Vec<u8>>| match stored.and_then(|bytes| decode(&bytes)) {
        Some(stored) if !replaces(&stored) => {
            best = stored.best;
            Vec::new()
        }
        _ => vec![Change::Put(key.clone(), encode(&score))],
    };
    app.store.update(&key, &mut keep_better).await;
    app.change(|model| model.scores.played.set(board, best));
    app.store.announce(&key);
}
