//! The classic editor's draft as it is stored, with its latest undo steps.

use lasertank::editor::{Draft, Editor};
use lasertank::formats::{Level, LevelNumber};
use minicbor::{Decode, Encode};

use crate::backend::Bytes;
use crate::files::FileId;
use crate::records::{decode, encode};

/// How many steps of undo, and of redo, survive a reload.
pub const STEPS_KEPT: usize = 100;

/// Where a draft is saved, and what was there when it was last loaded or saved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the type's comment says it")]
pub struct LevelPlace {
    pub collection: FileId,
    pub number: LevelNumber,
    pub level: Level,
}

/// Everything that has been in the editor. Undo reaches back through earlier levels too.
pub struct EditHistory {
    /// The drafts.
    pub editor: Editor,
    /// The place of each level that the history passes through, by its drafts' `lineage`.
    pub places: Vec<Option<LevelPlace>>,
}

impl Default for EditHistory {
    fn default() -> Self {
        Self {
            editor: Editor::new(Draft::default()),
            places: vec![None],
        }
    }
}

impl EditHistory {
    /// Where a draft of this history belongs.
    pub fn place_of(&self, draft: &Draft) -> Option<&LevelPlace> {
        self.places.get(draft.lineage as usize)?.as_ref()
    }

    /// Whether a draft differs from what is saved in its place, or from an empty field.
    pub fn is_unsaved(&self, draft: &Draft) -> bool {
        match self.place_of(draft) {
            Some(place) => !draft.is(&place.level),
            None => *draft != draft.cleared(),
        }
    }

    /// The latest level that was left with unsaved changes, be it one that only Undo reaches.
    pub fn unsaved_draft(&self) -> Option<&Draft> {
        let present = self.editor.document();
        let levels = self.editor.past().chunk_by(|a, b| a.lineage == b.lineage);
        let earlier = levels.rev().filter_map(<[Draft]>::last);
        let earlier = earlier.filter(|draft| draft.lineage != present.lineage);
        let mut latest_first = [present].into_iter().chain(earlier);
        latest_first.find(|draft| self.is_unsaved(draft))
    }

    /// Its stored form.
    pub fn to_bytes(&self) -> Bytes {
        let (past, future) = (self.editor.past(), self.editor.future());
        let past = &past[past.len().saturating_sub(STEPS_KEPT)..];
        let drafts = past.iter().chain([self.editor.document()]);
        let mut stored = StoredHistory {
            states: Vec::new(),
            present: past.len() as u32,
            places: Vec::new(),
        };
        let mut lineage = None;
        for draft in drafts.chain(future.iter().rev().take(STEPS_KEPT)) {
            if lineage.replace(draft.lineage) != Some(draft.lineage) {
                stored
                    .places
                    .push(self.place_of(draft).map(StoredPlace::of));
            }
            let place = stored.places.len() as u32 - 1;
            stored.states.push(StoredDraft::of(draft, place));
        }
        encode(&stored)
    }

    /// The inverse of [`Self::to_bytes`], or `None` if the bytes are damaged.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let stored: StoredHistory = decode(bytes)?;
        let drafts = stored.states.into_iter().map(StoredDraft::restore);
        let mut past = drafts.collect::<Option<Vec<_>>>()?;
        let mut future = past.split_off((stored.present as usize).min(past.len()));
        future.reverse();
        let present = future.pop()?;
        Some(Self {
            editor: Editor::with_history(past, present, future),
            places: Vec::from_iter(stored.places.into_iter().map(|place| place?.restore())),
        })
    }
}

#[derive(Encode, Decode)]
struct StoredHistory {
    /// Oldest first.
    #[n(0)]
    states: Vec<StoredDraft>,
    /// The index of the present one among them.
    #[n(1)]
    present: u32,
    #[n(2)]
    places: Vec<Option<StoredPlace>>,
}

#[derive(Encode, Decode)]
struct StoredDraft {
    /// A level record with the board and the difficulty. The texts may not fit one.
    #[cbor(n(0), with = "minicbor::bytes")]
    board: Vec<u8>,
    #[n(1)]
    name: String,
    #[n(2)]
    author: String,
    #[n(3)]
    hint: String,
    /// An index into the history's places.
    #[n(4)]
    place: u32,
}

#[derive(Encode, Decode)]
struct StoredPlace {
    #[n(0)]
    collection: FileId,
    #[n(1)]
    number: u16,
    #[cbor(n(2), with = "minicbor::bytes")]
    level: Vec<u8>,
}

pub(crate) fn level_of(record: &[u8]) -> Option<Level> {
    Some(Level::from_bytes(record.try_into().ok()?))
}

impl StoredDraft {
    fn of(draft: &Draft, place: u32) -> Self {
        let mut board = Level::default();
        board.set_layout(&draft.layout);
        board.rating = draft.rating;
        Self {
            board: board.to_bytes().to_vec(),
            name: draft.name.clone(),
            author: draft.author.clone(),
            hint: draft.hint.clone(),
            place,
        }
    }

    fn restore(self) -> Option<Draft> {
        Some(Draft {
            name: self.name,
            author: self.author,
            hint: self.hint,
            lineage: self.place,
            ..Draft::of(&level_of(&self.board)?)
        })
    }
}

impl StoredPlace {
    fn of(place: &LevelPlace) -> Self {
        Self {
            collection: place.collection.clone(),
            number: place.number.get(),
            level: place.level.to_bytes().to_vec(),
        }
    }

    fn restore(self) -> Option<LevelPlace> {
        Some(LevelPlace {
            collection: self.collection,
            number: LevelNumber::new(self.number)?,
            level: level_of(&self.level)?,
        })
    }
}
