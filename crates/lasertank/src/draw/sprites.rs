//! A graphics set at one size, and the composing of a cell from it.

use super::look::{Look, Overlay};
use super::shapes::Canvas;
use super::sprite::{Sprite, tunnel_colour};
use super::{BLACK, CellSize, CellView, Frame, Pixel, opaque};
use crate::formats::GraphicsSet;
use crate::rules::TunnelId;

/// A graphics set's sheet and mask, resized as the original resizes them.
#[derive(Clone)]
pub struct Sprites {
    size: CellSize,
    /// Sprite after sprite, each row by row.
    tiles: Vec<Pixel>,
    masks: Vec<Pixel>,
}

impl Sprites {
    /// Prepares a set for drawing at one size.
    pub fn new(set: &GraphicsSet, size: CellSize) -> Self {
        let mut tiles = cut(set.sheet(), size);
        for id in TunnelId::ALL {
            let (start, side) = (tiles.len(), size.pixels());
            tiles.resize(start + size.area(), BLACK);
            let pixels = &mut tiles[start..];
            Canvas { pixels, size }.fill_outlined(0..side, 0..side, opaque(tunnel_colour(id)));
        }
        let masks = cut(set.mask(), size);
        Self { size, tiles, masks }
    }

    /// The size that it was prepared for.
    pub fn cell_size(&self) -> CellSize {
        self.size
    }

    /// One cell on its own, as opaque RGBA bytes, row by row.
    pub fn picture(&self, view: CellView, frame: Frame) -> Vec<u8> {
        let look = Look::new(view, frame, None);
        let mut pixels = self.tile(look.base).to_vec();
        self.draw_over(&mut pixels, look.overlay.unwrap_or_default());
        pixels.into_flattened()
    }

    /// Draws a cell's masked object, beam and tank on opaque pixels of the caller's own, for a
    /// game that puts something between those and the floor.
    ///
    /// # Panics
    /// If there are not as many pixels as a cell has.
    pub fn draw_on(&self, floor: &mut [[u8; 4]], view: CellView, frame: Frame) {
        assert_eq!(floor.len(), self.size.area());
        let overlay = Look::new(view, frame, None).overlay.unwrap_or_default();
        self.draw_over(
            floor,
            Overlay {
                tunnel_mouth: None,
                ..overlay
            },
        );
    }

    /// Draws the sheet's tile at a place from 0 to 59, in reading order, on opaque pixels: combined
    /// with them if the game masks that tile, and otherwise in their place.
    ///
    /// # Panics
    /// If there is no such tile, or there are not as many pixels as a cell has.
    pub fn draw_sheet_tile(&self, pixels: &mut [[u8; 4]], place: u8) {
        let (sprite, size) = (Sprite::at(place), self.size);
        match sprite.is_masked() {
            true => self.combine(&mut Canvas { pixels, size }, Some(sprite)),
            false => pixels.copy_from_slice(self.tile(sprite)),
        }
    }

    pub(super) fn tile(&self, sprite: Sprite) -> &[Pixel] {
        &self.tiles[sprite.index() * self.size.area()..][..self.size.area()]
    }

    /// Draws on `pixels`, which hold a cell's base.
    pub(super) fn draw_over(&self, pixels: &mut [Pixel], overlay: Overlay) {
        let size = self.size;
        let canvas = &mut Canvas { pixels, size };
        self.combine(canvas, overlay.tunnel_mouth);
        self.combine(canvas, overlay.object);
        if let Some(beam) = overlay.beam {
            beam.draw(canvas);
        }
        self.combine(canvas, overlay.tank);
        if let Some(crosshair) = overlay.crosshair {
            crosshair.draw(canvas);
        }
    }

    /// `(background AND mask) OR sprite`. Most sets rely on it where alpha would differ.
    fn combine(&self, canvas: &mut Canvas, sprite: Option<Sprite>) {
        let Some(sprite) = sprite else { return };
        let tile = self.tile(sprite);
        let mask = &self.masks[sprite.index() * tile.len()..][..tile.len()];
        for (index, pixel) in canvas.pixels.iter_mut().enumerate() {
            *pixel = (bits(*pixel) & bits(mask[index]) | bits(tile[index])).to_ne_bytes();
        }
    }
}

pub(super) const fn bits(pixel: Pixel) -> u32 {
    u32::from_ne_bytes(pixel)
}

/// Cuts a sheet or mask into resized tiles. Pixels that merge are ANDed, never averaged.
fn cut(picture: &[[u8; 3]], size: CellSize) -> Vec<Pixel> {
    const SIDE: usize = CellSize::Medium.pixels();
    const COLUMNS: usize = GraphicsSet::WIDTH / SIDE;
    let mut tiles = Vec::with_capacity(Sprite::IN_SHEET * size.area());
    for index in 0..Sprite::IN_SHEET {
        let corner = (index / COLUMNS * GraphicsSet::WIDTH + index % COLUMNS) * SIDE;
        let at = |x, y: usize| bits(opaque(picture[corner + y * GraphicsSet::WIDTH + x]));
        for y in 0..size.pixels() {
            let [top, bottom] = size.sources(y);
            for x in 0..size.pixels() {
                let [left, right] = size.sources(x);
                let merged = at(left, top) & at(right, top) & at(left, bottom) & at(right, bottom);
                tiles.push(merged.to_ne_bytes());
            }
        }
    }
    tiles
}
