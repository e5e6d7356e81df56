//! The writes that the backend has refused. They stay in memory, where reads see them.

use std::collections::{BTreeMap, BTreeSet};

use crate::backend::{Backend, Bytes, Commit, Result, Span, StoreError, Write};
use crate::files::{CONTENT, INFO};
use crate::import::Import;
use crate::order;
use crate::owner::{self, Moves, moved_key};
use crate::records::{RecordMap, Records};
use crate::store::{MOST_TRIES, Store};
use crate::tabs::{self, STATES, fingerprint, is_alike};

/// A refused file may be large, so it is not tried again with every key press.
const RETRY_MS: u64 = 3000;

/// Writes that are made together or not at all, by their keys.
pub type Batch = BTreeMap<String, Write>;

/// No two batches have a key in common.
#[derive(Clone, Default)]
pub struct Unstored(pub Vec<Batch>);

impl Unstored {
    pub fn get(&self, key: &str) -> Option<&Write> {
        self.0.iter().find_map(|batch| batch.get(key))
    }

    /// Brings what was read from the backend up to date.
    pub fn lay_over(&self, spans: &[Span], records: &mut RecordMap) {
        for batch in &self.0 {
            let writes_in = |span: &Span| match span {
                Span::Key(key) => Vec::from_iter(batch.get(key)),
                _ => batch.values().filter(|it| span.contains(&it.key)).collect(),
            };
            for write in spans.iter().flat_map(writes_in) {
                match &write.value {
                    Some(bytes) => records.insert(write.key.clone(), bytes.clone()),
                    None => records.remove(&write.key),
                };
            }
        }
    }

    /// Whether any of the writes expects something other than what is here.
    pub fn contradicts(&self, writes: &[Write]) -> bool {
        let differs = |new: &Write| {
            self.get(&new.key)
                .is_some_and(|it| it.value != new.expected)
        };
        writes.iter().any(differs)
    }

    /// The writes, made to build on whatever here may hold work that they give up.
    pub fn with_ties(&self, writes: &[Write]) -> Vec<Write> {
        let tests = Vec::from_iter(writes.iter().filter_map(tabs::work_moves_to));
        let is_tied = |it: &&Write| tests.iter().any(|takes_over| takes_over(it));
        let tied = self.0.iter().flat_map(Batch::values).filter(is_tied);
        tied.chain(writes).cloned().collect()
    }

    /// Removes the batches that `writes` build on, and returns them joined with those. Otherwise
    /// a draft could be deleted for good without the level that takes its place.
    pub fn take_joined(&mut self, writes: &[Write]) -> Batch {
        let is_built_on = |batch: &mut Batch| writes.iter().any(|it| batch.contains_key(&it.key));
        let mut joined: Batch = order::gather(self.0.extract_if(.., is_built_on).flatten());
        for write in writes {
            let entry = joined.entry(write.key.clone()).or_insert(write.clone());
            entry.value.clone_from(&write.value);
        }
        joined
    }
}

/// A commit that seemed to fail may have been made. These are the fingerprints of what such commits
/// gave the records that tabs own, so that this tab does not take its own work for another's.
#[derive(Default)]
pub struct Doubts(BTreeMap<String, BTreeSet<Option<u64>>>);

impl Doubts {
    pub fn add(&mut self, writes: &[Write]) {
        let is_owned = |it: &&Write| owner::id_in(&it.key).is_some();
        for Write { key, value, .. } in writes.iter().filter(is_owned) {
            let sent = self.0.entry(key.clone()).or_default();
            sent.insert(value.as_ref().map(|it| fingerprint(key, it)));
        }
    }

    pub fn concern(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    pub fn keep_to(&mut self, unstored: &Unstored) {
        self.0.retain(|key, _| unstored.get(key).is_some());
    }

    fn explain(&self, key: &str, stored: Option<&Bytes>) -> bool {
        let sent = self.0.get(key);
        sent.is_some_and(|sent| sent.contains(&stored.map(|it| fingerprint(key, it))))
    }
}

/// What the keys of records that only make sense together have in common.
fn unit_of(key: &str) -> &str {
    let file = key.strip_prefix(INFO).or(key.strip_prefix(CONTENT));
    file.or(owner::id_in(key)).unwrap_or(key)
}

/// Whether the write shows that its unit only gets a note, such as that it was exported or taken.
fn is_only_noted(
    Write {
        key,
        expected,
        value,
    }: &Write,
) -> bool {
    (key.starts_with(CONTENT) || key.starts_with(STATES))
        && is_alike(key, expected.as_ref(), value.as_ref())
}

impl<B: Backend> Store<B> {
    /// Tries again to store what was refused.
    pub async fn retry(&self) {
        let _turn = self.turns.wait().await;
        self.retry_quietly().await;
    }

    /// What fails again stays in memory, and [`Self::has_unstored_work`] goes on telling of it.
    pub(crate) async fn retry_quietly(&self) {
        if self.retry_all().await.is_err() || self.has_unstored_work() {
            self.next_retry.set(self.backend().now() + RETRY_MS);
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
        let mut keys: BTreeSet<_> = order::gather([key.to_owned()]);
        for _ in 0..MOST_TRIES {
            let mut others = self.unstored.borrow().clone();
            let is_wanted = |batch: &mut Batch| keys.iter().any(|key| batch.contains_key(key));
            let batch = order::gather(others.0.extract_if(.., is_wanted).flatten());
            let (writes, mut moves) = self.writes_for_retry(&others, batch).await?;
            if self.commit_beside(others, &writes).await != Ok(Commit::Conflict) {
                self.moves.borrow_mut().append(&mut moves);
                return Ok(());
            }
            // A merge may have built on another batch, which has been overtaken too.
            keys.extend(writes.into_iter().map(|write| write.key));
        }
        Err(StoreError::Busy)
    }

    /// Where another tab has overtaken the batch, both tabs' work is kept. Notes and deletions
    /// are dropped there, as they were meant for something else.
    async fn writes_for_retry(
        &self,
        others: &Unstored,
        mut batch: Batch,
    ) -> Result<(Vec<Write>, Moves)> {
        let overtaken = self.catch_up(&mut batch).await?;
        let is_overtaken = |write: &Write| overtaken.contains(unit_of(&write.key));
        let (overtaken, mut writes): (Vec<_>, Vec<_>) = batch.into_values().partition(is_overtaken);
        let noted = overtaken.iter().filter(|it| is_only_noted(it));
        let noted: BTreeSet<_> = order::gather(noted.map(|it| unit_of(&it.key)));
        let work = overtaken
            .iter()
            .filter(|it| !noted.contains(unit_of(&it.key)));
        let (mut moves, mut merged) = (Moves::new(), RecordMap::new());
        let suffix = format!("-{:x}", self.backend().random() as u32);
        for (key, bytes) in work.filter_map(|it| Some((&it.key, it.value.clone()?))) {
            if owner::id_in(key).is_some() {
                moves.insert((key.clone(), fingerprint(key, &bytes)), suffix.clone());
                writes.push(Write {
                    key: moved_key(key, &suffix),
                    expected: None,
                    value: Some(bytes),
                });
            } else {
                merged.insert(key.clone(), bytes);
            }
        }
        if !merged.is_empty() {
            writes = self.with_merged(others, &writes, merged).await?;
        }
        Ok((writes, moves))
    }

    /// Has the writes expect what is stored, except in the units where that is another tab's
    /// work. Returns those.
    pub(crate) async fn catch_up(&self, batch: &mut Batch) -> Result<BTreeSet<String>> {
        let stored = self.read_keys_of(batch.values()).await?;
        let is_overtaken = |write: &&Write| {
            let (key, now) = (&write.key, stored.get(&write.key));
            !is_alike(key, now, write.value.as_ref())
                && !is_alike(key, now, write.expected.as_ref())
                && !self.doubts.borrow().explain(key, now)
        };
        let overtaken = batch.values().filter(is_overtaken);
        let overtaken: BTreeSet<_> = order::gather(overtaken.map(|it| unit_of(&it.key).to_owned()));
        for (key, write) in batch {
            if !overtaken.contains(unit_of(key)) {
                write.expected = stored.get(key).cloned();
            }
        }
        Ok(overtaken)
    }

    /// The writes, with those that make `merged` join what is stored as a backup would.
    async fn with_merged(
        &self,
        others: &Unstored,
        writes: &[Write],
        merged: RecordMap,
    ) -> Result<Vec<Write>> {
        let import = Import::of_records(merged);
        let read = async |spans: &[Span]| {
            let mut found = self.read_stored(spans).await?;
            others.lay_over(spans, &mut found);
            let mut records = Records::from(found);
            writes.iter().for_each(|write| records.apply(write));
            Ok(records)
        };
        let spans = import.spans(&mut read(&Import::index_spans()).await?);
        let mut records = read(&spans).await?;
        import.plan(&mut records);
        Ok(records.writes())
    }
}
