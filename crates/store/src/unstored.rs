//! The writes that the backend has refused. They stay in memory, where reads see them.

use std::collections::BTreeMap;

use crate::backend::{Span, Write};
use crate::records::RecordMap;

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

    /// Whether a write expects something other than what is here.
    pub fn contradicts(&self, write: &Write) -> bool {
        self.get(&write.key)
            .is_some_and(|older| older.value != write.expected)
    }

    /// Removes the batches that `writes` build on, and returns them joined with those. Otherwise
    /// a draft could be deleted for good without the level that takes its place.
    pub fn take_joined(&mut self, writes: &[Write]) -> Batch {
        let is_built_on = |batch: &mut Batch| writes.iter().any(|it| batch.contains_key(&it.key));
        let mut joined: Batch = self.0.extract_if(.., is_built_on).flatten().collect();
        for write in writes {
            let entry = joined.entry(write.key.clone()).or_insert(write.clone());
            entry.value.clone_from(&write.value);
        }
        joined
    }
}
