//! The player's best win on each level.
//!
//! | Key | Holds |
//! | --- | --- |
//! | `win/FINGERPRINT` | its keys |
//! | `win/FINGERPRINT/DIGEST` | a rival from a backup. Only the level can score it, so it waits until that is opened |

use std::collections::BTreeMap;

use lasertank::formats::KeyText;
use lasertank_shell::storage::Change;

use super::app::App;
use super::model::{digest, fingerprint};
use super::progress::{games, keys_in};
use crate::check::winning_score;
use crate::level::Level;

/// How their keys begin.
pub const WINS: &str = "win/";

fn fingerprint_in(name: &str) -> &str {
    name.split('/').next().unwrap_or(name)
}

/// Finds out which levels have been won.
pub async fn load_solved(app: &'static App) {
    let wins = app.store.keys(WINS).await;
    let won = wins.iter().map(|name| fingerprint_in(name).to_owned());
    app.change(|model| model.won.extend(won));
}

/// The changes that store a backup's wins, except those that are the best already.
pub async fn rivals(app: &'static App, wins: BTreeMap<String, KeyText>) -> Vec<Change> {
    let stored = games(app, WINS).await;
    let rival = |(name, keys): (&String, &KeyText)| {
        let (fingerprint, text) = (fingerprint_in(name), keys.to_string());
        let key = format!("{WINS}{fingerprint}/{}", digest(&text));
        (stored.get(fingerprint) != Some(keys)).then(|| Change::Put(key, text.into()))
    };
    wins.iter().filter_map(rival).collect()
}

/// Keeps and returns the best of a level's stored win, its rivals and a new one.
pub async fn keep_best(app: &'static App, level: &Level, new: Option<KeyText>) -> Option<KeyText> {
    let key = [WINS, &fingerprint(level)].concat();
    let rivals = games(app, &format!("{key}/")).await;
    if rivals.is_empty() && new.is_none() {
        return keys_in(&app.store.get(&key).await?);
    }
    let mut best = None;
    let mut choose = |stored: Option<Vec<u8>>| {
        let stored = stored.and_then(|record| keys_in(&record));
        best = best_of(
            level,
            stored.iter().chain(&new).chain(rivals.values()).collect(),
        );
        let put = best
            .iter()
            .map(|keys| Change::Put(key.clone(), keys.to_string().into()));
        let removals = rivals
            .keys()
            .map(|name| Change::Delete(format!("{key}/{name}")));
        put.chain(removals).collect()
    };
    app.store.update(&key, &mut choose).await;
    best
}

/// By moves, shots and then keys. Keys that do not win come last.
fn best_of(level: &Level, mut wins: Vec<&KeyText>) -> Option<KeyText> {
    wins.dedup();
    // A lone win is not replayed.
    wins.sort_by_cached_key(|keys| {
        let score = winning_score(level, keys);
        (score.is_none(), score, keys.keys().count())
    });
    wins.first().copied().cloned()
}
