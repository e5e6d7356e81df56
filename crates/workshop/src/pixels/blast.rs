//! Crumbling any tile through one shared sequence of masks.

use lasertank::rules::Direction;

use super::{ALPHA, Cell, TRANSPARENT};
use crate::level::tiles::SIDE;

/// How many masks the sequence has.
pub const BLAST_FRAMES: usize = 8;

/// The mask to show at a fraction of the way through. Growing back runs them in reverse.
pub fn blast_frame(progress: f64, grows: bool) -> usize {
    let frame = ((progress * BLAST_FRAMES as f64) as usize).min(BLAST_FRAMES - 1);
    if grows {
        BLAST_FRAMES - 1 - frame
    } else {
        frame
    }
}

/// The tile with the pixels under the mask made transparent. Masks are drawn for a shot that
/// goes north, and are flipped or turned to face any other. The tile never is.
pub fn crumble(tile: &Cell, mask: &Cell, heading: Direction) -> Cell {
    const LAST: usize = SIDE - 1;
    std::array::from_fn(|place| {
        let (x, y) = (place % SIDE, place / SIDE);
        let (across, along) = match heading {
            Direction::North => (x, y),
            Direction::South => (x, LAST - y),
            Direction::West => (LAST - y, x),
            Direction::East => (y, LAST - x),
        };
        if mask[along * SIDE + across][ALPHA] == 0 {
            tile[place]
        } else {
            TRANSPARENT
        }
    })
}
