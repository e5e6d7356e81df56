//! Packing a backup as it is read, into one ZIP or several that each restore alone, and packing
//! plain files.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::io::{self, Write};
use std::rc::Rc;

use lasertank::formats::harmless_file_name;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use zip::write::{SimpleFileOptions, StreamWriter};
use zip::{DateTime, ZipWriter};

use super::Item;
use super::index::{self, Hex, Index};

/// Higher levels take twice the time to save a few bytes in a hundred.
const COMPRESSION_LEVEL: i64 = 2;

/// How much goes into one ZIP, not counting its index.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Limits {
    pub bytes: usize,
    pub entries: usize,
}

/// Well within what may be unpacked, so that every backup can be restored.
pub const PART_LIMITS: Limits = Limits {
    bytes: 200 << 20,
    entries: 100_000,
};

/// A local date and time. Months and days count from 1.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Timestamp {
    pub year: u16,
    pub month: u8,
    pub day: u8,
    pub hour: u8,
    pub minute: u8,
}

/// The next bytes of a backup.
#[derive(Serialize, Deserialize)]
pub struct Piece {
    /// They follow those of the last piece.
    pub bytes: ByteBuf,
    /// Whether a ZIP ends with them.
    pub ends_part: bool,
}

/// What the ZIP writer has written and has not been handed over yet.
#[derive(Clone, Default)]
struct Output(Rc<RefCell<Vec<u8>>>);

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct Part {
    zip: ZipWriter<StreamWriter<Output>>,
    output: Output,
    index: Index,
    /// In lower case.
    paths: BTreeSet<String>,
    bytes: usize,
}

impl Default for Part {
    fn default() -> Self {
        let output = Output::default();
        Self {
            zip: ZipWriter::new_stream(output.clone()),
            output,
            index: Index::default(),
            paths: BTreeSet::new(),
            bytes: 0,
        }
    }
}

/// A ZIP of just these files, with no index. Only a name that is taken gets a folder.
pub fn pack_files(files: &[(String, ByteBuf)], now: Timestamp) -> ByteBuf {
    let mut packer = Packer::new(PART_LIMITS, now);
    for (name, bytes) in files {
        packer.write(harmless_file_name(name), bytes);
    }
    packer.close()
}

/// Turns a backup's items into ZIP files, and holds little of either.
pub struct Packer {
    limits: Limits,
    options: SimpleFileOptions,
    part: Part,
}

impl Packer {
    /// A packer whose entries have that date.
    pub fn new(limits: Limits, now: Timestamp) -> Self {
        let date =
            DateTime::from_date_and_time(now.year, now.month, now.day, now.hour, now.minute, 0);
        let options = SimpleFileOptions::default()
            .compression_level(Some(COMPRESSION_LEVEL))
            .last_modified_time(date.unwrap_or_default());
        Self {
            limits,
            options,
            part: Part::default(),
        }
    }

    /// Packs some items, and returns what there is to hand over so far.
    pub fn add(&mut self, items: Vec<Item>) -> Vec<Piece> {
        let mut pieces = Vec::new();
        for Item { records, entry } in items {
            let size = entry.as_ref().map_or(0, |entry| entry.bytes.len());
            let Part { paths, bytes, .. } = &self.part;
            let is_full = paths.len() >= self.limits.entries || bytes + size > self.limits.bytes;
            if is_full && entry.is_some() && !paths.is_empty() {
                pieces.push(self.finish(Vec::new()));
            }
            let records = records
                .into_iter()
                .map(|(key, it)| (key, Hex(it.into_vec())));
            self.part.index.records.extend(records);
            if let Some(entry) = entry {
                let path = self.write(entry.path, &entry.bytes);
                self.part
                    .index
                    .entries
                    .extend(entry.key.map(|key| (path, key)));
            }
        }
        pieces.push(Piece {
            bytes: self.part.output.0.take().into(),
            ends_part: false,
        });
        pieces
    }

    /// Ends the present ZIP, whose index is to say that the backup `lacks` these things.
    pub fn finish(&mut self, lacks: Vec<String>) -> Piece {
        self.part.index.lacks = lacks;
        let index = serde_json::to_vec(&self.part.index).expect("the index is plain data");
        self.write(index::NAME.into(), &index);
        Piece {
            bytes: self.close(),
            ends_part: true,
        }
    }

    fn close(&mut self) -> ByteBuf {
        let Part { zip, output, .. } = std::mem::take(&mut self.part);
        zip.finish().expect("memory takes any bytes");
        output.0.take().into()
    }

    /// Returns the path that the entry got. Different names can become one by being made harmless.
    fn write(&mut self, mut path: String, bytes: &[u8]) -> String {
        let Part { zip, paths, .. } = &mut self.part;
        while !paths.insert(path.to_lowercase()) {
            path = format!("{}/{path}", paths.len());
        }
        zip.start_file(&path, self.options)
            .expect("the path is new");
        zip.write_all(bytes).expect("memory takes any bytes");
        self.part.bytes += bytes.len();
        path
    }
}
