//! The player's games on each level.
//!
//! | Key | Holds |
//! | --- | --- |
//! | `attempt/SLOT` | the tape's position, `;` and its keys |
//! | `aside/SLOT` | the keys that were on the tape before others were watched |

use std::collections::BTreeMap;
use std::rc::Rc;

use lasertank::formats::KeyText;
use lasertank::rules::{Key, Outcome};
use lasertank_shell::storage::Change;
use wasm_bindgen_futures::spawn_local;

use super::app::App;
use super::model::{Model, TapeOrigin, fingerprint};
use super::slot::Slot;
use super::wins;
use crate::level::Level;

/// How the keys of attempts begin.
pub const ATTEMPTS: &str = "attempt/";
/// How the keys of games that were set aside begin.
pub const ASIDE: &str = "aside/";

/// A game as it is stored.
pub fn record(position: usize, keys: &KeyText) -> Vec<u8> {
    format!("{position};{keys}").into()
}

/// The keys of a stored game, with or without a position.
pub fn keys_in(record: &[u8]) -> Option<KeyText> {
    str::from_utf8(record)
        .ok()?
        .rsplit(';')
        .next()?
        .parse()
        .ok()
}

fn position_in(record: &[u8]) -> Option<usize> {
    str::from_utf8(record).ok()?.split_once(';')?.0.parse().ok()
}

/// The games whose keys in the store begin so, by the rest of those.
pub async fn games(app: &'static App, prefix: &str) -> BTreeMap<String, KeyText> {
    let records = app.store.list(prefix).await.into_iter();
    records
        .filter_map(|(name, record)| Some((name, keys_in(&record)?)))
        .collect()
}

/// Where this tab's game on the open level is stored, and how it stood then.
#[derive(Default)]
pub struct Attempt {
    slot: Rc<Slot>,
    keys: Vec<Key>,
    position: usize,
    is_won: bool,
}

/// What is stored for one level.
pub struct Games {
    attempt: Attempt,
    aside: Option<KeyText>,
    win: Option<KeyText>,
    of_other_tabs: Vec<KeyText>,
}

impl Games {
    /// Takes a slot on a level. One that is still empty starts from the first slot's game.
    pub async fn on(app: &'static App, level: &Level) -> Self {
        let (fingerprint, held) = (fingerprint(level), app.attempt.borrow().slot.clone());
        let slot = match held.fingerprint == fingerprint {
            true => held,
            false => Slot::take(fingerprint.clone()).await.into(),
        };
        let stored = app.store.list(&[ATTEMPTS, &fingerprint].concat()).await;
        let own = stored.iter().find(|(suffix, _)| *suffix == slot.suffix);
        let own = own.or(stored.first()).map_or(&[][..], |(_, record)| record);
        let keys = Vec::from_iter(keys_in(own).unwrap_or_default().keys());
        let others = stored.iter().filter_map(|(_, record)| keys_in(record));
        Self {
            aside: app
                .store
                .get(&slot.key(ASIDE))
                .await
                .and_then(|record| keys_in(&record)),
            win: wins::keep_best(app, level, None).await,
            of_other_tabs: others
                .filter(|other| !keys.starts_with(&Vec::from_iter(other.keys())))
                .collect(),
            attempt: Attempt {
                slot,
                position: position_in(own).unwrap_or(0),
                keys,
                is_won: false,
            },
        }
    }

    /// Puts them into the model. A won game is not shown won again: it waits on the tape.
    pub fn resume(self, app: &'static App) {
        app.change(|model| {
            (model.aside, model.best_win) = (self.aside, self.win);
            model.games_of_other_tabs = self.of_other_tabs;
            model.resumed += 1;
            if model.is_editing {
                return model.load_tape(Vec::new());
            }
            model.load_tape(self.attempt.keys.clone());
            model.tape.wind_to(self.attempt.position);
            if model.outcome() == Some(Outcome::Won) {
                model.tape.wind_to(0);
            }
        });
        app.attempt.replace(self.attempt);
    }
}

/// Puts someone else's keys on the tape. The player may branch from them, so the player's own are
/// set aside.
pub fn watch(app: &'static App, keys: Vec<Key>, origin: TapeOrigin) {
    app.change(|model| {
        // A branch from other keys never displaces a game that is all the player's own.
        let may_displace = model.aside.is_none() || model.tape_origin == TapeOrigin::Player;
        if !model.is_watching && !model.tape.keys().is_empty() && may_displace {
            let own = model
                .aside
                .insert(model.tape.keys().iter().copied().collect());
            app.write(Change::Put(aside_key(app), own.to_string().into()));
        }
        model.load_tape(keys);
        (model.is_watching, model.tape_origin) = (origin != TapeOrigin::Player, origin);
    });
}

fn aside_key(app: &'static App) -> String {
    app.attempt.borrow().slot.key(ASIDE)
}

/// Goes to the end of the game that was set aside. One of the player's own takes its place.
pub fn return_to_aside(app: &'static App) {
    let Some(aside) = app.change(|model| model.aside.take()) else {
        return;
    };
    // Together, so that the game is always in one of its two places.
    let attempt = app.attempt.borrow().slot.key(ATTEMPTS);
    let resumed = Change::Put(attempt, record(aside.keys().count(), &aside));
    app.write_all(vec![resumed, Change::Delete(aside_key(app))]);
    watch(app, Vec::new(), TapeOrigin::Player);
    app.with_tape(|tape| tape.set_keys(aside.keys().collect()));
}

/// Stores the player's own game if it has changed, and offers it as the best if it is won.
pub fn store(app: &'static App) {
    let (model, mut stored) = (app.model(), app.attempt.borrow_mut());
    let Model { tape, .. } = &*model;
    let is_own = !model.is_editing && !model.is_watching && !tape.is_winding();
    let is_won = model.outcome() == Some(Outcome::Won);
    let is_same = (tape.position(), is_won, tape.keys())
        == (stored.position, stored.is_won, &stored.keys[..]);
    if is_same || !is_own || model.fingerprint != stored.slot.fingerprint {
        return;
    }
    (stored.position, stored.is_won, stored.keys) = (tape.position(), is_won, tape.keys().to_vec());
    let keys = tape.keys().iter().copied().collect();
    app.write(Change::Put(
        stored.slot.key(ATTEMPTS),
        record(tape.position(), &keys),
    ));
    if is_won {
        let keys = model.played_keys().iter().copied().collect();
        spawn_local(offer_win(app, model.level().clone(), keys));
    }
}

async fn offer_win(app: &'static App, level: Level, keys: KeyText) {
    let (best, fingerprint) = (
        wins::keep_best(app, &level, Some(keys)).await,
        fingerprint(&level),
    );
    app.change(|model| {
        if model.fingerprint == fingerprint {
            model.best_win = best;
        }
        model.won.insert(fingerprint);
    });
}
