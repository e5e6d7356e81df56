//! How a tab owns records: it changes them only while they are as it last saw them. Otherwise it
//! leaves them to the tab that changed them, and writes its own under a new id.
//!
//! That needs no locks, so it is as safe on plain http, and a frozen tab holds nothing up.

use std::cell::RefCell;

use crate::backend::{Backend, Commit, Result, Span, StoreError, Write};
use crate::records::{RecordMap, Records};
use crate::store::{MOST_TRIES, Store};
use crate::tabs::is_alike;

/// Records whose keys share an id, as this tab last saw them.
#[derive(Default)]
pub struct Owner {
    /// There is none before the first write.
    pub id: Option<String>,
    pub seen: RecordMap,
}

/// An owner, and the records that it is to have under a given id.
pub type Wanted<'a> = (&'a RefCell<Owner>, &'a dyn Fn(&str) -> RecordMap);

impl Owner {
    fn writes_for(&self, wanted: &RecordMap) -> Vec<Write> {
        let mut records = Records::from(self.seen.clone());
        self.seen.keys().for_each(|key| records.delete(key));
        for (key, bytes) in wanted {
            records.put(key, bytes.clone());
        }
        records.writes()
    }

    /// What is left of this owner, given what was `found` where its `writes` had a conflict.
    fn after_conflict(mut self, writes: &[Write], found: &RecordMap) -> Option<Self> {
        let is_own = |it: &Write| is_alike(&it.key, found.get(&it.key), it.expected.as_ref());
        if writes.iter().all(is_own) {
            let record = |key: String| Some((key.clone(), found.get(&key)?.clone()));
            self.seen = self.seen.into_keys().filter_map(record).collect();
            return Some(self);
        }
        // A record that was refused, and then overtaken, has been stored under a longer id.
        let (key, bytes) = self.seen.pop_first().filter(|_| self.seen.is_empty())?;
        let mut copies = found.iter().filter(|(_, other)| **other == bytes);
        let suffix =
            copies.find_map(|(other, _)| other.strip_prefix(&key).filter(|it| !it.is_empty()))?;
        Some(Self {
            id: Some(self.id? + suffix),
            seen: RecordMap::from([(key + suffix, bytes)]),
        })
    }
}

impl<B: Backend> Store<B> {
    /// Writes the records of some owners in one commit. The caller must hold a turn.
    pub(crate) async fn write_own(&self, all: &[Wanted<'_>]) -> Result<()> {
        for _ in 0..MOST_TRIES {
            let next = Vec::from_iter(all.iter().map(|(owner, records_for)| {
                let id = owner.borrow().id.clone().unwrap_or_else(|| self.new_id());
                let seen = records_for(&id);
                let writes = owner.borrow().writes_for(&seen);
                (Owner { id: Some(id), seen }, writes)
            }));
            let writes = Vec::from_iter(next.iter().flat_map(|(_, writes)| writes).cloned());
            let found = self.commit_or_look(&writes).await;
            for ((owner, _), (next, writes)) in all.iter().zip(next) {
                owner.replace(match &found {
                    Some(found) if !writes.iter().all(|write| write.is_made_in(found)) => {
                        let left = owner.take().after_conflict(&writes, found);
                        left.unwrap_or_default()
                    }
                    _ => next,
                });
            }
            if found.is_none() {
                return Ok(());
            }
        }
        Err(StoreError::Busy)
    }

    /// If the writes have a conflict, returns what is stored under their keys.
    async fn commit_or_look(&self, writes: &[Write]) -> Option<RecordMap> {
        if self.commit(writes).await == Commit::Done {
            return None;
        }
        let spans = Vec::from_iter(writes.iter().map(|write| Span::Under(write.key.clone())));
        match self.read(&spans).await {
            Ok(found) => Some(found),
            Err(_) if self.hold(writes) => None,
            // The conflict is with this tab's own memory.
            Err(_) => {
                let expected = |it: &Write| Some((it.key.clone(), it.expected.clone()?));
                Some(self.with_unstored(&spans, writes.iter().filter_map(expected).collect()))
            }
        }
    }
}
