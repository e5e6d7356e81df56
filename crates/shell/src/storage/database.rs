//! The calls to IndexedDB.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use futures_channel::mpsc;
use gloo::events::{EventListener, EventListenerOptions};
use js_sys::{Array, Uint8Array};
use lasertank_store::backend::{Commit, Span, Write};
use lasertank_store::{Backend, Bytes, Result, StoreError};
use wasm_bindgen::prelude::*;
use web_sys::{
    DomException, EventTarget, IdbDatabase, IdbKeyRange, IdbObjectStore, IdbRequest,
    IdbTransaction, IdbTransactionMode, PageTransitionEvent,
};

/// Raising it would shut out the tabs of earlier releases, so new kinds of record do without.
const SCHEMA_VERSION: u32 = 1;
const RECORDS: &str = "records";
const OUT_OF_ROOM: &str = "QuotaExceededError";
/// After these a commit was surely not made. Firefox has the second for a key that is in use.
const REFUSALS: [&str; 2] = ["ConstraintError", "AbortError"];

#[wasm_bindgen]
extern "C" {
    type Transaction;

    // `web-sys` calls it deprecated, which it is not.
    #[wasm_bindgen(method, catch)]
    fn commit(this: &Transaction) -> Attempt<()>;
}

/// Fails with what the browser threw.
type Attempt<T> = std::result::Result<T, JsValue>;

/// One database of bytes under text keys.
pub struct Database {
    name: &'static str,
    /// If not, a database that does not exist counts as switched off.
    is_created: bool,
    connection: RefCell<Option<IdbDatabase>>,
    is_off: Cell<bool>,
    page_cache: PageCache,
}

impl Database {
    /// The database of that name, which is made if there is none.
    pub fn new(name: &'static str) -> Self {
        Self {
            name,
            is_created: true,
            connection: RefCell::default(),
            is_off: Cell::default(),
            page_cache: PageCache::watch(),
        }
    }

    /// The database of that name, only if there is one.
    pub fn existing(name: &'static str) -> Self {
        let mut database = Self::new(name);
        database.is_created = false;
        database
    }

    /// Whether the browser allows no database here. That holds until the page is loaded again.
    pub fn is_off(&self) -> bool {
        self.is_off.get()
    }

    /// Whether there is surely nothing to read, as on a first visit.
    pub async fn is_empty(&self) -> bool {
        let is_empty = self.with_records(IdbTransactionMode::Readonly, async |records| {
            let first_key = records.get_key(&beginning_with("")?)?;
            finish(records).await?;
            Ok(first_key.result()?.is_undefined())
        });
        is_empty.await.unwrap_or_else(|_| self.is_off())
    }

    /// Browsers close connections unasked, as iOS does to tabs in the background. So work that
    /// fails, and has then changed nothing, is done once more on a new connection.
    async fn with_records<T>(
        &self,
        mode: IdbTransactionMode,
        work: impl AsyncFn(&IdbObjectStore) -> Attempt<T>,
    ) -> Result<T> {
        let mut cause = String::new();
        for _ in 0..2 {
            if self.is_off() || cause == OUT_OF_ROOM {
                break;
            }
            let attempt = async {
                self.page_cache.wait_until_out().await;
                let transaction = self
                    .connect()
                    .await?
                    .transaction_with_str_and_mode(RECORDS, mode)?;
                let _on_leaving = PageCache::abort_on_entering(transaction.clone());
                work(&transaction.object_store(RECORDS)?).await
            };
            match attempt.await {
                Ok(value) => return Ok(value),
                Err(error) => cause = name_of(&error),
            }
            self.disconnect();
        }
        Err(match self.is_off() {
            true => StoreError::Off,
            false => StoreError::Failed(cause),
        })
    }

    async fn connect(&self) -> Attempt<IdbDatabase> {
        if let Some(connection) = self.connection.borrow().clone() {
            return Ok(connection);
        }
        let factory = gloo::utils::window().indexed_db().ok().flatten();
        let request = factory.and_then(|it| it.open_with_u32(self.name, SCHEMA_VERSION).ok());
        self.is_off.set(request.is_none());
        let request = request.ok_or(JsValue::NULL)?;
        let (opening, is_created) = (request.clone(), self.is_created);
        // If either fails, so does every transaction, and the player is told.
        let _on_new = EventListener::new(&request, "upgradeneeded", move |_| match is_created {
            true => {
                _ = (opening.result()).map(|it| IdbDatabase::from(it).create_object_store(RECORDS))
            }
            false => _ = opening.transaction().map(|creation| creation.abort()),
        });
        if !succeeds(&request, ["success", "error"]).await {
            let error = JsValue::from(request.error()?);
            self.is_off.set(match &*name_of(&error) {
                "AbortError" => !is_created,
                name => ["SecurityError", "InvalidStateError"].contains(&name),
            });
            return Err(error);
        }
        let connection = IdbDatabase::from(request.result()?);
        // A later release, or clearing the site's data, waits until every tab has let go.
        let closed = connection.clone();
        EventListener::once(&connection, "versionchange", move |_| closed.close()).forget();
        self.connection.replace(Some(connection.clone()));
        Ok(connection)
    }

    fn disconnect(&self) {
        if let Some(connection) = self.connection.take() {
            connection.close();
        }
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        self.disconnect();
    }
}

impl Backend for Database {
    async fn read(&self, spans: &[Span]) -> Result<Vec<(String, Bytes)>> {
        let read_all = async |records: &IdbObjectStore| read(records, spans).await;
        self.with_records(IdbTransactionMode::Readonly, read_all)
            .await
    }

    async fn commit(&self, writes: &[Write]) -> Result<Commit> {
        let (is_retry, may_be_made) = (Cell::new(false), Cell::new(false));
        let commit_all = async |records: &IdbObjectStore| {
            let outcome = commit(records, writes, is_retry.replace(true)).await;
            if outcome != Ok(Commit::Done) {
                // This fails if it has ended by itself.
                let _ = records.transaction().abort();
            }
            match &outcome {
                Err(error) => may_be_made.set(!REFUSALS.contains(&&*name_of(error))),
                Ok(Commit::Conflict) if may_be_made.get() => return Ok(Commit::ConflictOnRetry),
                Ok(_) => {}
            }
            outcome
        };
        self.with_records(IdbTransactionMode::Readwrite, commit_all)
            .await
    }

    fn now(&self) -> u64 {
        js_sys::Date::now() as u64
    }

    fn random(&self) -> u64 {
        (js_sys::Math::random() * 2f64.powi(52)) as u64
    }
}

/// WebKit freezes a page in the back/forward cache with its transactions open, and every other
/// page of the site then waits for them. So none may go in there.
struct PageCache {
    is_in: Rc<Cell<bool>>,
    _listeners: [EventListener; 2],
}

impl PageCache {
    fn watch() -> Self {
        let is_in = Rc::new(Cell::new(false));
        let (entered, left) = (is_in.clone(), is_in.clone());
        let _listeners = [
            Self::on_entering(move || entered.set(true)),
            EventListener::new(&gloo::utils::window(), "pageshow", move |_| left.set(false)),
        ];
        Self { is_in, _listeners }
    }

    fn on_entering(entered: impl Fn() + 'static) -> EventListener {
        EventListener::new(&gloo::utils::window(), "pagehide", move |event| {
            if event.unchecked_ref::<PageTransitionEvent>().persisted() {
                entered();
            }
        })
    }

    /// One that is committing needs nothing more of the page, and refuses.
    fn abort_on_entering(transaction: IdbTransaction) -> EventListener {
        Self::on_entering(move || _ = transaction.abort())
    }

    async fn wait_until_out(&self) {
        if self.is_in.get() {
            succeeds(&gloo::utils::window(), ["pageshow"]).await;
        }
    }
}

async fn read(records: &IdbObjectStore, spans: &[Span]) -> Attempt<Vec<(String, Bytes)>> {
    let request = |span: &Span| -> Attempt<[Option<IdbRequest>; 2]> {
        let keys = |prefix| records.get_all_keys_with_key(&beginning_with(prefix)?);
        Ok(match span {
            Span::Key(key) => [None, Some(records.get(&key.into())?)],
            Span::KeysUnder(prefix) => [Some(keys(prefix)?), None],
            Span::Under(prefix) => {
                let values = records.get_all_with_key(&beginning_with(prefix)?)?;
                [Some(keys(prefix)?), Some(values)]
            }
        })
    };
    let requests = spans.iter().map(request).collect::<Attempt<Vec<_>>>()?;
    finish(records).await?;
    let mut found = Vec::new();
    for (span, requests) in spans.iter().zip(requests) {
        let [keys, values] =
            requests.map(|it| it.map_or(Ok(Array::new().into()), |it| it.result()));
        if let Span::Key(key) = span {
            found.extend(bytes_of(values?).map(|bytes| (key.clone(), bytes)));
            continue;
        }
        let values: Array = values?.unchecked_into();
        for (key, place) in keys?.unchecked_into::<Array>().iter().zip(0..) {
            let bytes = bytes_of(values.get(place)).unwrap_or_default();
            found.extend(key.as_string().map(|key| (key, bytes)));
        }
    }
    Ok(found)
}

/// A key that has to be unused is not read first, as `add` fails if it is not. Browsers give that
/// failure different names, so a retry reads every key to tell a conflict from a fault.
async fn commit(records: &IdbObjectStore, writes: &[Write], is_retry: bool) -> Attempt<Commit> {
    let mut checks = Vec::new();
    for write in writes.iter().filter(|it| is_retry || it.expected.is_some()) {
        checks.push((records.get(&(&write.key).into())?, &write.expected));
    }
    if let Some((last, _)) = checks.last()
        && !succeeds(last, ["success", "error"]).await
    {
        return Err(last.error()?.into());
    }
    for (request, expected) in checks {
        if bytes_of(request.result()?) != *expected {
            return Ok(Commit::Conflict);
        }
    }
    for write in writes {
        let value = write.value.as_deref().map(Uint8Array::from);
        match (JsValue::from(&write.key), value) {
            (key, Some(value)) if write.expected.is_none() => records.add_with_key(&value, &key)?,
            (key, Some(value)) => records.put_with_key(&value, &key)?,
            (key, None) => records.delete(&key)?,
        };
    }
    // From here on it needs nothing more of the page, which may be closing.
    records
        .transaction()
        .unchecked_ref::<Transaction>()
        .commit()?;
    finish(records).await.map(|()| Commit::Done)
}

/// Waits for the end of the transaction.
async fn finish(records: &IdbObjectStore) -> Attempt<()> {
    let transaction = records.transaction();
    match succeeds(&transaction, ["complete", "abort"]).await {
        true => Ok(()),
        false => Err(transaction.error().into()),
    }
}

/// Waits for one of the events, and says whether it was the first of them.
async fn succeeds<const N: usize>(target: &EventTarget, events: [&'static str; N]) -> bool {
    let (sender, mut outcomes) = mpsc::unbounded();
    let _listeners = events.map(|name| {
        let (sender, options) = (
            sender.clone(),
            EventListenerOptions::enable_prevent_default(),
        );
        EventListener::new_with_options(target, name, options, move |event| {
            // The error is handled here, so Firefox need not log it.
            event.prevent_default();
            let _ = sender.unbounded_send(name == events[0]);
        })
    });
    outcomes.recv().await == Ok(true)
}

fn beginning_with(prefix: &str) -> Attempt<JsValue> {
    let end = [prefix, "\u{ffff}\u{ffff}"].concat();
    IdbKeyRange::bound(&prefix.into(), &end.into()).map(JsValue::from)
}

/// A value that is not bytes is damaged, and is read as its text so that it can be set aside.
fn bytes_of(value: JsValue) -> Option<Bytes> {
    Some(match value.dyn_into::<Uint8Array>() {
        Ok(bytes) => bytes.to_vec().into(),
        Err(other) if other.is_undefined() => return None,
        Err(other) => String::from(Array::of1(&other).join(""))
            .into_bytes()
            .into(),
    })
}

fn name_of(error: &JsValue) -> String {
    let name = error.dyn_ref().map(DomException::name);
    name.unwrap_or_else(|| "aborted".into())
}
