//! The player's games on each level, stored under its fingerprint.
//!
//! | Key | Holds |
//! | --- | --- |
//! | `attempt/FINGERPRINT` | the tape's position, `;` and its keys |
//! | `aside/FINGERPRINT` | the keys that were on the tape before others were watched |
//! | `win/FINGERPRINT` | the keys of the best win |

use lasertank::formats::KeyText;
use lasertank::rules::{Key, Outcome, Replay};
use lasertank_shell::storage::Change;
use wasm_bindgen_futures::spawn_local;

use super::app::App;
use super::model::{Model, TapeOrigin, fingerprint};
use super::shelf::write;
use crate::check::MOST_TICKS;
use crate::level::Level;
use crate::rules::Workshop;

pub const ATTEMPTS: &str = "attempt/";
pub const WINS: &str = "win/";
pub const ASIDE: &str = "aside/";

/// What is stored for one level.
pub struct Games {
    position: usize,
    attempt: KeyText,
    aside: Option<KeyText>,
    win: Option<KeyText>,
}

pub fn keys_in(record: &[u8]) -> Option<KeyText> {
    str::from_utf8(record)
        .ok()?
        .rsplit(';')
        .next()?
        .parse()
        .ok()
}

impl Games {
    pub async fn on(app: &'static App, level: &Level) -> Self {
        let fingerprint = fingerprint(level);
        let record = async |kind: &str| app.store.get(&[kind, &fingerprint].concat()).await;
        let attempt = record(ATTEMPTS).await.unwrap_or_default();
        let position = String::from_utf8_lossy(&attempt)
            .split(';')
            .next()
            .and_then(|position| position.parse().ok());
        Self {
            position: position.unwrap_or(0),
            attempt: keys_in(&attempt).unwrap_or_default(),
            aside: record(ASIDE).await.and_then(|record| keys_in(&record)),
            win: record(WINS).await.and_then(|record| keys_in(&record)),
        }
    }

    /// A won game is not shown won again: it waits on the tape.
    pub fn resume(self, model: &mut Model) {
        (model.aside, model.best_win) = (self.aside, self.win);
        if model.is_editing {
            return model.load_tape(Vec::new());
        }
        model.load_tape(self.attempt.keys().collect());
        model.tape.wind_to(self.position);
        if model.outcome() == Some(Outcome::Won) {
            model.tape.wind_to(0);
        }
    }
}

/// Puts someone else's keys on the tape. The player may branch from them, so the player's own are
/// set aside.
pub fn watch(app: &'static App, keys: Vec<Key>, origin: TapeOrigin) {
    let own = app.model().tape.keys().to_vec();
    // A branch from other keys never displaces a game that is all the player's own.
    let may_displace = app.model().aside.is_none() || app.model().tape_origin == TapeOrigin::Player;
    if !app.model().is_watching && !own.is_empty() && may_displace {
        let own = KeyText::from_iter(own);
        write(
            app,
            vec![Change::Put(
                [ASIDE, &app.model().fingerprint].concat(),
                own.to_string().into(),
            )],
        );
        app.change(|model| model.aside = Some(own));
    }
    app.change(|model| {
        model.load_tape(keys);
        (model.is_watching, model.tape_origin) = (origin != TapeOrigin::Player, origin);
    });
}

/// Goes to the end of the game that was set aside. One of the player's own takes its place.
pub fn return_to_aside(app: &'static App) {
    let Some(aside) = app.change(|model| model.aside.take()) else {
        return;
    };
    write(
        app,
        vec![Change::Delete([ASIDE, &app.model().fingerprint].concat())],
    );
    watch(app, Vec::new(), TapeOrigin::Player);
    app.with_tape(|tape| tape.set_keys(aside.keys().collect()));
}

pub fn store_attempt(app: &'static App) {
    let model = app.model();
    let keys = KeyText::from_iter(model.tape.keys().iter().copied());
    let record = format!("{};{keys}", model.tape.position());
    write(
        app,
        vec![Change::Put(
            [ATTEMPTS, &model.fingerprint].concat(),
            record.into(),
        )],
    );
    if model.outcome() == Some(Outcome::Won) {
        let start = Workshop::start(model.level());
        let score_of = move |keys: &KeyText| {
            let keys = Vec::from_iter(keys.keys());
            let mut replay = Replay::new(start.clone(), &keys);
            replay.run(MOST_TICKS);
            (replay.game().score(), keys.len())
        };
        spawn_local(offer_win(
            app,
            model.fingerprint.clone(),
            model.played_keys().iter().copied().collect(),
            score_of,
        ));
    }
}

/// Keeps a win unless one that costs no more is stored.
pub async fn offer_win<C: Ord>(
    app: &'static App,
    fingerprint: String,
    keys: KeyText,
    cost: impl Fn(&KeyText) -> C,
) {
    let (key, mut best) = ([WINS, &fingerprint].concat(), keys.clone());
    let mut keep_better = |stored: Option<Vec<u8>>| match stored.and_then(|stored| keys_in(&stored))
    {
        Some(stored) if cost(&stored) <= cost(&keys) => {
            best = stored;
            Vec::new()
        }
        _ => vec![Change::Put(key.clone(), keys.to_string().into())],
    };
    app.store.update(&key, &mut keep_better).await;
    app.change(|model| {
        if model.fingerprint == fingerprint {
            model.best_win = Some(best);
        }
        model.won.insert(fingerprint);
    });
}
