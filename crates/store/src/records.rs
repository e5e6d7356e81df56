//! Records as they were read, with the changes decided on since. All decisions work on these.

use std::collections::BTreeMap;
use std::hash::Hasher;
use std::ops::Bound;

use minicbor::{Decode, Encode};

use crate::backend::{Bytes, Write};
use crate::files::{Kind, StoredFile};

pub type RecordMap = BTreeMap<String, Bytes>;

pub fn encode(value: &impl Encode<()>) -> Bytes {
    let bytes = minicbor::to_vec(value).ok();
    bytes.expect("memory takes any bytes").into()
}

pub fn decode<T: for<'a> Decode<'a, ()>>(bytes: &[u8]) -> Option<T> {
    minicbor::decode(bytes).ok()
}

pub fn checksum(bytes: &[u8]) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(bytes);
    hasher.finish()
}

#[derive(Clone, Default)]
pub struct Records {
    current: RecordMap,
    /// What each changed key held when it was read. One that was not read counts as empty, so a
    /// commit fails rather than overwrite it.
    before: BTreeMap<String, Option<Bytes>>,
    /// The files that damaged records were moved to.
    pub damaged: Vec<StoredFile>,
}

impl From<RecordMap> for Records {
    fn from(current: RecordMap) -> Self {
        Self {
            current,
            ..Self::default()
        }
    }
}

impl Records {
    pub fn get(&self, key: &str) -> Option<Bytes> {
        self.current.get(key).cloned()
    }

    pub fn under<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = (&'a String, &'a Bytes)> {
        let onwards = (Bound::Included(prefix), Bound::Unbounded);
        let onwards = self.current.range::<str, _>(onwards);
        onwards.take_while(move |(key, _)| key.starts_with(prefix))
    }

    pub fn keys_under(&self, prefix: &str) -> Vec<String> {
        self.under(prefix).map(|(key, _)| key.clone()).collect()
    }

    pub fn put(&mut self, key: &str, bytes: Bytes) {
        let old = self.current.insert(key.to_owned(), bytes);
        self.before.entry(key.to_owned()).or_insert(old);
    }

    pub fn delete(&mut self, key: &str) {
        let old = self.current.remove(key);
        self.before.entry(key.to_owned()).or_insert(old);
    }

    /// Has the changes wait for a record, if that is still unstored.
    pub fn rely_on(&mut self, key: &str) {
        let record = self.get(key);
        self.before.entry(key.to_owned()).or_insert(record);
    }

    /// Makes a write that was decided on earlier, and goes on expecting what it expects.
    pub fn apply(&mut self, write: &Write) {
        match &write.value {
            Some(bytes) => self.put(&write.key, bytes.clone()),
            None => self.delete(&write.key),
        }
        self.before
            .insert(write.key.clone(), write.expected.clone());
    }

    /// What a key holds, as `parse` reads it. A record that it cannot read is set aside.
    pub fn parse<T>(&mut self, key: &str, parse: impl FnOnce(&[u8]) -> Option<T>) -> Option<T> {
        let value = parse(&self.get(key)?);
        if value.is_none() {
            self.set_aside(key);
        }
        value
    }

    pub fn decode<T: for<'a> Decode<'a, ()>>(&mut self, key: &str) -> Option<T> {
        self.parse(key, decode)
    }

    /// Moves a damaged record to a file of its own, which is listed and backed up like any other.
    pub fn set_aside(&mut self, key: &str) {
        let Some(bytes) = self.get(key) else { return };
        let name = format!("{}-{:x}.damaged", key.replace('/', "-"), checksum(&bytes));
        let file = StoredFile {
            title: key.to_owned(),
            ..StoredFile::new(Kind::Damaged, &name)
        };
        self.delete(key);
        let file = self.put_file(file, bytes);
        self.damaged.push(file);
    }

    /// A write for each key that was put or deleted, even if it ends up as it was.
    pub fn writes(&self) -> Vec<Write> {
        let write = |(key, expected): (&String, &Option<Bytes>)| Write {
            key: key.clone(),
            expected: expected.clone(),
            value: self.get(key),
        };
        self.before.iter().map(write).collect()
    }
}
