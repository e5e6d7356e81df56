//! A GIF's frames, each with only the pixels that differ from the one before.

use std::time::Duration;

use gif::{DisposalMethod, Encoder, Repeat};

use super::lzw;
use super::palette::{Colour, Palette, UNCHANGED};
use crate::draw::{CellSize, Pixel, TRANSPARENT};
use crate::rules::{Pos, Size};

/// A frame's delay counts these.
const DELAY_UNIT_MS: u128 = 10;
const CANNOT_FAIL: &str = "a frame has a palette and all its pixels, and goes to memory";

/// Neighbours in a row of pixels that change to one colour.
struct Run {
    x: u16,
    y: u16,
    length: u16,
    colour: Colour,
}

/// The file so far, and the picture that it ends with.
pub(super) struct Frames {
    encoder: Encoder<Vec<u8>>,
    size: Size,
    side: u16,
    /// Cell after cell, each row by row.
    shown: Vec<Colour>,
    changes: Vec<Run>,
    /// The latest frame, compressed. It is written once its delay is known.
    waiting: Option<gif::Frame<'static>>,
}

impl Frames {
    pub fn new(size: Size, cell_size: CellSize) -> Self {
        let side = cell_size.pixels() as u16;
        let [width, height] = [size.columns, size.rows].map(|cells| u16::from(cells) * side);
        let mut encoder = Encoder::new(Vec::new(), width, height, &[]).expect(CANNOT_FAIL);
        encoder.set_repeat(Repeat::Infinite).expect(CANNOT_FAIL);
        Self {
            encoder,
            size,
            side,
            shown: vec![Colour::from_le_bytes(TRANSPARENT); size.area() * cell_size.area()],
            changes: Vec::new(),
            waiting: None,
        }
    }

    /// Gives a cell of the next frame these pixels.
    pub fn put(&mut self, pos: Pos, pixels: &[Pixel]) {
        let side = usize::from(self.side);
        let shown = &mut self.shown[self.size.index(pos) * side * side..][..side * side];
        let [left, top] = [pos.column, pos.row].map(|cells| u16::from(cells) * self.side);
        let (mut x, mut y) = (left, top);
        for (shown, &pixel) in shown.iter_mut().zip(pixels) {
            let colour = Colour::from_le_bytes(pixel);
            if *shown != colour {
                *shown = colour;
                match self.changes.last_mut() {
                    Some(run) if (run.x + run.length, run.y, run.colour) == (x, y, colour) => {
                        run.length += 1;
                    }
                    _ => self.changes.push(Run {
                        x,
                        y,
                        length: 1,
                        colour,
                    }),
                }
            }
            x += 1;
            if x == left + self.side {
                (x, y) = (left, y + 1);
            }
        }
    }

    /// Shows the picture as it now stands for so long. If nothing has changed, the last frame stays.
    pub fn hold(&mut self, duration: Duration) {
        let delay = (duration.as_millis() / DELAY_UNIT_MS) as u16;
        if self.changes.is_empty()
            && let Some(frame) = &mut self.waiting
            && let Some(longer) = frame.delay.checked_add(delay)
        {
            frame.delay = longer;
            return;
        }
        let mut frame = frame_of(&self.changes);
        self.changes.clear();
        frame.delay = delay;
        self.write_waiting();
        self.waiting = Some(frame);
    }

    fn write_waiting(&mut self) {
        if let Some(frame) = self.waiting.take() {
            let written = self.encoder.write_lzw_pre_encoded_frame(&frame);
            written.expect(CANNOT_FAIL);
        }
    }

    /// No less than the file's length if it were to end here.
    pub fn bytes_so_far(&self) -> usize {
        /// More than a frame's headers and palette, and the file's last byte.
        const OVERHEAD: usize = 1024;
        let waiting = self.waiting.as_ref().map_or(0, |frame| frame.buffer.len());
        // Each block of 255 bytes follows its length.
        self.encoder.get_ref().len() + waiting + waiting / 255 + OVERHEAD
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.write_waiting();
        self.encoder.into_inner().expect(CANNOT_FAIL)
    }
}

/// The smallest frame that holds the changes, compressed. With none, it is one unchanged pixel.
fn frame_of(changes: &[Run]) -> gif::Frame<'static> {
    let (mut left, mut top) = changes.first().map_or((0, 0), |run| (run.x, run.y));
    let (mut right, mut bottom) = (left + 1, top + 1);
    for run in changes {
        left = left.min(run.x);
        top = top.min(run.y);
        right = right.max(run.x + run.length);
        bottom = bottom.max(run.y + 1);
    }
    let (width, height) = (right - left, bottom - top);
    let palette = Palette::of(changes.iter().map(|run| (run.colour, run.length.into())));
    let mut indices = vec![UNCHANGED; usize::from(width) * usize::from(height)];
    for run in changes {
        let start = usize::from(run.y - top) * usize::from(width) + usize::from(run.x - left);
        indices[start..][..run.length.into()].fill(palette.index_of(run.colour));
    }
    gif::Frame {
        left,
        top,
        width,
        height,
        dispose: DisposalMethod::Keep,
        transparent: Some(UNCHANGED),
        buffer: lzw::compress(&indices, palette.index_count()).into(),
        palette: Some(palette.into_table()),
        ..gif::Frame::default()
    }
}
