//! Reading everything for a backup, a little at a time, so that it need not fit in memory.

use std::collections::BTreeSet;

use lasertank::formats::{Recording, Text, harmless_file_name};
use serde_bytes::ByteBuf;

use crate::archive::{Item, ZipEntry, is_clutter};
use crate::backend::{Backend, Bytes, Result, Span, StoreError};
use crate::collection::OpenCollection;
use crate::files::{CONTENT, FileId, INFO, Kind, StoredFile};
use crate::games::{BOOKMARKS, Board, GAMES, WINS, best_scored};
use crate::marks::FAVOURITES;
use crate::order;
use crate::recordings::{JOINED, SENT};
use crate::records::{RecordMap, Records, encode};
use crate::scores::{ScoreBook, ScoreExport};
use crate::settings::{SETTINGS, Settings};
use crate::store::Store;
use crate::tabs;
use crate::workshop::{Folder, PLACE};

/// In bytes. With an extension it still fits the 255 that file systems allow.
const LONGEST_NAME: usize = 240;
/// How many recordings or Workshop levels are read at once.
const SMALL_FILES_AT_ONCE: usize = 500;

/// Some files that are read together.
enum Step {
    Files(Vec<FileId>),
    /// By their keys.
    WorkshopLevels(Vec<String>),
}

/// A backup under way.
pub struct Backup {
    /// All but the files and the Workshop's levels, as it was at one moment. It comes last, so
    /// that in a backup of several parts the files that it mentions are restored before it.
    rest: Option<Records>,
    scores: ScoreBook,
    player: String,
    /// The last comes first.
    steps: Vec<Step>,
    step_count: usize,
    /// What could not be read, each as the end of a sentence that begins "It lacks".
    pub lacks: Vec<String>,
    /// The collections whose edits it holds, to be [marked](Store::mark_exported) once the player
    /// has it.
    pub edited: Vec<StoredFile>,
}

impl Backup {
    /// How many steps are done, and how many there are.
    pub fn progress(&self) -> (usize, usize) {
        (self.step_count - self.steps.len(), self.step_count)
    }

    fn file_items(&mut self, records: &mut Records, id: &FileId) -> Vec<Item> {
        let (mut file, bytes) = match records.file(id) {
            Ok(found) => found,
            // The player has deleted it meanwhile.
            Err(StoreError::Gone) => return Vec::new(),
            Err(error) => {
                self.lacks.push(format!("{}. {error}", id.0));
                return Vec::new();
            }
        };
        let collection = (file.kind == Kind::Levels).then(|| records.collection(id).ok());
        let mut items = (collection.flatten()).map_or(Vec::new(), |it| self.for_the_original(&it));
        if file.has_unexported_edits {
            self.edited.push(file.clone());
            file.has_unexported_edits = false;
        }
        if records.stored_file(id).is_some() {
            let entry = zip_entry(path_of(&file), Some(id.key(CONTENT)), &bytes);
            items.push(Item {
                records: vec![record(&id.key(INFO), &encode(&file))],
                entry: Some(entry),
            });
        }
        items
    }

    /// A collection's `.hs` and `.ghs`, and a recording of each best score.
    fn for_the_original(&mut self, collection: &OpenCollection) -> Vec<Item> {
        let (book, mut items) = (&self.scores, Vec::new());
        let mut add = |file: &StoredFile, bytes: &[u8]| {
            let path = path_in("Levels", file);
            items.push(Item::of(zip_entry(path, None, bytes)));
        };
        let personal = ScoreExport::new(collection, &|it| book.personal_best(it));
        let world = ScoreExport::new(collection, &|it| book.world.get(it));
        for (kind, export) in [(Kind::Scores, personal), (Kind::WorldRecords, world)] {
            if !export.table.is_empty() {
                add(&collection.file.sibling(kind), &export.table.to_bytes());
            }
        }
        for ((number, level), board) in collection.levels.iter().zip(collection.boards()) {
            let rest = self.rest.as_mut().filter(|_| book.played.lists(board));
            let wins = rest.map(|it| it.games_under(&Board::Classic(board).wins_prefix()));
            let Some(win) = best_scored(wins.iter().flatten().map(|(.., win)| win)) else {
                continue;
            };
            let initials = win
                .best
                .as_ref()
                .and_then(|it| Text::new(&it.initials).ok());
            let player = Recording::player_field(&initials.unwrap_or_default(), &self.player);
            let recording = Recording::new(number, level, player.unwrap_or_default(), win.keys());
            // One that is too long for the format is still among the records.
            if let Ok(bytes) = recording.to_bytes() {
                let file = StoredFile {
                    name: Recording::file_name(&collection.file.name, number),
                    ..collection.file.sibling(Kind::Recording)
                };
                add(&file, &bytes);
            }
        }
        items
    }
}

fn record(key: &str, bytes: &[u8]) -> (String, ByteBuf) {
    (key.to_owned(), ByteBuf::from(bytes))
}

fn zip_entry(path: String, key: Option<String>, bytes: &[u8]) -> ZipEntry {
    let bytes = ByteBuf::from(bytes);
    ZipEntry { path, key, bytes }
}

fn path_of(file: &StoredFile) -> String {
    match file.kind {
        Kind::Levels | Kind::WorldRecords | Kind::Scores => path_in("Levels", file),
        Kind::Graphics => path_in("Graphics", file),
        // A loose pair is stored as one set, which the original reads as well.
        Kind::Bitmaps => path_in("Graphics", &file.sibling(Kind::Graphics)),
        Kind::Language => path_in("Languages", file),
        Kind::Recording => path_in("Recordings", file),
        Kind::Sound => path_in("Sounds", file),
        Kind::Damaged => path_in("Damaged", file),
    }
}

/// A further copy has a folder of its own, so that it keeps its name beside its score files.
fn path_in(folder: &str, file: &StoredFile) -> String {
    let name = entry_name(&file.name, file.kind.extension());
    match file.copy {
        1 => format!("{folder}/{name}"),
        copy => format!("{folder}/{copy}/{name}"),
    }
}

/// A name that any system can unpack. The index keeps the true one.
fn entry_name(name: &str, extension: &str) -> String {
    let mut name = harmless_file_name(&name[..name.floor_char_boundary(LONGEST_NAME)]);
    if !crate::names::has_extension(&name, extension) {
        name = format!("{name}.{extension}");
    }
    if is_clutter(&name) {
        name.insert(0, '_');
    }
    name
}

/// Work moves between these, so they are read at one moment.
fn spans_of_the_rest() -> Vec<Span> {
    let prefixes = [
        SETTINGS,
        WINS,
        GAMES,
        BOOKMARKS,
        JOINED,
        SENT,
        FAVOURITES,
        PLACE,
        Folder::Drafts.prefix(),
    ];
    let prefixes = prefixes.into_iter().chain(tabs::PREFIXES);
    let spans = prefixes.map(|prefix| Span::Under(prefix.into()));
    spans.chain(ScoreBook::spans()).collect()
}

fn steps_for(all: &RecordMap, rest: &RecordMap) -> Vec<Step> {
    let keys = || all.keys().filter(|key| !rest.contains_key(*key));
    let ids = keys().filter_map(|key| key.strip_prefix(INFO).or(key.strip_prefix(CONTENT)));
    let ids: BTreeSet<_> =
        order::gather(ids.map(|id| FileId(id.into())).chain([FileId::built_in()]));
    let is_recording = |id: &FileId| id.0.starts_with(&Kind::Recording.prefix(""));
    let (recordings, others): (Vec<_>, Vec<_>) = ids.into_iter().partition(is_recording);
    let levels = Vec::from_iter(keys().filter(|key| key.starts_with(Folder::Levels.prefix())));
    let files = others
        .chunks(1)
        .chain(recordings.chunks(SMALL_FILES_AT_ONCE));
    let levels = (levels.chunks(SMALL_FILES_AT_ONCE))
        .map(|keys| Step::WorkshopLevels(keys.iter().copied().cloned().collect()));
    let steps = files.map(|ids| Step::Files(ids.to_vec())).chain(levels);
    steps.rev().collect()
}

impl<B: Backend> Store<B> {
    /// Begins a backup. If storage cannot be read, it holds what is only in this tab's memory, and
    /// says what it lacks. With nothing there either, it fails.
    pub async fn begin_backup(&self) -> Result<Backup> {
        let _turn = self.turns.wait().await;
        // Otherwise what is in memory could hide what another tab has stored in its place.
        let unsettled = self.retry_all().await.err();
        let rest_spans = spans_of_the_rest();
        let spans = [&[Span::KeysUnder(String::new())], &rest_spans[..]].concat();
        let (stored, failure) = match self.backend().read(&spans).await {
            Ok(stored) => (order::gather::<RecordMap, _>(stored), unsettled),
            Err(error) if self.has_unstored_work() => (RecordMap::new(), Some(error)),
            Err(error) => return Err(error),
        };
        let all = self.with_unstored(&spans, stored);
        let mut rest = all.clone();
        rest.retain(|key, _| rest_spans.iter().any(|span| span.contains(key)));
        let steps = steps_for(&all, &rest);
        let mut rest = Records::from(rest);
        let settings: Settings = rest.decode(SETTINGS).unwrap_or_default();
        let lacks = failure.map(|error| format!("some or all of what was stored before. {error}"));
        Ok(Backup {
            scores: rest.score_book(),
            rest: Some(rest),
            player: settings.player,
            step_count: steps.len(),
            steps,
            lacks: Vec::from_iter(lacks),
            edited: Vec::new(),
        })
    }

    /// The next part of a backup's content, until there is no more.
    pub async fn backup_items(&self, backup: &mut Backup) -> Option<Vec<Item>> {
        let Some(step) = backup.steps.pop() else {
            let rest = backup.rest.take()?;
            let records = rest.under("").map(|(key, it)| record(key, it)).collect();
            let entry = None;
            return Some(vec![Item { records, entry }]);
        };
        let (spans, first, count) = match &step {
            Step::Files(ids) => (
                Vec::from_iter(ids.iter().flat_map(FileId::spans)),
                &ids[0].0,
                ids.len(),
            ),
            Step::WorkshopLevels(keys) => (
                keys.iter().cloned().map(Span::Key).collect(),
                &keys[0],
                keys.len(),
            ),
        };
        let _turn = self.turns.wait().await;
        let found = self.read(&spans).await.unwrap_or_else(|error| {
            backup.lacks.push(match count {
                1 => format!("{first}. {error}"),
                _ => format!("{count} files from {first} on. {error}"),
            });
            self.with_unstored(&spans, RecordMap::new())
        });
        Some(match &step {
            Step::Files(ids) => {
                let mut records = Records::from(found);
                // A damaged entry is set aside here as it would be in the store, and comes along.
                ids.iter().for_each(|id| _ = records.stored_file(id));
                let damaged = std::mem::take(&mut records.damaged);
                let ids = ids
                    .iter()
                    .cloned()
                    .chain(damaged.iter().map(StoredFile::id));
                Vec::from_iter(ids.flat_map(|id| backup.file_items(&mut records, &id)))
            }
            Step::WorkshopLevels(_) => found.iter().map(workshop_item).collect(),
        })
    }
}

fn workshop_item((key, bytes): (&String, &Bytes)) -> Item {
    let name = entry_name(&key[Folder::Levels.prefix().len()..], "json");
    Item::of(zip_entry(
        format!("Workshop/{name}"),
        Some(key.clone()),
        bytes,
    ))
}
