//! How a tab owns records: it changes them only while they are as it last saw them. Otherwise it
//! leaves them to the tab that changed them, and writes its own under a new id.
//!
//! That needs no locks, so it is as safe on plain http, and a frozen tab holds nothing up.

use std::cell::RefCell;

use crate::backend::{Backend, Commit, Result, Span, StoreError, Write};
use crate::records::{RecordMap, Records};
use crate::store::{MOST_TRIES, Store};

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
            if self.commit(&writes).await == Commit::Done {
                for ((owner, _), (next, _)) in all.iter().zip(next) {
                    owner.replace(next);
                }
                return Ok(());
            }
            let spans = Vec::from_iter(writes.into_iter().map(|write| Span::Key(write.key)));
            let found = self.read(&spans).await;
            for ((owner, _), (_, writes)) in all.iter().zip(next) {
                let is_as_seen = |found: &RecordMap| {
                    (writes.iter()).all(|write| found.get(&write.key) == write.expected.as_ref())
                };
                // A new id is safe even if the records cannot be read.
                if !found.as_ref().is_ok_and(is_as_seen) {
                    owner.take();
                }
            }
        }
        Err(StoreError::Busy)
    }
}
