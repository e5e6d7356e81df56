//! One board's game and its recording, and what each control does to them.

use lasertank::rules::{Game, Listener, Outcome, Ruleset};
use lasertank::session::{Click, Tape};

use crate::frames::Time;

/// How long a looping recording shows its end.
const PAUSE_BEFORE_LOOP: Time = 1500.0;

pub struct Model<R: Ruleset> {
    start: Game<R>,
    tape: Tape<R>,
    recording: Vec<R::Key>,
    loops: bool,
    /// Play was pressed, and nothing has stopped it. The tape may still be winding to its place.
    is_playing: bool,
    /// The player has made a move since the recording was last played or wound.
    is_own_game: bool,
    starts_again_at: Option<Time>,
}

impl<R: Ruleset> Model<R> {
    pub fn new(start: Game<R>, recording: Vec<R::Key>, loops: bool) -> Self {
        Self {
            tape: Tape::new(start.clone(), recording.clone()),
            start,
            recording,
            loops,
            is_playing: false,
            is_own_game: false,
            starts_again_at: None,
        }
    }

    pub fn tape(&self) -> &Tape<R> {
        &self.tape
    }

    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    pub fn recorded_keys(&self) -> usize {
        self.recording.len()
    }

    /// How many of the recording's keys lead to this position, or to where the player left them.
    pub fn place(&self) -> usize {
        let played = &self.tape.keys()[..self.tape.position()];
        let pairs = played.iter().zip(&self.recording);
        pairs.take_while(|(own, recorded)| own == recorded).count()
    }

    /// How the game has ended, in words.
    pub fn ending(&self) -> &'static str {
        match (self.tape.game().outcome(), self.is_own_game) {
            (Some(Outcome::Won), true) => "You won",
            (Some(Outcome::Won), false) => "Won",
            (Some(Outcome::Lost(_)), _) => "The tank is lost",
            (None, _) if self.tape.is_endless() => "This ride never ends",
            (None, _) => "",
        }
    }

    pub fn press(&mut self, key: R::Key, is_repeat: bool) {
        self.take_over(|tape| tape.press(key, is_repeat));
    }

    pub fn click(&mut self, click: Click) {
        self.take_over(|tape| tape.click(click));
    }

    /// A game that has ended takes no input, and stays whose it was.
    fn take_over(&mut self, input: impl FnOnce(&mut Tape<R>)) {
        self.pause();
        if self.tape.game().outcome().is_none() {
            self.is_own_game = true;
            input(&mut self.tape);
        }
    }

    pub fn undo(&mut self) {
        self.pause();
        self.tape.undo();
    }

    pub fn restart(&mut self) {
        self.wind_to(0);
    }

    /// Goes to a place in the recording.
    pub fn wind_to(&mut self, place: usize) {
        self.pause();
        self.is_own_game = false;
        if self.tape.keys() != self.recording {
            self.tape = Tape::new(self.start.clone(), self.recording.clone());
        }
        self.tape.wind_to(place);
    }

    /// Plays the recording from where it was left, or from its start after its end.
    pub fn play(&mut self) {
        if self.is_own_game {
            self.wind_to(self.place());
        }
        if !self.tape.is_winding() && !self.tape.can_redo() {
            self.wind_to(0);
        }
        self.is_playing = !self.recording.is_empty();
    }

    pub fn pause(&mut self) {
        (self.is_playing, self.starts_again_at) = (false, None);
        self.tape.stop();
    }

    pub fn tick(&mut self, listener: &mut impl Listener<R>) {
        self.tape.tick(listener);
    }

    /// Keeps a playing recording going whenever the tape stands still.
    pub fn carry_on(&mut self, now: Time) {
        if !self.is_playing || self.tape.needs_tick() {
            return;
        }
        if self.tape.can_redo() {
            self.tape.play();
        } else if !self.loops {
            self.pause();
        } else if now >= *self.starts_again_at.get_or_insert(now + PAUSE_BEFORE_LOOP) {
            self.starts_again_at = None;
            self.tape.wind_to(0);
            self.tape.play();
        }
    }

    /// When [`Self::carry_on`] has a loop to begin.
    pub fn starts_again_at(&self) -> Option<Time> {
        self.starts_again_at
    }
}

#[cfg(test)]
mod tests {
    use lasertank::rules::{Classic, Key, Layout, Tile};

    use super::*;

    fn keys(letters: &str) -> Vec<Key> {
        letters.chars().filter_map(Key::from_letter).collect()
    }

    /// Three moves north win, and there is water to the west of the start.
    fn corridor(recording: &str, loops: bool) -> Model<Classic> {
        let mut layout = Layout::default();
        layout["H13".parse().unwrap()] = Tile::Flag;
        layout["G16".parse().unwrap()] = Tile::Water;
        Model::new(Game::new(&layout), keys(recording), loops)
    }

    fn settle(model: &mut Model<Classic>, now: Time) {
        model.carry_on(now);
        while model.tape.needs_tick() {
            model.tick(&mut ());
            model.carry_on(now);
        }
    }

    fn drive(model: &mut Model<Classic>, letters: &str) {
        for key in keys(letters) {
            model.press(key, false);
        }
        settle(model, 0.0);
    }

    #[test]
    fn a_recording_plays_to_its_end_and_play_then_starts_it_again() {
        let mut model = corridor("UUU", false);
        model.play();
        settle(&mut model, 0.0);
        assert_eq!((model.ending(), model.is_playing()), ("Won", false));
        drive(&mut model, "U");
        assert_eq!(model.ending(), "Won");
        model.play();
        assert_eq!((model.place(), model.is_playing()), (0, true));
    }

    #[test]
    fn a_loop_shows_its_end_for_a_while_and_stops_when_paused() {
        let mut model = corridor("UUU", true);
        model.play();
        settle(&mut model, 100.0);
        assert_eq!(model.starts_again_at(), Some(1600.0));
        model.carry_on(1599.0);
        assert_eq!(model.place(), 3);
        model.carry_on(1600.0);
        assert_eq!((model.place(), model.tape.is_playing()), (0, true));
        settle(&mut model, 2000.0);
        model.pause();
        settle(&mut model, 9000.0);
        assert_eq!((model.place(), model.starts_again_at()), (3, None));
    }

    #[test]
    fn the_recording_goes_on_from_where_the_player_took_over() {
        let mut model = corridor("UUU", false);
        model.wind_to(1);
        drive(&mut model, "RRR");
        assert_eq!((model.place(), model.tape.position()), (1, 4));
        model.play();
        assert_eq!(model.tape.position(), 1);
        settle(&mut model, 0.0);
        assert_eq!((model.ending(), model.place()), ("Won", 3));
    }

    #[test]
    fn a_loss_can_be_undone_and_keys_pressed_after_it_are_dropped() {
        let mut model = corridor("", false);
        drive(&mut model, "LL");
        assert_eq!(model.ending(), "The tank is lost");
        drive(&mut model, "UUUU");
        model.undo();
        settle(&mut model, 0.0);
        assert_eq!((model.ending(), model.tape.position()), ("", 1));
        model.restart();
        drive(&mut model, "UUU");
        assert_eq!(model.ending(), "You won");
    }

    #[test]
    fn without_a_recording_nothing_plays() {
        let mut model = corridor("", true);
        model.play();
        settle(&mut model, 0.0);
        assert_eq!((model.is_playing(), model.starts_again_at()), (false, None));
    }
}
