//! Pictures of any size.

use std::io::Cursor;

use image::{ImageError, ImageReader, Limits};

use super::{Cell, Pixel, TRANSPARENT};
use crate::level::tiles::SIDE;

const MAX_SIDE: u32 = 4096;

/// RGBA pixels, row by row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    /// Pixels to a row.
    pub width: usize,
    /// Its pixels.
    pub pixels: Vec<Pixel>,
}

impl Image {
    /// Decodes a BMP or PNG of at most 4096 pixels a side.
    ///
    /// # Errors
    /// With a sentence to follow the file's name.
    pub fn read(file: &[u8]) -> Result<Self, &'static str> {
        let mut limits = Limits::default();
        (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE), Some(MAX_SIDE));
        let decoded = ImageReader::new(Cursor::new(file))
            .with_guessed_format()
            .map_err(ImageError::from)
            .and_then(|mut reader| {
                reader.limits(limits);
                reader.decode()
            });
        match decoded.map(image::DynamicImage::into_rgba8) {
            Ok(rgba) => Ok(Self {
                width: rgba.width() as usize,
                pixels: rgba.as_chunks().0.to_vec(),
            }),
            Err(ImageError::Limits(_)) => {
                Err("The picture is larger than the limit of 4096 pixels a side.")
            }
            Err(_) => Err("This is not a BMP or PNG picture, or it is damaged."),
        }
    }

    /// The tile in that column and row. What lies outside the picture is transparent.
    pub fn tile(&self, column: usize, row: usize) -> Cell {
        std::array::from_fn(|place| {
            let (x, y) = (column * SIDE + place % SIDE, row * SIDE + place / SIDE);
            self.pixels
                .get(y * self.width + x)
                .filter(|_| x < self.width)
                .copied()
                .unwrap_or(TRANSPARENT)
        })
    }

    /// Tiles in rows of `columns`.
    pub(crate) fn of_tiles(columns: usize, tiles: &[Cell]) -> Self {
        let lines = tiles.chunks(columns).flat_map(|row| {
            (0..SIDE).flat_map(move |y| row.iter().flat_map(move |tile| &tile[y * SIDE..][..SIDE]))
        });
        Self {
            width: columns * SIDE,
            pixels: lines.copied().collect(),
        }
    }
}
