//! The store in a browser: its database, what other tabs change, and its dialogs.

pub mod backup;
mod database;
pub mod import;
pub mod notices;
pub mod tab_notes;
pub mod zip_worker;

use std::cell::{Cell, RefCell};

pub use database::Database;
use lasertank::formats::BoardId;
use lasertank_store::backend::{Commit, Span, Write};
use lasertank_store::files::INFO;
use lasertank_store::games::{Board, SCORES, WINS};
use lasertank_store::migration::WORKSHOP_DATABASE;
use lasertank_store::workshop::Folder;
use lasertank_store::{Backend, Bytes, Result};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{BroadcastChannel, MessageEvent};

use crate::host;
use crate::view::{Watch, always_on};

const DATABASE: &str = "lasertank";

/// The player's data in this browser.
pub type Store = lasertank_store::Store<Browser>;

/// The database of both pages, and what goes with writing to it.
pub struct Browser {
    database: Database,
    other_tabs: Option<BroadcastChannel>,
    /// Notified whenever what the [`notices`] say may have changed.
    watch: Watch,
    /// What went wrong while no dialog was there to say it.
    failure: RefCell<Option<String>>,
    has_asked_to_persist: Cell<bool>,
    advises_backup: Cell<bool>,
}

/// The page's store.
pub fn store() -> &'static Store {
    thread_local! {
        static STORE: &'static Store = Box::leak(Box::new(Store::new(Browser {
            database: Database::new(DATABASE),
            other_tabs: BroadcastChannel::new(DATABASE).ok(),
            watch: Watch::default(),
            failure: RefCell::default(),
            has_asked_to_persist: Cell::default(),
            advises_backup: Cell::default(),
        })));
    }
    STORE.with(|store| *store)
}

/// Whether there is surely nothing to read, as on a first visit.
pub async fn is_empty() -> bool {
    store().backend().database.is_empty().await
}

/// Notified when something has been stored, or refused.
pub fn watch() -> &'static Watch {
    &store().backend().watch
}

/// Brings in what version 1 of the Workshop has stored, if anything.
pub async fn migrate() -> Result<()> {
    if store().backend().database.is_off() {
        return Ok(());
    }
    let old = Database::existing(WORKSHOP_DATABASE);
    store().migrate_workshop(&old).await
}

/// The value, or nothing. For work in the background, whose failure a notice tells of: `what`
/// is the first half of its sentence, such as "Your settings could not be read".
pub fn or_notice<T>(what: &str, result: Result<T>) -> Option<T> {
    if let Err(error) = &result {
        let failure = &store().backend().failure;
        failure.replace(Some(format!("{what}. {error}")));
        watch().notify();
    }
    result.ok()
}

/// What another tab has changed.
#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    /// It has a new win on this board.
    Score(BoardId),
    /// Any files and scores.
    Many,
}

/// Hears of changes from now on.
pub fn on_change_elsewhere(heard: impl Fn(Change) + 'static) {
    if let Some(channel) = &store().backend().other_tabs {
        always_on(channel, "message", move |event| {
            let key = event.unchecked_ref::<MessageEvent>().data().as_string();
            heard(match key.as_deref().and_then(Board::in_key) {
                Some(Board::Classic(board)) => Change::Score(board),
                _ => Change::Many,
            });
        });
    }
}

impl Browser {
    fn announce(&self, writes: &[Write]) {
        let is_shared = |key: &&str| key.starts_with(INFO) || key.starts_with(SCORES);
        let mut shared = writes.iter().map(|write| &*write.key).filter(is_shared);
        if let (Some(channel), Some(first)) = (&self.other_tabs, shared.next()) {
            let is_one_score = first.starts_with(SCORES) && shared.next().is_none();
            let _ = channel.post_message(&if is_one_score { first } else { INFO }.into());
        }
    }

    /// Once the player has work to lose, asks that it be spared when the browser clears space.
    fn ask_to_persist(&self, writes: &[Write]) {
        let precious = [INFO, SCORES, WINS, Folder::Levels.prefix()];
        let is_precious = |write: &Write| precious.iter().any(|it| write.key.starts_with(it));
        if writes.iter().any(is_precious) && !self.has_asked_to_persist.replace(true) {
            spawn_local(async {
                if !host::persist().await {
                    notices::advise_backup_once().await;
                }
            });
        }
    }
}

impl Backend for Browser {
    async fn read(&self, spans: &[Span]) -> Result<Vec<(String, Bytes)>> {
        self.database.read(spans).await
    }

    async fn commit(&self, writes: &[Write]) -> Result<Commit> {
        let outcome = self.database.commit(writes).await;
        if outcome == Ok(Commit::Done) {
            self.announce(writes);
            self.ask_to_persist(writes);
        }
        self.watch.notify();
        outcome
    }

    fn now(&self) -> u64 {
        self.database.now()
    }

    fn random(&self) -> u64 {
        self.database.random()
    }
}
