//! ZIP files: unpacking the community's, and making and reading backups.
//!
//! A page runs this in a worker, so that only the types here reach its own code.

mod index;
mod pack;
mod unpack;

pub use pack::{Limits, PART_LIMITS, Packer, Piece, Timestamp, pack_files};
use serde::{Deserialize, Serialize};
pub use serde_bytes::ByteBuf;
pub use unpack::{MOST_UNPACKED_BYTES, unpack};

use crate::names::split_path;

/// Something that has come out of a ZIP.
#[derive(Debug, Serialize, Deserialize)]
pub enum Unpacked {
    /// One of the game's files, with its path.
    File(String, ByteBuf),
    /// One of a backup's records, with its key.
    Record(String, ByteBuf),
    /// The path of an entry that was left out, and the reason.
    Skipped(String, String),
}

impl Unpacked {
    /// The bytes of its content.
    pub fn size(&self) -> usize {
        match self {
            Self::File(_, content) | Self::Record(_, content) => content.len(),
            Self::Skipped(..) => 0,
        }
    }
}

/// What a ZIP was.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Contents {
    /// A mix of files.
    Files,
    /// A backup, or a part of one.
    Backup {
        /// What could not be read when it was made.
        lacks: Vec<String>,
    },
}

/// A file in a backup.
#[derive(Serialize, Deserialize)]
pub struct ZipEntry {
    pub(crate) path: String,
    /// The record that it restores. Without one, it is there only for the original.
    pub(crate) key: Option<String>,
    pub(crate) bytes: ByteBuf,
}

/// What goes into one part of a backup together.
#[derive(Serialize, Deserialize)]
pub struct Item {
    /// These go into the index.
    pub(crate) records: Vec<(String, ByteBuf)>,
    pub(crate) entry: Option<ZipEntry>,
}

impl Item {
    pub(crate) fn of(entry: ZipEntry) -> Self {
        Self {
            records: Vec::new(),
            entry: Some(entry),
        }
    }
}

/// Folders, and what macOS adds when it packs.
pub(crate) fn is_clutter(path: &str) -> bool {
    let (_, name) = split_path(path);
    name.is_empty() || name.starts_with("._") || name == ".DS_Store"
}
