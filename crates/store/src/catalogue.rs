//! The site's lists of files that a player can fetch, and which of those are stored already.
//!
//! `docs/catalogue.md` describes the lists.

use sha2::{Digest, Sha256};

use crate::backend::{Backend, Result, Span, StoreError};
use crate::files::{FileId, INFO, Kind, StoredFile};
use crate::records::Records;
use crate::store::Store;

/// A list has a line that cannot be read. The heading is line 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("Line {0} of this list of files cannot be read.")]
pub struct BadLine(pub usize);

/// Where a listed file is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    /// Its whole address.
    pub address: String,
    /// The file's name.
    pub name: String,
}

/// Resolves an address as a list gives it, unless it is no web address.
pub type Locate<'a> = &'a dyn Fn(&str) -> Option<Location>;

/// A file of a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListedFile {
    /// Where it is.
    pub location: Location,
    /// In bytes.
    pub size: usize,
    /// In lower-case hex.
    pub sha256: String,
    /// A language pack's language. Otherwise empty.
    pub language: String,
    /// The SHA-256 of each edition that is known to be older.
    pub replaces: Vec<String>,
}

pub(crate) fn sha256_of(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

impl ListedFile {
    /// Whether these are its bytes.
    pub fn matches(&self, bytes: &[u8]) -> bool {
        sha256_of(bytes) == self.sha256
    }

    fn kind(&self) -> Option<Kind> {
        Kind::of(&self.location.name)
    }

    /// How the keys of the index entries of its name begin.
    fn namesakes_prefix(&self) -> Option<String> {
        let file = StoredFile::new(self.kind()?, &self.location.name);
        Some([INFO, &file.namesakes_prefix()].concat())
    }

    fn is_source_of(&self, stored: &StoredFile) -> bool {
        stored.address.as_ref() == Some(&self.location.address)
    }
}

/// Files that are stored together or not at all: a collection with its records and recordings, a
/// graphics set, a language pack, or the original game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pack {
    /// Such as "Beginner-I".
    pub name: String,
    /// Such as "By A, B and 212 others". Empty if no author is known.
    pub credit: String,
    /// How many levels it has. 0 unless it is a collection of the catalogue.
    pub levels: usize,
    /// What there is to fetch.
    pub files: Vec<ListedFile>,
}

impl Pack {
    /// The size of its files together.
    pub fn bytes(&self) -> usize {
        let sizes = self.files.iter().map(|file| file.size);
        sizes.fold(0, usize::saturating_add)
    }
}

/// Hands `take` the file of each line, with the fields after its hash.
fn read_lines(
    text: &str,
    locate: Locate,
    take: &mut dyn FnMut(ListedFile, [&str; 4]) -> Option<()>,
) -> std::result::Result<(), BadLine> {
    let mut read = |line: &str| {
        let mut fields = line.split('\t').map(str::trim);
        let file = ListedFile {
            location: locate(fields.next()?)?,
            size: fields.next()?.parse().ok()?,
            sha256: fields.next()?.to_ascii_lowercase(),
            language: String::new(),
            replaces: Vec::new(),
        };
        take(file, [(); 4].map(|()| fields.next().unwrap_or_default()))
    };
    for (line, number) in text.lines().zip(1..).skip(1) {
        if !line.trim().is_empty() {
            read(line).ok_or(BadLine(number))?;
        }
    }
    Ok(())
}

/// What `original.tsv` lists.
#[derive(Debug, Default)]
pub struct Original {
    /// Its levels, records, graphics and sounds.
    pub game: Pack,
    /// Each is named after its language.
    pub languages: Vec<Pack>,
}

impl Original {
    /// Reads the list.
    pub fn parse(text: &str, locate: Locate) -> std::result::Result<Self, BadLine> {
        let mut list = Self::default();
        read_lines(text, locate, &mut |mut file, [language, ..]| {
            file.language = language.to_owned();
            match language {
                "" => list.game.files.push(file),
                _ => list.languages.push(Pack {
                    name: language.to_owned(),
                    files: vec![file],
                    ..Pack::default()
                }),
            }
            Some(())
        })?;
        Ok(list)
    }
}

/// What `catalogue.tsv` lists.
#[derive(Debug, Default)]
pub struct Catalogue {
    /// The first file of each is its `.lvl`.
    pub collections: Vec<Pack>,
    /// Each is one `.ltg`.
    pub graphics: Vec<Pack>,
}

impl Catalogue {
    /// Reads the list.
    pub fn parse(text: &str, locate: Locate) -> std::result::Result<Self, BadLine> {
        let mut list = Self::default();
        read_lines(text, locate, &mut |file, fields| list.add(file, fields))?;
        Ok(list)
    }

    fn add(&mut self, mut file: ListedFile, fields: [&str; 4]) -> Option<()> {
        let [name, credit, levels, replaces] = fields;
        file.replaces = Vec::from_iter(replaces.split_whitespace().map(str::to_ascii_lowercase));
        let (packs, levels) = match file.kind()? {
            Kind::Levels => (&mut self.collections, levels.parse().ok()?),
            Kind::Graphics => (&mut self.graphics, 0),
            Kind::WorldRecords | Kind::Recording => {
                self.collections.last_mut()?.files.push(file);
                return Some(());
            }
            _ => return None,
        };
        packs.push(Pack {
            name: name.to_owned(),
            credit: credit.to_owned(),
            levels,
            files: vec![file],
        });
        Some(())
    }
}

impl<B: Backend> Store<B> {
    /// The collections that are not stored, or only in an older or partial state, each with just
    /// the files that are needed.
    pub async fn collections_to_fetch(&self, packs: &[Pack]) -> Result<Vec<Pack>> {
        let mut wanted = Vec::new();
        for pack in packs {
            let files = self.files_to_fetch(pack).await?;
            if !files.is_empty() {
                wanted.push(Pack {
                    files,
                    ..pack.clone()
                });
            }
        }
        Ok(wanted)
    }

    /// For each graphics set, the stored file that is that very set.
    pub async fn stored_sets(&self, sets: &[Pack]) -> Result<Vec<Option<FileId>>> {
        let files = Vec::from_iter(sets.iter().filter_map(|set| set.files.first()));
        let mut found = Vec::new();
        for (file, namesakes) in files.iter().zip(self.namesakes_of(&files).await?) {
            found.push(self.copy_among(&namesakes, file).await?);
        }
        Ok(found)
    }

    async fn files_to_fetch(&self, pack: &Pack) -> Result<Vec<ListedFile>> {
        let files = Vec::from_iter(&pack.files);
        let (mut needed, mut needs_table) = (Vec::new(), false);
        for (&file, namesakes) in files.iter().zip(self.namesakes_of(&files).await?) {
            match file.kind() {
                Some(Kind::Levels) => {
                    needs_table |= !self.has_edition(&namesakes, file, pack.levels).await?;
                }
                Some(Kind::WorldRecords) => needs_table |= namesakes.is_empty(),
                _ if self.copy_among(&namesakes, file).await?.is_none() => needed.push(file),
                _ => {}
            }
        }
        // Records go by the places of their own edition's levels, so the two come together.
        let is_table =
            |it: &ListedFile| matches!(it.kind(), Some(Kind::Levels | Kind::WorldRecords));
        let table = files
            .iter()
            .copied()
            .filter(|it| needs_table && is_table(it));
        Ok(table.chain(needed).cloned().collect())
    }

    /// For each file, the entries of the stored ones of its name.
    async fn namesakes_of(&self, files: &[&ListedFile]) -> Result<Vec<Vec<StoredFile>>> {
        let prefixes = Vec::from_iter(files.iter().map(|file| file.namesakes_prefix()));
        let spans = Vec::from_iter(prefixes.iter().flatten().cloned().map(Span::Under));
        let read = |records: &mut Records| {
            let entries = |prefix: &Option<String>| {
                let keys = Vec::from_iter(prefix.iter().flat_map(|it| records.keys_under(it)));
                let ids = keys.iter().map(|key| FileId(key[INFO.len()..].into()));
                Vec::from_iter(ids.filter_map(|id| records.stored_file(&id)))
            };
            prefixes.iter().map(entries).collect()
        };
        self.update(&spans, read).await
    }

    /// Whether one of them is the listed collection or a later edition. Collections only grow.
    async fn has_edition(
        &self,
        namesakes: &[StoredFile],
        listed: &ListedFile,
        levels: usize,
    ) -> Result<bool> {
        for stored in namesakes {
            let collection = unless_lost(self.cached_collection(stored).await)?;
            if collection.is_none_or(|it| it.levels.len() < levels) {
                continue;
            }
            if listed.replaces.is_empty() || listed.is_source_of(stored) {
                return Ok(true);
            }
            let file = unless_lost(self.file(&stored.id()).await)?;
            if file.is_some_and(|(_, bytes)| !listed.replaces.contains(&sha256_of(&bytes))) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    async fn copy_among(
        &self,
        namesakes: &[StoredFile],
        listed: &ListedFile,
    ) -> Result<Option<FileId>> {
        if let Some(fetched) = namesakes.iter().find(|it| listed.is_source_of(it)) {
            return Ok(Some(fetched.id()));
        }
        for id in namesakes.iter().map(StoredFile::id) {
            let file = unless_lost(self.file(&id).await)?;
            if file.is_some_and(|(_, bytes)| listed.matches(&bytes)) {
                return Ok(Some(id));
            }
        }
        Ok(None)
    }
}

/// A file that has been deleted or damaged can be fetched again.
fn unless_lost<T>(read: Result<T>) -> Result<Option<T>> {
    match read {
        Err(StoreError::Gone | StoreError::Damaged(_)) => Ok(None),
        read => read.map(Some),
    }
}
