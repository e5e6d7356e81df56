//! One of a graphics set's two BMP files.

use super::{BitmapError, GraphicsSet};
use image::{ImageDecoder, codecs::bmp::BmpDecoder};
use std::io::Cursor;

/// A BMP file, and the part of its picture that the game uses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Bitmap {
    pub file: Vec<u8>,
    pub pixels: Vec<[u8; 3]>,
}

impl Bitmap {
    pub fn read(file: &[u8]) -> Result<Self, BitmapError> {
        if !file.starts_with(b"BM") {
            return Err(BitmapError::NotBmp);
        }
        let decoder = BmpDecoder::new(Cursor::new(file))
            .map_err(|_| claimed_oversize(file).unwrap_or(BitmapError::Damaged))?;
        let (width, height) = decoder.dimensions();
        let (width, height) = (width as usize, height as usize);
        if width.max(height) > GraphicsSet::MAX_SIDE {
            return Err(BitmapError::TooLarge { width, height });
        }
        if width < GraphicsSet::WIDTH || height < GraphicsSet::HEIGHT {
            return Err(BitmapError::TooSmall { width, height });
        }
        // Three, or four with an alpha channel, which the game ignores.
        let channels = usize::from(decoder.color_type().channel_count());
        let mut whole = vec![0; width * height * channels];
        let decoded = decoder.read_image(&mut whole);
        decoded.map_err(|_| BitmapError::Damaged)?;

        let rows = whole.chunks(width * channels).take(GraphicsSet::HEIGHT);
        let pixels = rows.flat_map(|row| row.chunks(channels).take(GraphicsSet::WIDTH));
        Ok(Self {
            file: file.to_vec(),
            pixels: pixels.map(|rgb| [rgb[0], rgb[1], rgb[2]]).collect(),
        })
    }
}

/// The decoder gives up on a size that overflows, as it does sooner in wasm, without naming it.
fn claimed_oversize(file: &[u8]) -> Option<BitmapError> {
    const WIDTH_OFFSET: usize = 18;
    let [width, height] = *file.get(WIDTH_OFFSET..)?.as_chunks().0.first_chunk()?;
    let [width, height] =
        [width, height].map(|side| i32::from_le_bytes(side).unsigned_abs() as usize);
    (width.max(height) > GraphicsSet::MAX_SIDE).then_some(BitmapError::TooLarge { width, height })
}
