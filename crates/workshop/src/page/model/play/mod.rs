//! The game on the tape, and whose it is.

mod typed;

use std::rc::Rc;

use lasertank::formats::KeyText;
use lasertank::rules::{Key, Listener, Outcome, Verdict};
use lasertank::session::{Click, Tape};
use lasertank_store::games::{Board, Bookmark, Game, Origin};
use lasertank_store::scores::Best;

use super::games::{Ending, Entry, Games};
use super::source::fingerprint;
use crate::level::Level;
use crate::rules::Workshop;

/// A step of a game, to be stored.
pub struct Progress {
    pub earlier: Game,
    pub game: Game,
    pub position: usize,
    /// Where Back to Your Game leads.
    pub left: Option<Bookmark>,
    /// The keys up to the position, if they win.
    pub win: Option<Game>,
}

impl Progress {
    pub fn bookmark(&self) -> Bookmark {
        Bookmark::new(&self.game, self.position)
    }
}

/// How the tape stood when it was last stored.
#[derive(Default)]
struct Stored {
    game: Game,
    /// `None` calls for a write.
    position: Option<usize>,
    left: Option<Bookmark>,
    is_won: bool,
}

/// The games on one level.
pub struct Play {
    level: Level,
    pub board: Board,
    /// The other board under which the level may have games. See [`fingerprint`].
    pub fingerprint: Board,
    pub tape: Tape<Workshop>,
    /// Grows when the tape's keys may have changed.
    pub tape_version: u32,
    pub origin: Origin,
    /// No key of the player's has been played since these were put on the tape.
    pub is_watching: bool,
    /// The games that have been watched here. A level's replay is in no list.
    watched: Vec<Game>,
    /// The game that was last left for another.
    left: Option<Bookmark>,
    /// Where playback pauses, if that is before the tape's end.
    pause_at: Option<usize>,
    pub games: Games,
    stored: Stored,
}

impl Play {
    /// The start of a level, with none of its stored games.
    pub fn new(level: &Level, board: Board) -> Self {
        Self {
            level: level.clone(),
            board,
            fingerprint: fingerprint(level),
            tape: Tape::new(Workshop::start(level), Vec::new()),
            origin: Origin::Played,
            is_watching: false,
            tape_version: 0,
            watched: Vec::new(),
            left: None,
            pause_at: None,
            games: Games::new(level, Vec::new()),
            stored: Stored {
                position: Some(0),
                ..Stored::default()
            },
        }
    }

    /// What the level's games may be stored under.
    pub fn boards(&self) -> Vec<Board> {
        let mut boards = vec![self.board.clone(), self.fingerprint.clone()];
        boards.dedup();
        boards
    }

    /// Takes the list as the store has it.
    pub fn use_list(&mut self, stored: Vec<(Board, Game)>) {
        let version = self.games.version;
        self.games = Games::new(&self.level, stored);
        self.games.version += version;
        (self.left).take_if(|left| left.find(self.games.stored()).is_none());
    }

    /// Follows a change to the level's texts or replays.
    pub fn use_level(&mut self, level: &Level) {
        self.level = level.clone();
        self.games.use_replays_of(level);
    }

    /// Goes to the first of the bookmarks whose game is in the list, and returns it. A won game is
    /// not shown won again: it waits on the tape.
    pub fn resume(&mut self, bookmarks: Vec<Bookmark>, left: Option<Bookmark>) -> Option<Bookmark> {
        self.left = left.filter(|left| left.find(self.games.stored()).is_some());
        let found = bookmarks.into_iter().find(|it| self.go_to(it));
        if self.outcome() == Some(Outcome::Won) {
            self.tape.wind_to(0);
        }
        self.stored = self.as_stored();
        found
    }

    fn go_to(&mut self, bookmark: &Bookmark) -> bool {
        let Some(game) = bookmark.find(self.games.stored()) else {
            return false;
        };
        self.load(game.keys(), game.origin);
        self.tape.wind_to(bookmark.position as usize);
        self.note_listed();
        true
    }

    fn load(&mut self, keys: Vec<Key>, origin: Origin) {
        self.tape = Tape::new(Workshop::start(&self.level), keys);
        self.tape_version += 1;
        self.origin = origin;
        self.pause_at = None;
        self.is_watching = false;
    }

    /// Shows the start of a level that is being edited.
    pub fn preview(&mut self, level: &Level) {
        self.level = level.clone();
        self.load(Vec::new(), Origin::Played);
    }

    /// How the game on screen has ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.tape.game().outcome()
    }

    /// The same, or that it never will end. It is idle for as long as it can go on.
    pub fn verdict(&self) -> Verdict {
        match self.outcome() {
            Some(outcome) => Verdict::Ended(outcome),
            None if self.tape.is_endless() => Verdict::Endless,
            None => Verdict::Idle,
        }
    }

    /// The keys up to the position on screen.
    pub fn played_keys(&self) -> &[Key] {
        &self.tape.keys()[..self.tape.position()]
    }

    fn game(&self) -> Game {
        Game::new(self.tape.keys(), self.origin.clone())
    }

    /// Those keys as a game.
    pub fn game_so_far(&self) -> Game {
        Game::new(self.played_keys(), self.origin.clone())
    }

    /// The game on the tape, if it is the player's own to come back to.
    fn bookmark(&self) -> Option<Bookmark> {
        let is_own = self.origin == Origin::Played && !self.is_watching;
        let is_begun = is_own && !self.tape.keys().is_empty();
        is_begun.then(|| Bookmark::new(&self.game(), self.tape.position()))
    }

    /// Puts a game on the tape, at its start.
    pub fn watch(&mut self, game: &Game) {
        self.left = self.bookmark().or(self.left.take());
        self.load(game.keys(), game.origin.clone());
        self.is_watching = true;
        if !self.watched.iter().any(|known| known.is_same(game)) {
            self.watched.push(game.clone());
        }
    }

    /// The same, at a position of a win.
    pub fn watch_from(&mut self, win: &Game, position: usize) {
        self.watch(win);
        self.tape.wind_to(position);
        while self.tape.is_winding() {
            self.tape.tick(&mut None);
        }
    }

    /// Plays the tape up to a position.
    pub fn play_until(&mut self, position: usize) {
        if position > self.tape.position() {
            self.tape.play();
            self.pause_at = Some(position);
        }
    }

    /// Jumps to where playback would end.
    pub fn skip_playback(&mut self) {
        let end = self.pause_at.take().unwrap_or(self.tape.keys().len());
        self.tape.wind_to(end);
    }

    /// Opens a game of the list. The player's unfinished one is there to go on with; any other
    /// is watched.
    pub fn open(&mut self, game: &Game) {
        if game.origin != Origin::Played || game.is_win() {
            self.watch(game);
            return self.tape.play();
        }
        let left = self.bookmark().filter(|_| !self.is_on_tape(game));
        let left = left.or(self.left.take());
        self.take_up(game);
        self.left = left;
        self.note_listed();
    }

    /// The game on the tape is in the list already, so only its position is to be stored.
    fn note_listed(&mut self) {
        self.stored = Stored {
            game: self.game(),
            position: None,
            ..Stored::default()
        };
    }

    /// Puts a game on the tape to be played on from its end.
    pub fn take_up(&mut self, game: &Game) {
        self.left = None;
        self.load(game.keys(), game.origin.clone());
        self.tape.wind_to(game.key_codes.len());
    }

    /// Lets go of a game that has been deleted. Left on the tape, it would be stored again.
    pub fn forget(&mut self, game: &Game) {
        if self.is_on_tape(game) || self.game().is_start_of(game) {
            self.load(Vec::new(), Origin::Played);
        }
        if self.stored.game.is_same(game) || self.stored.game.is_start_of(game) {
            self.stored = Stored::default();
        }
    }

    pub fn can_go_back(&self) -> bool {
        self.left.is_some()
    }

    /// Returns to the game that was last left. One that was being played takes its place.
    pub fn go_back(&mut self) {
        if let Some(left) = self.left.take() {
            self.left = self.bookmark();
            self.go_to(&left);
        }
    }

    /// Queues the player's key, or the repeat of a held one.
    pub fn press(&mut self, key: Key, is_repeat: bool) {
        self.begin_by_hand();
        self.tape.press(key, is_repeat);
    }

    /// Queues the player's click.
    pub fn click(&mut self, click: Click) {
        // One that leads nowhere is no reason to stop watching.
        if !self.is_watching || click.keys(self.tape.game()).is_some() {
            self.begin_by_hand();
            self.tape.click(click);
        }
    }

    /// A game played by hand from the first key, or on from a recording, is the player's. The other
    /// keys go, so that Redo cannot finish it.
    fn begin_by_hand(&mut self) {
        if self.tape.position() == 0 && self.origin != Origin::Played {
            self.load(Vec::new(), Origin::Played);
        } else if self.is_imported() && self.tape.position() < self.tape.keys().len() {
            self.tape.set_keys(self.played_keys().to_vec());
            self.tape_version += 1;
        }
    }

    fn is_imported(&self) -> bool {
        matches!(self.origin, Origin::Imported(_))
    }

    /// Ends watching. A solution, or the solver's route, keeps its origin.
    fn play_on(&mut self) {
        self.is_watching = false;
        self.origin.play_on();
    }

    /// Plays one tick, or a slice of a jump.
    pub fn tick(&mut self, listener: &mut impl Listener<Workshop>) {
        let is_by_hand = !self.tape.is_playing() && !self.tape.is_winding();
        let position = self.tape.position();
        self.tape.tick(listener);
        let has_arrived = |end: &mut usize| is_by_hand || self.tape.position() >= *end;
        if self.pause_at.take_if(has_arrived).is_some() {
            self.tape.stop();
        }
        if is_by_hand && self.tape.position() > position {
            self.play_on();
            self.tape_version += 1;
            // More could not be shown as text.
            if self.tape.keys().len() > KeyText::MAX_KEYS {
                let kept = self.tape.keys()[..KeyText::MAX_KEYS].to_vec();
                self.tape.set_keys(kept);
            }
        }
    }

    fn as_stored(&self) -> Stored {
        Stored {
            game: self.game(),
            position: Some(self.tape.position()),
            left: self.left.clone(),
            is_won: self.outcome() == Some(Outcome::Won) && !self.tape.is_winding(),
        }
    }

    /// Whether the tape has just that game's keys.
    pub fn is_on_tape(&self, game: &Game) -> bool {
        let codes = self.tape.keys().iter().map(|key| key.code());
        self.origin == game.origin
            && codes.len() == game.key_codes.len()
            && codes.eq(game.key_codes.iter().copied())
    }

    /// The row of the game on the tape, or else of one that it is the start of.
    pub fn row_on_tape(&self, rows: &[Rc<Entry>]) -> Option<usize> {
        let game = self.game();
        let is_continued =
            |row: &Rc<Entry>| !game.key_codes.is_empty() && game.is_start_of(&row.game);
        let same = rows.iter().position(|row| row.game.is_same(&game));
        same.or_else(|| rows.iter().position(is_continued))
    }

    /// How the game on screen stands, if that is at the tape's end.
    pub fn live_ending(&self) -> Option<Ending> {
        let is_at_end = self.tape.position() == self.tape.keys().len() && !self.tape.is_winding();
        (is_at_end && !self.is_watching).then(|| Ending {
            verdict: Some(self.verdict()),
            score: self.tape.game().score(),
        })
    }

    /// What a game comes to. The one being played is not replayed after each key.
    pub fn ending(&self, entry: &Entry) -> Ending {
        let live = self.live_ending().filter(|_| self.is_on_tape(&entry.game));
        live.unwrap_or_else(|| self.games.ending(entry))
    }

    fn is_stored(&self) -> bool {
        let Stored { game, left, .. } = &self.stored;
        let is_same_game = self.is_on_tape(game);
        let is_under_way = self.tape.is_playing() || self.tape.is_winding();
        let is_same_position = self.stored.position == Some(self.tape.position())
            && self.stored.is_won == (self.outcome() == Some(Outcome::Won));
        is_same_game && *left == self.left && (is_under_way || is_same_position)
    }

    /// What has to be stored, if anything has changed. A score is signed with the `initials`,
    /// and a new game gets that `date`.
    pub fn take_progress(&mut self, initials: &str, date: u64) -> Option<Progress> {
        if self.is_watching || self.is_stored() {
            return None;
        }
        let now = self.as_stored();
        let progress = Progress {
            game: now.game.clone(),
            position: self.tape.position(),
            left: now.left.clone(),
            win: now.is_won.then(|| self.win(initials)),
            earlier: std::mem::replace(&mut self.stored, now).game,
        };
        let is_new = |game: &&Game| !game.is_same(&progress.earlier);
        for game in Some(&progress.game)
            .filter(is_new)
            .into_iter()
            .chain(&progress.win)
        {
            let dated = Game {
                date,
                ..game.clone()
            };
            self.games.add(&self.board, &dated);
        }
        Some(progress)
    }

    fn win(&self, initials: &str) -> Game {
        let is_score = self.origin == Origin::Played && matches!(self.board, Board::Classic(_));
        Game {
            best: is_score.then(|| Best::new(self.tape.game().score(), initials.into())),
            is_unscored_win: !is_score,
            ..self.game_so_far()
        }
    }
}
