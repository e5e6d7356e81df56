//! What is drawn over a block so that it hides nothing that matters.

use std::collections::BTreeSet;

use super::{ALPHA, Cell, Pixel, TRANSPARENT};
use crate::level::tiles::SIDE;

const WHITE: Pixel = [255; 4];
const BLACK: Pixel = [0, 0, 0, 255];
const HAZE: Pixel = [225, 235, 245, 150];

fn from_xy(pixel: impl Fn(usize, usize) -> Pixel) -> Cell {
    std::array::from_fn(|place| pixel(place % SIDE, place / SIDE))
}

pub fn is_invisible(picture: &Cell) -> bool {
    picture.iter().all(|pixel| pixel[ALPHA] == 0)
}

/// Whether too little shows through a picture to tell what is under it.
pub fn hides_most(picture: &Cell) -> bool {
    let opaque = picture.iter().filter(|pixel| pixel[ALPHA] > u8::MAX / 2);
    opaque.count() > picture.len() * 3 / 4
}

/// What stands on the ground in a picture. A graphics set has no mask for its flag, so the
/// ground's colours serve as one.
pub fn without_ground(picture: &Cell, ground: &Cell) -> Cell {
    let colours = BTreeSet::from_iter(ground);
    picture.map(|pixel| match colours.contains(&pixel) {
        true => TRANSPARENT,
        false => pixel,
    })
}

/// A picture at half its size, framed, in the bottom right quarter.
pub fn inset(picture: &Cell) -> Cell {
    const HALF: usize = SIDE / 2;
    from_xy(|x, y| match x.min(y) {
        HALF.. => picture[2 * (y - HALF) * SIDE + 2 * (x - HALF)],
        nearest if nearest == HALF - 1 => WHITE,
        nearest if nearest == HALF - 2 => BLACK,
        _ => TRANSPARENT,
    })
}

/// A pale square with a dashed edge, which stands for a block that has no picture.
pub fn no_picture() -> Cell {
    const DASH: usize = 4;
    from_xy(|x, y| match x.min(y).min(SIDE - 1 - x.max(y)) {
        0 | 1 => TRANSPARENT,
        2 | 3 if (x / DASH + y / DASH).is_multiple_of(2) => BLACK,
        2 | 3 => WHITE,
        _ => HAZE,
    })
}
