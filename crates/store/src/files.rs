//! The files that the player has opened.

use std::collections::BTreeSet;

use minicbor::{Decode, Decoder, Encode};
use serde::Deserialize;

use crate::backend::{Backend, Bytes, Result, Span, StoreError};
use crate::collection::{BUILT_IN_LEVELS, BUILT_IN_NAME};
use crate::names::{family, has_extension, stem};
use crate::order;
use crate::records::{Records, checksum, decode, encode};
use crate::store::Store;

/// How the keys of index entries begin.
pub const INFO: &str = "info/";
pub(crate) const CONTENT: &str = "file/";

/// Players bring recordings by the thousand, and each record takes a browser time. So one of up
/// to this size follows its index entry in the same record.
const MOST_INLINE_BYTES: usize = 4096;

/// What a stored file is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Encode, Decode, Deserialize)]
#[cbor(index_only)]
#[allow(missing_docs, reason = "`noun` says it")]
pub enum Kind {
    #[n(0)]
    Levels,
    /// Stored as an [`ImportedScores`](crate::scores::ImportedScores).
    #[n(1)]
    WorldRecords,
    /// Stored as an [`ImportedScores`](crate::scores::ImportedScores).
    #[n(2)]
    Scores,
    #[n(3)]
    Graphics,
    /// A loose sheet and mask, stored together as an LTG.
    #[n(4)]
    Bitmaps,
    #[n(5)]
    Language,
    #[n(6)]
    Recording,
    #[n(7)]
    Sound,
    /// A record that could not be read, byte for byte.
    #[n(8)]
    Damaged,
}

impl Kind {
    /// In the order in which a mix of files is taken: collections first, as others look for them.
    pub const ALL: [Self; 9] = [
        Self::Levels,
        Self::WorldRecords,
        Self::Scores,
        Self::Graphics,
        Self::Bitmaps,
        Self::Language,
        Self::Recording,
        Self::Sound,
        Self::Damaged,
    ];
    /// Those that hold imported scores.
    pub const SCORES: [Self; 2] = [Self::WorldRecords, Self::Scores];
    /// Those that hold a graphics set.
    pub const GRAPHICS: [Self; 2] = [Self::Graphics, Self::Bitmaps];

    /// In lower case, without the dot.
    pub fn extension(self) -> &'static str {
        [
            "lvl", "ghs", "hs", "ltg", "bmp", "dat", "lpb", "wav", "damaged",
        ][self as usize]
    }

    /// What a file that the player brings is, by its name.
    pub fn of(name: &str) -> Option<Self> {
        let mut kinds = Self::ALL.into_iter();
        kinds.find(|&kind| kind != Self::Damaged && has_extension(name, kind.extension()))
    }

    /// What a list calls it.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Levels => "Levels",
            Self::WorldRecords => "World records",
            Self::Scores => "Imported scores",
            Self::Graphics | Self::Bitmaps => "Graphics",
            Self::Language => "Language",
            Self::Recording => "Recording",
            Self::Sound => "Sound",
            Self::Damaged => "Damaged record",
        }
    }

    pub(crate) fn prefix(self, part: &str) -> String {
        [part, self.extension(), "/"].concat()
    }

    /// All that is stored of this kind.
    pub(crate) fn spans(self) -> [Span; 2] {
        [INFO, CONTENT].map(|part| Span::Under(self.prefix(part)))
    }

    /// The index entries of this kind, and which contents there are.
    pub(crate) fn index_spans(self) -> [Span; 2] {
        [
            Span::Under(self.prefix(INFO)),
            Span::KeysUnder(self.prefix(CONTENT)),
        ]
    }
}

/// Names a stored file: its kind, its name in lower case, and which of that name it is.
#[derive(
    Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Encode, Decode, Deserialize, serde::Serialize,
)]
#[cbor(transparent)]
pub struct FileId(#[n(0)] pub(crate) String);

impl FileId {
    /// Spelled out, so that starting needs no tables of lower-case letters.
    pub fn built_in() -> Self {
        Self("lvl/firststeps.lvl/1".into())
    }

    pub(crate) fn key(&self, part: &str) -> String {
        [part, &self.0].concat()
    }

    pub(crate) fn spans(&self) -> [Span; 2] {
        [INFO, CONTENT].map(|part| Span::Key(self.key(part)))
    }

    /// As much of the index entry as the id tells.
    fn to_file(&self) -> Option<StoredFile> {
        let (extension, rest) = self.0.split_once('/')?;
        let (name, copy) = rest.rsplit_once('/')?;
        let mut kinds = Kind::ALL.into_iter();
        let kind = kinds.find(|kind| kind.extension() == extension)?;
        let file = StoredFile {
            copy: copy.parse().ok()?,
            revision: 1,
            title: match Kind::GRAPHICS.contains(&kind) {
                true => name.to_owned(),
                false => String::new(),
            },
            // It may have been, and then it must not be replaced unasked.
            is_edited: kind == Kind::Levels,
            ..StoredFile::new(kind, name)
        };
        (file.id() == *self).then_some(file)
    }
}

/// A file's index entry: what is known of it without reading it.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode, Deserialize)]
pub struct StoredFile {
    /// What it is.
    #[n(0)]
    pub kind: Kind,
    /// As the player spelled it.
    #[n(1)]
    pub name: String,
    /// Tells different files of one name apart, from 1. One that is not stored may have 0.
    #[n(2)]
    pub copy: u32,
    /// A graphics set's own name, a pack's language, or a remark.
    #[n(3)]
    pub title: String,
    /// The address by which a link brings it, as long as it is unchanged. That may be a ZIP's.
    #[n(4)]
    pub address: Option<String>,
    /// Whether it has changes that exist nowhere else.
    #[n(5)]
    pub has_unexported_edits: bool,
    /// Changes with its bytes. It is 0 for a file that is not stored.
    #[n(6)]
    pub revision: u32,
    /// Whether it has ever been changed in the editor.
    #[n(7)]
    pub is_edited: bool,
    /// The ids that it had before it was renamed, which tabs and drafts may still use.
    #[n(8)]
    pub former_ids: Option<Vec<FileId>>,
}

impl StoredFile {
    /// The entry of the first file of a name, before it is stored.
    pub fn new(kind: Kind, name: &str) -> Self {
        Self {
            kind,
            name: name.to_owned(),
            copy: 1,
            title: String::new(),
            address: None,
            has_unexported_edits: false,
            revision: 0,
            is_edited: false,
            former_ids: None,
        }
    }

    /// The collection that every player has.
    pub fn built_in() -> Self {
        Self::new(Kind::Levels, BUILT_IN_NAME)
    }

    /// What it is stored under.
    pub fn id(&self) -> FileId {
        FileId(format!("{}{}", self.namesakes_prefix(), self.copy))
    }

    /// How the ids of all copies of its name begin.
    pub(crate) fn namesakes_prefix(&self) -> String {
        format!("{}/{}/", self.kind.extension(), self.name.to_lowercase())
    }

    /// Its name, and which copy it is if not the first.
    pub fn label(&self) -> String {
        match self.copy {
            0 if self.name == crate::linked::KEPT_NAME => format!("{} (not kept)", self.name),
            0 => format!("{} (no longer stored)", self.name),
            1 => self.name.clone(),
            copy => format!("{} ({copy})", self.name),
        }
    }

    /// The file of another kind that goes with it, such as its `.hs`.
    pub fn sibling(&self, kind: Kind) -> Self {
        let name = format!("{}.{}", stem(&self.name), kind.extension());
        Self {
            copy: self.copy,
            ..Self::new(kind, &name)
        }
    }

    /// Whether a file of that name goes with this one.
    pub fn is_sibling_of(&self, name: &str) -> bool {
        family(&self.name) == family(name)
    }
}

/// Index entries, with the built-in collection unless a stored one takes its place.
pub struct FileIndex(Vec<StoredFile>);

impl Default for FileIndex {
    fn default() -> Self {
        Self(vec![StoredFile::built_in()])
    }
}

impl FileIndex {
    /// By kind, then by name.
    pub fn all(&self) -> &[StoredFile] {
        &self.0
    }

    /// The entry of one file.
    pub fn get(&self, id: &FileId) -> Option<&StoredFile> {
        self.0.iter().find(|file| file.id() == *id)
    }

    /// The entries of one kind.
    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &StoredFile> {
        self.0.iter().filter(move |file| file.kind == kind)
    }

    /// The graphics sets, sorted by their own names.
    pub fn graphics_sets(&self) -> Vec<StoredFile> {
        let sets = Kind::GRAPHICS
            .into_iter()
            .flat_map(|kind| self.of_kind(kind));
        let mut sets = Vec::from_iter(sets.cloned());
        order::sort_by_key(&mut sets, |set| set.title.to_lowercase());
        sets
    }
}

impl Records {
    /// A stored file's entry. One that is damaged or missing is made anew, so that it does not
    /// hide the file.
    pub(crate) fn stored_file(&mut self, id: &FileId) -> Option<StoredFile> {
        let entry = |bytes: &[u8]| decode(bytes).filter(|file: &StoredFile| file.id() == *id);
        self.parse(&id.key(INFO), entry).or_else(|| {
            let file = self.get(&id.key(CONTENT)).and(id.to_file())?;
            self.put(&id.key(INFO), encode(&file));
            Some(file)
        })
    }

    pub(crate) fn stored_files(&mut self, kind: Kind) -> Vec<StoredFile> {
        let mut ids = BTreeSet::new();
        for part in [INFO, CONTENT] {
            let keys = self.keys_under(&kind.prefix(part));
            ids.extend(keys.iter().map(|key| FileId(key[part.len()..].to_owned())));
        }
        ids.iter().filter_map(|id| self.stored_file(id)).collect()
    }

    pub(crate) fn file_index(&mut self, kinds: &[Kind]) -> FileIndex {
        let mut files = Vec::from_iter(kinds.iter().flat_map(|&kind| self.stored_files(kind)));
        if kinds.contains(&Kind::Levels) && self.stored_file(&FileId::built_in()).is_none() {
            files.insert(0, StoredFile::built_in());
        }
        FileIndex(files)
    }

    /// The entry and bytes of a stored file, or of the built-in collection.
    pub(crate) fn file(&mut self, id: &FileId) -> Result<(StoredFile, Bytes)> {
        let Some(file) = self.stored_file(id) else {
            let built_in = || (StoredFile::built_in(), BUILT_IN_LEVELS.into());
            return (*id == FileId::built_in())
                .then(built_in)
                .ok_or(StoreError::Gone);
        };
        let inline = || {
            let record = self.get(&id.key(INFO))?;
            let mut decoder = Decoder::new(&record);
            decoder.skip().ok()?;
            let rest = record.get(decoder.position()..)?;
            (!rest.is_empty()).then(|| rest.into())
        };
        let bytes = self.get(&id.key(CONTENT)).or_else(inline);
        let missing = || StoreError::Damaged("Its content is missing.".into());
        Ok((file, bytes.ok_or_else(missing)?))
    }

    pub(crate) fn put_file(&mut self, mut file: StoredFile, bytes: Bytes) -> StoredFile {
        file.revision = checksum(&bytes) as u32 | 1;
        let (id, entry) = (file.id(), encode(&file));
        let is_inline = file.kind == Kind::Recording
            && (1..=MOST_INLINE_BYTES).contains(&bytes.len())
            && self.get(&id.key(CONTENT)).is_none();
        if is_inline {
            self.put(&id.key(INFO), [entry, bytes].concat().into());
        } else {
            self.put(&id.key(INFO), entry);
            self.put(&id.key(CONTENT), bytes);
        }
        file
    }

    pub(crate) fn delete_file(&mut self, id: &FileId) {
        self.delete(&id.key(INFO));
        self.delete(&id.key(CONTENT));
    }
}

impl<B: Backend> Store<B> {
    /// The entries of the files of these kinds.
    pub async fn files(&self, kinds: &[Kind]) -> Result<FileIndex> {
        let spans = Vec::from_iter(kinds.iter().flat_map(|kind| kind.index_spans()));
        self.update(&spans, |records| records.file_index(kinds))
            .await
    }

    /// A file's entry and bytes as they are now.
    pub async fn file(&self, id: &FileId) -> Result<(StoredFile, Bytes)> {
        self.update(&id.spans(), |records| records.file(id)).await?
    }

    /// Deletes a file. Games and played scores belong to boards, and stay.
    pub async fn delete_file(&self, id: &FileId) -> Result<()> {
        (self.cached_collections.borrow_mut()).retain(|cached| cached.id != *id);
        self.update(&id.spans(), |records| records.delete_file(id))
            .await
    }

    /// Notes that a file's edits have been exported, unless there have been more since.
    pub async fn mark_exported(&self, exported: &StoredFile) -> Result<()> {
        let id = exported.id();
        self.update(&id.spans(), |records| {
            if let Ok((mut file, bytes)) = records.file(&id)
                && file == *exported
                && file.has_unexported_edits
            {
                file.has_unexported_edits = false;
                records.put_file(file, bytes);
            }
        })
        .await
    }
}
