//! The page's state and its decisions. Nothing here touches the browser.

pub mod advice;
pub mod arrival;
pub mod authoring;
pub mod browser;
mod classic;
pub mod draft;
pub mod games;
pub mod key_mark;
pub mod link;
pub mod play;
pub mod share;
pub mod source;
#[cfg(test)]
mod tests;
pub mod toolbox;

use std::collections::BTreeSet;

use lasertank::editor::Editor;
use lasertank::rules::{Pos, Score};
use lasertank_store::games::{Board, Game, Origin};
use lasertank_store::scores::{Best, ScoreBook};
use lasertank_store::settings::Settings;

use crate::level::Level;
use crate::rules::Block;
use advice::Advice;
use authoring::Authoring;
use browser::{Browser, group};
use draft::Draft;
use games::{Entry, Home};
use play::Play;
use source::{Original, PUZZLES, Place, Source, fingerprint};
use toolbox::Toolbox;

/// How many replays a level may have.
pub const MOST_REPLAYS: usize = 1000;

/// What the panel shows on a phone, which has no room for all of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PanelPage {
    /// The rule and the touch pad.
    Play,
    /// The timeline and the keys as text.
    Keys,
    Games,
}

/// The open level, the games on it, and what the player has chosen.
pub struct Model {
    pub draft: Draft,
    /// In the editor, its tape stands at the level's start.
    pub play: Play,
    /// How often `play` has been replaced.
    pub plays: u32,
    pub is_editing: bool,
    pub panel_page: PanelPage,
    /// The id of a draft that was made from the open level, and is not the open one.
    pub other_draft: Option<String>,
    /// The level with which the link leaves the address.
    pub linked_source: Option<Source>,
    /// The fragment of the link that has brought the open level.
    pub followed_link: Option<String>,
    /// The open level has been saved, but only into this tab's memory.
    pub is_save_refused: bool,
    source_before_saving: Option<classic::ClassicSource>,
    pub toolbox: Toolbox,
    pub browser: Browser,
    pub authoring: Authoring,
    /// The cells that Check Level has named.
    pub marked_cells: Vec<Pos>,
    pub advice: Option<Advice>,
    /// The last route that the solver has found on the board, shown or not.
    last_route: Option<Game>,
    /// Ticks in the time of one, or `None` for no delay at all.
    pub speed: Option<f64>,
    pub won_boards: BTreeSet<Board>,
    /// The records and the imported scores. The wins are among the games.
    pub scores: ScoreBook,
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
            play: Play::new(level, fingerprint(level)),
            plays: 0,
            is_editing: false,
            panel_page: PanelPage::Play,
            other_draft: None,
            linked_source: None,
            followed_link: None,
            source_before_saving: None,
            is_save_refused: false,
            toolbox: Toolbox::new(level),
            browser: Browser::default(),
            authoring: Authoring::default(),
            marked_cells: Vec::new(),
            advice: None,
            last_route: None,
            speed: Some(1.0),
            won_boards: BTreeSet::new(),
            scores: ScoreBook::default(),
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
            base: self.draft.base().into(),
            draft_id: self.draft.hold.draft_id(),
            is_editing: self.is_editing,
        }
    }

    /// Turns to another level.
    pub fn open(&mut self, draft: Draft, play: Play, is_editing: bool) {
        self.toolbox.turn_to(self.draft.level(), draft.level());
        self.draft = draft;
        self.use_play(play);
        self.other_draft = None;
        self.source_before_saving = None;
        self.marked_cells.clear();
        self.opened += 1;
        self.sheet_version += 1;
        if is_editing {
            self.begin_editing();
        }
    }

    /// Turns to the games on the level as it stands.
    pub fn use_play(&mut self, play: Play) {
        self.play = play;
        self.plays += 1;
        self.advice = None;
        self.last_route = None;
        self.is_editing = false;
    }

    pub fn begin_editing(&mut self) {
        self.is_editing = true;
        self.advice = None;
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
        match self.is_editing {
            true => self.play.preview(level),
            false => self.play.use_level(level),
        }
        if *level != before {
            self.marked_cells.clear();
        }
        self.toolbox.follow(&before, level);
    }

    /// Whether the tank can be driven.
    pub fn takes_keys(&self) -> bool {
        !self.is_editing && self.play.outcome().is_none()
    }

    /// The Level Browser's group that has the open level.
    pub fn group_id(&self) -> String {
        match (self.source(), &self.draft.original.classic) {
            _ if self.draft.is_unsaved() => group::OWN_GROUP.into(),
            (_, Some(classic)) => group::id_of(&classic.file),
            (Source::Own(_), _) => group::OWN_GROUP.into(),
            (Source::Puzzle(_), _) => group::PUZZLE_GROUP.into(),
            _ => String::new(),
        }
    }

    /// Whether the Level Browser's Continue leads to the open level, and not to the classic page.
    pub fn continues_here(&self) -> bool {
        let has_played = self
            .play
            .games
            .stored()
            .any(|game| game.origin == Origin::Played);
        self.browser.query().is_for_workshop || (has_played && self.browser.classic_level.is_none())
    }

    /// The name of the level that it leads to.
    pub fn level_to_continue(&self) -> Option<String> {
        match self.continues_here() {
            true => Some(self.level().name.clone()),
            false => self.browser.classic_level.clone(),
        }
    }

    /// The player's best score: played on either page, or imported.
    pub fn own_best(&self) -> Option<Score> {
        let games = &self.play.games;
        let played = games.best().map(|best| games.ending(best).score);
        let imported = match self.play.board {
            Board::Classic(board) => self.scores.imported.get(board).map(Best::score),
            Board::Workshop(_) => None,
        };
        played.into_iter().chain(imported).min()
    }

    pub fn world_record(&self) -> Option<&Best> {
        match self.play.board {
            Board::Classic(board) => self.scores.world.get(board),
            Board::Workshop(_) => None,
        }
    }

    /// Whether the open level is the player's to change: their own, or one that they have edited.
    pub fn is_own_level(&self) -> bool {
        matches!(self.source(), Source::Own(_) | Source::New) || self.draft.is_unsaved()
    }

    /// Whether a game can be named or deleted. A built-in level's solution cannot.
    pub fn can_change(&self, entry: &Entry) -> bool {
        matches!(entry.home, Home::Board(_)) || self.is_own_level()
    }

    /// Whether the open level goes by that name, and is not simply what a collection has under it.
    pub fn is_own_version_of(&self, name: &str) -> bool {
        let Original { level, classic, .. } = &self.draft.original;
        (self.level().name == name || level.name == name)
            && (classic.is_none() || self.draft.is_unsaved())
    }

    /// Marks all that keeps the board from being a classic one.
    pub fn mark_new_things(&mut self) {
        let level = self.draft.level();
        let is_new =
            |&pos: &Pos| level.spots[pos].extra.is_some() || level.spots[pos].block != Block::NONE;
        let roamers = level.roamers.iter().map(|spawn| spawn.at);
        self.marked_cells = level.size().cells().filter(is_new).chain(roamers).collect();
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
            (Source::HandedOver(_), _) => "From the classic page".into(),
            (Source::Linked(_), _) => "From a link".into(),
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
