//! Bytes under text keys, in IndexedDB. What cannot be stored stays in memory, so the page works on.

mod database;
pub mod tab_notes;
mod unsaved;

use std::cell::{Cell, OnceCell, RefCell};

use idb::{Database, ObjectStore, Transaction, TransactionMode};
use wasm_bindgen::JsCast;
use web_sys::{BroadcastChannel, MessageEvent};

use crate::frames::{Time, now};
use crate::view::always_on;
use database::{beginning_with, bytes_of, commit, read, stored_keys};
use unsaved::{Basis, Unsaved};

/// A refused file may be large, so it is not tried with every key press.
const RETRY_MS: Time = 3000.0;

/// One change to the store.
#[derive(Clone)]
pub enum Change {
    /// Sets a key.
    Put(String, Vec<u8>),
    /// Removes a key.
    Delete(String),
    /// Removes every key that begins so.
    DeleteAll(String),
}

/// Decides on changes from what a key holds at that moment.
pub type Decide<'a> = &'a mut dyn FnMut(Option<Vec<u8>>) -> Vec<Change>;

/// A page's stored data. Changes reach it in the order in which their futures are first polled.
pub struct Store {
    database: Option<Database>,
    unsaved: RefCell<Unsaved>,
    /// How many writes and updates have begun and not ended.
    under_way: Cell<u32>,
    next_retry: Cell<Time>,
    has_failed: Cell<bool>,
    on_failure: OnceCell<Box<dyn Fn()>>,
    other_tabs: Option<BroadcastChannel>,
}

impl Store {
    /// Opens the database of that name, or a store in memory if the browser will not.
    pub async fn open(name: &str) -> Self {
        let database = database::open(name).await;
        Self {
            has_failed: Cell::new(database.is_none()),
            database,
            unsaved: RefCell::default(),
            under_way: Cell::default(),
            next_retry: Cell::default(),
            on_failure: OnceCell::new(),
            other_tabs: BroadcastChannel::new(name).ok(),
        }
    }

    /// Whether something is in memory only, or would be.
    pub fn has_failed(&self) -> bool {
        self.has_failed.get()
    }

    /// Hears whenever [`Self::has_failed`] changes.
    pub fn on_failure(&self, changed: impl Fn() + 'static) {
        self.on_failure.get_or_init(|| Box::new(changed));
    }

    /// Tells the site's other tabs that a key has changed.
    pub fn announce(&self, key: &str) {
        self.other_tabs
            .as_ref()
            .inspect(|channel| _ = channel.post_message(&key.into()));
    }

    /// Hears what other tabs [`announce`](Self::announce).
    pub fn on_announcement(&self, heard: impl Fn(String) + 'static) {
        if let Some(channel) = &self.other_tabs {
            always_on(channel, "message", move |event| {
                heard(
                    event
                        .unchecked_ref::<MessageEvent>()
                        .data()
                        .as_string()
                        .unwrap_or_default(),
                );
            });
        }
    }

    /// Whether there is surely nothing to read, as on a first visit.
    pub async fn is_empty(&self) -> bool {
        let first_key = async {
            let (_, records) = self.begin(TransactionMode::ReadOnly)?;
            records.get_key(beginning_with("")?).ok()?.await.ok()
        };
        self.database.is_none() || matches!(first_key.await, Some(None))
    }

    /// What a key holds.
    pub async fn get(&self, key: &str) -> Option<Vec<u8>> {
        let stored = match self.begin(TransactionMode::ReadOnly) {
            Some((_, records)) => read(&records, key).await.flatten(),
            None => None,
        };
        self.unsaved.borrow().over(key, stored)
    }

    /// Every key that begins with `prefix`, less the prefix, with what it holds, in order.
    pub async fn list(&self, prefix: &str) -> Vec<(String, Vec<u8>)> {
        let stored = async {
            let (_, records) = self.begin(TransactionMode::ReadOnly)?;
            let keys = stored_keys(&records, prefix).await?;
            let values = records.get_all(Some(beginning_with(prefix)?), None);
            let values = values.ok()?.await.ok()?;
            let pair = |(key, value)| Some((key, bytes_of(value)?));
            Some(keys.into_iter().zip(values).filter_map(pair).collect())
        };
        let stored = stored.await.unwrap_or_default();
        self.unsaved.borrow().over_all(prefix, stored)
    }

    /// The same keys, without reading what they hold.
    pub async fn keys(&self, prefix: &str) -> Vec<String> {
        let stored = match self.begin(TransactionMode::ReadOnly) {
            Some((_, records)) => stored_keys(&records, prefix).await,
            None => None,
        };
        let stored = stored.into_iter().flatten().map(|key| (key, Vec::new()));
        let all = self.unsaved.borrow().over_all(prefix, stored.collect());
        all.into_iter().map(|(key, _)| key).collect()
    }

    /// Makes all the changes or none. Returns whether they were stored for good; if not, they are
    /// tried again once writes succeed.
    pub async fn write(&self, changes: Vec<Change>) -> bool {
        self.under_way.update(|writes| writes + 1);
        let is_stored = match self.begin(TransactionMode::ReadWrite) {
            Some(open) => commit(open, &changes).await.is_some(),
            None => false,
        };
        self.finish(changes, is_stored, None).await;
        is_stored
    }

    /// Stores many records at once, under keys that must all be unused. If it returns `false`,
    /// nothing has changed and nothing is tried again.
    pub async fn add_all(&self, new: &[(String, Vec<u8>)]) -> bool {
        // A key may be in use in memory alone.
        match self
            .begin(TransactionMode::ReadWrite)
            .filter(|_| !self.has_failed())
        {
            Some(open) => database::add_all(open, new).await.is_some(),
            None => false,
        }
    }

    /// Reads a key and writes in one transaction, so that no other tab comes between. If the
    /// database refuses, it is tried again once writes succeed.
    ///
    /// If another tab has written the key since such a refusal, the refused changes are given up
    /// and returned.
    pub async fn update(&self, key: &str, decide: Decide<'_>) -> Vec<Change> {
        self.under_way.update(|writes| writes + 1);
        let open = self.begin(TransactionMode::ReadWrite);
        let stored = match &open {
            Some((_, records)) => read(records, key).await,
            None => None,
        };
        let basis = Basis {
            key: key.to_owned(),
            stored: stored.clone().flatten(),
        };
        let overtaken = stored
            .as_ref()
            .map(|_| self.unsaved.borrow_mut().take_overtaken(&basis))
            .unwrap_or_default();
        let current = self.unsaved.borrow().over(key, basis.stored.clone());
        let changes = decide(current);
        let is_stored = match open.filter(|_| stored.is_some()) {
            Some(open) => commit(open, &changes).await.is_some(),
            None => false,
        };
        self.finish(changes, is_stored, Some(basis)).await;
        overtaken
    }

    async fn finish(&self, changes: Vec<Change>, is_stored: bool, basis: Option<Basis>) {
        if is_stored {
            self.unsaved.borrow_mut().forget(&changes);
            self.report_failure();
            if self.has_failed() && now() >= self.next_retry.get() {
                self.retry().await;
            }
        } else {
            self.keep_refused(changes, basis).await;
        }
        self.under_way.update(|writes| writes - 1);
    }

    async fn keep_refused(&self, changes: Vec<Change>, basis: Option<Basis>) {
        let puts = changes
            .iter()
            .filter(|change| matches!(change, Change::Put(..)));
        let watched = puts.chain(&changes).next().filter(|_| basis.is_none());
        let watched = watched.map(|change| change.key().to_owned());
        let number = self.unsaved.borrow_mut().remember(changes, basis);
        self.report_failure();
        if let Some(key) = watched
            && let Some((_, records)) = self.begin(TransactionMode::ReadOnly)
            && let Some(stored) = read(&records, &key).await
        {
            self.unsaved
                .borrow_mut()
                .base(number, Basis { key, stored });
        }
    }

    /// Stores what was refused, oldest first, unless another tab has written its key since.
    async fn retry(&self) {
        let mut tried = 0;
        // A write that has begun may be newer than what was refused.
        while self.under_way.get() == 1 {
            let Some(batch) = self.unsaved.borrow().batch_after(tried) else {
                return;
            };
            tried = batch.number;
            let stored = async {
                let open = self.begin(TransactionMode::ReadWrite)?;
                if let Some(basis) = batch.basis {
                    (read(&open.1, &basis.key).await? == basis.stored).then_some(())?;
                }
                commit(open, &batch.changes).await
            };
            if stored.await.is_some() {
                self.unsaved.borrow_mut().remove(tried);
                self.report_failure();
            } else {
                self.next_retry.set(now() + RETRY_MS);
            }
        }
    }

    fn begin(&self, mode: TransactionMode) -> Option<(Transaction, ObjectStore)> {
        database::begin(self.database.as_ref()?, mode)
    }

    fn report_failure(&self) {
        let has_failed = self.database.is_none() || !self.unsaved.borrow().is_empty();
        if self.has_failed.replace(has_failed) != has_failed {
            self.on_failure.get().inspect(|changed| changed());
        }
    }
}
