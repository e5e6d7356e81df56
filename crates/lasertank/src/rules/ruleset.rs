//! The hooks through which a game differs from the original.

use std::hash::Hash;
use std::ops::ControlFlow::Continue;

use super::{
    Beam, BeamFate, Board, ClassicBoard, Direction, Flow, Game, Harm, Key, Listener, Pos, Tank,
    Terrain, Tick,
};

/// Who wants to enter a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Traveller {
    /// One of [`Game::tanks`].
    Tank(usize),
    /// An object that is pushed, slides or comes out of a tunnel.
    Object,
}

/// A variant of the game. The implementing type is the variant's extra state: it is part of the
/// [`Game`], so undo and replay cover it with no further code.
///
/// Every hook defaults to what the original does. Hooks must depend on the game alone, never on
/// a clock or on outside randomness.
pub trait Ruleset: Clone + Eq + Hash {
    /// Where the cells are kept.
    type Board: Board;
    /// The tanks, usually an array.
    type Tanks: AsRef<[Tank]> + AsMut<[Tank]> + Clone + Eq + Hash;
    /// What a player can press. The original's keys must be among it, as the mouse makes those.
    type Key: Copy + Eq + From<Key>;
    /// What hooks tell a [`Listener`] besides sounds.
    type Event;

    /// Carries out a key, usually through [`Tick::drive`]. The anti-tanks look afterwards.
    fn take_key(tick: &mut Tick<Self, impl Listener<Self>>, key: Self::Key) -> Flow;

    /// Whether a cell keeps a traveller out. There is no `heading` at a tunnel's exit.
    #[inline]
    fn blocks(
        game: &Game<Self>,
        pos: Pos,
        traveller: Traveller,
        heading: Option<Direction>,
    ) -> bool {
        let _ = heading;
        game.classic_blocks(pos, traveller)
    }

    /// The terrain that a click's route takes a cell for, or `None` to keep routes out of it, as
    /// from a passage that the player cannot see. A route crosses only ground and bridges, and
    /// ends anywhere but in water. It obeys [`Self::blocks`] too.
    #[inline]
    fn route_terrain(game: &Game<Self>, pos: Pos) -> Option<Terrain> {
        Some(game.board().terrain(pos))
    }

    /// The cell at which the view from a tank ends. An anti-tank there may fire.
    #[inline]
    fn sight_ends(game: &Game<Self>, from: Pos, direction: Direction) -> Option<Pos> {
        game.board().first_blocker(from, direction)
    }

    /// What the beam does at the next cell, `pos`, which is on the board and holds no tank.
    #[inline]
    fn beam_meets(
        tick: &mut Tick<Self, impl Listener<Self>>,
        beam: Beam,
        pos: Pos,
    ) -> Flow<BeamFate> {
        tick.classic_beam_meets(beam, pos)
    }

    /// A tank has come to a cell, by any means. After a tunnel it stands at the exit.
    #[inline]
    fn tank_entered(tick: &mut Tick<Self, impl Listener<Self>>, tank: usize) -> Flow {
        let _ = (tick, tank);
        Continue(())
    }

    /// A tank stands on a flag at the end of a tick.
    #[inline]
    fn tank_on_flag(tick: &mut Tick<Self, impl Listener<Self>>, tank: usize) -> Flow {
        let _ = tank;
        tick.win()
    }

    /// Harm befalls a tank. To spare it, return without calling [`Tick::lose`].
    #[inline]
    fn harm(tick: &mut Tick<Self, impl Listener<Self>>, tank: usize, harm: Harm) -> Flow {
        let _ = tank;
        tick.lose(harm)
    }

    /// Whether Undo takes back every key, rather than only moves and shots.
    #[inline]
    fn every_key_is_a_step(game: &Game<Self>) -> bool {
        let _ = game;
        false
    }

    /// Roughly how many classic ticks one of this game's costs. A session keeps that many times
    /// more snapshots and replays in slices that much shorter, so that it stays responsive.
    #[inline]
    fn tick_cost(game: &Game<Self>) -> u32 {
        let _ = game;
        1
    }

    /// A key has been carried out, and the anti-tanks have looked.
    #[inline]
    fn after_key(tick: &mut Tick<Self, impl Listener<Self>>, key: Self::Key) -> Flow {
        let _ = (tick, key);
        Continue(())
    }
}

/// The rules of LaserTank 4.1.2.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Classic;

impl Ruleset for Classic {
    type Board = ClassicBoard;
    type Tanks = [Tank; 1];
    type Key = Key;
    type Event = std::convert::Infallible;

    #[inline]
    fn take_key(tick: &mut Tick<Self, impl Listener<Self>>, key: Key) -> Flow {
        tick.drive(0, key)
    }
}
