//! The game on the tape, whose it is, and the other games on its board.

use lasertank::formats::KeyText;
use lasertank::rules::{Key, Listener, Outcome};
use lasertank::session::{Click, Tape};
use lasertank_store::games::{Board, Bookmark, Game, Origin};
use lasertank_store::scores::Best;

use super::source::fingerprint;
use crate::check::winning_score;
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

/// How the tape stood when it was last stored.
#[derive(Default)]
struct Stored {
    game: Game,
    position: usize,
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
    pub origin: Origin,
    /// No key of the player's has been played since these were put on the tape.
    pub is_watching: bool,
    pub best_win: Option<Game>,
    /// The game that was last left for another.
    left: Option<Bookmark>,
    /// The board's list, the latest first.
    games: Vec<Game>,
    stored: Stored,
}

impl Play {
    /// The start of a level on which these games have been played.
    pub fn new(level: &Level, board: Board, games: Vec<Game>) -> Self {
        Self {
            level: level.clone(),
            board,
            fingerprint: fingerprint(level),
            tape: Tape::new(Workshop::start(level), Vec::new()),
            origin: Origin::Played,
            is_watching: false,
            best_win: best_win(level, &games),
            left: None,
            games,
            stored: Stored::default(),
        }
    }

    /// Goes to the first of the bookmarks whose game is in the list, and returns it. A won game is
    /// not shown won again: it waits on the tape.
    pub fn resume(&mut self, bookmarks: Vec<Bookmark>, left: Option<Bookmark>) -> Option<Bookmark> {
        self.left = left.filter(|left| left.find(&self.games).is_some());
        let found = bookmarks.into_iter().find(|it| self.go_to(it));
        if self.outcome() == Some(Outcome::Won) {
            self.tape.wind_to(0);
        }
        self.stored = self.as_stored();
        found
    }

    fn go_to(&mut self, bookmark: &Bookmark) -> bool {
        let Some(game) = bookmark.find(&self.games) else {
            return false;
        };
        self.load(game.keys(), game.origin);
        self.tape.wind_to(bookmark.position as usize);
        true
    }

    fn load(&mut self, keys: Vec<Key>, origin: Origin) {
        self.tape = Tape::new(Workshop::start(&self.level), keys);
        self.origin = origin;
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

    /// The keys up to the position on screen.
    pub fn played_keys(&self) -> &[Key] {
        &self.tape.keys()[..self.tape.position()]
    }

    fn game(&self) -> Game {
        Game::new(self.tape.keys(), self.origin.clone())
    }

    /// The game on the tape, if it is one to come back to.
    fn bookmark(&self) -> Option<Bookmark> {
        let is_begun = !self.is_watching && !self.tape.keys().is_empty();
        is_begun.then(|| Bookmark::new(&self.game(), self.tape.position()))
    }

    /// Puts a game on the tape, at its start.
    pub fn watch(&mut self, game: &Game) {
        self.left = self.bookmark().or(self.left.take());
        self.load(game.keys(), game.origin.clone());
        self.is_watching = true;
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
        self.begin_by_hand();
        self.tape.click(click);
    }

    /// A game played by hand from the first key is the player's. The keys of another's go, so that
    /// Redo cannot finish it.
    fn begin_by_hand(&mut self) {
        if self.tape.position() == 0 && self.origin != Origin::Played {
            self.load(Vec::new(), Origin::Played);
        }
    }

    /// Ends watching. A solution, or the solver's route, keeps its origin.
    fn play_on(&mut self) {
        self.is_watching = false;
        self.origin.play_on();
    }

    /// Play These Keys. A text that keeps the beginning or the whole of the tape continues it.
    pub fn play_text(&mut self, text: &KeyText) {
        let typed = Vec::from_iter(text.keys());
        let shown = Vec::from_iter(KeyText::from_iter(self.tape.keys().iter().copied()).keys());
        if typed.first() != shown.first() && !typed.ends_with(&shown) {
            self.load(Vec::new(), Origin::Played);
        } else if self.is_watching && shown.starts_with(&typed) {
            return self.tape.wind_to(typed.len());
        }
        self.play_on();
        self.tape.set_keys(typed);
    }

    /// Plays one tick, or a slice of a jump.
    pub fn tick(&mut self, listener: &mut impl Listener<Workshop>) {
        let is_by_hand = !self.tape.is_playing() && !self.tape.is_winding();
        let position = self.tape.position();
        self.tape.tick(listener);
        if is_by_hand && self.tape.position() > position {
            self.play_on();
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
            position: self.tape.position(),
            left: self.left.clone(),
            is_won: self.outcome() == Some(Outcome::Won) && !self.tape.is_winding(),
        }
    }

    /// Whether the tape has that game's keys, and perhaps more.
    fn continues(&self, game: &Game) -> bool {
        let codes = self.tape.keys().iter().map(|key| key.code());
        self.origin == game.origin
            && (codes.take(game.key_codes.len())).eq(game.key_codes.iter().copied())
    }

    fn is_stored(&self) -> bool {
        let Stored { game, left, .. } = &self.stored;
        let is_same_game = game.key_codes.len() == self.tape.keys().len() && self.continues(game);
        let is_under_way = self.tape.is_playing() || self.tape.is_winding();
        let is_same_position = self.stored.position == self.tape.position()
            && self.stored.is_won == (self.outcome() == Some(Outcome::Won));
        is_same_game && *left == self.left && (is_under_way || is_same_position)
    }

    /// What has to be stored, if anything has changed. A score is signed with the `initials`.
    pub fn take_progress(&mut self, initials: &str) -> Option<Progress> {
        if self.is_watching || self.is_stored() {
            return None;
        }
        let now = self.as_stored();
        let progress = Progress {
            game: now.game.clone(),
            position: now.position,
            left: now.left.clone(),
            win: now.is_won.then(|| self.win(initials)),
            earlier: std::mem::replace(&mut self.stored, now).game,
        };
        self.add_to_list(&progress.game);
        if let Some(win) = &progress.win {
            self.add_to_list(win);
            self.best_win = best_win(&self.level, self.best_win.iter().chain([win]));
        }
        Some(progress)
    }

    fn win(&self, initials: &str) -> Game {
        let is_score = self.origin == Origin::Played && matches!(self.board, Board::Classic(_));
        Game {
            best: is_score.then(|| Best::new(self.tape.game().score(), initials.into())),
            is_unscored_win: !is_score,
            ..Game::new(self.played_keys(), self.origin.clone())
        }
    }

    /// Keeps the list as the store does, without reading that again.
    pub fn add_to_list(&mut self, game: &Game) {
        let covers = |known: &Game| game.is_start_of(known) || is_same_win(known, game);
        if !game.key_codes.is_empty() && !self.games.iter().any(covers) {
            self.games.retain(|known| !known.is_start_of(game));
            self.games.insert(0, game.clone());
        }
    }

    /// The games that are neither on the tape nor the best win, the latest first.
    pub fn other_games(&self) -> impl Iterator<Item = &Game> {
        let is_best = |game| (self.best_win.as_ref()).is_some_and(|best| is_same_win(best, game));
        (self.games.iter()).filter(move |game| !self.continues(game) && !is_best(game))
    }
}

fn is_same_win(win: &Game, other: &Game) -> bool {
    win.is_win() && win.origin == other.origin && win.key_codes == other.key_codes
}

/// The player's best, by moves, shots and then keys. Keys that do not win after all come last.
fn best_win<'a>(level: &Level, games: impl IntoIterator<Item = &'a Game>) -> Option<Game> {
    let mut wins = Vec::from_iter(games.into_iter().filter(|game| game.is_players_win()));
    // This does not replay a lone win.
    wins.sort_by_cached_key(|win| {
        let score = win.best.as_ref().map(Best::score);
        let score = score.or_else(|| winning_score(level, &win.keys()));
        (score.is_none(), score, win.key_codes.len())
    });
    wins.first().copied().cloned()
}
