//! The store in a browser: its database, what other tabs change, and its dialogs.

pub mod backup;
pub mod catalogue;
pub mod crossing;
mod database;
pub mod import;
pub mod notices;
pub mod packs;
pub mod recordings;
pub mod records;
pub mod tab_notes;
pub mod zip;
pub mod zip_worker;

use std::cell::{Cell, RefCell};

pub use database::Database;
use lasertank::formats::BoardId;
use lasertank_store::backend::{Commit, Span, Write};
use lasertank_store::files::INFO;
use lasertank_store::games::{Board, SCORES, WINS};
use lasertank_store::migration::WORKSHOP_DATABASE;
use lasertank_store::tabs::DRAFTS;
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
    has_had_work: Cell<bool>,
    /// Whether the player has hidden the warning about unstored work.
    is_warning_hidden: Cell<bool>,
    advises_backup: Cell<bool>,
    /// How many of the damaged records the player has been told of.
    damage_seen: Cell<usize>,
}

/// The page's store.
pub fn store() -> &'static Store {
    thread_local! {
        static STORE: &'static Store = Box::leak(Box::new(Store::new(Browser {
            database: Database::new(DATABASE),
            other_tabs: BroadcastChannel::new(DATABASE).ok(),
            watch: Watch::default(),
            failure: RefCell::default(),
            has_had_work: Cell::default(),
            is_warning_hidden: Cell::default(),
            advises_backup: Cell::default(),
            damage_seen: Cell::default(),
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
pub fn on_change_elsewhere(heard: impl Fn(Change) + Copy + 'static) {
    // A page in the back/forward cache hears nothing until it is shown again.
    always_on(&gloo::utils::window(), "pageshow", move |_| {
        heard(Change::Many)
    });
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

    /// Asks that what is stored be spared when the browser clears space. If it will not be, the
    /// player hears of that once they have work which is not on their disk.
    fn ask_to_persist(&self, writes: &[Write]) {
        if has_work(writes) && !self.has_had_work.replace(true) {
            spawn_local(async {
                if !host::persist().await {
                    notices::advise_backup_once().await;
                }
            });
        } else if has_key_under(writes, &[INFO]) {
            spawn_local(async { _ = host::persist().await });
        }
    }
}

fn has_key_under(writes: &[Write], prefixes: &[&str]) -> bool {
    let is_under = |write: &Write| prefixes.iter().any(|it| write.key.starts_with(it));
    writes.iter().any(is_under)
}

fn has_work(writes: &[Write]) -> bool {
    let [levels, drafts] = [Folder::Levels, Folder::Drafts].map(Folder::prefix);
    has_key_under(writes, &[SCORES, WINS, DRAFTS, levels, drafts])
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
        } else if outcome.is_err()
            && has_key_under(writes, &[INFO, SCORES, Folder::Levels.prefix()])
        {
            // The page is about to say that it has taken or saved this.
            self.is_warning_hidden.set(false);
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
