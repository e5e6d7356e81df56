//! One attempt at one level.

use lasertank::formats::{Level, LevelNumber};
use lasertank::rules::{Game, Outcome, Sound};
use lasertank::session::{Playback, Session};

pub struct Play {
    pub number: LevelNumber,
    /// Its own copy, so that nothing done to the collection can falsify the attempt.
    pub level: Level,
    pub session: Session,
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

    /// Plays one tick, and returns the sound that the player hears.
    pub fn tick(&mut self) -> Option<Sound> {
        let mut heard = None;
        match &mut self.playback {
            Some(playback) => playback.tick(&mut self.session, &mut heard),
            None if self.session.tick(&mut heard).is_err() => heard = Some(Sound::Bump),
            None => self.is_victory_due |= heard == Some(Sound::Win),
        }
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
