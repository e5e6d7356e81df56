//! The Workshop's levels and drafts. Their bytes mean nothing here, so that the classic page can
//! back them up and restore them without any of the Workshop's code.

use std::cell::{Cell, RefCell};

use crate::backend::{Backend, Bytes, Result, Span};
use crate::order;
use crate::owner::Owner;
use crate::records::{RecordMap, Records};
use crate::store::Store;

pub(crate) const WORKSHOP: &str = "workshop/";
pub(crate) const PLACE: &str = "workshop/place";

/// How many histories of levels without unsaved changes are kept, for tabs that may be reloaded.
const MOST_HISTORIES: usize = 20;

/// What a document is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Folder {
    /// A level that the player has saved.
    Levels,
    /// A level with unsaved changes, and its undo steps.
    Drafts,
    /// The same without unsaved changes: it is kept only for its undo steps.
    Histories,
}

impl Folder {
    /// How the keys of its documents begin.
    pub fn prefix(self) -> &'static str {
        match self {
            Self::Levels => "workshop/level/",
            Self::Drafts => "workshop/draft/",
            Self::Histories => "workshop/history/",
        }
    }

    pub(crate) fn key(self, id: &str) -> String {
        [self.prefix(), id].concat()
    }
}

/// The id of the document that a key belongs to.
pub(crate) fn id_in(key: &str) -> Option<&str> {
    Some(key.strip_prefix(WORKSHOP)?.split_once('/')?.1)
}

/// A document as it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Document {
    /// What it is.
    pub folder: Folder,
    /// Later ones sort later.
    pub id: String,
    /// Its content.
    pub bytes: Bytes,
}

impl Document {
    /// When it was first stored, in milliseconds since 1970, or 0 if its id does not say.
    pub fn date(&self) -> u64 {
        let time = self.id.split('-').next().unwrap_or_default();
        u64::from_str_radix(time, 16).unwrap_or_default()
    }

    fn into_owner(self) -> Owner {
        Owner {
            seen: order::gather([(self.folder.key(&self.id), self.bytes)]),
            id: Some(self.id),
        }
    }
}

/// What the editor holds.
#[derive(Clone)]
pub struct EditorState {
    /// The level and its undo steps.
    pub bytes: Bytes,
    /// Whether the level differs from what it was opened or last saved as.
    pub is_unsaved: bool,
}

impl EditorState {
    fn to_records(&self, id: &str) -> RecordMap {
        let folder = match self.is_unsaved {
            true => Folder::Drafts,
            false => Folder::Histories,
        };
        order::gather([(folder.key(id), self.bytes.clone())])
    }
}

/// One tab's hold on the level that it has open. A tab makes a new one for each level.
#[derive(Default)]
pub struct OpenLevel {
    saved: RefCell<Owner>,
    draft: RefCell<Owner>,
    /// Each write takes the latest state, so that one which was asked for before a save cannot
    /// bring the draft back after it.
    wanted: RefCell<Option<EditorState>>,
    /// How many saves have been asked for.
    saves: Cell<u32>,
}

impl OpenLevel {
    /// A hold on the `saved` level that a save replaces, and on its `draft`, where there are such.
    pub fn new(saved: Option<Document>, draft: Option<Document>) -> Self {
        let owner = |document: Option<Document>| document.map(Document::into_owner);
        Self {
            saved: owner(saved).unwrap_or_default().into(),
            draft: owner(draft).unwrap_or_default().into(),
            ..Self::default()
        }
    }

    /// The id of the saved level, once there is one.
    pub fn saved_id(&self) -> Option<String> {
        self.saved.borrow().id.clone()
    }

    /// The id of the draft or history, once there is one.
    pub fn draft_id(&self) -> Option<String> {
        self.draft.borrow().id.clone()
    }

    /// Says what [`Store::write_draft`] is to write.
    pub fn set(&self, state: EditorState) {
        self.wanted.replace(Some(state));
    }
}

impl Records {
    fn document<T>(
        &mut self,
        folder: Folder,
        id: &str,
        parse: &dyn Fn(&[u8]) -> Option<T>,
    ) -> Option<(Document, T)> {
        let (key, id) = (folder.key(id), id.to_owned());
        let bytes = self.get(&key)?;
        Some((Document { folder, id, bytes }, self.parse(&key, parse)?))
    }
}

impl<B: Backend> Store<B> {
    /// A folder's documents, oldest first. One that `parse` cannot read is set aside as damaged.
    pub async fn documents<T>(
        &self,
        folder: Folder,
        parse: &dyn Fn(&[u8]) -> Option<T>,
    ) -> Result<Vec<(Document, T)>> {
        self.update(&[Span::Under(folder.prefix().into())], |records| {
            let keys = records.keys_under(folder.prefix());
            let ids = keys.iter().map(|key| &key[folder.prefix().len()..]);
            ids.filter_map(|id| records.document(folder, id, parse))
                .collect()
        })
        .await
    }

    /// The document of that id in the first of the folders that has one.
    pub async fn document<T>(
        &self,
        folders: &[Folder],
        id: &str,
        parse: &dyn Fn(&[u8]) -> Option<T>,
    ) -> Result<Option<(Document, T)>> {
        let spans = Vec::from_iter(folders.iter().map(|folder| Span::Key(folder.key(id))));
        let find = |records: &mut Records| {
            (folders.iter()).find_map(|&folder| records.document(folder, id, parse))
        };
        self.update(&spans, find).await
    }

    /// Deletes a document, unless another tab has changed it since it was read. Says whether it
    /// is gone.
    pub async fn delete_document(&self, document: &Document) -> Result<bool> {
        let key = document.folder.key(&document.id);
        self.update(&[Span::Key(key.clone())], |records| {
            let is_as_read = records.get(&key).is_none_or(|now| now == document.bytes);
            if is_as_read {
                records.delete(&key);
            }
            is_as_read
        })
        .await
    }

    /// Gives the draft its [`id`](OpenLevel::draft_id) ahead of its first write, so that a reload
    /// during that write can find it.
    pub fn reserve_draft_id(&self, open: &OpenLevel) {
        let id = &mut open.draft.borrow_mut().id;
        id.get_or_insert_with(|| self.new_id());
    }

    /// Writes the state that was last [`set`](OpenLevel::set), if that has not been done.
    pub async fn write_draft(&self, open: &OpenLevel) -> Result<()> {
        let _turn = loop {
            let saves = open.saves.get();
            let turn = self.turns.wait().await;
            // Otherwise the state is newer than a save that waits, which would write over it.
            if saves == open.saves.get() {
                break turn;
            }
        };
        match open.wanted.take() {
            Some(state) => {
                self.write_own(&[(&open.draft, &|id| state.to_records(id))])
                    .await
            }
            None => Ok(()),
        }
    }

    /// Saves the level, and in the same commit turns its draft into the `history`. If another tab
    /// has changed or deleted the saved level, this one gets a new [`id`](OpenLevel::saved_id).
    pub async fn save_workshop_level(
        &self,
        open: &OpenLevel,
        level: Bytes,
        history: Bytes,
    ) -> Result<()> {
        open.wanted.take();
        open.saves.update(|saves| saves + 1);
        let _turn = self.turns.wait().await;
        let state = EditorState {
            bytes: history,
            is_unsaved: false,
        };
        let saved = |id: &str| order::gather([(Folder::Levels.key(id), level.clone())]);
        let draft = |id: &str| state.to_records(id);
        self.write_own(&[(&open.saved, &saved), (&open.draft, &draft)])
            .await
    }

    /// Whether the saved level of that id is only in this tab's memory.
    pub fn is_level_unstored(&self, id: &str) -> bool {
        self.is_unstored(&Folder::Levels.key(id))
    }

    /// Where the player last was in the Workshop. Old histories are removed on the way.
    pub async fn workshop_place<T>(&self, parse: &dyn Fn(&[u8]) -> Option<T>) -> Result<Option<T>> {
        let histories = Folder::Histories.prefix();
        let spans = [Span::Key(PLACE.into()), Span::Under(histories.into())];
        self.update(&spans, |records| {
            for key in records
                .keys_under(histories)
                .iter()
                .rev()
                .skip(MOST_HISTORIES)
            {
                records.delete(key);
            }
            records.parse(PLACE, parse)
        })
        .await
    }

    /// Notes where the player is, for the next visit.
    pub async fn set_workshop_place(&self, place: Bytes) -> Result<()> {
        let put = |records: &mut Records| records.put(PLACE, place.clone());
        self.update(&[Span::Key(PLACE.into())], put).await
    }
}
