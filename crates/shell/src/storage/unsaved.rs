//! The changes that the database has refused. Reads see them.

use super::Change;

impl Change {
    pub(super) fn concerns(&self, key: &str) -> bool {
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

/// Batches of changes, oldest first.
#[derive(Default)]
pub(super) struct Unsaved(Vec<(Option<Basis>, Vec<Change>)>);

impl Unsaved {
    pub fn changes(&self) -> impl DoubleEndedIterator<Item = &Change> {
        self.0.iter().flat_map(|(_, changes)| changes)
    }

    pub fn updates(&self) -> Vec<(Basis, Vec<Change>)> {
        self.0
            .iter()
            .filter_map(|(basis, changes)| Some((basis.clone()?, changes.clone())))
            .collect()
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
        let overtaken = self
            .0
            .extract_if(.., |(basis, _)| basis.as_ref().is_some_and(is_overtaken));
        overtaken.flat_map(|(_, changes)| changes).collect()
    }

    pub fn remember(&mut self, changes: Vec<Change>, basis: Option<Basis>) {
        self.0.push((basis, changes));
    }

    /// Drops whatever newer changes make void.
    pub fn forget(&mut self, newer: &[Change]) {
        self.0.retain_mut(|(_, changes)| {
            changes.retain(|old| !newer.iter().any(|new| new.concerns(old.key())));
            !changes.is_empty()
        });
    }
}
