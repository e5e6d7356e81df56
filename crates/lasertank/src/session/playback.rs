//! Watching a recording.

use super::Session;
use crate::rules::{Classic, Listener, Ruleset};

/// How fast a playback hands out keys. Beams and slides always keep their speed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Speed {
    /// Whenever the game can take one.
    #[default]
    Fast,
    /// On every fourth tick at most.
    Slow,
    /// One for each press of Play.
    Step,
}

const SLOW_TICKS_APART: u8 = 4;

/// Feeds a recording's keys to a fresh [`Session`]. It starts paused.
pub struct Playback<R: Ruleset = Classic> {
    keys: Vec<R::Key>,
    speed: Speed,
    is_playing: bool,
    /// Presses of Play, at [`Speed::Step`], that the game has been too busy to take.
    steps_owed: usize,
    ticks_to_wait: u8,
}

impl<R: Ruleset> Playback<R> {
    /// A paused playback of those keys.
    pub fn new(keys: Vec<R::Key>, speed: Speed) -> Self {
        Self {
            keys,
            speed,
            is_playing: false,
            steps_owed: 0,
            ticks_to_wait: 0,
        }
    }

    /// How many keys the recording has.
    pub fn key_count(&self) -> usize {
        self.keys.len()
    }

    /// Whether the one button now means Pause.
    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    /// The Play and Pause button.
    pub fn play_or_pause(&mut self) {
        match self.speed {
            Speed::Step => self.steps_owed += 1,
            _ => self.is_playing = !self.is_playing,
        }
    }

    /// Holds back further keys.
    fn pause(&mut self) {
        (self.is_playing, self.steps_owed) = (false, 0);
    }

    /// Changes the speed. [`Speed::Step`] pauses.
    pub fn set_speed(&mut self, speed: Speed) {
        self.speed = speed;
        self.is_playing &= speed != Speed::Step;
    }

    /// Whether [`Self::tick`] has anything to do.
    pub fn needs_tick(&self, session: &Session<R>) -> bool {
        session.game().is_moving() || (self.wants_key() && self.next_key(session).is_some())
    }

    /// Plays one tick of the session, with the next key if one is due.
    pub fn tick(&mut self, session: &mut Session<R>, listener: &mut impl Listener<R>) {
        self.ticks_to_wait = self.ticks_to_wait.saturating_sub(1);
        let is_due = self.wants_key() && (self.speed != Speed::Slow || self.ticks_to_wait == 0);
        let key = self.next_key(session).filter(|_| is_due);
        if session.advance(key, listener) {
            self.ticks_to_wait = SLOW_TICKS_APART;
            self.steps_owed = self.steps_owed.saturating_sub(1);
        }
        if self.next_key(session).is_none() {
            self.pause();
        }
    }

    fn wants_key(&self) -> bool {
        self.is_playing || self.steps_owed > 0
    }

    fn next_key(&self, session: &Session<R>) -> Option<R::Key> {
        let key = self.keys.get(session.key_count()).copied();
        key.filter(|_| session.game().outcome().is_none())
    }
}
