//! Bytes under text keys, in IndexedDB. What cannot be stored stays in memory, so the page works on.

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

use crate::view::always_on;

/// The layout of the database. Raise it only together with a migration.
const SCHEMA_VERSION: u32 = 1;
const RECORDS: &str = "records";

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

impl Change {
    fn concerns(&self, key: &str) -> bool {
        match self {
            Self::Put(own, _) | Self::Delete(own) => own == key,
            Self::DeleteAll(prefix) => key.starts_with(prefix),
        }
    }

    fn key(&self) -> &str {
        let (Self::Put(key, _) | Self::Delete(key) | Self::DeleteAll(key)) = self;
        key
    }
}

/// Decides on changes from what a key holds at that moment.
pub type Decide<'a> = &'a mut dyn FnMut(Option<Vec<u8>>) -> Vec<Change>;

/// A page's stored data. Changes reach it in the order in which their futures are first polled.
pub struct Store {
    database: Option<Database>,
    /// Changes that the database refused, oldest first. Reads see them.
    unsaved: RefCell<Vec<Change>>,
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
        self.with_unsaved(key, stored)
    }

    /// Every key that begins with `prefix`, less the prefix, with what it holds. Stored keys come
    /// in order.
    pub async fn list(&self, prefix: &str) -> Vec<(String, Vec<u8>)> {
        let mut found = self.list_stored(prefix).await.unwrap_or_default();
        for change in self.unsaved.borrow().iter() {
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

    /// Makes all the changes or none. Returns whether they were stored for good.
    pub async fn write(&self, changes: Vec<Change>) -> bool {
        let stored = match self.begin(TransactionMode::ReadWrite) {
            Some(open) => commit(open, &changes).await.is_some(),
            None => false,
        };
        self.note(changes, stored);
        stored
    }

    /// Reads a key and writes in one transaction, so that no other tab comes between.
    pub async fn update(&self, key: &str, decide: Decide<'_>) -> bool {
        if let Some(open) = self.begin(TransactionMode::ReadWrite)
            && let Some(old) = read(&open.1, key).await
        {
            let changes = decide(self.with_unsaved(key, old));
            let stored = commit(open, &changes).await.is_some();
            self.note(changes, stored);
            return stored;
        }
        self.note(decide(self.with_unsaved(key, None)), false);
        false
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

    fn with_unsaved(&self, key: &str, stored: Option<Vec<u8>>) -> Option<Vec<u8>> {
        match self
            .unsaved
            .borrow()
            .iter()
            .rfind(|change| change.concerns(key))
        {
            Some(Change::Put(_, bytes)) => Some(bytes.clone()),
            Some(_) => None,
            None => stored,
        }
    }

    fn note(&self, changes: Vec<Change>, stored: bool) {
        let mut unsaved = self.unsaved.borrow_mut();
        for change in changes {
            unsaved.retain(|old| !change.concerns(old.key()));
            if !stored {
                unsaved.push(change);
            }
        }
        let has_failed = self.database.is_none() || !unsaved.is_empty();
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
