//! The changes that the database has refused. Reads see them.

use super::Change;

type Record = (String, Vec<u8>);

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

/// What the database held under the key from which an update was decided.
#[derive(Clone)]
pub(super) struct Basis {
    pub key: String,
    pub stored: Option<Vec<u8>>,
}

/// Changes that are made together or not at all.
#[derive(Clone)]
pub(super) struct Batch {
    /// Later ones have higher numbers.
    pub number: u32,
    pub basis: Option<Basis>,
    pub changes: Vec<Change>,
}

#[derive(Default)]
pub(super) struct Unsaved {
    /// Oldest first.
    batches: Vec<Batch>,
    last_number: u32,
}

impl Unsaved {
    fn changes(&self) -> impl DoubleEndedIterator<Item = &Change> {
        self.batches.iter().flat_map(|batch| &batch.changes)
    }

    pub fn is_empty(&self) -> bool {
        self.batches.is_empty()
    }

    pub fn batch_after(&self, number: u32) -> Option<Batch> {
        self.batches
            .iter()
            .find(|batch| batch.number > number)
            .cloned()
    }

    pub fn remove(&mut self, number: u32) {
        self.batches.retain(|batch| batch.number != number);
    }

    /// The keys that begin so, less that prefix, given those that the database has.
    pub fn over_all(&self, prefix: &str, mut found: Vec<Record>) -> Vec<Record> {
        for change in self.changes() {
            match change {
                Change::Put(key, _) if !key.starts_with(prefix) => continue,
                _ => found.retain(|(key, _)| !change.concerns(key)),
            }
            if let Change::Put(key, bytes) = change {
                let place = found.partition_point(|(other, _)| other < key);
                found.insert(place, (key.clone(), bytes.clone()));
            }
        }
        for (key, _) in &mut found {
            key.replace_range(..prefix.len(), "");
        }
        found
    }

    /// What a key holds, given what the database has for it.
    pub fn over(&self, key: &str, stored: Option<Vec<u8>>) -> Option<Vec<u8>> {
        match self.changes().rfind(|change| change.concerns(key)) {
            Some(Change::Put(_, bytes)) => Some(bytes.clone()),
            Some(_) => None,
            None => stored,
        }
    }

    /// Removes the refused updates of a key that another tab has written since.
    pub fn take_overtaken(&mut self, now: &Basis) -> Vec<Change> {
        let is_overtaken = |then: &Basis| then.key == now.key && then.stored != now.stored;
        let overtaken =
            (self.batches).extract_if(.., |batch| batch.basis.as_ref().is_some_and(is_overtaken));
        overtaken.flat_map(|batch| batch.changes).collect()
    }

    pub fn remember(&mut self, changes: Vec<Change>, basis: Option<Basis>) {
        self.last_number += 1;
        let number = self.last_number;
        let batch = Batch {
            number,
            basis,
            changes,
        };
        self.batches
            .extend((!batch.changes.is_empty()).then_some(batch));
    }

    /// Drops whatever newer changes make void.
    pub fn forget(&mut self, newer: &[Change]) {
        self.batches.retain_mut(|Batch { changes, .. }| {
            changes.retain(|old| !newer.iter().any(|new| new.concerns(old.key())));
            !changes.is_empty()
        });
    }
}
