//! The page's state and its decisions. Nothing here touches the browser.

pub mod arrival;
pub mod draft;
pub mod play;
pub mod source;
#[cfg(test)]
mod tests;
pub mod toolbox;

use std::collections::BTreeSet;

use lasertank::editor::Editor;
use lasertank::rules::{Key, Pos, Score};
use lasertank_store::games::{Board, Origin};
use lasertank_store::settings::Settings;

use crate::check::winning_score;
use crate::level::Level;
use draft::Draft;
use play::Play;
use source::{Original, PUZZLES, Place, Source, fingerprint};
use toolbox::Toolbox;

/// How many replays a level may have. Each has a button.
pub const MOST_REPLAYS: usize = 1000;

/// The open level, the games on it, and what the player has chosen.
pub struct Model {
    pub draft: Draft,
    /// In the editor, its tape stands at the level's start.
    pub play: Play,
    pub is_editing: bool,
    /// On a phone, the study tools have taken the place of the hint and the touch pad.
    pub is_studying: bool,
    /// The open level has been saved, but only into this tab's memory.
    pub is_save_refused: bool,
    pub toolbox: Toolbox,
    /// The cells that Check Level has named.
    pub marked_cells: Vec<Pos>,
    /// The keys of the last `.lpb` opened, of whatever level.
    pub opened_recording: Vec<Key>,
    /// Ticks in the time of one, or `None` for no delay at all.
    pub speed: Option<f64>,
    pub won_boards: BTreeSet<Board>,
    pub settings: Settings,
    /// How many levels have been opened. The screen starts afresh for each.
    pub opened: u32,
    /// Grows when the tiles or their defaults may have changed.
    pub sheet_version: u32,
}

impl Default for Model {
    fn default() -> Self {
        let draft = Draft::new(Original::default(), None);
        let level = draft.level();
        Self {
            play: Play::new(level, fingerprint(level), Vec::new()),
            is_editing: false,
            is_studying: false,
            is_save_refused: false,
            toolbox: Toolbox::new(level),
            marked_cells: Vec::new(),
            opened_recording: Vec::new(),
            speed: Some(1.0),
            won_boards: BTreeSet::new(),
            settings: Settings::default(),
            opened: 0,
            sheet_version: 0,
            draft,
        }
    }
}

impl Model {
    /// The open level, with its unsaved changes.
    pub fn level(&self) -> &Level {
        self.draft.level()
    }

    pub fn source(&self) -> &Source {
        &self.draft.original.source
    }

    pub fn place(&self) -> Place {
        Place {
            source: self.source().clone(),
            draft_id: self.draft.hold.draft_id(),
            is_editing: self.is_editing,
        }
    }

    /// Turns to another level.
    pub fn open(&mut self, draft: Draft, play: Play, is_editing: bool) {
        self.toolbox.turn_to(self.draft.level(), draft.level());
        self.draft = draft;
        self.play = play;
        self.is_editing = false;
        self.opened += 1;
        self.sheet_version += 1;
        if is_editing {
            self.begin_editing();
        }
    }

    pub fn begin_editing(&mut self) {
        self.is_editing = true;
        self.play.preview(self.draft.level());
    }

    /// Changes the level, and keeps what depends on it in step.
    pub fn edit(&mut self, change: impl FnOnce(&mut Editor<Level>)) {
        let before = self.level().clone();
        change(&mut self.draft.editor);
        let level = self.draft.level();
        if level.pictures != before.pictures || level.defaults != before.defaults {
            self.sheet_version += 1;
        }
        if self.is_editing {
            self.play.preview(level);
        }
        self.toolbox.follow(&before, level);
    }

    /// Whether the tank can be driven.
    pub fn takes_keys(&self) -> bool {
        !self.is_editing && self.play.outcome().is_none()
    }

    /// Whether the player has won a level, be it one of their own or a puzzle.
    pub fn is_solved(&self, level: &Level) -> bool {
        self.won_boards
            .contains(&Original::default().board_of(level))
            || self.won_boards.contains(&fingerprint(level))
    }

    /// The best of the author's games that win the level as it now stands.
    pub fn own_score(&self) -> Option<Score> {
        let replays = self.level().replays.iter();
        (replays.map(|replay| replay.keys.keys().collect()))
            .chain(self.play.best_win.iter().map(|win| win.keys()))
            .chain([self.opened_recording.clone()])
            .filter_map(|keys| winning_score(self.level(), &keys))
            .min()
    }

    /// Where the level is from, or what matters more than that.
    pub fn status(&self) -> String {
        let warning = match self.play.origin {
            Origin::Solver => "The solver's route. Restart to play your own",
            Origin::BuiltIn if !self.play.is_watching => {
                "A solution, continued. Restart to play your own"
            }
            _ if self.draft.is_unsaved() => "Changes not saved",
            _ if self.is_save_refused => "Not stored: the browser refused it",
            _ => return self.source_and_result(),
        };
        warning.into()
    }

    fn source_and_result(&self) -> String {
        let source = match (self.source(), &self.draft.original.classic) {
            (_, Some(classic)) => format!("{}, level {}", classic.file.label(), classic.number),
            (Source::Puzzle(index), _) => format!("Puzzle {} of {}", index + 1, PUZZLES.len()),
            (Source::Own(_), _) => "Saved in this browser".into(),
            _ => "New level".into(),
        };
        let boards = [&self.play.board, &self.play.fingerprint];
        match !self.is_editing && boards.iter().any(|it| self.won_boards.contains(it)) {
            true => source + ", solved",
            false => source,
        }
    }
}
