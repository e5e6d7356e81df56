//! Keeping different files of one name apart, and the same file once.

use std::collections::{BTreeMap, BTreeSet};

use super::Plan;
use crate::backend::Bytes;
use crate::files::{CONTENT, FileId, INFO, StoredFile};
use crate::order;
use crate::records::checksum;

/// The stored files of one name. A ZIP may bring thousands, so they are not searched one by one.
#[derive(Default)]
pub struct Namesakes {
    copies: BTreeSet<u32>,
    by_checksum: BTreeMap<u64, u32>,
}

fn copy_of(file: &StoredFile, copy: u32) -> StoredFile {
    StoredFile {
        copy,
        ..file.clone()
    }
}

impl Plan<'_> {
    fn namesakes(&mut self, file: &StoredFile) -> &mut Namesakes {
        let records = &mut *self.records;
        let find = |prefix: &String| {
            let mut copies = BTreeSet::<u32>::new();
            for prefix in [INFO, CONTENT].map(|part| [part, prefix].concat()) {
                let keys = records.under(&prefix).map(|(key, _)| &key[prefix.len()..]);
                copies.extend(keys.filter_map(|copy| copy.parse::<u32>().ok()));
            }
            copies.extend((copy_of(file, 1).id() == FileId::built_in()).then_some(1));
            let entry = |&copy: &u32| {
                let (_, bytes) = records.file(&copy_of(file, copy).id()).ok()?;
                Some((checksum(&bytes), copy))
            };
            let by_checksum = order::gather(copies.iter().rev().filter_map(entry));
            Namesakes {
                copies,
                by_checksum,
            }
        };
        let entry = self.namesakes.entry(file.namesakes_prefix());
        entry.or_insert_with_key(find)
    }

    /// The ids of all stored files of that name.
    pub(super) fn ids_named_like(&mut self, file: &StoredFile) -> Vec<FileId> {
        let copies = self.namesakes(file).copies.iter();
        copies.map(|&copy| copy_of(file, copy).id()).collect()
    }

    /// The stored file of that name with those very bytes. It learns its address if it had none.
    pub(super) fn same_file(&mut self, file: &StoredFile, bytes: &Bytes) -> Option<StoredFile> {
        let copy = *self.namesakes(file).by_checksum.get(&checksum(bytes))?;
        let (mut same, stored) = self.records.file(&copy_of(file, copy).id()).ok()?;
        if stored != *bytes {
            return None;
        }
        let before = same.clone();
        same.address = file.address.clone().or(same.address);
        if !file.title.is_empty() && (self.import.may_replace || same.title.is_empty()) {
            same.title.clone_from(&file.title);
        }
        Some(match same == before {
            true => same,
            false => self.records.put_file(same, stored),
        })
    }

    /// Stores a file beside any others of its name, unless one of them has the same bytes.
    pub(super) fn add_copy(&mut self, mut file: StoredFile, bytes: Bytes) -> StoredFile {
        if let Some(same) = self.same_file(&file, &bytes) {
            return same;
        }
        let copies = &self.namesakes(&file).copies;
        if file.copy == 0 || copies.contains(&file.copy) {
            let after_last = copies.last().map_or(Some(1), |last| last.checked_add(1));
            let first_gap = || (1..).find(|copy| !copies.contains(copy));
            file.copy = after_last.or_else(first_gap).unwrap_or_default();
        }
        self.replace(file, bytes)
    }

    /// Stores a file under its own copy number.
    pub(super) fn replace(&mut self, file: StoredFile, bytes: Bytes) -> StoredFile {
        let namesakes = self.namesakes(&file);
        namesakes.copies.insert(file.copy);
        namesakes.by_checksum.insert(checksum(&bytes), file.copy);
        self.records.put_file(file, bytes)
    }
}
