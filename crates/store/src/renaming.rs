//! Naming collections.
//!
//! A file's id is made from its name. A rename takes along the score files and the settings. The
//! records that tabs own cannot be changed for them, so the old id leads to the renamed file.

use std::rc::Rc;

use lasertank::formats::is_forbidden_in_file_names;

use crate::arranging::Refusal;
use crate::backend::{Backend, Span, StoreError};
use crate::collection::OpenCollection;
use crate::files::{FileId, FileIndex, Kind, StoredFile};
use crate::records::Records;
use crate::scores::ByBoard;
use crate::settings::SETTINGS;
use crate::store::Store;

/// How many characters an author may type as a collection's name.
pub const LONGEST_NAME: usize = 60;

impl StoredFile {
    /// The entry of a collection that an author has named, with or without the extension.
    pub fn typed_collection(typed: &str) -> Self {
        match typed.trim() {
            name if Kind::of(name) == Some(Kind::Levels) => Self::new(Kind::Levels, name),
            name => Self::new(Kind::Levels, &format!("{name}.lvl")),
        }
    }

    /// Whether it had this id before a rename.
    pub fn had_id(&self, id: &FileId) -> bool {
        self.former_ids.iter().flatten().any(|former| former == id)
    }
}

impl FileIndex {
    /// The entry of the file that has an id, or else of one that had it.
    pub fn follow(&self, id: &FileId) -> Option<&StoredFile> {
        (self.get(id)).or_else(|| self.all().iter().find(|file| file.had_id(id)))
    }

    /// What is wrong with a typed name for a new collection, or for the one that is `renamed`.
    pub fn name_complaint(&self, typed: &str, renamed: Option<&FileId>) -> Option<String> {
        let file = StoredFile::typed_collection(typed);
        let is_taken = self.get(&file.id()).is_some() && renamed != Some(&file.id());
        match typed.chars().find(|&it| is_forbidden_in_file_names(it)) {
            Some(letter) => Some(format!("A file's name cannot hold the character {letter}.")),
            None if file.name.starts_with('.') => Some("Give the collection a name.".into()),
            None => is_taken.then(|| Refusal::NameTaken.to_string()),
        }
    }
}

impl Records {
    fn rename(&mut self, id: &FileId, mut new: StoredFile) -> Result<StoredFile, Refusal> {
        let ((old, bytes), new_id) = (self.file(id)?, new.id());
        if new_id != *id && self.file(&new_id) != Err(StoreError::Gone) {
            return Err(Refusal::NameTaken);
        }
        if new_id == *id && new.name == old.name {
            return Ok(old);
        }
        for kind in Kind::SCORES {
            self.move_scores(&old.sibling(kind), new.sibling(kind));
        }
        self.change_settings(&|settings| {
            if new_id != *id {
                settings.earlier_levels.retain(|(it, _)| *it != new_id);
            }
            for mention in settings.file_ids().filter(|it| *it == id) {
                mention.clone_from(&new_id);
            }
        });
        let former = old.former_ids.into_iter().flatten().chain([id.clone()]);
        new.former_ids = Some(former.filter(|it| *it != new_id).collect());
        self.delete_file(id);
        Ok(self.put_edited(new, bytes))
    }

    /// Scores that a deleted collection has left under the new name are kept too.
    fn move_scores(&mut self, old: &StoredFile, new: StoredFile) {
        if self.stored_file(&old.id()).is_none() {
            return;
        }
        let moved = self.imported_scores(old);
        self.delete_file(&old.id());
        let (mut scores, mut rows) = (self.imported_scores(&new), ByBoard::default());
        rows.offer_rows(&scores.rows);
        rows.offer_rows(&moved.rows);
        scores.rows = rows.to_rows();
        scores.waiting.extend(moved.waiting);
        self.put_imported(&new, &scores);
    }
}

impl<B: Backend> Store<B> {
    /// Gives a collection the name that an author has typed, in one commit.
    pub async fn rename(&self, file: &StoredFile, typed: &str) -> Result<StoredFile, Refusal> {
        let new = StoredFile::typed_collection(typed);
        let mut spans = vec![Span::Key(SETTINGS.into())];
        for file in [file, &new] {
            spans.extend(file.id().spans());
            spans.extend(
                Kind::SCORES
                    .iter()
                    .flat_map(|&it| file.sibling(it).id().spans()),
            );
        }
        self.update(&spans, |records| records.rename(&file.id(), new.clone()))
            .await?
    }

    /// A collection as it is now, even if it has been renamed since it had this id.
    pub async fn follow_collection(&self, id: &FileId) -> Result<Rc<OpenCollection>, StoreError> {
        match self.collection(id).await {
            Err(StoreError::Gone) => {}
            read => return read,
        }
        let index = self.files(&[Kind::Levels]).await?;
        let renamed = index.follow(id).ok_or(StoreError::Gone)?;
        self.collection(&renamed.id()).await
    }
}
