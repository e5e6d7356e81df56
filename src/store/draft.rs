//! The editor's draft as it is stored, with its latest undo steps. Field numbers are the format.

use lasertank::editor::{Draft, Editor};
use lasertank::formats::{Level, LevelNumber};
use minicbor::{Decode, Encode};

use super::{decode, encode, level_of};
use crate::model::{FileId, Slot, Workbench};

/// How many steps of undo, and of redo, survive a reload. Each write holds them all.
const STEPS_KEPT: usize = 100;

#[derive(Encode, Decode)]
struct StoredDraft {
    /// Oldest first.
    #[n(0)]
    states: Vec<State>,
    /// The place of the present one among them.
    #[n(1)]
    present: u32,
    #[n(2)]
    slots: Vec<Option<StoredSlot>>,
}

#[derive(Encode, Decode)]
struct State {
    /// A level record with the board and the difficulty. The texts may not fit one.
    #[cbor(n(0), with = "minicbor::bytes")]
    board: Vec<u8>,
    #[n(1)]
    name: String,
    #[n(2)]
    author: String,
    #[n(3)]
    hint: String,
    /// A place in `slots`.
    #[n(4)]
    slot: u32,
}

#[derive(Encode, Decode)]
struct StoredSlot {
    #[n(0)]
    collection: FileId,
    #[n(1)]
    number: u16,
    #[cbor(n(2), with = "minicbor::bytes")]
    level: Vec<u8>,
}

pub fn to_bytes(bench: &Workbench) -> Vec<u8> {
    encode(&StoredDraft::of(bench))
}

pub fn from_bytes(bytes: &[u8]) -> Option<Workbench> {
    decode::<StoredDraft>(bytes)?.restore()
}

impl StoredDraft {
    fn of(bench: &Workbench) -> Self {
        let (past, future) = (bench.editor.past(), bench.editor.future());
        let past = &past[past.len().saturating_sub(STEPS_KEPT)..];
        let drafts = past
            .iter()
            .chain([bench.draft()])
            .chain(future.iter().rev().take(STEPS_KEPT));
        let mut stored = Self {
            states: Vec::new(),
            present: past.len() as u32,
            slots: Vec::new(),
        };
        let mut lineage = None;
        for draft in drafts {
            if lineage.replace(draft.lineage) != Some(draft.lineage) {
                let slot = bench
                    .slots
                    .get(draft.lineage as usize)
                    .and_then(Option::as_ref);
                stored.slots.push(slot.map(StoredSlot::of));
            }
            stored
                .states
                .push(State::of(draft, stored.slots.len() as u32 - 1));
        }
        stored
    }

    /// `None` if it is damaged.
    fn restore(self) -> Option<Workbench> {
        let mut past = self
            .states
            .into_iter()
            .map(State::restore)
            .collect::<Option<Vec<_>>>()?;
        let mut future = past.split_off((self.present as usize).min(past.len()));
        future.reverse();
        let present = future.pop()?;
        let slots = self.slots.into_iter().map(|slot| slot?.restore()).collect();
        Some(Workbench {
            editor: Editor::with_history(past, present, future),
            slots,
            ..Workbench::default()
        })
    }
}

impl State {
    fn of(draft: &Draft, slot: u32) -> Self {
        let mut board = Level::default();
        board.set_layout(&draft.layout);
        board.rating = draft.rating;
        Self {
            board: board.to_bytes().to_vec(),
            name: draft.name.clone(),
            author: draft.author.clone(),
            hint: draft.hint.clone(),
            slot,
        }
    }

    fn restore(self) -> Option<Draft> {
        let Self {
            board,
            name,
            author,
            hint,
            slot,
        } = self;
        Some(Draft {
            name,
            author,
            hint,
            lineage: slot,
            ..Draft::of(&level_of(&board)?)
        })
    }
}

impl StoredSlot {
    fn of(slot: &Slot) -> Self {
        Self {
            collection: slot.collection.clone(),
            number: slot.number.get(),
            level: slot.level.to_bytes().to_vec(),
        }
    }

    fn restore(self) -> Option<Slot> {
        Some(Slot {
            collection: self.collection,
            number: LevelNumber::new(self.number)?,
            level: level_of(&self.level)?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::StoredFile;

    #[test]
    fn a_draft_comes_back_with_its_undo_its_redo_and_their_slots() {
        let mut bench = Workbench::default();
        let slot = Slot {
            collection: StoredFile::built_in().id(),
            number: LevelNumber::FIRST,
            level: Level::default(),
        };
        bench.turn_to(Some(slot));
        bench.editor.edit(|draft| draft.name = "Жук".into());
        bench.turn_to(None);
        bench.editor.edit(|draft| draft.hint = "undone".into());
        bench.editor.undo();

        let mut restored = from_bytes(&to_bytes(&bench)).unwrap();
        assert!(restored.slot().is_none() && !restored.has_unsaved_changes());
        assert_eq!(restored.unsaved_draft().unwrap().name, "Жук");
        restored.editor.undo();
        assert_eq!(
            (
                restored.draft().name.as_str(),
                restored.slot().unwrap().number
            ),
            ("Жук", LevelNumber::FIRST)
        );
        (0..2).for_each(|_| restored.editor.redo());
        assert_eq!(restored.draft().hint, "undone");
    }
}
