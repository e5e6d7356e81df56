//! A graphics set of noise, in which a wrong sprite, mask or order of drawing cannot go unseen.

use std::sync::LazyLock;

use image::{ExtendedColorType, codecs::bmp::BmpEncoder};
use lasertank::draw::{CellSize, Sprites};
use lasertank::formats::GraphicsSet;

pub type Rgb = [u8; 3];

pub const BLACK: Rgb = [0, 0, 0];
pub const RED: Rgb = [255, 0, 0];
pub const GREEN: Rgb = [0, 255, 0];

/// The top rows of every sprite are black under a white mask, so they show the background.
pub const CLEAR_ROWS: usize = 4;

/// A pixel of the sprite with that number.
pub fn sheet(sprite: usize, x: usize, y: usize) -> Rgb {
    if y < CLEAR_ROWS {
        BLACK
    } else {
        noise(sprite, x, y)
    }
}

/// A pixel of its mask.
pub fn mask(sprite: usize, x: usize, y: usize) -> Rgb {
    if y < CLEAR_ROWS {
        [255; 3]
    } else {
        noise(sprite + 100, x, y)
    }
}

fn noise(seed: usize, x: usize, y: usize) -> Rgb {
    let place = (seed << 10 | y << 5 | x) as u64;
    let mixed = place.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let [red, green, blue, ..] = mixed.wrapping_mul(mixed >> 29 | 1).to_be_bytes();
    [red, green, blue]
}

fn bmp(pixel: fn(usize, usize, usize) -> Rgb) -> Vec<u8> {
    let row = |y: usize| (0..320).map(move |x| pixel(y / 32 * 10 + x / 32 + 1, x % 32, y % 32));
    let pixels: Vec<_> = (0..192).flat_map(row).flatten().collect();
    let mut file = Vec::new();
    BmpEncoder::new(&mut file)
        .encode(&pixels, 320, 192, ExtendedColorType::Rgb8)
        .unwrap();
    file
}

pub fn sprites(size: CellSize) -> Sprites {
    static SPRITES: LazyLock<[Sprites; 3]> = LazyLock::new(|| {
        let set = GraphicsSet::from_bitmaps(&bmp(sheet), &bmp(mask)).unwrap();
        CellSize::ALL.map(|size| Sprites::new(&set, size))
    });
    SPRITES[size as usize].clone()
}
