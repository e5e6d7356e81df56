//! Stored collections of levels: reading them, and saving a level into one.

use std::cell::OnceCell;
use std::rc::Rc;

use lasertank::formats::{BoardId, Collection, FormatError, Level, LevelNumber};

use crate::backend::{Backend, Bytes, Result, StoreError};
use crate::draft::LevelPlace;
use crate::files::{FileId, Kind, StoredFile};
use crate::records::Records;
use crate::store::Store;

pub(crate) const BUILT_IN_NAME: &str = "FirstSteps.lvl";
pub(crate) const BUILT_IN_LEVELS: &[u8] = include_bytes!("../builtin/FirstSteps.lvl");

/// A collection that has been read.
pub struct OpenCollection {
    /// Its index entry at the time.
    pub file: StoredFile,
    /// The id of `file`.
    pub id: FileId,
    /// Its levels.
    pub levels: Collection,
    /// Hashed when first needed, so that opening costs nothing.
    boards: Vec<OnceCell<BoardId>>,
}

impl OpenCollection {
    /// These levels under that entry.
    pub fn new(file: StoredFile, levels: Collection) -> Self {
        Self::with_id(file.id(), file, levels)
    }

    fn with_id(id: FileId, file: StoredFile, levels: Collection) -> Self {
        Self {
            file,
            id,
            boards: vec![OnceCell::new(); levels.len()],
            levels,
        }
    }

    /// The collection that every player has.
    pub fn built_in() -> Self {
        let levels = Collection::read(BUILT_IN_LEVELS).ok();
        let levels = levels.expect("the built-in levels are valid");
        Self::with_id(FileId::built_in(), StoredFile::built_in(), levels)
    }

    /// What a level's scores and games are kept under.
    pub fn board(&self, number: LevelNumber) -> Option<BoardId> {
        let level = self.levels.get(number)?;
        Some(*self.boards[number.index()].get_or_init(|| level.board_id()))
    }

    /// The boards of all its levels, in order.
    pub fn boards(&self) -> impl Iterator<Item = BoardId> {
        self.numbers().filter_map(|number| self.board(number))
    }

    /// The numbers of all its levels.
    pub fn numbers(&self) -> impl DoubleEndedIterator<Item = LevelNumber> {
        self.levels.iter().map(|(number, _)| number)
    }

    /// One of its levels, with where that is.
    pub fn place(&self, number: LevelNumber) -> Option<LevelPlace> {
        Some(LevelPlace {
            collection: self.id.clone(),
            number,
            level: self.levels.get(number)?.clone(),
        })
    }

    /// Where this very level is, texts and all: under the number `expected`, or else under any.
    pub fn number_of(&self, expected: LevelNumber, level: &Level) -> Option<LevelNumber> {
        let mut candidates = std::iter::once(expected).chain(self.numbers());
        candidates.find(|&number| self.levels.get(number) == Some(level))
    }

    /// Where a level's board now is, if it is no longer under its old number.
    pub fn relocate(&self, number: LevelNumber, level: &Level) -> LevelNumber {
        let has_board = |&number: &LevelNumber| {
            let other = self.levels.get(number);
            other.is_some_and(|other| other.cells() == level.cells())
        };
        let mut candidates = std::iter::once(number).chain(self.numbers());
        candidates.find(has_board).unwrap_or(number)
    }
}

/// Where a level is to be saved.
#[derive(Clone)]
pub enum Destination {
    /// In a new collection of this name.
    NewFile(String),
    /// After the last level of a collection.
    End(FileId),
    /// Over the level that the author last saw under that number, wherever it has moved.
    Over(FileId, LevelNumber, Box<Level>),
}

/// What became of a level that was to be saved.
pub enum Saving {
    /// It has this number in the collection.
    Saved(Rc<OpenCollection>, LevelNumber),
    /// Nothing was saved: the collection has another level under that number by now.
    Changed(Rc<OpenCollection>, LevelNumber),
    /// Nothing was saved: there is a collection of the new name by now.
    NameTaken,
    /// Nothing was saved: the collection cannot take it.
    Refused(FormatError),
}

impl Records {
    pub(crate) fn collection(&mut self, id: &FileId) -> Result<Rc<OpenCollection>> {
        let (file, bytes) = self.file(id)?;
        let levels = Collection::read(&bytes).map_err(|it| StoreError::Damaged(it.to_string()))?;
        Ok(Rc::new(OpenCollection::new(file, levels)))
    }

    pub(crate) fn put_edited(&mut self, file: StoredFile, bytes: Bytes) -> StoredFile {
        let edited = StoredFile {
            has_unexported_edits: true,
            is_edited: true,
            address: None,
            ..file
        };
        self.put_file(edited, bytes)
    }

    fn save_level(&mut self, id: &FileId, place: &Destination, level: Level) -> Result<Saving> {
        let (file, levels, number) = if let Destination::NewFile(name) = place {
            if self.file(id) != Err(StoreError::Gone) {
                return Ok(Saving::NameTaken);
            }
            let file = StoredFile::new(Kind::Levels, name);
            (file, Collection::new(level), Ok(LevelNumber::FIRST))
        } else {
            let stored = self.collection(id)?;
            let mut levels = stored.levels.clone();
            let number = match place {
                Destination::Over(_, number, seen) => {
                    let number = stored.number_of(*number, seen).unwrap_or(*number);
                    match levels.get(number) {
                        Some(now) if now != &**seen => return Ok(Saving::Changed(stored, number)),
                        Some(now) if *now == level => return Ok(Saving::Saved(stored, number)),
                        Some(_) => levels.replace(number, level).map(|()| number),
                        None => levels.push(level),
                    }
                }
                _ => levels.push(level),
            };
            (stored.file.clone(), levels, number)
        };
        let number = match number {
            Ok(number) => number,
            Err(error) => return Ok(Saving::Refused(error)),
        };
        let file = self.put_edited(file, levels.to_bytes().into());
        let saved = Rc::new(OpenCollection::new(file, levels));
        Ok(Saving::Saved(saved, number))
    }
}

impl<B: Backend> Store<B> {
    /// A collection as it is now.
    pub async fn collection(&self, id: &FileId) -> Result<Rc<OpenCollection>> {
        self.update(&id.spans(), |records| records.collection(id))
            .await?
    }

    /// The collection of an entry that has just been read from the index. It stays in memory, and
    /// is read again only once its entry has changed. This is for work on all collections.
    pub async fn cached_collection(&self, file: &StoredFile) -> Result<Rc<OpenCollection>> {
        let (cache, id) = (&self.cached_collections, file.id());
        if let Some(cached) = cache.borrow().iter().find(|it| it.file == *file) {
            return Ok(cached.clone());
        }
        let collection = self.collection(&id).await?;
        cache.borrow_mut().retain(|cached| cached.id != id);
        cache.borrow_mut().push(collection.clone());
        Ok(collection)
    }

    /// Every collection that is not damaged, through the cache.
    pub async fn all_collections(&self) -> Result<Vec<Rc<OpenCollection>>> {
        let mut all = Vec::new();
        for file in self.files(&[Kind::Levels]).await?.all() {
            match self.cached_collection(file).await {
                Ok(collection) => all.push(collection),
                Err(StoreError::Gone | StoreError::Damaged(_)) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(all)
    }

    /// Changes a collection as it is stored at this moment, so that other tabs' levels stay.
    pub async fn save_level(&self, place: &Destination, level: &Level) -> Result<Saving> {
        let id = match place {
            Destination::NewFile(name) => StoredFile::new(Kind::Levels, name).id(),
            Destination::End(id) | Destination::Over(id, ..) => id.clone(),
        };
        let save = |records: &mut Records| records.save_level(&id, place, level.clone());
        self.update(&id.spans(), save).await?
    }
}
