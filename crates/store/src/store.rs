//! Reading, deciding and committing, and what happens when the backend refuses.

use std::cell::{Cell, RefCell};

use crate::backend::{Backend, Commit, Result, Span, StoreError, Write};
use crate::files::StoredFile;
use crate::import::Import;
use crate::records::{RecordMap, Records};
use crate::turns::Turns;
use crate::unstored::{Batch, Unstored};

/// How often an operation starts over because another tab came between.
pub(crate) const MOST_TRIES: usize = 20;
/// A refused file may be large, so it is not tried again with every key press.
const RETRY_MS: u64 = 3000;

/// One tab's access to the player's data. Its operations take effect in the order of their start.
///
/// A write that the backend refuses is no error: it stays in memory, where the tab goes on
/// seeing it, and is stored as soon as that works. [`Self::has_unstored_work`] tells of it.
pub struct Store<B> {
    backend: B,
    pub(crate) turns: Turns,
    unstored: RefCell<Unstored>,
    next_retry: Cell<u64>,
    damaged: RefCell<Vec<StoredFile>>,
}

impl<B: Backend> Store<B> {
    /// A store that keeps its records there.
    pub fn new(backend: B) -> Self {
        Self {
            backend,
            turns: Turns::default(),
            unstored: RefCell::default(),
            next_retry: Cell::default(),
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

    /// The files to which this tab has moved records that it found damaged.
    pub fn damage_found(&self) -> Vec<StoredFile> {
        self.damaged.borrow().clone()
    }

    /// Tries again to store what was refused.
    pub async fn retry(&self) {
        let _turn = self.turns.wait().await;
        self.retry_quietly().await;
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

    async fn read_stored(&self, spans: &[Span]) -> Result<RecordMap> {
        match self.backend.read(spans).await {
            Err(StoreError::Off) => Ok(RecordMap::new()),
            found => found.map(RecordMap::from_iter),
        }
    }

    pub(crate) fn with_unstored(&self, spans: &[Span], mut stored: RecordMap) -> RecordMap {
        self.unstored.borrow().lay_over(spans, &mut stored);
        stored
    }

    /// The caller must hold a turn. `Done` means stored, or else kept in memory.
    pub(crate) async fn commit(&self, writes: &[Write]) -> Commit {
        let unstored = self.unstored.borrow().clone();
        if writes.iter().any(|write| unstored.contradicts(write)) {
            return Commit::Conflict;
        }
        if !writes.iter().any(changes_something) {
            return Commit::Done;
        }
        let builds_on_unstored = writes.iter().any(|write| self.is_unstored(&write.key));
        match self.commit_beside(unstored, writes).await {
            Ok(Commit::Conflict) => {
                if builds_on_unstored {
                    self.retry_quietly().await;
                }
                return Commit::Conflict;
            }
            Ok(Commit::Done) if self.backend.now() >= self.next_retry.get() => {
                self.retry_quietly().await;
            }
            Ok(Commit::Done) | Err(_) => {}
        }
        Commit::Done
    }

    /// Commits `writes` with those of `unstored` that they build on. Unless there is a conflict,
    /// what is left of `unstored` is then all that is unstored, along with them if they are refused.
    async fn commit_beside(&self, mut unstored: Unstored, writes: &[Write]) -> Result<Commit> {
        let batch = unstored.take_joined(writes);
        let changes = Vec::from_iter(batch.values().filter(|it| changes_something(it)).cloned());
        let outcome = match changes.is_empty() {
            true => Ok(Commit::Done),
            false => self.backend.commit(&changes).await,
        };
        if outcome.is_err() {
            unstored.0.push(batch);
        }
        if outcome != Ok(Commit::Conflict) {
            self.unstored.replace(unstored);
        }
        outcome
    }

    /// What fails again stays in memory, and [`Self::has_unstored_work`] goes on telling of it.
    async fn retry_quietly(&self) {
        if self.retry_all().await.is_err() || self.has_unstored_work() {
            self.next_retry.set(self.backend.now() + RETRY_MS);
        }
    }

    /// Succeeds if whatever is still unstored hides nothing that another tab has stored.
    pub(crate) async fn retry_all(&self) -> Result<()> {
        let (batches, mut outcome) = (self.unstored.borrow().0.clone(), Ok(()));
        for key in batches.iter().filter_map(|batch| batch.keys().next()) {
            outcome = outcome.and(self.retry_batch_with(key).await);
        }
        outcome
    }

    async fn retry_batch_with(&self, key: &str) -> Result<()> {
        let mut others = self.unstored.borrow().clone();
        let batch: Batch = (others.0.extract_if(.., |batch| batch.contains_key(key)))
            .flatten()
            .collect();
        let spans = Vec::from_iter(batch.keys().cloned().map(Span::Key));
        let stored = self.read_stored(&spans).await?;
        let mut writes = Vec::from_iter(batch.into_values());
        if writes
            .iter()
            .any(|it| stored.get(&it.key) != it.expected.as_ref())
        {
            writes = self.merged_beside(&others, writes).await?;
        }
        match self.commit_beside(others, &writes).await {
            Ok(Commit::Conflict) => Err(StoreError::Busy),
            Ok(Commit::Done) | Err(_) => Ok(()),
        }
    }

    /// Another tab has written where `refused` was to go. So it joins what is stored as a backup
    /// would, and both are kept.
    async fn merged_beside(&self, others: &Unstored, refused: Vec<Write>) -> Result<Vec<Write>> {
        let puts = refused
            .into_iter()
            .filter_map(|it| Some((it.key, it.value?)));
        let import = Import::of_records(puts.collect());
        let read = async |spans: &[Span]| {
            let mut found = self.read_stored(spans).await?;
            others.lay_over(spans, &mut found);
            Ok(Records::from(found))
        };
        let spans = import.spans(&mut read(&Import::index_spans()).await?);
        let mut records = read(&spans).await?;
        import.plan(&mut records);
        Ok(records.writes())
    }
}

fn changes_something(write: &Write) -> bool {
    write.value != write.expected
}
