//! How a tab owns records: it changes them only while they are as it last saw them. Otherwise it
//! leaves them to the tab that changed them, and writes its own under a new id.
//!
//! That needs no locks, so it is as safe on plain http, and a frozen tab holds nothing up.

use std::cell::RefCell;
use std::collections::BTreeMap;

use crate::backend::{Backend, Bytes, Commit, Result, Span, StoreError, Write};
use crate::order;
use crate::records::{RecordMap, Records};
use crate::store::{MOST_TRIES, Store};
use crate::tabs::{self, JOURNALS, fingerprint, is_alike};
use crate::workshop;

/// Records whose keys share an id, as this tab last saw them.
#[derive(Default)]
pub struct Owner {
    /// There is none before the first write, or once another tab has used it.
    pub id: Option<String>,
    pub seen: RecordMap,
}

/// An owner, and the records that it is to have under a given id.
pub type Wanted<'a> = (&'a RefCell<Owner>, &'a dyn Fn(&str) -> RecordMap);

/// Where records have gone that were refused, and whose place another tab has then taken: what
/// was added to the id, by the key and fingerprint that each had.
pub type Moves = BTreeMap<(String, u64), String>;

/// The id in a key, if it is of a kind that tabs own.
pub fn id_in(key: &str) -> Option<&str> {
    tabs::id_in(key).or(workshop::id_in(key))
}

/// Such a key with something added to its id.
pub fn moved_key(key: &str, suffix: &str) -> String {
    let part = key.rfind('/').filter(|_| key.starts_with(JOURNALS));
    let (up_to_id, rest) = key.split_at(part.unwrap_or(key.len()));
    [up_to_id, suffix, rest].concat()
}

impl Owner {
    fn writes_for(&self, wanted: &RecordMap) -> Vec<Write> {
        let mut records = Records::from(self.seen.clone());
        self.seen.keys().for_each(|key| records.delete(key));
        for (key, bytes) in wanted {
            records.put(key, bytes.clone());
        }
        records.writes()
    }

    fn follow(&mut self, moves: &Moves) {
        while let Some((key, bytes)) = self.seen.first_key_value()
            && let Some(suffix) = moves.get(&(key.clone(), fingerprint(key, bytes)))
        {
            self.id = self.id.take().map(|id| id + suffix);
            let moved = |(key, bytes): (&String, &Bytes)| (moved_key(key, suffix), bytes.clone());
            self.seen = order::gather(self.seen.iter().map(moved));
        }
    }

    /// Its records as they were `found`, unless another tab has changed them.
    fn still_own(&self, found: &RecordMap) -> Option<RecordMap> {
        let record = |(key, seen): (&String, &Bytes)| {
            let now = found
                .get(key)
                .filter(|now| is_alike(key, Some(now), Some(seen)))?;
            Some((key.clone(), now.clone()))
        };
        let own: Option<Vec<_>> = self.seen.iter().map(record).collect();
        own.map(order::gather)
    }

    /// What is left of it, given what was `found` where it could not become `next`.
    fn after_conflict(&self, next: Self, found: &RecordMap) -> Self {
        let (id, seen) = match (self.still_own(found), next.still_own(found)) {
            (Some(seen), _) => {
                let is_taken = |key| found.contains_key(key) && !seen.contains_key(key);
                (
                    self.id.clone().filter(|_| !next.seen.keys().any(is_taken)),
                    seen,
                )
            }
            // The commit was made after all.
            (None, Some(seen)) => (next.id, seen),
            (None, None) => Default::default(),
        };
        Self { id, seen }
    }
}

impl<B: Backend> Store<B> {
    /// Writes the records of some owners in one commit. The caller must hold a turn.
    pub(crate) async fn write_own(&self, all: &[Wanted<'_>]) -> Result<()> {
        for _ in 0..MOST_TRIES {
            let next = Vec::from_iter(all.iter().map(|(owner, records_for)| {
                owner.borrow_mut().follow(&self.moves.borrow());
                let id = owner.borrow().id.clone().unwrap_or_else(|| self.new_id());
                let seen = records_for(&id);
                let writes = owner.borrow().writes_for(&seen);
                (Owner { id: Some(id), seen }, writes)
            }));
            let writes = Vec::from_iter(next.iter().flat_map(|(_, writes)| writes).cloned());
            let moves_before = self.moves.borrow().len();
            if self.commit(&writes).await == Commit::Done {
                for ((owner, _), (next, _)) in all.iter().zip(next) {
                    owner.replace(next);
                }
                return Ok(());
            }
            if self.moves.borrow().len() != moves_before {
                continue;
            }
            // What cannot be read is tried again as it was, unless this tab has changed it.
            let expected = |it: &Write| Some((it.key.clone(), it.expected.clone()?));
            let stored = self.read_keys_of(&writes).await;
            let stored =
                stored.unwrap_or_else(|_| order::gather(writes.iter().filter_map(expected)));
            let spans = Vec::from_iter(writes.into_iter().map(|write| Span::Key(write.key)));
            let found = self.with_unstored(&spans, stored);
            for ((owner, _), (next, _)) in all.iter().zip(next) {
                owner.replace_with(|owner| owner.after_conflict(next, &found));
            }
        }
        Err(StoreError::Busy)
    }
}
