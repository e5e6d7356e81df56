//! `backup.json`, which says what a backup restores.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::files::{CONTENT, INFO, StoredFile};
use crate::games::{Game, SCORES};
use crate::records::encode;
use crate::scores::{Best, ImportedScores};
use crate::settings::{SETTINGS, Settings};
use crate::tabs::{DRAFTS, STATES, TabState};

pub const NAME: &str = "backup.json";
const FORMAT: &str = "lasertank-backup";
const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
pub struct Hex(#[serde(with = "hex")] pub Vec<u8>);

#[derive(Serialize, Deserialize)]
pub struct Index {
    format: String,
    version: u32,
    pub lacks: Vec<String>,
    /// The key of the record that each of these paths holds.
    pub entries: BTreeMap<String, String>,
    pub records: BTreeMap<String, Hex>,
}

impl Default for Index {
    fn default() -> Self {
        Self {
            format: FORMAT.into(),
            version: VERSION,
            lacks: Vec::new(),
            entries: BTreeMap::new(),
            records: BTreeMap::new(),
        }
    }
}

impl Index {
    /// Reads any version. `None` if it is not one of ours: other programs use the name too.
    pub fn read(json: &[u8]) -> Result<Option<Self>, String> {
        #[derive(Deserialize)]
        struct Header {
            format: Option<String>,
            version: u32,
            /// Version 1 had no `format`, and is known by this.
            played_scores: Option<serde::de::IgnoredAny>,
        }
        let Ok(header) = serde_json::from_slice::<Header>(json) else {
            return Ok(None);
        };
        let index = match (header.format.as_deref(), header.version) {
            (Some(FORMAT), version) if version > VERSION => {
                let newer =
                    "This backup was made by a newer LaserTank. Reload the page to get that.";
                return Err(newer.into());
            }
            (Some(FORMAT), _) => serde_json::from_slice(json),
            (None, 1) if header.played_scores.is_some() => {
                serde_json::from_slice(json).map(Version1::into_index)
            }
            _ => return Ok(None),
        };
        (index.map(Some)).map_err(|error| format!("Its {NAME} is damaged: {error}."))
    }

    fn put(&mut self, key: String, value: &impl minicbor::Encode<()>) {
        self.records.insert(key, Hex(encode(value).to_vec()));
    }
}

/// It has the records' fields by name.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Version1 {
    settings: Option<Settings>,
    files: Vec<File1>,
    imported_scores: Vec<Import1>,
    played_scores: Vec<Played1>,
    desks: Vec<Tab1>,
}

#[derive(Deserialize)]
struct File1 {
    path: String,
    file: StoredFile,
}

#[derive(Deserialize)]
struct Import1 {
    file: StoredFile,
    scores: ImportedScores,
}

#[derive(Deserialize)]
struct Played1 {
    board: String,
    score: Score1,
}

#[derive(Deserialize)]
struct Score1 {
    best: Best,
    key_codes: Hex,
}

#[derive(Deserialize)]
struct Tab1 {
    desk: TabState,
    draft: Hex,
}

impl Version1 {
    fn into_index(self) -> Index {
        let mut index = Index::default();
        if let Some(settings) = &self.settings {
            index.put(SETTINGS.into(), settings);
        }
        for File1 { path, mut file } in self.files {
            file.has_unexported_edits = false;
            index.put(file.id().key(INFO), &file);
            index.entries.insert(path, file.id().key(CONTENT));
        }
        for Import1 { file, scores } in &self.imported_scores {
            index.put(file.id().key(INFO), file);
            index.put(file.id().key(CONTENT), scores);
        }
        for Played1 { board, score } in self.played_scores {
            let win = Game {
                best: Some(score.best),
                key_codes: score.key_codes.0,
                ..Game::default()
            };
            index.put([SCORES, &board].concat(), &win);
        }
        for (place, Tab1 { desk, draft }) in self.desks.into_iter().enumerate() {
            let id = format!("{:x}-{place}", desk.changed);
            index.put([STATES, &id].concat(), &desk);
            if !draft.0.is_empty() {
                index.records.insert([DRAFTS, &id].concat(), draft);
            }
        }
        index
    }
}
