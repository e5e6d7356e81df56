//! The editor's state. It outlives a visit to the editor, so that Undo can bring any draft back.

use lasertank::editor::{Brush, Draft, DraftError, Editor};
use lasertank::formats::Level;
use lasertank::rules::{Layout, Pos, Tile, TunnelId};
use lasertank_store::Bytes;
use lasertank_store::collection::OpenCollection;
use lasertank_store::draft::{EditHistory, LevelPlace};

/// What a plain click or a tap does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    Paint,
    Erase,
    Rotate,
}

/// A mouse button, each with its own brush.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Hand {
    Left,
    Right,
}

pub struct Editing {
    pub history: EditHistory,
    /// The history in its stored form, as of the last finished change.
    pub stored: Option<Bytes>,
    /// The `lineage` of each level that Clear Field left with unsaved changes, oldest first.
    cleared_unasked: Vec<u32>,
    /// The level that was last saved, and what to say of its duplicates.
    pub duplicates: Option<(LevelPlace, String)>,
    /// By [`Hand`].
    pub brushes: [Brush; 2],
    pub tool: Tool,
    /// The keyboard's place on the board.
    pub cursor: Pos,
    pub last_tunnel: TunnelId,
    /// The cell on which the tunnel brush is pressed.
    pub tunnel_to_ask: Option<Pos>,
}

impl Default for Editing {
    fn default() -> Self {
        Self {
            history: EditHistory::default(),
            stored: None,
            cleared_unasked: Vec::new(),
            duplicates: None,
            brushes: [Brush::Tile(Tile::Water), Brush::Tile(Tile::Ground)],
            tool: Tool::Paint,
            cursor: Layout::default().tank,
            last_tunnel: TunnelId::default(),
            tunnel_to_ask: None,
        }
    }
}

impl Editing {
    /// The state that was stored so.
    pub fn resume(stored: Option<Bytes>) -> Self {
        let history = stored.as_deref().and_then(EditHistory::from_bytes);
        let history = history.unwrap_or_default();
        let is_cleared = history.place_of(history.editor.document()).is_none();
        let left = history
            .editor
            .past()
            .iter()
            .rev()
            .map(|draft| draft.lineage);
        let left = left.filter(|&lineage| lineage != history.editor.document().lineage);
        Self {
            cleared_unasked: left.take(is_cleared.into()).collect(),
            history,
            stored,
            ..Self::default()
        }
    }

    pub fn prepare_for_storing(&mut self) {
        self.stored = Some(self.history.to_bytes());
    }

    pub fn editor(&self) -> &Editor {
        &self.history.editor
    }

    pub fn draft(&self) -> &Draft {
        self.editor().document()
    }

    pub fn place(&self) -> Option<&LevelPlace> {
        self.history.place_of(self.draft())
    }

    /// Notes where the draft now is. Undo keeps that, so it never sends Save Level elsewhere.
    pub fn set_place(&mut self, place: LevelPlace) {
        let lineage = self.draft().lineage as usize;
        if let Some(own) = self.history.places.get_mut(lineage) {
            *own = Some(place);
        }
    }

    /// Keeps each place with its level, in a collection that may have been rearranged or renamed.
    pub fn follow(&mut self, collection: &OpenCollection) {
        for place in self.history.places.iter_mut().flatten() {
            if (place.collection == collection.id || collection.file.had_id(&place.collection))
                && let Some(number) = collection.number_of(place.number, &place.level)
            {
                place.collection = collection.id.clone();
                place.number = number;
            }
        }
    }

    /// What to say while the draft is as it was saved, if it has duplicates.
    pub fn duplicate_status(&self) -> Option<String> {
        let (saved, summary) = self.duplicates.as_ref()?;
        (self.place() == Some(saved) && !self.has_unsaved_changes())
            .then(|| format!("Saved as level {}. {summary}", saved.number))
    }

    /// Turns to another level, or to an empty field with no place, as a step that can be undone.
    pub fn turn_to(&mut self, place: Option<LevelPlace>) {
        let mut draft = match &place {
            Some(place) => Draft::of(&place.level),
            None => self.draft().cleared(),
        };
        draft.lineage = self.history.places.len() as u32;
        let has_nothing_to_keep = !self.has_unsaved_changes()
            && self.place().is_none()
            && self.editor().past().is_empty()
            && self.editor().future().is_empty();
        self.history.places.push(place);
        match has_nothing_to_keep {
            true => self.history.editor = Editor::new(draft),
            false => self.history.editor.edit(|present| *present = draft),
        }
    }

    /// As [`Self::turn_to`], unless the editor already holds that very level, unchanged.
    pub fn take_up(&mut self, place: Option<LevelPlace>) {
        if place.is_none() || place.as_ref() != self.place() || self.has_unsaved_changes() {
            self.turn_to(place);
        }
    }

    /// Lets go of the pointer, whose release the editor will not see.
    pub fn end_stroke(&mut self) {
        self.tunnel_to_ask = None;
        self.history.editor.release();
    }

    /// Like the original, it asks nothing. The question comes when the author leaves.
    pub fn clear_field(&mut self) {
        if self.has_unsaved_changes() {
            self.cleared_unasked.push(self.draft().lineage);
        }
        self.turn_to(None);
    }

    /// How many steps of Undo lead to the latest level that Clear Field left with unsaved changes,
    /// unless the author has been asked about it.
    pub fn steps_to_cleared_level(&self) -> Option<usize> {
        let steps_to = |&lineage: &u32| {
            let mut past = self.editor().past().iter().rev().zip(1..);
            let (draft, steps) = past.find(|(draft, _)| draft.lineage == lineage)?;
            (lineage != self.draft().lineage && self.history.is_unsaved(draft)).then_some(steps)
        };
        self.cleared_unasked.iter().rev().find_map(steps_to)
    }

    /// Notes that the author has said what is to become of the present draft.
    pub fn note_asked(&mut self) {
        let present = self.draft().lineage;
        self.cleared_unasked.retain(|&lineage| lineage != present);
    }

    /// Undoes as far as the latest draft with unsaved changes.
    pub fn return_to_unsaved(&mut self) {
        let unsaved = self.history.unsaved_draft().map(|draft| draft.lineage);
        while unsaved.is_some_and(|lineage| lineage != self.draft().lineage) {
            self.history.editor.undo();
        }
    }

    pub fn has_unsaved_changes(&self) -> bool {
        self.history.is_unsaved(self.draft())
    }

    /// The draft as a level file holds it.
    pub fn level(&self) -> Result<Level, DraftError> {
        let saved = self.place().map(|place| place.level.clone());
        self.draft().to_level(&saved.unwrap_or_default())
    }

    /// The draft as it is played. That needs no texts, should they not fit a file.
    pub fn level_to_test(&self) -> Level {
        self.level().unwrap_or_else(|_| {
            let mut level = Level::default();
            level.set_layout(&self.draft().layout);
            level
        })
    }
}
