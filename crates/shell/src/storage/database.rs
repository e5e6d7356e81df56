//! The calls to IndexedDB.

use std::cell::Cell;
use std::rc::Rc;

use gloo::events::EventListener;
use idb::{
    Database, DatabaseEvent, Factory, KeyRange, ObjectStore, ObjectStoreParams, Query, Transaction,
    TransactionMode,
};
use js_sys::Uint8Array;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::IdbTransaction;

use super::Change;

/// The layout of the database. Raise it only together with a migration.
const SCHEMA_VERSION: u32 = 1;
const RECORDS: &str = "records";

pub async fn open(name: &str) -> Option<Database> {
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

pub fn begin(database: &Database, mode: TransactionMode) -> Option<(Transaction, ObjectStore)> {
    let transaction = database.transaction(&[RECORDS], mode).ok()?;
    let records = transaction.object_store(RECORDS).ok()?;
    Some((transaction, records))
}

pub async fn stored_keys(records: &ObjectStore, prefix: &str) -> Option<Vec<String>> {
    let keys = records.get_all_keys(Some(beginning_with(prefix)?), None);
    let keys = keys.ok()?.await.ok()?;
    keys.iter().map(JsValue::as_string).collect()
}

pub fn beginning_with(prefix: &str) -> Option<Query> {
    let end = [prefix, "\u{ffff}"].concat();
    Some(
        KeyRange::bound(&prefix.into(), &end.into(), None, None)
            .ok()?
            .into(),
    )
}

pub fn bytes_of(value: JsValue) -> Option<Vec<u8>> {
    Some(value.dyn_into::<Uint8Array>().ok()?.to_vec())
}

/// `None` if the read failed, as opposed to finding nothing.
pub async fn read(records: &ObjectStore, key: &str) -> Option<Option<Vec<u8>>> {
    Some(
        records
            .get(JsValue::from(key))
            .ok()?
            .await
            .ok()?
            .and_then(bytes_of),
    )
}

pub async fn commit(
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
    let requested = changes.iter().try_for_each(request);
    finish(transaction, requested).await
}

/// Fails, and stores nothing, if a key is in use.
pub async fn add_all(
    (transaction, records): (Transaction, ObjectStore),
    new: &[(String, Vec<u8>)],
) -> Option<()> {
    let requested = new.iter().try_for_each(|(key, bytes)| {
        let request = records.add(&Uint8Array::from(&bytes[..]), Some(&key.into()));
        request.ok().map(drop)
    });
    finish(transaction, requested).await
}

/// Commits if all the requests could be made, and otherwise aborts.
async fn finish(transaction: Transaction, requested: Option<()>) -> Option<()> {
    if requested.is_none() {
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
