//! What the rules need from a board.

use std::hash::Hash;

use super::{Direction, Object, Pos, Size, Terrain, TunnelId};

/// An object that slides on ice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Slider {
    /// Where it is now.
    pub pos: Pos,
    /// The way it slides.
    pub heading: Direction,
    /// Whether it has turned the beam in this tick.
    pub(super) has_reflected: bool,
}

impl Slider {
    /// The slide of the object on `pos`.
    pub const fn new(pos: Pos, heading: Direction) -> Self {
        Self {
            pos,
            heading,
            has_reflected: false,
        }
    }
}

/// Cells and sliders, stored in whatever way suits a ruleset.
///
/// Every `pos` must be on the board.
pub trait Board: Clone + Eq + Hash {
    /// The objects that this board holds besides the original's.
    type Custom: Copy + Eq + Hash;

    /// Its extent.
    fn size(&self) -> Size;

    /// The floor of a cell.
    fn terrain(&self, pos: Pos) -> Terrain;

    /// Replaces the floor of a cell.
    fn set_terrain(&mut self, pos: Pos, terrain: Terrain);

    /// The object on a cell.
    fn object(&self, pos: Pos) -> Option<Object<Self::Custom>>;

    /// Replaces the object on a cell, and clears its waiting mark.
    fn set_object(&mut self, pos: Pos, object: Option<Object<Self::Custom>>);

    /// Whether the object on a cell waits in a tunnel for an exit to open.
    fn is_waiting(&self, pos: Pos) -> bool;

    /// Marks the object on a cell as waiting.
    fn mark_waiting(&mut self, pos: Pos);

    /// The tunnels of one colour, row by row from the top and left to right.
    fn tunnels(&self, id: TunnelId) -> impl Iterator<Item = Pos>;

    /// The sliding objects, oldest first.
    fn sliders(&self) -> &[Slider];

    /// The sliding objects, to be moved on.
    fn sliders_mut(&mut self) -> &mut [Slider];

    /// Adds the newest slider.
    fn add_slider(&mut self, slider: Slider);

    /// Removes one of [`Self::sliders`], keeping the order of the rest.
    fn remove_slider(&mut self, index: usize);

    /// Whether a cell holds no object. A tank does not close its cell.
    #[inline]
    fn is_open(&self, pos: Pos) -> bool {
        self.object(pos).is_none()
    }

    /// False only if no anti-tank faces along the cell's row or column. It spares most looks.
    fn may_be_watched(&self, pos: Pos) -> bool {
        let _ = pos;
        true
    }

    /// The nearest cell with an object, looking from `from` in a direction.
    fn first_blocker(&self, from: Pos, direction: Direction) -> Option<Pos> {
        let step = |pos: &Pos| self.size().step(*pos, direction);
        std::iter::successors(step(&from), step).find(|&pos| !self.is_open(pos))
    }
}
