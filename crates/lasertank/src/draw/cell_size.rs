//! The three sizes at which the original draws.

use std::ops::Range;

/// How large a cell is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum CellSize {
    /// 24 pixels.
    Small,
    /// 32 pixels, the size of the sprites in a graphics set.
    #[default]
    Medium,
    /// 40 pixels.
    Large,
}

impl CellSize {
    /// All three, smallest first.
    pub const ALL: [Self; 3] = [Self::Small, Self::Medium, Self::Large];

    /// A cell's width and height.
    pub const fn pixels(self) -> usize {
        match self {
            Self::Small => 24,
            Self::Medium => 32,
            Self::Large => 40,
        }
    }

    /// The size whose cells are that wide.
    pub fn from_pixels(pixels: usize) -> Option<Self> {
        Self::ALL.into_iter().find(|size| size.pixels() == pixels)
    }

    pub(super) const fn area(self) -> usize {
        self.pixels() * self.pixels()
    }

    /// The two places in a 32-pixel sprite, often the same, that merge into one place along
    /// either axis of a cell. The pattern repeats with every four source pixels.
    pub(super) fn sources(self, place: usize) -> [usize; 2] {
        let pattern: &[[u8; 2]] = match self {
            Self::Small => &[[0, 0], [1, 2], [3, 3]],
            Self::Medium => &[[0, 0], [1, 1], [2, 2], [3, 3]],
            Self::Large => &[[0, 0], [1, 1], [1, 1], [2, 2], [3, 3]],
        };
        let (group, [first, second]) = (place / pattern.len() * 4, pattern[place % pattern.len()]);
        [group + usize::from(first), group + usize::from(second)]
    }

    /// Where a beam lies across its cell, outline included.
    pub(super) const fn beam_band(self) -> Range<usize> {
        match self {
            Self::Small => 10..14,
            Self::Medium => 13..19,
            Self::Large => 17..23,
        }
    }

    /// Where a bar of the crosshair lies across its cell: a pixel narrower than a beam.
    pub(super) const fn crosshair_band(self) -> Range<usize> {
        let band = self.beam_band();
        band.start..band.end - 1
    }
}
