//! The page's state. Nothing here touches the browser.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use lasertank::editor::Editor;
use lasertank::formats::KeyText;
use lasertank::rules::{Key, Outcome, Pos, Tile};
use lasertank::session::Tape;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::level::{Brush, Level, WorkshopFile};
use crate::rules::{TileNumber, Workshop};

/// How many replays a level may have. Each has a button.
pub const MOST_REPLAYS: usize = 1000;

/// The built-in levels.
pub static PUZZLES: LazyLock<Vec<Level>> = LazyLock::new(|| {
    WorkshopFile::read(include_bytes!("../../../../www/workshop/puzzles.json"))
        .expect("the built-in puzzles are valid")
        .levels
});

/// Where a level comes from. Its names are the stored format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    /// A place among [`PUZZLES`].
    Puzzle(usize),
    /// One of the player's, by its id.
    Own(String),
    /// A level of a stored `.lvl`, by the file's name and its place there.
    Classic(String, usize),
    /// Nowhere yet.
    New,
}

impl Source {
    /// Its place in the stored `.lvl` of that name, if it is from there.
    pub fn place_in(&self, file: &str) -> Option<usize> {
        match self {
            Self::Classic(name, place) if name == file => Some(*place),
            _ => None,
        }
    }
}

/// What a plain click or a tap does in the editor.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    Paint,
    Erase,
    Rotate,
    Pick,
    /// Dragging with it pans.
    Select,
}

/// Whose keys were first put on the tape.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TapeOrigin {
    Player,
    Replay,
    Solver,
}

/// The state of the editor's tools.
pub struct Toolbox {
    pub tool: Tool,
    pub brush: Brush,
    /// The selected cell, which is also the keyboard's.
    pub selection: Pos,
    pub hovered_cell: Option<Pos>,
    pub hovered_tile: Option<TileNumber>,
    pub shows_flags: bool,
    pub marks_non_default: bool,
}

/// The open level, the game on it, and what the player has chosen.
pub struct Model {
    pub source: Source,
    /// The digest of the level as its source had it.
    pub base: String,
    /// Holds the level, in play too.
    pub editor: Editor<Level>,
    /// Under which unsaved changes are stored, once there are any.
    pub draft_id: Option<String>,
    pub is_editing: bool,
    /// On a phone, the study tools have taken the place of the hint and the touch pad.
    pub is_studying: bool,
    pub toolbox: Toolbox,
    /// In the editor, it stands at the level's start.
    pub tape: Tape<Workshop>,
    /// The level's fingerprint, while it is played.
    pub fingerprint: String,
    /// The tape's keys are someone else's, so they are not stored and win nothing.
    pub is_watching: bool,
    pub tape_origin: TapeOrigin,
    /// The player's keys from before others were watched.
    pub aside: Option<KeyText>,
    pub best_win: Option<KeyText>,
    /// What other tabs had played on the level when it was opened, open still or not.
    pub games_of_other_tabs: Vec<KeyText>,
    /// The keys of the last `.lpb` opened, of whatever level.
    pub opened_recording: Option<KeyText>,
    /// Ticks in the time of one, or `None` for no delay at all.
    pub speed: Option<f64>,
    /// The fingerprints of the levels that the player has won.
    pub won: BTreeSet<String>,
    /// Grows when another level is opened.
    pub opened: u32,
    /// Grows when the games on it are read anew.
    pub resumed: u32,
    /// Grows when the tiles or their defaults may have changed.
    pub sheet_version: u32,
    pub has_sound: bool,
    /// The name of the stored set in use.
    pub graphics: Option<String>,
}

impl Default for Model {
    fn default() -> Self {
        let level = Level::default();
        let toolbox = Toolbox {
            tool: Tool::Paint,
            brush: Brush::Tile(Tile::Water),
            selection: level.tank,
            hovered_cell: None,
            hovered_tile: None,
            shows_flags: false,
            marks_non_default: false,
        };
        Self {
            source: Source::New,
            base: String::new(),
            tape: Tape::new(Workshop::start(&level), Vec::new()),
            editor: Editor::new(level),
            draft_id: None,
            is_editing: false,
            is_studying: false,
            toolbox,
            fingerprint: String::new(),
            is_watching: false,
            tape_origin: TapeOrigin::Player,
            aside: None,
            best_win: None,
            games_of_other_tabs: Vec::new(),
            opened_recording: None,
            speed: Some(1.0),
            won: BTreeSet::new(),
            opened: 0,
            resumed: 0,
            sheet_version: 0,
            has_sound: true,
            graphics: None,
        }
    }
}

/// Plain data as it is stored.
pub fn json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("it is plain data")
}

/// Changes with anything in a value.
pub fn digest(value: &impl Serialize) -> String {
    hex::encode(&Sha256::digest(json(value))[..16])
}

/// Changes with whatever changes how a level plays. Progress is stored under it.
pub fn fingerprint(level: &Level) -> String {
    let Level {
        spots,
        tank,
        roamers,
        seed,
        regrow_turns,
        shield_turns,
        ..
    } = level.clone();
    digest(&Level {
        spots,
        tank,
        roamers,
        seed,
        regrow_turns,
        shield_turns,
        ..Level::default()
    })
}

impl Model {
    /// The open level, with its unsaved changes.
    pub fn level(&self) -> &Level {
        self.editor.document()
    }

    /// Turns to another level.
    pub fn open(&mut self, source: Source, editor: Editor<Level>) {
        let level = editor.document();
        (self.source, self.base, self.draft_id) = (source, digest(level), None);
        (self.toolbox.selection, self.toolbox.hovered_cell) = (level.tank, None);
        self.editor = editor;
        self.opened += 1;
        self.sheet_version += 1;
        self.load_tape(Vec::new());
    }

    /// Goes to the level's start, with these keys ahead.
    pub fn load_tape(&mut self, keys: Vec<Key>) {
        self.tape = Tape::new(Workshop::start(self.level()), keys);
        (self.fingerprint, self.is_watching) = (fingerprint(self.level()), false);
        self.tape_origin = TapeOrigin::Player;
    }

    /// Makes the tape the player's own. The solver's route never is: only a fresh start ends it.
    pub fn take_over(&mut self) {
        match self.tape_origin {
            TapeOrigin::Solver if self.tape.position() == 0 => self.load_tape(Vec::new()),
            TapeOrigin::Solver => {}
            TapeOrigin::Player | TapeOrigin::Replay => self.is_watching = false,
        }
    }

    /// Changes the level, and keeps what depends on it in step.
    pub fn edit(&mut self, change: impl FnOnce(&mut Editor<Level>)) {
        let before = self.level().clone();
        change(&mut self.editor);
        let level = self.editor.document();
        self.sheet_version +=
            u32::from(level.pictures != before.pictures || level.defaults != before.defaults);
        if self.is_editing {
            self.tape = Tape::new(Workshop::start(level), Vec::new());
        }
        if !level.size().contains(self.toolbox.selection) {
            self.toolbox.selection = level.tank;
        }
        self.toolbox
            .hovered_cell
            .take_if(|cell| !level.size().contains(*cell));
    }

    /// Takes back the keys past the most that can be stored and read again.
    pub fn limit_tape(&mut self) {
        if self.tape.keys().len() > KeyText::MAX_KEYS {
            let kept = self.tape.keys()[..KeyText::MAX_KEYS].to_vec();
            self.tape.set_keys(kept);
        }
    }

    /// How the game on screen has ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.tape.game().outcome()
    }

    /// The keys up to the position on screen.
    pub fn played_keys(&self) -> &[Key] {
        &self.tape.keys()[..self.tape.position()]
    }
}

/// Stored attempts and wins are found by it, so it must never change.
#[test]
fn a_fingerprint_is_fixed() {
    assert_eq!(
        fingerprint(&PUZZLES[11]),
        "b977201dcde1ae85b1f91565d6d2d332"
    );
}
