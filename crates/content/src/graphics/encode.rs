//! Pictures as BMP and PNG files.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};

use super::palette::{Colour, Picture};

const BLACK: Colour = [0; 3];
const WHITE: Colour = [255; 3];

/// An 8-bit BMP of the colours, with black where the picture is transparent.
pub fn sheet_bmp(picture: &Picture) -> Result<Vec<u8>> {
    let colours = picture.pixels.iter().map(|pixel| pixel.unwrap_or(BLACK));
    let palette = Vec::from_iter(colours.clone().collect::<BTreeSet<_>>());
    let indices = colours
        .map(|colour| u8::try_from(palette.partition_point(|&entry| entry < colour)))
        .collect::<Result<Vec<_>, _>>()
        .context("the sprites use more than 256 colours")?;
    Ok(bmp(picture, 8, &palette, &indices))
}

/// A 1-bit BMP that is white where the picture is transparent and black elsewhere.
pub fn mask_bmp(picture: &Picture) -> Vec<u8> {
    let pack = |byte: u8, pixel: &Option<Colour>| byte << 1 | u8::from(pixel.is_none());
    let bytes: Vec<u8> = picture
        .pixels
        .chunks(8)
        .map(|eight| eight.iter().fold(0, pack))
        .collect();
    bmp(picture, 1, &[BLACK, WHITE], &bytes)
}

/// A BMP with the 40-byte header, the only one that the original reads. It is written here
/// because `image` has no 1-bit encoder. The sheet's rows need no padding at either depth.
fn bmp(picture: &Picture, depth: u32, palette: &[Colour], rows: &[u8]) -> Vec<u8> {
    const FILE_HEADER: u32 = 14;
    const INFO_HEADER: u32 = 40;
    const PLANES: u32 = 1;
    let (width, height) = (picture.width as u32, picture.height as u32);
    let (colours, size) = (palette.len() as u32, rows.len() as u32);
    let start = FILE_HEADER + INFO_HEADER + 4 * colours;
    let file_header = [start + size, 0, start];
    let info_header = [
        INFO_HEADER,
        width,
        height,
        depth << 16 | PLANES,
        0,
        size,
        0,
        0,
        colours,
        0,
    ];

    let mut file = b"BM".to_vec();
    file.extend(
        file_header
            .into_iter()
            .chain(info_header)
            .flat_map(u32::to_le_bytes),
    );
    file.extend(palette.iter().flat_map(|&[r, g, b]| [b, g, r, 0]));
    file.extend(rows.rchunks(rows.len() / picture.height).flatten());
    file
}

/// An RGBA PNG. Flat pixel art packs best unfiltered.
pub fn png(picture: &Picture) -> Result<Vec<u8>> {
    let rgba = |pixel: &Option<Colour>| pixel.map_or([0; 4], |[r, g, b]| [r, g, b, 255]);
    let bytes: Vec<u8> = picture.pixels.iter().flat_map(rgba).collect();
    let (width, height) = (picture.width as u32, picture.height as u32);
    let mut file = Vec::new();
    PngEncoder::new_with_quality(&mut file, CompressionType::Best, FilterType::NoFilter)
        .write_image(&bytes, width, height, ExtendedColorType::Rgba8)?;
    Ok(file)
}
