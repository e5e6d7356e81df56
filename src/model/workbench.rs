//! The editor's state. It outlives a visit to the editor, so that Undo can bring any draft back.

use lasertank::editor::{Brush, Draft, DraftError, Editor};
use lasertank::formats::{Level, LevelNumber};
use lasertank::rules::{Layout, Pos, Tile, TunnelId};

use super::FileId;

/// Where a draft is saved, and what was there when it was last loaded or saved.
#[derive(Clone)]
pub struct Slot {
    pub collection: FileId,
    pub number: LevelNumber,
    pub level: Level,
}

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

pub struct Workbench {
    pub editor: Editor,
    /// The slot of each level that the history passes through, by its drafts' `lineage`.
    pub slots: Vec<Option<Slot>>,
    /// By [`Hand`].
    pub brushes: [Brush; 2],
    pub tool: Tool,
    /// The keyboard's place on the board.
    pub cursor: Pos,
    pub last_tunnel: TunnelId,
    /// The cell on which the tunnel brush is pressed.
    pub tunnel_to_ask: Option<Pos>,
    /// Grows with each change that is worth storing.
    pub version: u32,
}

impl Default for Workbench {
    fn default() -> Self {
        Self {
            editor: Editor::new(Draft::default()),
            slots: vec![None],
            brushes: [Brush::Tile(Tile::Water), Brush::Tile(Tile::Ground)],
            tool: Tool::Paint,
            cursor: Layout::default().tank,
            last_tunnel: TunnelId::default(),
            tunnel_to_ask: None,
            version: 0,
        }
    }
}

impl Workbench {
    pub fn draft(&self) -> &Draft {
        self.editor.document()
    }

    pub fn slot(&self) -> Option<&Slot> {
        self.slots.get(self.draft().lineage as usize)?.as_ref()
    }

    /// Notes where the draft now is. Undo keeps that, so it never sends Save Level elsewhere.
    pub fn set_slot(&mut self, slot: Slot) {
        let lineage = self.draft().lineage as usize;
        if let Some(own) = self.slots.get_mut(lineage) {
            *own = Some(slot);
        }
    }

    /// Turns to another level, or to an empty field with no slot, as a step that can be undone.
    pub fn turn_to(&mut self, slot: Option<Slot>) {
        let draft = slot
            .as_ref()
            .map_or_else(|| self.draft().cleared(), |slot| Draft::of(&slot.level));
        let draft = Draft {
            lineage: self.slots.len() as u32,
            ..draft
        };
        let has_nothing_to_keep = !self.has_unsaved_changes()
            && self.slot().is_none()
            && self.editor.past().is_empty()
            && self.editor.future().is_empty();
        self.slots.push(slot);
        match has_nothing_to_keep {
            true => self.editor = Editor::new(draft),
            false => self.editor.edit(|present| *present = draft),
        }
    }

    pub fn has_unsaved_changes(&self) -> bool {
        self.is_unsaved(self.draft())
    }

    fn is_unsaved(&self, draft: &Draft) -> bool {
        match self.slots.get(draft.lineage as usize) {
            Some(Some(slot)) => !draft.is(&slot.level),
            _ => *draft != draft.cleared(),
        }
    }

    /// The latest level that was left with unsaved changes, be it one that only Undo reaches.
    pub fn unsaved_draft(&self) -> Option<&Draft> {
        let earlier = self
            .editor
            .past()
            .chunk_by(|one, next| one.lineage == next.lineage)
            .filter_map(<[Draft]>::last);
        let earlier = earlier
            .rev()
            .filter(|draft| draft.lineage != self.draft().lineage);
        [self.draft()]
            .into_iter()
            .chain(earlier)
            .find(|draft| self.is_unsaved(draft))
    }

    /// The draft as a level file holds it.
    pub fn level(&self) -> Result<Level, DraftError> {
        self.draft().to_level(
            &self
                .slot()
                .map(|slot| slot.level.clone())
                .unwrap_or_default(),
        )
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
