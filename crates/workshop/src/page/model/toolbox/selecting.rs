//! What is done to the selection.

use lasertank::editor::{Area, Selection, Transform};

use super::{Tool, Toolbox};
use crate::level::{Clipboard, Level, tiles};
use crate::page::model::Model;

impl Toolbox {
    pub fn has_selection(&self) -> bool {
        self.selection.is_some()
    }

    pub fn can_paste(&self) -> bool {
        self.clipboard.is_some()
    }

    fn selection_or_cursor(&self) -> Selection<Level> {
        let cursor = || Selection::new(Area::between(self.cursor, self.cursor));
        self.selection.clone().unwrap_or_else(cursor)
    }
}

impl Model {
    pub fn select_all(&mut self) {
        self.toolbox.take_tool(Tool::Select);
        self.toolbox.select(Some(Area::whole(self.level().size())));
    }

    pub fn copy(&mut self) {
        let selection = self.toolbox.selection_or_cursor();
        self.toolbox.clipboard = Some(Clipboard::of(self.level(), &selection));
        self.toolbox.note = Some("Copied. Paste it here or in another level.".into());
    }

    pub fn cut(&mut self) {
        self.copy();
        self.delete_selection();
    }

    pub fn delete_selection(&mut self) {
        self.change_selection(|level, selection| {
            selection.delete(level);
            Ok(())
        });
    }

    /// It goes to the selection's corner, or else to the cursor, and is then selected.
    pub fn paste(&mut self) {
        let Some(clipboard) = self.toolbox.clipboard.clone() else {
            return;
        };
        let is_pasted = self.change_selection(|level, selection| {
            let pasted = clipboard.paste(level, selection.area().corner);
            *selection = pasted.map_err(|cause| cause.to_string())?;
            Ok(())
        });
        if is_pasted {
            self.toolbox.cursor = self.toolbox.selection_or_cursor().area().corner;
            (self.toolbox.note).get_or_insert("Pasted. Drag it into place.".into());
        }
    }

    pub fn transform_selection(&mut self, transform: Transform) {
        let is_done = self.change_selection(|level, selection| {
            (selection.transform(level, transform)).map_err(|cause| cause.to_string())
        });
        let mut cells = self.toolbox.selection_or_cursor().area().cells();
        let is_one_way = |pos| self.level().spots[pos].block.has(tiles::ONE_WAY);
        if is_done && transform != Transform::FlipAcross && cells.any(is_one_way) {
            self.toolbox.note = Some("One-way blocks still lead north.".into());
        }
    }

    pub(super) fn move_selection(&mut self, offset: [i16; 2]) {
        self.change_selection(|level, selection| {
            selection.move_by(level, offset);
            Ok(())
        });
    }

    /// Makes a change as one step, or leaves a note of why not. Says whether it was made.
    fn change_selection(
        &mut self,
        change: impl FnOnce(&mut Level, &mut Selection<Level>) -> Result<(), String>,
    ) -> bool {
        let before = (self.level().clone(), self.toolbox.selection_or_cursor());
        let (mut level, mut selection) = before.clone();
        if let Err(cause) = change(&mut level, &mut selection) {
            self.toolbox.note = Some(cause);
            return false;
        }
        self.toolbox.take_tool(Tool::Select);
        // `Toolbox::follow` takes up the one that belongs to the level.
        (self.toolbox.earlier_selections).extend([before, (level.clone(), selection)]);
        self.edit(|editor| editor.edit(|present| *present = level));
        true
    }
}
