//! Bytes under text keys, in IndexedDB. What cannot be stored stays in memory, so the page works on.

mod unsaved;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use gloo::events::EventListener;
use idb::{
    Database, DatabaseEvent, Factory, KeyRange, ObjectStore, ObjectStoreParams, Query, Transaction,
    TransactionMode,
};
use js_sys::Uint8Array;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{BroadcastChannel, IdbTransaction, MessageEvent};

use crate::frames::{Time, now};
use crate::view::always_on;
use unsaved::{Basis, Unsaved};

/// The layout of the database. Raise it only together with a migration.
const SCHEMA_VERSION: u32 = 1;
const RECORDS: &str = "records";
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
    next_retry: Cell<Time>,
    has_failed: Cell<bool>,
    on_failure: OnceCell<Box<dyn Fn()>>,
    other_tabs: Option<BroadcastChannel>,
}

impl Store {
    /// Opens the database of that name, or a store in memory if the browser will not.
    pub async fn open(name: &str) -> Self {
        let database = open_database(name).await;
        Self {
            has_failed: Cell::new(database.is_none()),
            database,
            unsaved: RefCell::default(),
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

    /// What a key holds.
    pub async fn get(&self, key: &str) -> Option<Vec<u8>> {
        let stored = match self.begin(TransactionMode::ReadOnly) {
            Some((_, records)) => read(&records, key).await.flatten(),
            None => None,
        };
        self.unsaved.borrow().over(key, stored)
    }

    /// Every key that begins with `prefix`, less the prefix, with what it holds. Stored keys come
    /// in order.
    pub async fn list(&self, prefix: &str) -> Vec<(String, Vec<u8>)> {
        let mut found = self.list_stored(prefix).await.unwrap_or_default();
        for change in self.unsaved.borrow().changes() {
            match change {
                Change::Put(key, _) if !key.starts_with(prefix) => continue,
                _ => found.retain(|(key, _)| !change.concerns(key)),
            }
            if let Change::Put(key, bytes) = change {
                found.insert(
                    found.partition_point(|(other, _)| other < key),
                    (key.clone(), bytes.clone()),
                );
            }
        }
        found
            .iter_mut()
            .for_each(|(key, _)| key.replace_range(..prefix.len(), ""));
        found
    }

    /// Makes all the changes or none. Returns whether they were stored for good; if not, it is
    /// for the caller to make them again.
    pub async fn write(&self, changes: Vec<Change>) -> bool {
        let stored = match self.begin(TransactionMode::ReadWrite) {
            Some(open) => commit(open, &changes).await.is_some(),
            None => false,
        };
        self.note(changes, stored, None);
        if stored {
            self.retry_updates().await;
        }
        stored
    }

    /// Reads a key and writes in one transaction, so that no other tab comes between. If the
    /// database refuses, it is tried again once writes succeed.
    ///
    /// If another tab has written the key since such a refusal, the refused changes are given up
    /// and returned.
    pub async fn update(&self, key: &str, decide: Decide<'_>) -> Vec<Change> {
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
        self.note(changes, is_stored, Some(basis));
        overtaken
    }

    /// Stores the refused updates whose keys no other tab has written since.
    async fn retry_updates(&self) {
        if !self.has_failed() || now() < self.next_retry.get() {
            return;
        }
        self.next_retry.set(now() + RETRY_MS);
        let refused = self.unsaved.borrow().updates();
        for (basis, changes) in refused {
            if let Some(open) = self.begin(TransactionMode::ReadWrite)
                && read(&open.1, &basis.key).await == Some(basis.stored)
                && commit(open, &changes).await.is_some()
            {
                self.note(changes, true, None);
            }
        }
    }

    fn begin(&self, mode: TransactionMode) -> Option<(Transaction, ObjectStore)> {
        let transaction = self.database.as_ref()?.transaction(&[RECORDS], mode).ok()?;
        let records = transaction.object_store(RECORDS).ok()?;
        Some((transaction, records))
    }

    async fn list_stored(&self, prefix: &str) -> Option<Vec<(String, Vec<u8>)>> {
        let (_, records) = self.begin(TransactionMode::ReadOnly)?;
        let keys = records
            .get_all_keys(Some(beginning_with(prefix)?), None)
            .ok()?
            .await
            .ok()?;
        let values = records
            .get_all(Some(beginning_with(prefix)?), None)
            .ok()?
            .await
            .ok()?;
        let pair = |(key, value): (JsValue, JsValue)| Some((key.as_string()?, bytes_of(value)?));
        Some(keys.into_iter().zip(values).filter_map(pair).collect())
    }

    fn note(&self, changes: Vec<Change>, is_stored: bool, basis: Option<Basis>) {
        let mut unsaved = self.unsaved.borrow_mut();
        unsaved.forget(&changes);
        if !is_stored {
            unsaved.remember(changes, basis);
        }
        let has_failed = self.database.is_none() || unsaved.changes().next().is_some();
        drop(unsaved);
        if self.has_failed.replace(has_failed) != has_failed {
            self.on_failure.get().inspect(|changed| changed());
        }
    }
}

async fn open_database(name: &str) -> Option<Database> {
    let mut request = Factory::new().ok()?.open(name, Some(SCHEMA_VERSION)).ok()?;
    request.on_upgrade_needed(|event| {
        // If this fails, so does every transaction, and the player is told.
        let _ = event
            .database()
            .map(|database| database.create_object_store(RECORDS, ObjectStoreParams::new()));
    });
    let mut database = request.await.ok()?;
    // Stand aside when a later release in another tab wants to migrate.
    database.on_version_change(|event| _ = event.database().map(|database| database.close()));
    Some(database)
}

fn beginning_with(prefix: &str) -> Option<Query> {
    let end = [prefix, "\u{ffff}"].concat();
    Some(
        KeyRange::bound(&prefix.into(), &end.into(), None, None)
            .ok()?
            .into(),
    )
}

fn bytes_of(value: JsValue) -> Option<Vec<u8>> {
    Some(value.dyn_into::<Uint8Array>().ok()?.to_vec())
}

/// `None` if the read failed, as opposed to finding nothing.
async fn read(records: &ObjectStore, key: &str) -> Option<Option<Vec<u8>>> {
    Some(
        records
            .get(JsValue::from(key))
            .ok()?
            .await
            .ok()?
            .and_then(bytes_of),
    )
}

async fn commit(
    (transaction, records): (Transaction, ObjectStore),
    changes: &[Change],
) -> Option<()> {
    let request = |change: &Change| match change {
        Change::Put(key, bytes) => records
            .put(&Uint8Array::from(&bytes[..]), Some(&key.into()))
            .ok()
            .map(drop),
        Change::Delete(key) => records.delete(JsValue::from(key)).ok().map(drop),
        Change::DeleteAll(prefix) => records.delete(beginning_with(prefix)?).ok().map(drop),
    };
    if changes.iter().try_for_each(request).is_none() {
        let _ = transaction.abort();
        return None;
    }
    // Awaiting the transaction itself would stop listening at an error, before the abort that follows.
    let transaction = IdbTransaction::from(transaction.commit().ok()?);
    let (ended, ending) = futures_channel::oneshot::channel();
    let ended = Rc::new(Cell::new(Some(ended)));
    let _listeners = [("complete", true), ("abort", false)].map(|(event, is_stored)| {
        let ended = ended.clone();
        EventListener::new(&transaction, event, move |_| {
            _ = ended.take().map(|ended| ended.send(is_stored))
        })
    });
    ending.await.ok()?.then_some(())
}
