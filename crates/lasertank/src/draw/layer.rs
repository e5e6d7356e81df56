//! A board's worth of pixels that notes where it changes.

use super::Pixel;

/// A rectangle of pixels, measured from the board's top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    /// Its left edge.
    pub x: usize,
    /// Its top edge.
    pub y: usize,
    /// Its extent to the right.
    pub width: usize,
    /// Its extent downwards.
    pub height: usize,
}

impl Rect {
    /// The smallest rectangle that holds both.
    fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Self {
            x,
            y,
            width: (self.x + self.width).max(other.x + other.width) - x,
            height: (self.y + self.height).max(other.y + other.height) - y,
        }
    }
}

#[derive(Clone)]
pub(super) struct Layer {
    pub pixels: Vec<Pixel>,
    width: usize,
    /// What has changed since it was last taken.
    pub damage: Option<Rect>,
}

impl Layer {
    /// A layer of one colour. All of it counts as changed, since a canvas may show anything.
    pub fn new(width: usize, height: usize, colour: Pixel) -> Self {
        Self {
            pixels: vec![colour; width * height],
            width,
            damage: Some(Rect {
                x: 0,
                y: 0,
                width,
                height,
            }),
        }
    }

    /// Replaces the pixels of `cell`, row by row.
    pub fn put(&mut self, cell: Rect, tile: &[Pixel]) {
        let mut has_changed = false;
        for (y, new) in (cell.y..).zip(tile.chunks_exact(cell.width)) {
            let row = &mut self.pixels[y * self.width + cell.x..][..cell.width];
            has_changed = has_changed || row != new;
            row.copy_from_slice(new);
        }
        if has_changed {
            self.damage = Some(cell.union(self.damage.unwrap_or(cell)));
        }
    }
}
