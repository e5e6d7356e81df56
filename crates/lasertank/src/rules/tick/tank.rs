//! Driving, sliding and riding.

use std::ops::ControlFlow::Continue;

use super::tunnels::Exit;
use super::{Flow, Tick};
use crate::rules::{
    BeamColour, Board, Direction, Harm, Key, Listener, Pos, Ruleset, Sound, Tank, Terrain,
    Traveller,
};

impl<R: Ruleset, L: Listener<R>> Tick<'_, R, L> {
    /// Carries out one of the original's keys for one tank.
    #[inline]
    pub fn drive(&mut self, tank: usize, key: Key) -> Flow {
        let Tank { pos, facing, .. } = *self.tank(tank);
        match key {
            Key::Arrow(direction) if direction == facing => self.drive_ahead(tank, direction),
            Key::Arrow(direction) => {
                self.tank(tank).facing = direction;
                self.sound(Sound::Turn);
                Continue(())
            }
            Key::Fire => {
                self.game.score.shots = self.game.score.shots.saturating_add(1);
                self.sound(Sound::Fire);
                self.fire(pos, facing, BeamColour::Green)
            }
            Key::Wait(_) => Continue(()),
        }
    }

    #[inline]
    fn drive_ahead(&mut self, tank: usize, heading: Direction) -> Flow {
        let Some(ahead) = self.way_for_tank(tank, heading) else {
            self.sound(Sound::Bump);
            return Continue(());
        };
        self.sound(Sound::Move);
        self.game.score.moves = self.game.score.moves.saturating_add(1);
        // Quirk `carry-keeps-waiting`: only driving ends a wait; belts and slides do not.
        self.tank(tank).waiting = false;
        self.travel(tank, ahead, heading)
    }

    #[inline]
    pub(super) fn slide_tank(&mut self, tank: usize) -> Flow {
        let Tank {
            pos,
            slide: Some(heading),
            ..
        } = *self.tank(tank)
        else {
            return Continue(());
        };
        if self.game.board.is_open(pos) {
            self.break_thin_ice(pos);
        }
        self.tank(tank).slide = None;
        if let Some(ahead) = self.way_for_tank(tank, heading) {
            self.travel(tank, ahead, heading)?;
            self.anti_tanks_look()?;
        }
        Continue(())
    }

    #[inline]
    pub(super) fn apply_terrain(&mut self, tank: usize) -> Flow {
        self.tank(tank).carried = false;
        if self.game.board.terrain(self.game.tanks()[tank].pos) == Terrain::Ground {
            return Continue(());
        }
        match self.terrain_under(tank) {
            Some(Terrain::Flag) => R::tank_on_flag(self, tank),
            Some(Terrain::Water) => R::harm(self, tank, Harm::Drowned),
            Some(Terrain::Belt(heading)) => self.ride_belt(tank, heading),
            _ => Continue(()),
        }
    }

    fn ride_belt(&mut self, tank: usize, heading: Direction) -> Flow {
        if let Some(ahead) = self.way_for_tank(tank, heading) {
            self.tank(tank).carried = true;
            self.travel(tank, ahead, heading)?;
            self.anti_tanks_look()?;
        }
        Continue(())
    }

    /// Quirk `belt-holds-key`: a belt that is free to move when a beam ends gets in before the
    /// next key.
    #[inline]
    pub(super) fn let_belts_hold_keys(&mut self) {
        for tank in 0..self.game.tanks().len() {
            if let Some(Terrain::Belt(heading)) = self.terrain_under(tank)
                && self.way_for_tank(tank, heading).is_some()
            {
                self.tank(tank).carried = true;
            }
        }
    }

    /// Moves a tank to the next cell, and starts a slide if that is icy.
    #[inline]
    fn travel(&mut self, tank: usize, to: Pos, heading: Direction) -> Flow {
        if self.game.board.terrain(to).is_icy() {
            self.tank(tank).slide = Some(heading);
        }
        self.enter(tank, to)
    }

    /// Puts a tank on a cell, and sends it on through a tunnel there.
    #[inline]
    pub fn enter(&mut self, tank: usize, pos: Pos) -> Flow {
        self.tank(tank).pos = pos;
        if let Terrain::Tunnel(id) = self.game.board.terrain(pos) {
            match self.find_exit(pos, id, Traveller::Tank(tank)) {
                Exit::At(exit) => self.tank(tank).pos = exit,
                Exit::Blocked => {}
                Exit::BlackHole => R::harm(self, tank, Harm::Vanished)?,
            }
        }
        // Quirk `stale-exit-blocked`: the flag may be left over from any earlier traveller.
        if self.game.exit_blocked {
            self.tank(tank).waiting = true;
        }
        R::tank_entered(self, tank)
    }

    /// The terrain that acts on a tank: none while an object shares its cell.
    #[inline]
    pub fn terrain_under(&self, tank: usize) -> Option<Terrain> {
        let (board, pos) = (&self.game.board, self.game.tanks()[tank].pos);
        board.is_open(pos).then(|| board.terrain(pos))
    }

    #[inline]
    fn way_for_tank(&self, tank: usize, heading: Direction) -> Option<Pos> {
        let from = self.game.tanks()[tank].pos;
        self.game.way_ahead(from, heading, Traveller::Tank(tank))
    }

    #[inline]
    pub(super) fn tank(&mut self, tank: usize) -> &mut Tank {
        &mut self.game.tanks_mut()[tank]
    }
}
