//! Pushing, sinking and sliding objects.

use std::ops::ControlFlow::Continue;

use super::tunnels::Exit;
use super::{Flow, Tick};
use crate::rules::{
    Board, Direction, Listener, Object, Pos, Ruleset, Slider, Sound, Terrain, Traveller,
};

impl<R: Ruleset, L: Listener<R>> Tick<'_, R, L> {
    /// Pushes the object on a cell one step, as a beam does.
    pub fn push(&mut self, pos: Pos, heading: Direction, sound: Sound) -> Flow {
        // Quirk `blocked-push-stops-slider`: even a push that fails ends a slide.
        self.stop_slider(pos);
        // Quirk `push-onto-tank`: a tank does not close its cell to a pushed object.
        let Some(beyond) = self.game.way_ahead(pos, heading, Traveller::Object) else {
            self.sound(Sound::Hit);
            return Continue(());
        };
        if self.game.board.terrain(beyond).is_icy() {
            self.game.board.add_slider(Slider::new(beyond, heading));
        }
        self.move_object(pos, beyond, sound)
    }

    /// Moves the object on a cell to another, and on through a tunnel or into water there.
    pub fn move_object(&mut self, from: Pos, mut to: Pos, sound: Sound) -> Flow {
        let Some(object) = self.game.board.object(from) else {
            return Continue(());
        };
        self.game.board.set_object(from, None);
        if let Terrain::Tunnel(id) = self.game.board.terrain(from) {
            self.release_waiting(from, id)?;
        }
        self.game.exit_blocked = false;
        if let Terrain::Tunnel(id) = self.game.board.terrain(to) {
            match self.find_exit(to, id, Traveller::Object) {
                Exit::At(exit) => to = exit,
                Exit::Blocked => {}
                Exit::BlackHole => return Continue(()),
            }
        }
        if self.game.board.terrain(to) == Terrain::Water {
            if object == Object::Block {
                self.game.board.set_terrain(to, Terrain::Bridge);
            }
            self.sound(Sound::Sink);
            return Continue(());
        }
        self.game.board.set_object(to, Some(object));
        if self.game.exit_blocked {
            self.game.board.mark_waiting(to);
        }
        self.sound(sound);
        Continue(())
    }

    /// Changes or removes an object where it stands. One that waits in a tunnel goes on waiting.
    pub fn transform(
        &mut self,
        pos: Pos,
        into: Option<Object<<R::Board as Board>::Custom>>,
        sound: Sound,
    ) {
        let was_waiting = self.game.board.is_waiting(pos);
        self.game.board.set_object(pos, into);
        if was_waiting && into.is_some() {
            self.game.board.mark_waiting(pos);
        }
        self.sound(sound);
    }

    /// Ends the slide of the object on a cell, if it slides.
    #[inline]
    pub fn stop_slider(&mut self, pos: Pos) {
        let mut sliders = self.game.board.sliders().iter();
        if let Some(index) = sliders.position(|slider| slider.pos == pos) {
            self.game.board.remove_slider(index);
        }
    }

    /// Quirk `newest-slider-first`.
    #[inline]
    pub(super) fn advance_sliders(&mut self) -> Flow {
        for index in (0..self.game.board.sliders().len()).rev() {
            self.advance_slider(index)?;
        }
        Continue(())
    }

    fn advance_slider(&mut self, index: usize) -> Flow {
        // A hook may have stopped sliders since the count was taken.
        let Some(&Slider { pos, heading, .. }) = self.game.board.sliders().get(index) else {
            return Continue(());
        };
        self.break_thin_ice(pos);
        // Quirk `slider-stops-at-tank`: unlike a pushed object.
        let ahead = self.game.way_ahead(pos, heading, Traveller::Object);
        let ahead = ahead.filter(|&ahead| self.game.tank_at(ahead).is_none());
        match ahead.filter(|&ahead| self.game.board.terrain(ahead).is_icy()) {
            Some(ice) => self.game.board.sliders_mut()[index] = Slider::new(ice, heading),
            None => self.game.board.remove_slider(index),
        }
        match ahead {
            Some(ahead) => self.move_object(pos, ahead, Sound::PushMirror)?,
            // Quirk `stopped-on-thin-ice`: the ice has broken, so the object sinks where it is.
            None if self.game.board.terrain(pos) == Terrain::Water => {
                self.move_object(pos, pos, Sound::Sink)?;
            }
            None => {}
        }
        // Quirk `look-after-stopped-slider`: they look even if nothing moved.
        self.anti_tanks_look()
    }

    #[inline]
    pub(super) fn break_thin_ice(&mut self, pos: Pos) {
        if self.game.board.terrain(pos) == Terrain::ThinIce {
            self.game.board.set_terrain(pos, Terrain::Water);
        }
    }
}
