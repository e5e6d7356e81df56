//! The beam, and the anti-tanks that fire it.

use std::ops::ControlFlow::Continue;

use super::{Flow, Tick};
use crate::rules::{
    Beam, BeamColour, Board, Direction, Harm, Listener, Object, Pos, Ruleset, Sound,
};

/// What becomes of the beam at a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BeamFate {
    /// It moves into the cell and keeps its heading.
    Passes,
    /// It moves into the cell and leaves with this heading.
    Turns(Direction),
    /// It goes no further.
    Ends,
}

/// Where one step leaves the beam.
#[derive(PartialEq)]
enum Flight {
    GoesOn,
    Ended,
    /// It hit a tank that lived. Were the anti-tanks to look now, they would fire for ever.
    Absorbed,
}

impl<R: Ruleset, L: Listener<R>> Tick<'_, R, L> {
    /// Starts a beam on a cell and steps it at once.
    #[inline]
    pub fn fire(&mut self, from: Pos, heading: Direction, colour: BeamColour) -> Flow {
        self.step_beam(Beam::leaving(from, heading, colour))
    }

    #[inline(always)]
    pub(super) fn step_beam(&mut self, beam: Beam) -> Flow {
        match self.advance_beam(beam)? {
            Flight::GoesOn => return Continue(()),
            Flight::Ended => self.anti_tanks_look()?,
            Flight::Absorbed => {}
        }
        self.let_belts_hold_keys();
        Continue(())
    }

    // Most ticks are nothing but this, and a call costs more than the step.
    #[inline(always)]
    fn advance_beam(&mut self, mut beam: Beam) -> Flow<Flight> {
        loop {
            self.game.beam = None;
            let Some(pos) = self.game.board.size().step(beam.pos, beam.heading) else {
                return Continue(Flight::Ended);
            };
            if let Some(tank) = self.game.tank_at(pos) {
                R::harm(self, tank, Harm::Shot)?;
                return Continue(Flight::Absorbed);
            }
            let entered = beam.heading;
            let heading = match R::beam_meets(self, beam, pos)? {
                BeamFate::Passes => entered,
                BeamFate::Turns(heading) => heading,
                BeamFate::Ends => return Continue(Flight::Ended),
            };
            beam = Beam {
                pos,
                heading,
                entered,
                ..beam
            };
            self.game.beam = Some(beam);
            if heading == entered || !self.take_extra_step(pos) {
                return Continue(Flight::GoesOn);
            }
        }
    }

    /// Quirk `sliding-mirror-double-step`: a sliding mirror sends the beam on at once. It does so
    /// once a tick here; the original has no such limit, and hangs when a beam circles.
    fn take_extra_step(&mut self, mirror: Pos) -> bool {
        let mut sliders = self.game.board.sliders_mut().iter_mut();
        sliders
            .find(|slider| slider.pos == mirror)
            .is_some_and(|slider| !std::mem::replace(&mut slider.has_reflected, true))
    }

    /// The default of [`Ruleset::beam_meets`]. Custom objects stop the beam as a solid does.
    #[inline]
    pub fn classic_beam_meets(&mut self, beam: Beam, pos: Pos) -> Flow<BeamFate> {
        if self.game.board.is_open(pos) {
            return Continue(BeamFate::Passes);
        }
        match self.game.board.object(pos) {
            None | Some(Object::Crystal) => Continue(BeamFate::Passes),
            Some(object) => self.beam_hits(object, pos, beam.heading),
        }
    }

    #[inline(never)]
    fn beam_hits(
        &mut self,
        object: Object<<R::Board as Board>::Custom>,
        pos: Pos,
        heading: Direction,
    ) -> Flow<BeamFate> {
        if let Object::Mirror(corner) | Object::Rotary(corner) = object
            && let Some(reflected) = corner.reflect(heading)
        {
            self.sound(Sound::Reflect);
            return Continue(BeamFate::Turns(reflected));
        }
        match object {
            // Quirk `wreck-keeps-sliding`: this is the one hit that does not stop a slide.
            Object::AntiTank(facing) if facing == heading.opposite() => {
                self.transform(pos, Some(Object::Wreck(facing)), Sound::Wreck);
            }
            Object::AntiTank(_) => self.push(pos, heading, Sound::PushAntiTank)?,
            Object::Block => self.push(pos, heading, Sound::PushBlock)?,
            Object::Mirror(_) => self.push(pos, heading, Sound::PushMirror)?,
            Object::Bricks => self.transform(pos, None, Sound::Bricks),
            Object::Rotary(corner) => {
                self.transform(pos, Some(Object::Rotary(corner.clockwise())), Sound::Rotate);
            }
            _ => {
                self.stop_slider(pos);
                self.sound(Sound::Hit);
            }
        }
        Continue(BeamFate::Ends)
    }

    /// Lets the first anti-tank that faces a tank fire, unless there is a beam already.
    #[inline(always)]
    pub fn anti_tanks_look(&mut self) -> Flow {
        for tank in 0..self.game.tanks().len() {
            let target = self.game.tanks()[tank].pos;
            if self.game.board.may_be_watched(target)
                && self.game.beam.is_none()
                && let Some((gun, heading)) = self.gun_aimed_at(target)
            {
                self.anti_tank_fires(gun, heading)?;
            }
        }
        Continue(())
    }

    #[cold]
    fn anti_tank_fires(&mut self, gun: Pos, heading: Direction) -> Flow {
        self.sound(Sound::EnemyFire);
        self.advance_beam(Beam::leaving(gun, heading, BeamColour::Red))?;
        Continue(())
    }

    /// Quirk `look-order`: east, west, south, north. Distance plays no part.
    #[inline(never)]
    fn gun_aimed_at(&self, target: Pos) -> Option<(Pos, Direction)> {
        if !self.game.board.is_open(target) {
            return None;
        }
        let look = |direction: Direction| {
            let (seen, back) = (
                R::sight_ends(self.game, target, direction)?,
                direction.opposite(),
            );
            (self.game.board.object(seen) == Some(Object::AntiTank(back))).then_some((seen, back))
        };
        look(Direction::East)
            .or_else(|| look(Direction::West))
            .or_else(|| look(Direction::South))
            .or_else(|| look(Direction::North))
    }
}

impl Beam {
    #[inline]
    const fn leaving(pos: Pos, heading: Direction, colour: BeamColour) -> Self {
        Self {
            pos,
            heading,
            entered: heading,
            colour,
        }
    }
}
