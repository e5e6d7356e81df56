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

    fn is_replaced_by(&self, newer: &[Self]) -> bool {
        newer.iter().any(|new| new.concerns(self.key()))
    }

    pub(super) fn key(&self) -> &str {
        let (Self::Put(key, _) | Self::Delete(key) | Self::DeleteAll(key)) = self;
        key
    }
}

/// What the database held under a key when a batch was refused. If that changes, another tab
/// has written since, and the batch is not tried again.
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

    /// Keeps refused changes, and returns the number of their batch.
    ///
    /// What is left of an older batch that they partly replace joins them. Otherwise the deletion
    /// of a draft could be stored without the level that takes its place.
    pub fn remember(&mut self, newer: Vec<Change>, mut basis: Option<Basis>) -> u32 {
        let mut changes = Vec::new();
        let is_touched =
            |batch: &mut Batch| batch.changes.iter().any(|old| old.is_replaced_by(&newer));
        for mut older in self.batches.extract_if(.., is_touched) {
            older.changes.retain(|old| !old.is_replaced_by(&newer));
            basis = basis.or(older.basis.filter(|_| !older.changes.is_empty()));
            changes.append(&mut older.changes);
        }
        changes.extend(newer);
        self.last_number += 1;
        if !changes.is_empty() {
            let number = self.last_number;
            self.batches.push(Batch {
                number,
                basis,
                changes,
            });
        }
        self.last_number
    }

    /// Gives a batch a basis, unless it has one.
    pub fn base(&mut self, number: u32, basis: Basis) {
        if let Some(batch) = self.batches.iter_mut().find(|batch| batch.number == number) {
            batch.basis.get_or_insert(basis);
        }
    }

    /// Drops whatever newer, stored changes make void.
    pub fn forget(&mut self, newer: &[Change]) {
        self.batches.retain_mut(|Batch { changes, basis, .. }| {
            changes.retain(|old| !old.is_replaced_by(newer));
            // This tab's own write is no conflict.
            basis.take_if(|basis| newer.iter().any(|new| new.concerns(&basis.key)));
            !changes.is_empty()
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn save() -> Vec<Change> {
        vec![Change::Put("level".into(), vec![2])]
    }

    fn basis() -> Option<Basis> {
        Some(Basis {
            key: "level".into(),
            stored: Some(vec![1]),
        })
    }

    fn after_a_refused_save_of_a_draft() -> Unsaved {
        let mut unsaved = Unsaved::default();
        unsaved.remember(
            [save(), vec![Change::Delete("draft".into())]].concat(),
            basis(),
        );
        unsaved
    }

    fn keys(unsaved: &Unsaved) -> Vec<Vec<&str>> {
        let batches = unsaved.batches.iter();
        batches
            .map(|batch| batch.changes.iter().map(Change::key).collect())
            .collect()
    }

    #[test]
    fn a_second_refusal_keeps_a_batch_together() {
        let mut unsaved = after_a_refused_save_of_a_draft();
        unsaved.remember(save(), basis());
        assert_eq!(keys(&unsaved), [["draft", "level"]]);
    }

    #[test]
    fn the_rest_of_a_batch_is_free_to_go_once_this_tab_has_stored_its_key() {
        let mut unsaved = after_a_refused_save_of_a_draft();
        unsaved.forget(&save());
        assert_eq!(keys(&unsaved), [["draft"]]);
        assert!(unsaved.batches[0].basis.is_none());
    }
}
