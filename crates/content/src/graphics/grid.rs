//! A rectangle of pixels and the ways to rearrange it.

/// Pixels, row by row from the top.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T> {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<T>,
}

impl<T: Copy> Grid<T> {
    /// A grid whose pixel at each `x` and `y` is what `pixel` returns.
    pub fn from_fn(width: usize, height: usize, pixel: impl Fn(usize, usize) -> T) -> Self {
        let pixels = (0..width * height).map(|index| pixel(index % width, index / width));
        Self {
            width,
            height,
            pixels: pixels.collect(),
        }
    }

    /// The pixel at a position that may lie outside.
    pub fn get(&self, x: usize, y: usize) -> Option<&T> {
        (x < self.width && y < self.height).then(|| &self.pixels[y * self.width + x])
    }

    /// The pixel at a position on a plane that is tiled with this grid.
    pub fn tiled(&self, x: usize, y: usize) -> T {
        self.pixels[y % self.height * self.width + x % self.width]
    }

    /// Turned a quarter clockwise.
    pub fn turned(&self) -> Self {
        Self::from_fn(self.height, self.width, |x, y| {
            self.tiled(y, self.height - 1 - x)
        })
    }

    /// Moved right and down. What leaves at one edge comes back at the other.
    pub fn rolled(&self, right: isize, down: isize) -> Self {
        let from_x = (-right).rem_euclid(self.width as isize) as usize;
        let from_y = (-down).rem_euclid(self.height as isize) as usize;
        Self::from_fn(self.width, self.height, |x, y| {
            self.tiled(x + from_x, y + from_y)
        })
    }

    /// Cut or padded with `filler` on all sides to a new size.
    pub fn centred(&self, width: usize, height: usize, filler: T) -> Self {
        Self::from_fn(width, height, |x, y| {
            let x = (x + self.width / 2).wrapping_sub(width / 2);
            let y = (y + self.height / 2).wrapping_sub(height / 2);
            self.get(x, y).copied().unwrap_or(filler)
        })
    }

    /// With each pixel grown to a square of side `scale`.
    pub fn magnified(&self, scale: usize) -> Self {
        Self::from_fn(self.width * scale, self.height * scale, |x, y| {
            self.tiled(x / scale, y / scale)
        })
    }
}
