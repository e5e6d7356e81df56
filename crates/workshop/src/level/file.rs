//! The Workshop's one file format.

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use lasertank::formats::KeyText;
use serde::{Deserialize, Serialize};
use serde_with::base64::Base64;
use serde_with::{DefaultOnError, DisplayFromStr, serde_as};

use super::Level;

const FORMAT: &str = "lasertank-workshop";
const VERSION: NonZeroU32 = NonZeroU32::new(1).unwrap();

/// Why a file was refused. It prints as a sentence to follow the file's name.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum FileError {
    #[error("The file is larger than the limit of 128 MB.")]
    TooLarge,
    #[error("This is not a Workshop file.")]
    Foreign,
    #[error("The file has version {0}, from a newer Workshop. Reload the page to get that.")]
    Newer(u32),
    #[error("The file is damaged: {0}.")]
    Damaged(#[from] serde_json::Error),
}

/// One of the original's files within a backup.
#[serde_as]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attachment {
    /// Its name, whose extension says what it is.
    pub name: String,
    /// Its bytes.
    #[serde_as(as = "Base64")]
    pub data: Vec<u8>,
}

/// Levels with their tiles, defaults and replays. A backup of version 1 has the other
/// fields too.
#[serde_as]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WorkshopFile {
    format: String,
    version: NonZeroU32,
    /// The levels.
    pub levels: Vec<Level>,
    /// Classic collections and graphics sets.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub attachments: Vec<Attachment>,
    /// The keys last played on each level, by its fingerprint.
    #[serde_as(as = "BTreeMap<_, DisplayFromStr>")]
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub attempts: BTreeMap<String, KeyText>,
    /// The keys that were set aside on each level to watch others, by its fingerprint.
    #[serde_as(as = "BTreeMap<_, DisplayFromStr>")]
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub aside: BTreeMap<String, KeyText>,
    /// The best win on each level, by its fingerprint.
    #[serde_as(as = "BTreeMap<_, DisplayFromStr>")]
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub wins: BTreeMap<String, KeyText>,
}

impl WorkshopFile {
    /// The most bytes that are read.
    pub const MAX_BYTES: usize = 128 << 20;

    /// A file of these levels.
    pub fn new(levels: Vec<Level>) -> Self {
        Self {
            format: FORMAT.into(),
            version: VERSION,
            levels,
            attachments: Vec::new(),
            attempts: BTreeMap::new(),
            aside: BTreeMap::new(),
            wins: BTreeMap::new(),
        }
    }

    /// Reads a whole file, or nothing of it.
    ///
    /// # Errors
    /// With the cause.
    pub fn read(bytes: &[u8]) -> Result<Self, FileError> {
        /// Other programs' files have these fields too, with values of any type.
        #[serde_as]
        #[derive(Default, Deserialize)]
        #[serde(default)]
        struct Header {
            #[serde_as(as = "DefaultOnError")]
            format: Option<String>,
            #[serde_as(as = "DefaultOnError")]
            version: Option<u32>,
        }
        if bytes.len() > Self::MAX_BYTES {
            return Err(FileError::TooLarge);
        }
        // Notepad puts a byte order mark in front.
        let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        if !json.trim_ascii_start().starts_with(b"{") {
            return Err(FileError::Foreign);
        }
        match serde_json::from_slice(json)? {
            Header { format, .. } if format.as_deref() != Some(FORMAT) => Err(FileError::Foreign),
            Header {
                version: Some(version),
                ..
            } if version > VERSION.get() => Err(FileError::Newer(version)),
            _ => Ok(serde_json::from_slice(json)?),
        }
    }

    /// The file's JSON.
    pub fn to_bytes(&self) -> Vec<u8> {
        serde_json::to_vec_pretty(self).expect("a level is plain data")
    }
}
