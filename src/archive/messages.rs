//! What the worker tells the page. [`Backup`] is also the format of `backup.json`.

use minicbor::{Decode, Encode};
use serde::{Deserialize, Serialize};

use crate::model::{ImportedScores, PlayedScore, Settings, StoredFile};
use crate::store::desk::Desk;

pub const WORKER: &str = "archive_loader.js";
pub const MOST_UNPACKED_BYTES: usize = 500 << 20;

#[derive(Encode, Decode)]
pub enum Unpacked {
    /// Why nothing was unpacked.
    #[n(0)]
    Refused(#[n(0)] String),
    /// The entries that were left out, each with the reason.
    #[n(1)]
    Files(#[n(0)] Vec<(String, String)>),
    #[n(2)]
    Backup(#[n(0)] Box<Backup>),
}

/// All that the original's formats cannot hold.
#[derive(Debug, Default, PartialEq, Encode, Decode, Serialize, Deserialize)]
#[serde(default)]
pub struct Backup {
    #[n(0)]
    pub version: u32,
    #[n(1)]
    pub settings: Option<Settings>,
    #[n(2)]
    pub files: Vec<BackedUpFile>,
    #[n(3)]
    pub imported_scores: Vec<BackedUpImport>,
    #[n(4)]
    pub played_scores: Vec<BackedUpScore>,
    #[n(5)]
    pub desks: Vec<BackedUpDesk>,
}

#[derive(Debug, PartialEq, Encode, Decode, Serialize, Deserialize)]
pub struct BackedUpFile {
    /// Its entry in the ZIP.
    #[n(0)]
    pub path: String,
    #[n(1)]
    pub file: StoredFile,
}

#[derive(Debug, PartialEq, Encode, Decode, Serialize, Deserialize)]
pub struct BackedUpImport {
    #[n(0)]
    pub file: StoredFile,
    #[n(1)]
    pub scores: ImportedScores,
}

#[derive(Debug, PartialEq, Encode, Decode, Serialize, Deserialize)]
pub struct BackedUpScore {
    #[cbor(n(0), with = "minicbor::bytes")]
    #[serde(with = "hex")]
    pub board: [u8; 32],
    #[n(1)]
    pub score: PlayedScore,
}

#[derive(Debug, PartialEq, Encode, Decode, Serialize, Deserialize)]
pub struct BackedUpDesk {
    /// Its attempt holds the whole journal as its last part.
    #[n(0)]
    pub desk: Desk,
    /// The stored form of the editor's draft, or nothing.
    #[cbor(n(1), with = "minicbor::bytes")]
    #[serde(with = "hex")]
    pub draft: Vec<u8>,
}
