//! One attempt at one level.

use lasertank::formats::{Level, LevelNumber};
use lasertank::rules::{Game, Key, Outcome, Sound};
use lasertank::session::{Click, Playback, Session};
use lasertank_store::games::Origin;

pub struct Play {
    pub number: LevelNumber,
    /// Its own copy, so that nothing done to the collection can falsify the attempt.
    pub level: Level,
    pub session: Session,
    /// Only a played game scores.
    pub origin: Origin,
    pub is_recording: bool,
    /// While there is one, it supplies the keys and nothing scores.
    pub playback: Option<Playback>,
    /// The player has won, and the dialogs that follow have not all been answered.
    pub is_victory_due: bool,
    /// That win is a personal best, whose initials have not been asked for.
    pub are_initials_due: bool,
    /// It plays the editor's draft, and never scores.
    pub is_test: bool,
}

impl Play {
    pub fn new(number: LevelNumber, level: Level, is_recording: bool) -> Self {
        let session = Session::new(Game::new(&level.layout()));
        Self {
            number,
            level,
            session,
            origin: Origin::Played,
            is_recording,
            playback: None,
            is_victory_due: false,
            are_initials_due: false,
            is_test: false,
        }
    }

    pub fn needs_tick(&self) -> bool {
        match &self.playback {
            Some(playback) => playback.needs_tick(&self.session),
            None => self.session.needs_tick(),
        }
    }

    /// Queues the player's key, or the repeat of a held one.
    pub fn press(&mut self, key: Key, is_repeat: bool) {
        match self.session_for_player() {
            Some(session) if is_repeat => session.repeat(key),
            Some(session) => session.press(key),
            None => {}
        }
    }

    pub fn click(&mut self, click: Click) {
        if let Some(session) = self.session_for_player() {
            session.click(click);
        }
    }

    /// A game played by hand from the first key is the player's. Another's keys then go for good,
    /// so that Undo cannot bring them back.
    fn session_for_player(&mut self) -> Option<&mut Session> {
        if self.playback.is_some() {
            return None;
        }
        if self.origin != Origin::Played
            && self.session.key_count() == 0
            && !self.session.is_replaying()
        {
            self.session = Session::new(Game::new(&self.level.layout()));
            self.origin = Origin::Played;
        }
        Some(&mut self.session)
    }

    /// Plays one tick, and returns the sound that the player hears.
    pub fn tick(&mut self) -> Option<Sound> {
        let mut heard = None;
        if let Some(playback) = &mut self.playback {
            playback.tick(&mut self.session, &mut heard);
            return heard;
        }
        let (keys, was_replaying) = (self.session.key_count(), self.session.is_replaying());
        if self.session.tick(&mut heard).is_err() {
            return Some(Sound::Bump);
        }
        if self.session.key_count() > keys && !was_replaying {
            self.origin.play_on();
        }
        self.is_victory_due |= heard == Some(Sound::Win) && self.origin == Origin::Played;
        heard
    }

    pub fn has_won(&self) -> bool {
        self.session.game().outcome() == Some(Outcome::Won)
    }

    pub fn is_dead(&self) -> bool {
        matches!(self.session.game().outcome(), Some(Outcome::Lost(_)))
    }

    /// Whether leaving the level would throw play away.
    pub fn is_in_progress(&self) -> bool {
        self.session.key_count() > 0 && !self.has_won() && !self.is_test
    }

    /// Carries out a choice of the death box. Restarting first takes back the fatal step, so
    /// that an Undo afterwards gives a live tank.
    pub fn revive(&mut self, restarts: bool) {
        let has_nothing_to_keep = self.session.key_count() <= 1 || !self.session.can_undo();
        self.session.undo();
        if restarts || has_nothing_to_keep || self.is_dead() {
            self.session.restart();
        }
    }
}
