//! A sprite that a game supplies itself, as text or as RGBA bytes.

use super::{Frame, Pixel, TRANSPARENT, opaque};
use crate::rules::{Direction, measure_rows};

/// A sprite for an [`Art`](super::Art). It has any size, and is stretched to fill a cell; 8, 16
/// and 32 pixels a side fit a 32-pixel cell evenly.
///
/// Make it a `const`, so that a mistake in it stops the build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Picture {
    source: Source,
    /// Clockwise, from 0 to 3.
    quarter_turns: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Source {
    Text(&'static str, &'static [(char, u32)]),
    Rgba { width: usize, bytes: &'static [u8] },
    Animated(&'static [Picture; Frame::ALL.len()]),
}

/// The character of a pixel that shows what is under it.
const CLEAR: u8 = b'.';

impl Picture {
    /// A picture with an ASCII character for each pixel, and white space between its rows.
    /// `.` is transparent, and `palette` gives every other character's colour as `0xRRGGBB`.
    ///
    /// # Panics
    ///
    /// If there are no rows, they differ in length, or a character has no colour.
    pub const fn text(rows: &'static str, palette: &'static [(char, u32)]) -> Self {
        measure_rows(rows);
        let mut symbols = rows.as_bytes();
        while let [symbol, rest @ ..] = symbols {
            let is_known = symbol.is_ascii_whitespace() || colour(*symbol, palette).is_some();
            assert!(is_known, "a character of the picture is not in its palette");
            symbols = rest;
        }
        Self::new(Source::Text(rows, palette))
    }

    /// A picture of red, green, blue and alpha bytes, row by row. They can come from
    /// `include_bytes!`, or from [`Vec::leak`] if they are decoded once at the start.
    ///
    /// # Panics
    ///
    /// If the bytes are not one or more whole rows.
    pub const fn rgba(width: usize, bytes: &'static [u8]) -> Self {
        let is_whole = !bytes.is_empty() && bytes.len().is_multiple_of(width * size_of::<Pixel>());
        assert!(is_whole, "the picture's bytes are not whole rows");
        Self::new(Source::Rgba { width, bytes })
    }

    /// A picture for each [`Frame`], which change in step with the original's water and flags.
    pub const fn animated(frames: &'static [Self; Frame::ALL.len()]) -> Self {
        Self::new(Source::Animated(frames))
    }

    const fn new(source: Source) -> Self {
        Self {
            source,
            quarter_turns: 0,
        }
    }

    /// The picture with its top turned towards a direction.
    #[must_use]
    pub const fn turned(self, towards: Direction) -> Self {
        Self {
            quarter_turns: (self.quarter_turns + towards as u8) % 4,
            ..self
        }
    }

    pub(super) const fn is_animated(self) -> bool {
        matches!(self.source, Source::Animated(_))
    }

    /// The still picture that it shows in a frame.
    pub(super) fn at(self, frame: Frame) -> Self {
        match self.source {
            Source::Animated(frames) => {
                let towards = Direction::ALL[usize::from(self.quarter_turns)];
                frames[frame.index()].at(frame).turned(towards)
            }
            _ => self,
        }
    }

    /// Draws it on the opaque pixels of a cell that is `side` pixels wide.
    pub(super) fn draw(self, pixels: &mut [Pixel], side: usize) {
        // Which of `count` places lies under the middle of a cell's pixel.
        let scaled = |place: usize, count: usize| (2 * place + 1) * count / (2 * side);
        for y in 0..side {
            let mut put = |x, pixel| blend(&mut pixels[self.place(x, y, side)], pixel);
            match self.source {
                Source::Text(text, palette) => {
                    let mut rows = text.split_ascii_whitespace();
                    let height = rows.clone().count();
                    let row = rows.nth(scaled(y, height)).unwrap_or_default().as_bytes();
                    for x in 0..side {
                        let symbol = row[scaled(x, row.len())];
                        put(x, colour(symbol, palette).unwrap_or(TRANSPARENT));
                    }
                }
                Source::Rgba { width, bytes } => {
                    let all: &[Pixel] = bytes.as_chunks().0;
                    let row = &all[scaled(y, all.len() / width) * width..];
                    (0..side).for_each(|x| put(x, row[scaled(x, width)]));
                }
                Source::Animated(_) => return self.at(Frame::default()).draw(pixels, side),
            }
        }
    }

    /// Where a pixel of the upright picture goes in its cell.
    fn place(self, mut x: usize, mut y: usize, side: usize) -> usize {
        for _ in 0..self.quarter_turns {
            (x, y) = (side - 1 - y, x);
        }
        y * side + x
    }
}

const fn colour(symbol: u8, mut palette: &[(char, u32)]) -> Option<Pixel> {
    while let [(listed, colour), rest @ ..] = palette {
        if *listed == symbol as char {
            let [_, rgb @ ..] = colour.to_be_bytes();
            return Some(opaque(rgb));
        }
        palette = rest;
    }
    match symbol {
        CLEAR => Some(TRANSPARENT),
        _ => None,
    }
}

fn blend(under: &mut Pixel, [over @ .., alpha]: Pixel) {
    let share = |value, weight| u16::from(value) * u16::from(weight);
    for (under, over) in under.iter_mut().zip(over) {
        let sum = share(over, alpha) + share(*under, u8::MAX - alpha);
        *under = (sum / u16::from(u8::MAX)) as u8;
    }
}
