//! Playing one level: the key queue, undo, restart and the saved position.
//!
//! Each of those names a position, which is a list of keys and the ticks since the last. So the
//! keys of a [`Session`] always reproduce its game, however the player got there.

mod fast_forward;
mod history;
mod journal;
mod mouse;
mod playback;
mod snapshots;
mod tape;

use std::collections::VecDeque;

pub use fast_forward::FastForward;
pub use journal::Entry;
pub use mouse::Click;
pub use playback::{Playback, Speed};
pub use tape::Tape;

use crate::rules::{Classic, Game, Listener, RepeatWatch, Ruleset};
use history::{History, Line, Position};
use snapshots::Snapshots;

const MOST_QUEUED_CLICKS: usize = 19;

/// The ticks that one call may spend on finding a position: a few milliseconds' worth.
const SEEK_SLICE: u32 = 200_000;

/// A click asked for a drive to a cell that cannot be reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NoRoute;

/// A game with its player's input and history. The caller is the clock: it calls [`Self::tick`].
pub struct Session<R: Ruleset = Classic> {
    start: Game<R>,
    game: Game<R>,
    /// Where `game` stands.
    position: Position,
    history: History<R::Key>,
    snapshots: Snapshots<R>,
    seek: Option<Seek<R::Key>>,
    watch: RepeatWatch<R>,
    /// A state has repeated since the last key, so the game will never take another.
    is_endless: bool,
    keys: VecDeque<R::Key>,
    clicks: VecDeque<Click>,
}

/// The rest of the way to a position that has been played before.
struct Seek<K> {
    /// Last first.
    keys: Vec<(Line, K)>,
    ticks_after: u64,
}

impl<R: Ruleset> Session<R> {
    /// A fresh attempt.
    pub fn new(start: Game<R>) -> Self {
        Self {
            game: start.clone(),
            start,
            position: Position::START,
            history: History::new(),
            snapshots: Snapshots::new(),
            seek: None,
            watch: RepeatWatch::default(),
            is_endless: false,
            keys: VecDeque::new(),
            clicks: VecDeque::new(),
        }
    }

    /// The session that had this [`journal`](Self::journal) and these
    /// [`ticks_since_key`](Self::ticks_since_key).
    pub fn from_journal(start: Game<R>, journal: &[Entry<R::Key>], ticks_since_key: u64) -> Self {
        let mut session = Self::new(start);
        for &entry in journal {
            session.history.record(entry);
        }
        session.go_to(Position {
            line: session.history.line,
            ticks: ticks_since_key,
        });
        session
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game<R> {
        &self.game
    }

    /// The keys that lead from the start to this position, without any that were undone.
    pub fn keys(&self) -> Vec<R::Key> {
        let backwards = self.history.backwards(self.history.line);
        let mut keys: Vec<_> = backwards.map(|(_, key)| key).collect();
        keys.reverse();
        keys
    }

    /// The length of [`Self::keys`].
    pub fn key_count(&self) -> usize {
        self.history.key_count()
    }

    /// The ticks in which the game has moved since the one that took the last key.
    pub fn ticks_since_key(&self) -> u64 {
        self.seek
            .as_ref()
            .map_or(self.position.ticks, |seek| seek.ticks_after)
    }

    /// All that the player has done. It only grows, so it can be stored piece by piece.
    pub fn journal(&self) -> &[Entry<R::Key>] {
        self.history.journal()
    }

    /// Queues a fresh key press. None is ever lost.
    pub fn press(&mut self, key: R::Key) {
        self.keys.push_back(key);
    }

    /// Queues the repeat of a held key, but only if no key waits, so that letting go stops the tank.
    pub fn repeat(&mut self, key: R::Key) {
        if self.next_key().is_none() {
            self.press(key);
        }
    }

    /// Queues a click, which becomes keys when its turn comes.
    pub fn click(&mut self, click: Click) {
        if self.clicks.len() < MOST_QUEUED_CLICKS {
            self.clicks.push_back(click);
        }
    }

    /// Whether [`Self::tick`] has anything to do.
    pub fn needs_tick(&self) -> bool {
        let has_input = self.next_key().is_some() || !self.clicks.is_empty();
        self.is_seeking() || self.game.is_moving() || (has_input && self.game.outcome().is_none())
    }

    /// Whether a long way back is still being replayed. Meanwhile [`Self::game`] is somewhere on
    /// that way and each tick does a slice of the work. Any other jump cancels it.
    pub fn is_seeking(&self) -> bool {
        self.seek.is_some()
    }

    /// Whether the next key is one that [`Self::replay`] plays again, and not a fresh one.
    pub fn is_replaying(&self) -> bool {
        !self.history.replaying.is_empty()
    }

    /// Plays one tick.
    ///
    /// # Errors
    /// If a click had no route. The clicks behind it are dropped; the game is unharmed.
    pub fn tick(&mut self, listener: &mut impl Listener<R>) -> Result<(), NoRoute> {
        if self.is_seeking() {
            self.seek_on();
            return Ok(());
        }
        self.convert_click()?;
        let is_typed = !self.is_replaying();
        if self.advance(self.next_key(), listener) && is_typed {
            self.keys.pop_front();
        }
        Ok(())
    }

    /// Whether there is a step to take back.
    pub fn can_undo(&self) -> bool {
        !self.history.undo_steps.is_empty()
    }

    /// Goes back to just before the last move, shot or restart.
    pub fn undo(&mut self) {
        if self.can_undo() {
            self.record(Entry::Undo);
        }
    }

    /// Goes back to the start. An undo brings the abandoned attempt back.
    pub fn restart(&mut self) {
        self.record(Entry::Restart(self.ticks_since_key()));
    }

    /// Remembers this position, with any beam or slide in progress.
    pub fn save_position(&mut self) {
        self.record(Entry::Save(self.ticks_since_key()));
    }

    /// Whether there is a position to restore.
    pub fn has_saved_position(&self) -> bool {
        self.history.saved.is_some()
    }

    /// Returns to the saved position. This is no undo step.
    pub fn restore_position(&mut self) {
        if self.has_saved_position() {
            self.record(Entry::Restore);
        }
    }

    /// Goes back to the start and plays this position's keys again, ahead of any new ones.
    pub fn replay(&mut self) {
        self.record(Entry::Replay);
    }

    fn next_key(&self) -> Option<R::Key> {
        self.history.replaying.last().or(self.keys.front()).copied()
    }

    fn last_key(&self) -> Option<R::Key> {
        self.history
            .backwards(self.history.line)
            .next()
            .map(|(_, key)| key)
    }

    fn drop_input(&mut self) {
        self.keys.clear();
        self.clicks.clear();
    }

    fn ticks_in_slice(&self) -> u32 {
        SEEK_SLICE.div_ceil(R::tick_cost(&self.start).max(1))
    }

    fn convert_click(&mut self) -> Result<(), NoRoute> {
        if self.game.is_at_rest()
            && self.next_key().is_none()
            && let Some(click) = self.clicks.pop_front()
        {
            let Some(keys) = click.keys(&self.game) else {
                self.clicks.clear();
                return Err(NoRoute);
            };
            self.keys.extend(keys.into_iter().map(R::Key::from));
        }
        Ok(())
    }

    /// Plays one new tick with a key on offer, and says whether the game took it.
    fn advance(&mut self, key: Option<R::Key>, listener: &mut impl Listener<R>) -> bool {
        // A recording has no timing, so nothing may happen at rest without a key.
        if self.game.outcome().is_some() || (key.is_none() && self.game.is_at_rest()) {
            return false;
        }
        let score = self.game.score();
        let taken = self.tick_game(key, listener);
        if let Some(key) = taken {
            let is_step = self.game.score() != score || R::every_key_is_a_step(&self.game);
            self.history.record(if is_step {
                Entry::Step(key)
            } else {
                Entry::Key(key)
            });
        }
        self.note_tick(taken.map(|_| self.history.line));
        taken.is_some()
    }

    fn tick_game(
        &mut self,
        key: Option<R::Key>,
        listener: &mut impl Listener<R>,
    ) -> Option<R::Key> {
        let mut taken = None;
        self.game.tick(|| key.inspect(|_| taken = key), listener);
        taken
    }

    fn note_tick(&mut self, new_line: Option<Line>) {
        match new_line {
            Some(line) => self.stand_at(Position { line, ticks: 0 }),
            None => {
                self.position.ticks += 1;
                self.is_endless = self.is_endless || self.watch.sees_repeat(&self.game);
            }
        }
        self.snapshots.offer(self.position, &self.game);
    }

    /// After a key or a jump, earlier states prove nothing about an endless ride.
    fn stand_at(&mut self, position: Position) {
        self.position = position;
        self.watch.reset();
        self.is_endless = false;
    }

    fn record(&mut self, entry: Entry<R::Key>) {
        if let Some(destination) = self.history.record(entry) {
            self.drop_input();
            self.go_to(destination);
        }
    }

    /// Takes the nearest snapshot on the way to `target`, and replays from there.
    fn go_to(&mut self, target: Position) {
        let mut keys = Vec::new();
        let mut nearest = (Position::START, &self.start);
        for (line, key) in self.history.backwards(target.line) {
            match self.snapshots.on(line) {
                Some((position, game)) if line != target.line || position.ticks <= target.ticks => {
                    nearest = (*position, game);
                    break;
                }
                _ => keys.push((line, key)),
            }
        }
        self.game.clone_from(nearest.1);
        self.stand_at(nearest.0);
        self.seek = Some(Seek {
            keys,
            ticks_after: target.ticks,
        });
        self.seek_on();
    }

    fn seek_on(&mut self) {
        let Some(mut seek) = self.seek.take() else {
            return;
        };
        for _ in 0..self.ticks_in_slice() {
            let next = seek.keys.last().copied();
            let waits_in_vain = self.is_endless && seek.ticks_after == Position::UNTIL_REST;
            let has_ticks_left =
                self.position.ticks < seek.ticks_after && self.game.is_moving() && !waits_in_vain;
            if self.game.outcome().is_some() || (next.is_none() && !has_ticks_left) {
                return;
            }
            let taken = self.tick_game(next.map(|(_, key)| key), &mut None);
            let arrived = taken.and_then(|_| seek.keys.pop());
            self.note_tick(arrived.map(|(line, _)| line));
        }
        self.seek = Some(seek);
    }
}
