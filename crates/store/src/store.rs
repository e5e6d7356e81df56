//! Reading, deciding and committing, and what happens when the backend refuses.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::backend::{Backend, Commit, Result, Span, StoreError, Write};
use crate::collection::OpenCollection;
use crate::files::StoredFile;
use crate::order;
use crate::owner::Moves;
use crate::records::{RecordMap, Records};
use crate::turns::Turns;
use crate::unstored::{Batch, Doubts, Unstored};
use crate::workshop;

/// How often an operation starts over because another tab came between.
pub(crate) const MOST_TRIES: usize = 20;

/// One tab's access to the player's data. Its operations take effect in the order of their start.
///
/// A write that the backend refuses is no error: it stays in memory, where the tab goes on
/// seeing it, and is stored as soon as that works. [`Self::has_unstored_work`] tells of it.
pub struct Store<B> {
    backend: B,
    pub(crate) turns: Turns,
    pub(crate) unstored: RefCell<Unstored>,
    pub(crate) doubts: RefCell<Doubts>,
    pub(crate) moves: RefCell<Moves>,
    pub(crate) next_retry: Cell<u64>,
    pub(crate) cached_collections: RefCell<Vec<Rc<OpenCollection>>>,
    damaged: RefCell<Vec<StoredFile>>,
}

impl<B: Backend> Store<B> {
    /// A store that keeps its records there.
    pub fn new(backend: B) -> Self {
        Self {
            backend,
            turns: Turns::default(),
            unstored: RefCell::default(),
            doubts: RefCell::default(),
            moves: RefCell::default(),
            next_retry: Cell::default(),
            cached_collections: RefCell::default(),
            damaged: RefCell::default(),
        }
    }

    /// Where it keeps its records.
    pub fn backend(&self) -> &B {
        &self.backend
    }

    /// Whether something would be lost if the tab closed now.
    pub fn has_unstored_work(&self) -> bool {
        !self.unstored.borrow().0.is_empty()
    }

    /// Ends once every operation that has been started has ended.
    pub async fn wait_for_earlier_work(&self) {
        self.turns.wait().await;
    }

    /// The files to which this tab has moved records that it found damaged.
    pub fn damage_found(&self) -> Vec<StoredFile> {
        self.damaged.borrow().clone()
    }

    pub(crate) fn is_unstored(&self, key: &str) -> bool {
        self.unstored.borrow().get(key).is_some()
    }

    /// A name that no tab has used. Later ones sort later.
    pub(crate) fn new_id(&self) -> String {
        format!("{:x}-{:x}", self.backend.now(), self.backend.random())
    }

    /// Reads the spans, has `decide` work on them, and commits what it changed. If another tab
    /// has come between, it starts over.
    pub(crate) async fn update<T>(
        &self,
        spans: &[Span],
        mut decide: impl FnMut(&mut Records) -> T,
    ) -> Result<T> {
        let mut value = None;
        let mut keep_value = |records: &mut Records| value = Some(decide(records));
        self.update_with(spans.to_vec(), &mut keep_value).await?;
        value.ok_or(StoreError::Busy)
    }

    /// Apart from [`Self::update`], so that it is compiled once.
    async fn update_with(
        &self,
        mut spans: Vec<Span>,
        decide: &mut dyn FnMut(&mut Records),
    ) -> Result<()> {
        let _turn = self.turns.wait().await;
        for _ in 0..MOST_TRIES {
            let mut records = Records::from(self.read(&spans).await?);
            decide(&mut records);
            if self.commit(&records.writes()).await == Commit::Done {
                self.damaged.borrow_mut().append(&mut records.damaged);
                return Ok(());
            }
            // The same damage may have been set aside before.
            spans.extend(records.damaged.iter().flat_map(|file| file.id().spans()));
        }
        Err(StoreError::Busy)
    }

    /// Where storage is switched off, there is only what this tab holds in memory.
    pub(crate) async fn read(&self, spans: &[Span]) -> Result<RecordMap> {
        let stored = self.read_stored(spans).await?;
        Ok(self.with_unstored(spans, stored))
    }

    pub(crate) async fn read_stored(&self, spans: &[Span]) -> Result<RecordMap> {
        match self.backend.read(spans).await {
            Err(StoreError::Off) => Ok(RecordMap::new()),
            found => found.map(order::gather),
        }
    }

    pub(crate) async fn read_keys_of(
        &self,
        writes: impl IntoIterator<Item = &Write>,
    ) -> Result<RecordMap> {
        let spans = writes.into_iter().map(|write| Span::Key(write.key.clone()));
        self.read_stored(&Vec::from_iter(spans)).await
    }

    pub(crate) fn with_unstored(&self, spans: &[Span], mut stored: RecordMap) -> RecordMap {
        self.unstored.borrow().lay_over(spans, &mut stored);
        stored
    }

    /// The caller must hold a turn. `Done` means stored, or else kept in memory.
    pub(crate) async fn commit(&self, writes: &[Write]) -> Commit {
        let unstored = self.unstored.borrow().clone();
        if unstored.contradicts(writes) {
            return Commit::Conflict;
        }
        if !writes.iter().any(must_be_sent) {
            return Commit::Done;
        }
        let writes = unstored.with_ties(writes);
        let outcome = self.commit_beside(unstored, &writes).await;
        let is_retry_due = match outcome {
            // It may lie in what is unstored.
            Ok(Commit::Conflict | Commit::ConflictOnRetry) => true,
            Ok(Commit::Done) => self.backend.now() >= self.next_retry.get(),
            Err(_) => false,
        };
        if is_retry_due {
            self.retry_quietly().await;
        }
        outcome.unwrap_or(Commit::Done)
    }

    /// Commits `writes` with those of `unstored` that they build on. Unless there is a conflict,
    /// what is left of `unstored` is then all that is unstored, along with them if they are refused.
    pub(crate) async fn commit_beside(
        &self,
        mut unstored: Unstored,
        writes: &[Write],
    ) -> Result<Commit> {
        let mut batch = unstored.take_joined(writes);
        let outcome = self.send(&mut batch).await;
        if outcome.is_err() {
            let doubts = self.doubts.borrow();
            batch.retain(|key, it| it.value.is_some() || it.is_change() || doubts.concern(key));
            unstored.0.push(batch);
        }
        if outcome != Ok(Commit::Conflict) {
            self.doubts.borrow_mut().keep_to(&unstored);
            self.unstored.replace(unstored);
        }
        outcome
    }

    async fn send(&self, batch: &mut Batch) -> Result<Commit> {
        if batch.keys().any(|key| self.doubts.borrow().concern(key)) {
            self.catch_up(batch).await?;
        }
        let writes = Vec::from_iter(batch.values().filter(|it| must_be_sent(it)).cloned());
        if writes.is_empty() {
            return Ok(Commit::Done);
        }
        let mut outcome = self.backend.commit(&writes).await;
        if outcome == Ok(Commit::ConflictOnRetry) {
            // A backend that tries again after losing its connection may conflict with itself.
            let is_made = |found: RecordMap| {
                (writes.iter()).all(|write| found.get(&write.key) == write.value.as_ref())
            };
            outcome = (self.read_keys_of(&writes).await).map(|found| match is_made(found) {
                true => Commit::Done,
                false => Commit::Conflict,
            });
        }
        if outcome.as_ref().is_err_and(|it| *it != StoreError::Off) {
            self.doubts.borrow_mut().add(&writes);
        }
        outcome
    }
}

/// A Workshop document is written without being read, so one that seems unchanged may be gone.
fn must_be_sent(write: &Write) -> bool {
    write.is_change() || (workshop::id_in(&write.key).is_some() && write.value.is_some())
}
