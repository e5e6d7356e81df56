//! The index of the files that the player has opened. Numbers are the stored format.

use minicbor::{Decode, Encode};
use serde::{Deserialize, Serialize};

/// The collection that every player has.
pub const BUILT_IN_NAME: &str = "FirstSteps.lvl";

/// What a stored file is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode, Serialize, Deserialize)]
#[cbor(index_only)]
pub enum Kind {
    #[n(0)]
    Levels,
    /// Stored as an [`ImportedScores`](super::ImportedScores).
    #[n(1)]
    WorldRecords,
    /// Stored as an [`ImportedScores`](super::ImportedScores).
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
}

impl Kind {
    /// In the order in which a mix of files is taken: collections first, as others look for them.
    pub const ALL: [Self; 8] = [
        Self::Levels,
        Self::WorldRecords,
        Self::Scores,
        Self::Graphics,
        Self::Bitmaps,
        Self::Language,
        Self::Recording,
        Self::Sound,
    ];

    pub fn extension(self) -> &'static str {
        ["lvl", "ghs", "hs", "ltg", "bmp", "dat", "lpb", "wav"][self as usize]
    }

    /// What a file is, by its name.
    pub fn of(name: &str) -> Option<Self> {
        let (_, extension) = name.rsplit_once('.')?;
        Self::ALL
            .into_iter()
            .find(|kind| extension.eq_ignore_ascii_case(kind.extension()))
    }

    pub fn is_scores(self) -> bool {
        matches!(self, Self::Scores | Self::WorldRecords)
    }

    pub fn noun(self) -> &'static str {
        [
            "Levels",
            "World records",
            "Imported scores",
            "Graphics",
            "Graphics",
            "Language",
            "Recording",
            "Sound",
        ][self as usize]
    }
}

/// Names a stored file: its kind, its name in lower case, and which of that name it is.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode, Serialize, Deserialize)]
#[cbor(transparent)]
pub struct FileId(#[n(0)] String);

impl FileId {
    /// Spelled out, so that starting needs no tables of lower-case letters.
    pub fn built_in() -> Self {
        Self("lvl/firststeps.lvl/1".into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// What is known of a stored file without reading it.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode, Serialize, Deserialize)]
pub struct StoredFile {
    #[n(0)]
    pub kind: Kind,
    #[n(1)]
    pub name: String,
    /// Tells different files of one name apart, from 1. A stand-in for a lost file has 0.
    #[n(2)]
    pub copy: u32,
    /// A graphics set's own name, or a pack's language.
    #[n(3)]
    pub title: String,
    /// Where it was downloaded from, as long as it is unchanged.
    #[n(4)]
    pub address: Option<String>,
    /// Whether it has changes that exist nowhere else.
    #[n(5)]
    pub has_unexported_edits: bool,
    /// New with each write, so that a tab notices another's. It is 0 before the first.
    #[n(6)]
    pub revision: u32,
    /// Whether it has ever been changed in the editor.
    #[n(7)]
    pub is_edited: bool,
}

impl StoredFile {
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
        }
    }

    pub fn built_in() -> Self {
        Self::new(Kind::Levels, BUILT_IN_NAME)
    }

    pub fn id(&self) -> FileId {
        FileId(format!(
            "{}/{}/{}",
            self.kind.extension(),
            self.name.to_lowercase(),
            self.copy
        ))
    }

    /// Its name, and which copy it is if not the first.
    pub fn label(&self) -> String {
        match self.copy {
            0 => format!("{} (no longer stored)", self.name),
            1 => self.name.clone(),
            copy => format!("{} ({copy})", self.name),
        }
    }

    /// The name of a file of another kind that goes with it, such as its `.hs`.
    pub fn sibling_name(&self, kind: Kind) -> String {
        format!("{}.{}", stem(&self.name), kind.extension())
    }

    /// Whether a file of that name goes with this one.
    pub fn is_sibling_of(&self, name: &str) -> bool {
        family(&self.name) == family(name)
    }
}

/// A file's name without its extension.
pub fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// A file's stem without the " (1)" that browsers put on a second download.
pub fn first_download(name: &str) -> &str {
    match stem(name)
        .strip_suffix(')')
        .and_then(|rest| rest.rsplit_once('('))
    {
        Some((plain, copy)) if copy.parse::<u8>().is_ok() && !plain.trim_end().is_empty() => {
            plain.trim_end()
        }
        _ => stem(name),
    }
}

/// What related files' names share. Recordings end in their level's number.
fn family(name: &str) -> String {
    let mut family = first_download(name);
    if Kind::of(name) == Some(Kind::Recording) {
        family = family
            .rsplit_once('_')
            .map_or(family, |(collection, _)| collection);
    }
    family.to_lowercase()
}

/// All stored files, and the built-in collection unless one of them takes its place.
pub struct Shelf(Vec<StoredFile>);

impl Default for Shelf {
    fn default() -> Self {
        Self(vec![StoredFile::built_in()])
    }
}

impl Shelf {
    pub fn new(mut files: Vec<StoredFile>) -> Self {
        let built_in = StoredFile::built_in();
        if !files
            .iter()
            .any(|file| file.kind == Kind::Levels && file.id() == built_in.id())
        {
            files.insert(0, built_in);
        }
        Self(files)
    }

    pub fn get(&self, id: &FileId) -> Option<&StoredFile> {
        self.0
            .iter()
            .find(|file| id.0.starts_with(file.kind.extension()) && file.id() == *id)
    }

    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &StoredFile> {
        self.0.iter().filter(move |file| file.kind == kind)
    }

    /// The graphics sets, sorted by their own names.
    pub fn graphics_sets(&self) -> Vec<StoredFile> {
        let mut sets: Vec<StoredFile> = Vec::new();
        for set in self
            .of_kind(Kind::Graphics)
            .chain(self.of_kind(Kind::Bitmaps))
        {
            let title = set.title.to_lowercase();
            sets.insert(
                sets.partition_point(|other| other.title.to_lowercase() <= title),
                set.clone(),
            );
        }
        sets
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_collection_has_the_id_of_its_name() {
        assert_eq!(FileId::built_in(), StoredFile::built_in().id());
    }

    #[test]
    fn names_are_compared_without_regard_to_case() {
        assert_eq!(Kind::of("Tutor.LVL"), Some(Kind::Levels));
        assert_eq!(
            StoredFile::new(Kind::Levels, "Été.LVL").id(),
            StoredFile::new(Kind::Levels, "été.lvl").id()
        );
    }

    #[test]
    fn scores_and_recordings_go_with_their_collection_as_people_name_them() {
        let levels = StoredFile::new(Kind::Levels, "No_HS-LPB.lvl");
        for name in [
            "no_hs-lpb.GHS",
            "No_HS-LPB (1).hs",
            "No_HS-LPB(2).hs",
            "No_HS-LPB_0018a.lpb",
        ] {
            assert!(levels.is_sibling_of(name), "{name}");
        }
        assert!(!levels.is_sibling_of("No.hs"));
    }
}
