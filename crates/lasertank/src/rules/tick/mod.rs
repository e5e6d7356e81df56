//! One tick, in the original's order. Each oddity that levels rely on is marked "Quirk", and has
//! a test of the same name.

mod beam;
mod objects;
mod tank;
mod tunnels;

use std::ops::ControlFlow::{self, Break, Continue};

pub use beam::BeamFate;

use super::{Game, Harm, Listener, Outcome, Ruleset, Sound};

/// The game ended part-way through a tick.
#[derive(Debug, PartialEq, Eq)]
pub struct GameOver(());

/// Whether a tick goes on. Pass it up with `?`.
pub type Flow<T = ()> = ControlFlow<GameOver, T>;

/// A tick in progress: what a [`Ruleset`]'s hooks act through.
pub struct Tick<'a, R: Ruleset, L> {
    /// The game being changed.
    pub game: &'a mut Game<R>,
    listener: &'a mut L,
}

impl<'a, R: Ruleset, L: Listener<R>> Tick<'a, R, L> {
    #[inline]
    pub(super) fn new(game: &'a mut Game<R>, listener: &'a mut L) -> Self {
        Self { game, listener }
    }

    #[inline]
    pub(super) fn run(&mut self, next_key: impl FnOnce() -> Option<R::Key>) -> Flow {
        if let Some(beam) = self.game.beam {
            self.step_beam(beam)?;
        }
        if self.game.is_at_rest()
            && let Some(key) = next_key()
        {
            R::take_key(self, key)?;
            self.anti_tanks_look()?;
            R::after_key(self, key)?;
        }
        self.advance_sliders()?;
        for tank in 0..self.game.tanks().len() {
            self.slide_tank(tank)?;
            self.apply_terrain(tank)?;
        }
        if self.game.outcome.is_some() {
            self.sound(Sound::Die);
        }
        Continue(())
    }

    /// Plays a sound.
    #[inline]
    pub fn sound(&mut self, sound: Sound) {
        self.listener.sound(sound);
    }

    /// Tells the listener of something that the ruleset added.
    pub fn emit(&mut self, event: R::Event) {
        self.listener.event(event);
    }

    /// Ends the game with a win, unless another tank has vanished in this tick.
    pub fn win(&mut self) -> Flow {
        if self.game.outcome.is_some() {
            return Continue(());
        }
        self.end(Outcome::Won, Sound::Win)
    }

    /// Ends the game with a loss. A tank that vanishes lets the tick finish, and can still be shot.
    pub fn lose(&mut self, harm: Harm) -> Flow {
        if harm == Harm::Vanished {
            self.game.outcome = Some(Outcome::Lost(harm));
            return Continue(());
        }
        self.end(Outcome::Lost(harm), Sound::Die)
    }

    fn end(&mut self, outcome: Outcome, sound: Sound) -> Flow {
        self.game.outcome = Some(outcome);
        self.sound(sound);
        Break(GameOver(()))
    }
}
