//! Studying a game: its keys as a tape to wind both ways, play and branch from.

use super::{Click, Entry, Session};
use crate::rules::{Classic, Game, Listener, Ruleset};

/// A [`Session`] that remembers the keys after its position too. A key that differs from the
/// tape's next one begins a new branch there, in place of the rest.
pub struct Tape<R: Ruleset = Classic> {
    session: Session<R>,
    keys: Vec<R::Key>,
    is_playing: bool,
    winding: Option<Winding>,
}

/// Going forward without delay.
struct Winding {
    /// How many keys are to have been played, or `None` for up to the next undo step.
    target: Option<usize>,
}

impl<R: Ruleset> Tape<R> {
    /// A tape of these keys, at its start.
    pub fn new(start: Game<R>, keys: Vec<R::Key>) -> Self {
        Self {
            session: Session::new(start),
            keys,
            is_playing: false,
            winding: None,
        }
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game<R> {
        self.session.game()
    }

    /// All its keys, played or not.
    pub fn keys(&self) -> &[R::Key] {
        &self.keys
    }

    /// How many of them have been played.
    pub fn position(&self) -> usize {
        self.session.key_count()
    }

    /// Queues the player's key, or the repeat of a held one, and stops playing.
    pub fn press(&mut self, key: R::Key, is_repeat: bool) {
        self.stop();
        if is_repeat {
            self.session.repeat(key)
        } else {
            self.session.press(key)
        }
    }

    /// Queues the player's click, and stops playing.
    pub fn click(&mut self, click: Click) {
        self.stop();
        self.session.click(click);
    }

    /// Goes back one undo step, or to the start if there is none. The keys stay on the tape.
    pub fn undo(&mut self) {
        self.stop();
        if self.session.can_undo() {
            self.session.undo()
        } else {
            self.wind_to(0)
        }
    }

    /// Whether the tape has a key that can be played next.
    pub fn can_redo(&self) -> bool {
        self.next_key().is_some()
    }

    /// Goes forward by one undo step, at once.
    pub fn redo(&mut self) {
        self.wind_forward(None);
    }

    /// Goes to where that many keys have been played and the game has come to rest. It stops
    /// short where the game ends or never rests.
    pub fn wind_to(&mut self, position: usize) {
        self.stop();
        match position <= self.position() {
            true => self.session.record(Entry::Rewind(position as u64)),
            false => self.wind_forward(Some(position)),
        }
    }

    /// Puts other keys on the tape, and goes to their end.
    pub fn set_keys(&mut self, keys: Vec<R::Key>) {
        let shared = self
            .keys
            .iter()
            .zip(&keys)
            .take_while(|(old, new)| old == new)
            .count();
        self.wind_to(shared.min(self.position()));
        self.keys = keys;
        self.wind_forward(Some(self.keys.len()));
    }

    /// Whether each tick takes the tape's next key.
    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    /// Plays on from here, key by key.
    pub fn play(&mut self) {
        self.stop();
        self.is_playing = self.can_redo();
    }

    /// Stops playing and winding.
    pub fn stop(&mut self) {
        (self.is_playing, self.winding) = (false, None);
    }

    /// Whether a long jump is under way. Each tick then does a slice of it, and need not wait.
    pub fn is_winding(&self) -> bool {
        self.winding.is_some() || self.session.is_seeking()
    }

    /// Whether the tape has stopped on a ride that never ends: a state has repeated, so no further
    /// key can be played. Going back ends that.
    pub fn is_endless(&self) -> bool {
        self.session.is_endless
    }

    /// Whether [`Self::tick`] has anything to do.
    pub fn needs_tick(&self) -> bool {
        self.is_playing || self.is_winding() || (self.session.needs_tick() && !self.is_endless())
    }

    /// Plays one tick, or a slice of a jump. A click with no route is dropped.
    pub fn tick(&mut self, listener: &mut impl Listener<R>) {
        if self.session.is_seeking() {
            self.session.seek_on();
        } else if self.winding.is_some() {
            self.wind_on();
        } else if self.is_playing {
            self.session.advance(self.next_key(), listener);
            self.is_playing = self.can_redo();
        } else if !self.is_endless() {
            let position = self.position();
            let _ = self.session.tick(listener);
            if let Some(key) = self
                .session
                .last_key()
                .filter(|_| self.position() > position)
                && self.keys.get(position) != Some(&key)
            {
                self.keys.truncate(position);
                self.keys.push(key);
            }
        }
    }

    fn next_key(&self) -> Option<R::Key> {
        self.keys
            .get(self.position())
            .copied()
            .filter(|_| self.game().outcome().is_none() && !self.is_endless())
    }

    fn wind_forward(&mut self, target: Option<usize>) {
        self.session.drop_input();
        self.is_playing = false;
        self.winding = Some(Winding { target });
        if !self.session.is_seeking() {
            self.wind_on();
        }
    }

    fn wind_on(&mut self) {
        let Some(mut winding) = self.winding.take() else {
            return;
        };
        for _ in 0..self.session.ticks_in_slice() {
            let steps = self.session.history.undo_steps.len();
            let key = self
                .next_key()
                .filter(|_| winding.target.is_none_or(|target| self.position() < target));
            if self.is_endless() || (key.is_none() && !self.game().is_moving()) {
                return;
            }
            self.session.advance(key, &mut None);
            if self.session.history.undo_steps.len() > steps {
                winding.target.get_or_insert(self.position());
            }
        }
        self.winding = Some(winding);
    }
}
