//! A border of even thickness round any sprite.

use super::{ALPHA, Cell, Image, Pixel, TRANSPARENT};
use crate::level::tiles::SIDE;

/// The pixels that a sprite covers, in a square.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Silhouette {
    side: usize,
    covered: Vec<bool>,
}

impl Silhouette {
    /// That of a picture with alpha.
    pub fn of(picture: &Cell) -> Self {
        Self {
            side: SIDE,
            covered: picture
                .iter()
                .map(|pixel| pixel[ALPHA] > u8::MAX / 2)
                .collect(),
        }
    }

    /// Pixels to its side.
    pub fn side(&self) -> usize {
        self.side
    }

    /// Whether it covers a pixel.
    pub fn covers(&self, x: usize, y: usize) -> bool {
        x < self.side && y < self.side && self.covered[y * self.side + x]
    }

    /// Turned clockwise about its middle and scaled to `side` pixels, within `margin` more all round.
    pub fn transformed(&self, radians: f64, side: usize, margin: usize) -> Self {
        let (whole, scale, (sin, cos)) = (
            side + 2 * margin,
            self.side as f64 / side as f64,
            radians.sin_cos(),
        );
        let covers = |place: usize| {
            let [x, y] = [place % whole, place / whole]
                .map(|along| (along as f64 + 0.5 - whole as f64 / 2.0) * scale);
            let [x, y] =
                [x * cos + y * sin, y * cos - x * sin].map(|along| along + self.side as f64 / 2.0);
            x >= 0.0 && y >= 0.0 && self.covers(x as usize, y as usize)
        };
        Self {
            side: whole,
            covered: (0..whole * whole).map(covers).collect(),
        }
    }

    /// Every pixel within `thickness` of it, in one colour, less its own: what shows of the grown
    /// silhouette when the sprite is drawn in front. Transform first, so that it is even.
    pub fn outline(&self, thickness: usize, colour: Pixel) -> Image {
        let (side, reach) = (self.side, thickness as isize);
        let disc =
            (-reach..=reach).flat_map(|down| (-reach..=reach).map(move |across| (across, down)));
        let disc: Vec<_> = disc
            .filter(|(across, down)| across * across + down * down <= reach * reach)
            .collect();
        let is_edge = |x: usize, y: usize| {
            let around = [
                (x.wrapping_sub(1), y),
                (x + 1, y),
                (x, y.wrapping_sub(1)),
                (x, y + 1),
            ];
            self.covers(x, y) && around.iter().any(|&(x, y)| !self.covers(x, y))
        };
        let mut pixels = vec![TRANSPARENT; side * side];
        for (x, y) in (0..side * side)
            .map(|place| (place % side, place / side))
            .filter(|&(x, y)| is_edge(x, y))
        {
            for (x, y) in disc
                .iter()
                .map(|&(across, down)| (x.wrapping_add_signed(across), y.wrapping_add_signed(down)))
            {
                if x < side && y < side && !self.covers(x, y) {
                    pixels[y * side + x] = colour;
                }
            }
        }
        Image {
            width: side,
            pixels,
        }
    }
}
