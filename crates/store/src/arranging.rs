//! Inserting, moving and removing levels, and undoing that.
//!
//! A change names a level by all its bytes, and is applied to the collections as they are stored at
//! that moment. Scores need nothing, as they are kept under boards.

use std::rc::Rc;

use lasertank::formats::{Collection, FormatError, Level, LevelNumber};

use crate::backend::{Backend, Span, StoreError};
use crate::collection::OpenCollection;
use crate::draft::LevelPlace;
use crate::files::{FileId, Kind};
use crate::records::Records;
use crate::settings::{SETTINGS, Settings};
use crate::store::Store;

/// Something to do to one level. A number past the end means the end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// Adds the level there.
    Insert(LevelPlace),
    /// Deletes it.
    Remove(LevelPlace),
    /// Takes it to that collection, which may be its own, where it gets that number.
    Move(LevelPlace, FileId, LevelNumber),
    /// Puts another level in its place.
    Replace(LevelPlace, Box<Level>),
}

impl Change {
    /// The level that it is about.
    pub fn place(&self) -> &LevelPlace {
        let (Self::Insert(place)
        | Self::Remove(place)
        | Self::Move(place, ..)
        | Self::Replace(place, _)) = self;
        place
    }

    fn ids(&mut self) -> Vec<&mut FileId> {
        match self {
            Self::Move(from, to, _) => vec![&mut from.collection, to],
            Self::Insert(place) | Self::Remove(place) | Self::Replace(place, _) => {
                vec![&mut place.collection]
            }
        }
    }
}

/// Why nothing was changed.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Refusal {
    #[error("That level has been changed or deleted since, perhaps in another tab.")]
    LevelGone,
    #[error("There is a collection of that name already.")]
    NameTaken,
    #[error("The collection would no longer open. {0}")]
    Format(#[from] FormatError),
    #[error(transparent)]
    Store(#[from] StoreError),
}

/// Whether it has just one blank level. That stands for none, as a `.lvl` cannot be empty.
pub fn is_empty(levels: &Collection) -> bool {
    levels.len() == 1 && levels.get(LevelNumber::FIRST) == Some(&Level::default())
}

/// A collection that is being changed.
struct Edit {
    stored: Rc<OpenCollection>,
    levels: Collection,
}

impl Edit {
    fn read(records: &mut Records, id: &FileId) -> Result<Self, Refusal> {
        let stored = records.collection(id)?;
        let levels = stored.levels.clone();
        Ok(Self { stored, levels })
    }

    fn place(&self, number: LevelNumber, level: &Level) -> LevelPlace {
        LevelPlace {
            collection: self.stored.id.clone(),
            number,
            level: level.clone(),
        }
    }

    fn find(&self, seen: &LevelPlace) -> Result<LevelNumber, Refusal> {
        (self.stored.number_of(seen.number, &seen.level)).ok_or(Refusal::LevelGone)
    }

    fn insert(&mut self, number: LevelNumber, level: &Level) -> Result<LevelPlace, Refusal> {
        if is_empty(&self.levels) {
            return self.replace(LevelNumber::FIRST, level);
        }
        let number = self.levels.insert(number, level.clone())?;
        Ok(self.place(number, level))
    }

    fn replace(&mut self, number: LevelNumber, level: &Level) -> Result<LevelPlace, Refusal> {
        self.levels.replace(number, level.clone())?;
        Ok(self.place(number, level))
    }

    fn remove(&mut self, seen: &LevelPlace) -> Result<LevelPlace, Refusal> {
        let number = self.find(seen)?;
        if self.levels.remove(number).is_none() {
            self.replace(number, &Level::default())?;
        }
        Ok(self.place(number, &seen.level))
    }

    /// Its file. A reader judges a file by its first levels, so an odd one may not come first.
    fn checked_bytes(&self) -> Result<Vec<u8>, Refusal> {
        let bytes = self.levels.to_bytes();
        Collection::read(&bytes)?;
        Ok(bytes)
    }

    /// Has the remembered number stay with its level.
    fn renumber(&self, settings: &mut Settings) {
        let last = (settings.last_collection.iter()).zip([&mut settings.last_level]);
        let earlier = settings.earlier_levels.iter_mut();
        let all = last.chain(earlier.map(|(id, number)| (&*id, number)));
        for (_, remembered) in all.filter(|(id, _)| **id == self.stored.id) {
            let level = LevelNumber::new(*remembered).and_then(|it| self.stored.levels.get(it));
            let matches = self.levels.iter().filter(|(_, it)| Some(*it) == level);
            let numbers = matches.map(|(number, _)| number.get());
            let nearest = numbers.min_by_key(|number| number.abs_diff(*remembered));
            *remembered = nearest.unwrap_or((*remembered).min(self.levels.last_number().get()));
        }
    }
}

impl Records {
    fn arrange(&mut self, change: &Change) -> Result<Change, Refusal> {
        let place = change.place();
        let mut own = Edit::read(self, &place.collection)?;
        let mut other = None;
        let undo = match change {
            Change::Insert(_) => Change::Remove(own.insert(place.number, &place.level)?),
            Change::Remove(_) => Change::Insert(own.remove(place)?),
            Change::Replace(_, level) => {
                let new = own.replace(own.find(place)?, level)?;
                Change::Replace(new, place.level.clone().into())
            }
            Change::Move(_, id, number) => {
                let old = own.remove(place)?;
                let target = match *id == place.collection {
                    true => &mut own,
                    false => other.insert(Edit::read(self, id)?),
                };
                let new = target.insert(*number, &place.level)?;
                Change::Move(new, old.collection, old.number)
            }
        };
        let mut changed = Vec::new();
        for edit in [own].into_iter().chain(other) {
            if edit.levels != edit.stored.levels {
                changed.push((edit.checked_bytes()?, edit));
            }
        }
        // Nothing is put before this, so that a refusal leaves both collections alone.
        for (bytes, edit) in changed {
            self.put_edited(edit.stored.file.clone(), bytes.into());
            self.change_settings(&|settings| edit.renumber(settings));
        }
        Ok(undo)
    }
}

impl<B: Backend> Store<B> {
    /// Makes a change in one commit, and returns the change that undoes it.
    pub async fn arrange(&self, mut change: Change) -> Result<Change, Refusal> {
        let index = self.files(&[Kind::Levels]).await?;
        let mut spans = vec![Span::Key(SETTINGS.into())];
        for id in change.ids() {
            *id = index.follow(id).ok_or(StoreError::Gone)?.id();
            spans.extend(id.spans());
        }
        self.update(&spans, |records| records.arrange(&change))
            .await?
    }
}

/// Which way to go through a [`History`].
#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Step {
    Undo,
    Redo,
}

/// The changes that an author has made, and those that they have undone. Each method returns what
/// would take its change back, whose [`place`](Change::place) is where the level now is, or was.
#[derive(Default)]
pub struct History {
    undo: Vec<Change>,
    redo: Vec<Change>,
}

impl History {
    /// Whether there is a step to take that way.
    pub fn has(&self, step: Step) -> bool {
        match step {
            Step::Undo => !self.undo.is_empty(),
            Step::Redo => !self.redo.is_empty(),
        }
    }

    /// Makes a new change.
    pub async fn make<B: Backend>(
        &mut self,
        store: &Store<B>,
        change: Change,
    ) -> Result<Change, Refusal> {
        let undo = store.arrange(change).await?;
        self.undo.push(undo.clone());
        self.redo.clear();
        Ok(undo)
    }

    /// Takes a step, if there is one. One that another tab has overtaken is dropped, so that it
    /// does not bar the way to the rest.
    pub async fn take<B: Backend>(
        &mut self,
        store: &Store<B>,
        step: Step,
    ) -> Result<Option<Change>, Refusal> {
        let (from, to) = match step {
            Step::Undo => (&mut self.undo, &mut self.redo),
            Step::Redo => (&mut self.redo, &mut self.undo),
        };
        let Some(change) = from.last().cloned() else {
            return Ok(None);
        };
        let outcome = store.arrange(change).await;
        if let Ok(_) | Err(Refusal::LevelGone | Refusal::Store(StoreError::Gone)) = outcome {
            from.pop();
        }
        to.push(outcome?);
        Ok(to.last().cloned())
    }
}
