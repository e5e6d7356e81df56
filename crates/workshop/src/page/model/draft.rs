//! The open level with its undo steps, and the record that keeps them.

use std::rc::Rc;

use lasertank::editor::Editor;
use lasertank_store::workshop::{Document, EditorState, Folder, OpenLevel};
use serde::{Deserialize, Serialize};

use super::source::{Original, Source, digest, json};
use crate::level::{Change, Level, WorkshopFile};

/// How many steps each of undo and redo are stored.
const MOST_STEPS: usize = 100;

/// A draft or a history. Its field names are the stored format.
#[derive(Serialize, Deserialize)]
struct Record {
    source: Source,
    /// The digest, in hex, of the level that it was made from.
    base: String,
    file: WorkshopFile,
    /// The first applies to the level in `file`, and each further one to the result.
    #[serde(default)]
    undo: Vec<Rc<Change>>,
    #[serde(default)]
    redo: Vec<Rc<Change>>,
    /// Version 1 had whole levels in place of those, with the nearest last.
    #[serde(default, skip_serializing)]
    past: Vec<Level>,
    #[serde(default, skip_serializing)]
    future: Vec<Level>,
}

/// What a record holds.
pub struct StoredDraft {
    pub source: Source,
    pub base: String,
    editor: Editor<Level>,
}

impl StoredDraft {
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let mut record: Record = serde_json::from_slice(bytes).ok()?;
        let level = record.file.levels.pop()?;
        record.past.extend(states_along(&level, &record.undo)?);
        record.future.extend(states_along(&level, &record.redo)?);
        Some(Self {
            source: record.source,
            base: record.base,
            editor: Editor::with_history(record.past, level, record.future),
        })
    }

    pub fn level(&self) -> &Level {
        self.editor.document()
    }
}

/// The states that the changes lead to, with the nearest last.
fn states_along(level: &Level, changes: &[Rc<Change>]) -> Option<Vec<Level>> {
    let mut states: Vec<Level> = Vec::new();
    for change in changes {
        states.push(change.applied_to(states.last().unwrap_or(level))?);
    }
    states.reverse();
    Some(states)
}

/// A record without its steps, which is quicker to read.
pub struct DraftHead {
    pub source: Source,
    pub base: String,
    pub level: Level,
    pub is_version_1: bool,
}

impl DraftHead {
    pub fn read(bytes: &[u8]) -> Option<Self> {
        #[derive(Deserialize)]
        struct Fields {
            #[serde(default)]
            source: Source,
            #[serde(default)]
            base: String,
            file: WorkshopFile,
            undo: Option<serde::de::IgnoredAny>,
        }
        let mut fields: Fields = serde_json::from_slice(bytes).ok()?;
        Some(Self {
            source: fields.source,
            base: fields.base,
            level: fields.file.levels.pop()?,
            is_version_1: fields.undo.is_none(),
        })
    }
}

/// The changes along one side of the history. They are remembered from one write to the next, so
/// that a stroke has only its own to work out.
#[derive(Default)]
struct Steps(Vec<(Level, Level, Rc<Change>)>);

impl Steps {
    fn update(&mut self, present: &Level, states: &[Level]) -> Vec<Rc<Change>> {
        let known = std::mem::take(&mut self.0);
        let mut from = present;
        for (index, to) in states.iter().rev().take(MOST_STEPS).enumerate() {
            // An edit, undo or redo moves each step by one place.
            let mut nearby = known.iter().skip(index.saturating_sub(1)).take(3);
            let change = match nearby.find(|step| step.0 == *from && step.1 == *to) {
                Some((.., change)) => change.clone(),
                None => Change::between(from, to).into(),
            };
            self.0.push((from.clone(), to.clone(), change));
            from = to;
        }
        self.0.iter().map(|(.., change)| change.clone()).collect()
    }
}

/// The level that is open, in play too.
pub struct Draft {
    pub original: Original,
    pub editor: Editor<Level>,
    /// This tab's hold on the saved level and on the draft's record.
    pub hold: Rc<OpenLevel>,
    /// As in [`Record`]. It differs from the original's digest if that has been saved over since.
    base: String,
    /// The level and the numbers of undo and redo steps, as last written. `None` calls for a write.
    written: Option<(Level, usize, usize)>,
    undo_steps: Steps,
    redo_steps: Steps,
}

impl Draft {
    /// A level without changes. `saved` is its record, if it is one of the player's.
    pub fn new(original: Original, saved: Option<Document>) -> Self {
        Self {
            editor: Editor::new(original.level.clone()),
            hold: OpenLevel::new(saved, None).into(),
            base: hex::encode(digest(&original.level)),
            written: Some((original.level.clone(), 0, 0)),
            undo_steps: Steps::default(),
            redo_steps: Steps::default(),
            original,
        }
    }

    /// Takes up a record, given what its source now has. A history that no longer leads to that is
    /// of no use.
    pub fn resume(
        (document, stored): (Document, StoredDraft),
        source: Option<(Original, Option<Document>)>,
    ) -> Option<Self> {
        let (original, saved) = source.unwrap_or_default();
        let mut draft = Self::new(original, None);
        draft.editor = stored.editor;
        let was_unsaved = document.folder == Folder::Drafts;
        if draft.is_unsaved() && !was_unsaved {
            return None;
        }
        let is_outdated = draft.is_unsaved() && stored.base != draft.base;
        if is_outdated {
            draft.base = stored.base;
        }
        draft.written = (draft.is_unsaved() == was_unsaved).then(|| draft.summary());
        // Saving must not replace a level that the author has never seen.
        draft.hold = OpenLevel::new(saved.filter(|_| !is_outdated), Some(document)).into();
        Some(draft)
    }

    /// The level, with its unsaved changes.
    pub fn level(&self) -> &Level {
        self.editor.document()
    }

    /// The digest, in hex, of the level that it was made from.
    pub fn base(&self) -> &str {
        &self.base
    }

    pub fn is_unsaved(&self) -> bool {
        *self.level() != self.original.level
    }

    /// Measures changes against another original, after a save or a deletion.
    pub fn rebase(&mut self, original: Original) {
        self.base = hex::encode(digest(&original.level));
        self.original = original;
        self.forget_write();
    }

    /// Has the record written again.
    pub fn forget_write(&mut self) {
        self.written = None;
    }

    /// What has to be written, if anything has changed. A stroke is written when it ends.
    pub fn take_state(&mut self) -> Option<EditorState> {
        if self.editor.is_dragging() || self.written == Some(self.summary()) {
            return None;
        }
        self.written = Some(self.summary());
        Some(EditorState {
            bytes: self.record().into(),
            is_unsaved: self.is_unsaved(),
        })
    }

    /// The level and its undo steps, as they are stored.
    pub fn record(&mut self) -> Vec<u8> {
        let level = self.editor.document();
        json(&Record {
            source: self.original.source.clone(),
            base: self.base.clone(),
            file: WorkshopFile::new(vec![level.clone()]),
            undo: self.undo_steps.update(level, self.editor.past()),
            redo: self.redo_steps.update(level, self.editor.future()),
            past: Vec::new(),
            future: Vec::new(),
        })
    }

    fn summary(&self) -> (Level, usize, usize) {
        let (past, future) = (self.editor.past(), self.editor.future());
        (self.level().clone(), past.len(), future.len())
    }
}
