//! Packing everything that is stored: the original's files, and `backup.json` for the rest.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{Cursor, Write};

use lasertank::formats::{BoardId, Collection, Recording, Text, harmless_file_name};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::messages::{BackedUpDesk, BackedUpFile, BackedUpImport, BackedUpScore, Backup};
use super::unpack::is_clutter;
use crate::model::{Kind, OpenCollection, PlayedScore, ScoreBook, StoredFile, scores};
use crate::store::desk::{DESKS, Desk, draft_key, journal_prefix};
use crate::store::{self, SETTINGS, decode, files};

pub const INDEX: &str = "backup.json";
pub const VERSION: u32 = 1;

/// In bytes. With an extension it still fits the 255 that file systems allow.
const LONGEST_NAME: usize = 250;

/// How much goes into one ZIP, not counting its index.
#[derive(Clone, Copy)]
pub struct Limits {
    pub bytes: usize,
    pub entries: usize,
}

/// Well within what may be unpacked, so that every backup can be restored.
pub const PART_LIMITS: Limits = Limits {
    bytes: 200 << 20,
    entries: 100_000,
};

type Records = BTreeMap<String, Vec<u8>>;

/// A file of the ZIP. Only one with an index entry is restored; the others are for the original.
struct Entry {
    path: String,
    bytes: Vec<u8>,
    file: Option<StoredFile>,
}

/// The backup, as one ZIP or, if that would be too large, as several that each restore alone.
pub fn pack(records: &Records, limits: Limits) -> Vec<Vec<u8>> {
    let mut index = index_of(records);
    let mut entries = stored_files(records);
    entries.append(&mut files_for_the_original(&entries, &index));

    let (mut parts, mut part, mut bytes) = (Vec::new(), Vec::new(), 0);
    for entry in entries {
        if !part.is_empty()
            && (part.len() == limits.entries || bytes + entry.bytes.len() > limits.bytes)
        {
            parts.push(zip(std::mem::take(&mut part), Backup::default()));
            bytes = 0;
        }
        bytes += entry.bytes.len();
        part.push(entry);
    }
    // Last, so that the files which it mentions are there by then.
    parts.push(zip(part, std::mem::take(&mut index)));
    parts
}

fn under<'a>(records: &'a Records, prefix: &'a str) -> impl Iterator<Item = (&'a str, &'a [u8])> {
    let from_prefix = records.range(prefix.to_owned()..);
    from_prefix.map_while(move |(key, bytes)| Some((key.strip_prefix(prefix)?, &bytes[..])))
}

fn shelf(records: &Records) -> impl Iterator<Item = (StoredFile, &[u8])> {
    under(records, files::INFO).filter_map(|(id, info)| {
        Some((
            decode(info)?,
            &records.get(&[files::BYTES, id].concat())?[..],
        ))
    })
}

fn index_of(records: &Records) -> Backup {
    let imported = |(file, bytes): (StoredFile, &[u8])| {
        Some(BackedUpImport {
            scores: decode(bytes).filter(|_| file.kind.is_scores())?,
            file,
        })
    };
    let played = |(board, bytes)| {
        Some(BackedUpScore {
            board: hex::FromHex::from_hex(board).ok()?,
            score: decode(bytes)?,
        })
    };
    Backup {
        settings: records.get(SETTINGS).and_then(|bytes| decode(bytes)),
        imported_scores: shelf(records).filter_map(imported).collect(),
        played_scores: under(records, store::scores::PREFIX)
            .filter_map(played)
            .collect(),
        desks: under(records, DESKS)
            .filter_map(|(id, bytes)| Some(whole_desk(records, id, decode(bytes)?)))
            .collect(),
        ..Backup::default()
    }
}

fn whole_desk(records: &Records, id: &str, mut desk: Desk) -> BackedUpDesk {
    if let Some(attempt) = &mut desk.attempt {
        let prefix = journal_prefix(id);
        let parts = under(records, &prefix).take(std::mem::take(&mut attempt.parts) as usize);
        attempt.last_part = parts
            .flat_map(|(_, part)| part)
            .chain(&attempt.last_part)
            .copied()
            .collect();
    }
    BackedUpDesk {
        desk,
        draft: records.get(&draft_key(id)).cloned().unwrap_or_default(),
    }
}

/// The place for `file` or one that goes with it. Those lie together, as the original wants them.
fn path_of(file: &StoredFile, name: &str, kind: Kind) -> String {
    let folder = match file.kind {
        Kind::Levels | Kind::WorldRecords | Kind::Scores => "Levels",
        Kind::Graphics | Kind::Bitmaps => "Graphics",
        Kind::Language => "Languages",
        Kind::Recording => "Recordings",
        Kind::Sound => "Sounds",
    };
    match file.copy {
        1 => format!("{folder}/{}", entry_name(name, kind)),
        copy => format!("{folder}/{copy}/{}", entry_name(name, kind)),
    }
}

/// A name that unpacking takes for that kind of file. The index keeps the true one.
fn entry_name(name: &str, kind: Kind) -> String {
    let mut name = harmless_file_name(&name[..name.floor_char_boundary(LONGEST_NAME)]);
    if Kind::of(&name) != Some(kind) {
        name = format!("{name}.{}", kind.extension());
    }
    if is_clutter(&name) {
        name.insert(0, '_');
    }
    name
}

fn stored_files(records: &Records) -> Vec<Entry> {
    let entry = |(file, bytes): (StoredFile, &[u8])| {
        // A loose pair is stored as one set, which the original reads as well.
        let (name, kind) = match file.kind {
            Kind::Bitmaps => (file.sibling_name(Kind::Graphics), Kind::Graphics),
            kind => (file.name.clone(), kind),
        };
        Entry {
            path: path_of(&file, &name, kind),
            bytes: bytes.to_vec(),
            file: Some(file),
        }
    };
    shelf(records)
        .filter(|(file, _)| !file.kind.is_scores())
        .map(entry)
        .collect()
}

/// Each collection's `.hs` and `.ghs`, and a recording of each best score.
fn files_for_the_original(stored: &[Entry], index: &Backup) -> Vec<Entry> {
    let mut book = ScoreBook::default();
    index
        .imported_scores
        .iter()
        .for_each(|import| book.add_imported(import.file.kind, &import.scores));
    index.played_scores.iter().for_each(|played| {
        book.played
            .offer(BoardId(played.board), Some(played.score.best.clone()))
    });
    let played: BTreeMap<_, _> = index
        .played_scores
        .iter()
        .map(|played| (BoardId(played.board), &played.score))
        .collect();
    let player = index
        .settings
        .as_ref()
        .map_or("", |settings| &settings.player);

    let stored = stored.iter().filter_map(|entry| {
        let file = entry
            .file
            .clone()
            .filter(|file| file.kind == Kind::Levels)?;
        Some(OpenCollection::new(
            file,
            Collection::read(&entry.bytes).ok()?,
        ))
    });
    let mut entries = Vec::new();
    for collection in stored.chain([OpenCollection::built_in()]) {
        let mut add = |name: &str, kind, bytes: Vec<u8>| {
            entries.push(Entry {
                path: path_of(&collection.file, name, kind),
                bytes,
                file: None,
            })
        };
        let tables = [
            (
                Kind::Scores,
                scores::export(&collection, &|board| book.personal_best(board)).0,
            ),
            (
                Kind::WorldRecords,
                scores::export(&collection, &|board| book.world.get(board)).0,
            ),
        ];
        for (kind, table) in tables.iter().filter(|(_, table)| !table.is_empty()) {
            add(
                &collection.file.sibling_name(*kind),
                *kind,
                table.to_bytes(),
            );
        }
        for (number, level) in collection.levels.iter() {
            let best = collection
                .board(number)
                .and_then(|board| played.get(&board));
            if let Some(Ok(bytes)) = best.map(|best| {
                Recording::new(number, level, player_field(best, player), best.keys()).to_bytes()
            }) {
                add(
                    &Recording::file_name(&collection.file.name, number),
                    Kind::Recording,
                    bytes,
                );
            }
        }
    }
    entries
}

fn player_field(played: &PlayedScore, name: &str) -> Text<31> {
    Recording::player_field(&Text::new(&played.best.initials).unwrap_or_default(), name)
        .unwrap_or_default()
}

fn zip(entries: Vec<Entry>, mut index: Backup) -> Vec<u8> {
    let (mut zip, mut used) = (ZipWriter::new(Cursor::new(Vec::new())), BTreeSet::new());
    let mut write = |path: &str, bytes: &[u8]| {
        zip.start_file(path, SimpleFileOptions::default())
            .expect("paths are unique");
        zip.write_all(bytes).expect("memory takes any bytes");
    };
    for (
        place,
        Entry {
            mut path,
            bytes,
            file,
        },
    ) in entries.into_iter().enumerate()
    {
        // Different names can become one by being made harmless.
        if !used.insert(path.to_lowercase()) {
            path = format!("{place}/{path}");
        }
        write(&path, &bytes);
        index
            .files
            .extend(file.map(|file| BackedUpFile { path, file }));
    }
    index.version = VERSION;
    write(
        INDEX,
        &serde_json::to_vec(&index).expect("the index is plain data"),
    );
    zip.finish().expect("memory takes any bytes").into_inner()
}
