//! The page's state and the decisions about it. Nothing here touches the browser.

mod built_in;
mod editing;
mod handover;
mod link;
mod play;
mod search;
mod switch;
mod tab;
#[cfg(test)]
mod tests;

use std::rc::Rc;

pub use built_in::solution_of;
pub use editing::{Editing, Hand, Tool};
use lasertank::formats::{Level, LevelNumber};
use lasertank::session::Speed;
use lasertank_store::collection::OpenCollection;
use lasertank_store::files::{FileId, FileIndex, Kind, StoredFile};
use lasertank_store::scores::{Best, ScoreBook};
use lasertank_store::settings::Settings;
pub use link::{Extra, LinkParts};
pub use play::Play;
pub use search::Search;
pub use switch::Switch;

const HISTORY_LENGTH: usize = 10;

pub struct Model {
    pub settings: Settings,
    /// The stored files, but for recordings.
    pub files: FileIndex,
    pub scores: ScoreBook,
    pub collection: Rc<OpenCollection>,
    pub editing: Editing,
    pub is_editing: bool,
    /// `None` on the opening screen and in the editor.
    pub play: Option<Play>,
    /// The player's own attempt, while `play` shows the level's solution.
    waiting_play: Option<Play>,
    /// Counts the attempts begun, so that a new one is noticed even on the same level.
    pub attempts: u32,
    /// The last levels loaded, the current one last.
    history: Vec<LevelNumber>,
    /// The link in the address, once all that it asks for has come.
    pub link: String,
    /// The level that it leads to. The link leaves the address with it.
    pub link_level: Option<Level>,
    /// The graphics that the link brought. They leave the player's own choice alone.
    pub link_graphics: Option<FileId>,
    /// Whether the level is one that a link chose, and not the player.
    pub is_linked_level: bool,
    /// Differs for each language pack. English is 0.
    pub language_digest: u32,
    /// Whether the opening screen covers a game.
    pub previews_opening: bool,
    /// Whether a dialog has taken the place of the panel's buttons.
    pub has_docked_dialog: bool,
    pub playback_speed: Speed,
    pub has_asked_name: bool,
    pub prefers_stillness: bool,
}

impl Default for Model {
    fn default() -> Self {
        Self {
            settings: Settings::default(),
            files: FileIndex::default(),
            scores: ScoreBook::default(),
            collection: Rc::new(OpenCollection::built_in()),
            editing: Editing::default(),
            is_editing: false,
            play: None,
            waiting_play: None,
            attempts: 0,
            history: Vec::new(),
            link: String::new(),
            link_level: None,
            link_graphics: None,
            is_linked_level: false,
            language_digest: 0,
            previews_opening: false,
            has_docked_dialog: false,
            playback_speed: Speed::default(),
            has_asked_name: false,
            prefers_stillness: false,
        }
    }
}

impl Model {
    pub fn is_on(&self, switch: Switch) -> bool {
        switch.is_on(&self.settings, self.prefers_stillness)
    }

    /// The graphics in use, unless they are the built-in set.
    pub fn graphics(&self) -> Option<&FileId> {
        self.link_graphics
            .as_ref()
            .or(self.settings.graphics.as_ref())
    }

    pub fn shows_opening(&self) -> bool {
        (self.play.is_none() && !self.is_editing) || self.previews_opening
    }

    /// Whether the board on screen is the draft, being edited or tested.
    pub fn is_drafting(&self) -> bool {
        self.is_editing || self.play.as_ref().is_some_and(|play| play.is_test)
    }

    pub fn has_unsaved_draft(&self) -> bool {
        self.is_drafting() && self.editing.has_unsaved_changes()
    }

    /// Goes back to the opening screen.
    pub fn close_level(&mut self) {
        self.play = None;
        self.is_editing = false;
        self.history.clear();
    }

    pub fn level_number(&self) -> Option<LevelNumber> {
        self.play.as_ref().map(|play| play.number)
    }

    /// Begins a fresh attempt at a level of the open collection, if it has that number.
    pub fn load_level(&mut self, number: LevelNumber) {
        if let Some(level) = self.collection.levels.get(number) {
            self.begin(Play::new(number, level.clone(), self.settings.auto_record));
        }
    }

    pub fn begin(&mut self, play: Play) {
        if self.history.last() != Some(&play.number) && !play.is_test {
            self.history.push(play.number);
            self.history
                .drain(..self.history.len().saturating_sub(HISTORY_LENGTH));
        }
        self.attempts += 1;
        self.play = Some(play);
        self.is_editing = false;
    }

    /// Leaves the editor. A draft that is just what the collection holds is played like any level;
    /// any other is a test.
    pub fn play_draft(&mut self) {
        let (levels, place) = (&self.collection.levels, self.editing.place());
        let is_stored = place.is_some_and(|place| {
            place.collection == self.collection.id && levels.get(place.number) == Some(&place.level)
        });
        let next_free = LevelNumber::from_index(levels.len()).unwrap_or(LevelNumber::MAX);
        let number = place.map_or(next_free, |place| place.number);
        if is_stored && !self.editing.has_unsaved_changes() {
            return self.load_level(number);
        }
        let mut test = Play::new(number, self.editing.level_to_test(), false);
        test.is_test = true;
        self.begin(test);
    }

    /// What Save Level will replace, and whether there is anything to save.
    pub fn editor_status(&self) -> String {
        let place = self.editing.place();
        let target = match place
            .and_then(|it| Some((it.number, self.files.follow(&it.collection)?)))
        {
            Some((number, file)) => format!("Save replaces level {number} of {}.", file.label()),
            None => "A new level.".into(),
        };
        match self.editing.has_unsaved_changes() {
            true => target + " Not saved.",
            false => target + " No changes.",
        }
    }

    /// Makes a collection the open one. The caller loads a level, unless it is a newer state of
    /// the same collection.
    pub fn open_collection(&mut self, collection: Rc<OpenCollection>) {
        self.editing.follow(&collection);
        if collection.id != self.collection.id && !collection.file.had_id(&self.collection.id) {
            self.history.clear();
        } else if let Some(play) = self.play.as_mut().filter(|play| !play.is_test) {
            play.number = collection.relocate(play.number, &play.level);
        }
        self.collection = collection;
    }

    /// Opens a collection where the player left it.
    pub fn enter_collection(&mut self, collection: Rc<OpenCollection>) {
        self.collection = collection;
        self.history.clear();
        self.load_level(self.level_for_new());
    }

    /// Opens a collection at a level, or at its last if it has become shorter.
    pub fn enter_collection_at(&mut self, collection: Rc<OpenCollection>, number: LevelNumber) {
        self.collection = collection;
        self.history.clear();
        self.load_level(number.min(self.collection.levels.last_number()));
    }

    /// Whether going on from a linked level would make the page forget the player's own place.
    pub fn is_away_from_own_place(&self) -> bool {
        self.is_linked_level && self.settings.level_in(&self.collection.id).is_some()
    }

    /// A collection with edits that exist only in this browser: the open one, or else any.
    pub fn unexported_collection(&self) -> Option<&StoredFile> {
        let stored = self.files.of_kind(Kind::Levels);
        let mut open_first = [&self.collection.file].into_iter().chain(stored);
        open_first.find(|file| file.has_unexported_edits)
    }

    /// The level played before this one.
    pub fn last_played(&self) -> Option<LevelNumber> {
        self.history.iter().rev().nth(1).copied()
    }

    /// Takes the current level off the history, before going back.
    pub fn drop_from_history(&mut self) {
        self.history.pop();
    }

    /// The level that New loads.
    pub fn level_for_new(&self) -> LevelNumber {
        let remembered = self.settings.level_in(&self.collection.id);
        remembered
            .filter(|&it| self.settings.remember_level && self.collection.levels.get(it).is_some())
            .unwrap_or(LevelNumber::FIRST)
    }

    /// The first eligible level after `current`, or from the start for `None`.
    pub fn eligible_after(&self, current: Option<LevelNumber>) -> Option<LevelNumber> {
        self.collection
            .numbers()
            .find(|&number| Some(number) > current && self.is_eligible(number))
    }

    /// The nearest earlier eligible level, or else level 1. There is none before level 1.
    pub fn previous_level(&self) -> Option<LevelNumber> {
        let current = self.level_number()?;
        let mut earlier = self
            .collection
            .numbers()
            .rev()
            .filter(|&number| number < current);
        earlier.find(|&number| number == LevelNumber::FIRST || self.is_eligible(number))
    }

    /// The first unsolved level of a wanted difficulty, from `start` on and then from level 1.
    pub fn unsolved_from(
        &self,
        collection: &OpenCollection,
        start: LevelNumber,
    ) -> Option<LevelNumber> {
        let later = collection.levels.iter().skip(start.index());
        let earlier = collection.levels.iter().take(start.index());
        let wanted = later
            .chain(earlier)
            .filter(|(_, level)| self.settings.difficulties().admits(level.rating));
        let is_unsolved = |board| self.scores.personal_best(board).is_none();
        wanted
            .map(|(number, _)| number)
            .find(|&number| collection.board(number).is_some_and(is_unsolved))
    }

    /// The first unsolved level of the open collection, unless that is the one on screen.
    pub fn skipped_level(&self) -> Option<LevelNumber> {
        let first = self.unsolved_from(&self.collection, LevelNumber::FIRST);
        first.filter(|_| first != self.level_number())
    }

    /// The other collections, from the one after the open one round to the one before it.
    pub fn collections_after(&self) -> Vec<StoredFile> {
        let mut files = Vec::from_iter(self.files.of_kind(Kind::Levels).cloned());
        if let Some(open) = files.iter().position(|it| it.id() == self.collection.id) {
            files.rotate_left(open + 1);
            files.pop();
        }
        files
    }

    fn is_eligible(&self, number: LevelNumber) -> bool {
        let level = self.collection.levels.get(number);
        level.is_some_and(|level| self.settings.difficulties().admits(level.rating))
            && !(self.settings.skip_completed && self.is_solved(number))
    }

    pub fn personal_best(&self, number: LevelNumber) -> Option<&Best> {
        self.scores.personal_best(self.collection.board(number)?)
    }

    pub fn is_solved(&self, number: LevelNumber) -> bool {
        self.personal_best(number).is_some()
    }

    /// Whether the keys of a win on this level are stored.
    pub fn has_best_keys(&self) -> bool {
        self.play
            .as_ref()
            .is_some_and(|play| self.scores.played.get(play.level.board_id()).is_some())
    }
}
