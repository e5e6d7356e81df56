//! A picture laid over the board, across the edges of cells.

use lasertank::rules::Pos;

use super::art::blend_pixel;
use super::{ALPHA, Cell, Image, TRANSPARENT};
use crate::level::tiles::SIDE;

/// A square picture, and where on the board its top left pixel is.
#[derive(Clone, PartialEq)]
pub(super) struct Stamp {
    image: Image,
    corner: [isize; 2],
}

impl Stamp {
    /// With its middle at a point, which is in cells from the board's corner.
    pub fn new(image: Image, middle: [f64; 2]) -> Self {
        let half = image.width as isize / 2;
        let corner = middle.map(|cells| (cells * SIDE as f64).round() as isize - half);
        Self { image, corner }
    }

    /// A cell's picture, `cells` wide and turned clockwise.
    pub fn of_cell(picture: &Cell, middle: [f64; 2], cells: f64, radians: f64) -> Self {
        let (sin, cos) = radians.sin_cos();
        let reach = cells * SIDE as f64 * (sin.abs() + cos.abs()) / 2.0;
        let width = 2 * reach.round() as usize;
        let pixel = |place: usize| {
            let [x, y] = [place % width, place / width]
                .map(|along| (along as f64 + 0.5 - width as f64 / 2.0) / cells);
            let source = [x * cos + y * sin, y * cos - x * sin].map(|it| it + SIDE as f64 / 2.0);
            match source.iter().all(|it| (0.0..SIDE as f64).contains(it)) {
                true => picture[source[1] as usize * SIDE + source[0] as usize],
                false => TRANSPARENT,
            }
        };
        let pixels = (0..width * width).map(pixel).collect();
        Self::new(Image { width, pixels }, middle)
    }

    /// With so much of its opacity, from 0 to 1.
    pub fn faded(mut self, opacity: f64) -> Self {
        for pixel in &mut self.image.pixels {
            pixel[ALPHA] = (f64::from(pixel[ALPHA]) * opacity) as u8;
        }
        self
    }

    /// The cells that it reaches into. Some may lie past the board's right or bottom edge.
    pub fn cells(&self) -> impl Iterator<Item = Pos> + use<> {
        let [columns, rows] = self.corner.map(|start| {
            let cell = |pixel: isize| (pixel.max(0) as usize / SIDE) as u8;
            cell(start)..=cell(start + self.image.width as isize - 1)
        });
        rows.flat_map(move |row| columns.clone().map(move |column| Pos::new(column, row)))
    }

    /// Draws the part of it that lies in a cell.
    pub fn draw_on(&self, cell: &mut Cell, pos: Pos) {
        let left = isize::from(pos.column) * SIDE as isize - self.corner[0];
        let top = isize::from(pos.row) * SIDE as isize - self.corner[1];
        let width = self.image.width;
        for (place, under) in cell.iter_mut().enumerate() {
            let x = (place % SIDE).wrapping_add_signed(left);
            let y = (place / SIDE).wrapping_add_signed(top);
            if x < width && y < width {
                blend_pixel(under, self.image.pixels[y * width + x]);
            }
        }
    }
}
