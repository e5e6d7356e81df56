//! The lower canvas. It is as large as the board and is moved by the browser, so scrolling
//! paints only the cells that come into view.

use std::collections::HashMap;

use lasertank::draw::Frame;
use lasertank::rules::Size;
use lasertank_shell::canvas::Canvas;
use lasertank_shell::view::{el, set_style};
use web_sys::ImageData;

use crate::level::tiles::SIDE;
use crate::page::camera::Camera;
use crate::page::model::Model;
use crate::pixels::{Art, Look, Sprite};

/// More wait for the next frame.
const MOST_IN_A_FRAME: usize = 600;
const MOST_KEPT: usize = 4096;
/// Smaller cells stand still: there are thousands in view, and their ripples would not show.
const SMALLEST_ANIMATED: f64 = 16.0;

/// The canvas, and what is painted on it.
pub struct Cells {
    pub canvas: Canvas,
    painted: Vec<Option<Look>>,
    pictures: HashMap<Look, ImageData>,
    /// The size, and the versions of the art and the sheet, that those are for.
    made_for: Option<(Size, u32, u32)>,
    transform: String,
}

impl Default for Cells {
    fn default() -> Self {
        let canvas = Canvas::of(&el("canvas", "").attr("id", "base"));
        Self {
            canvas,
            painted: Vec::new(),
            pictures: HashMap::new(),
            made_for: None,
            transform: String::new(),
        }
    }
}

impl Cells {
    /// Says whether cells in view are left to paint. `sprouts` says which cells show one.
    pub fn paint(
        &mut self,
        art: &Art,
        art_version: u32,
        model: &Model,
        camera: &Camera,
        frame: Frame,
        sprouts: &[bool],
    ) -> bool {
        let (game, size) = (model.shown_game(), model.level().size());
        self.prepare((size, art_version, model.sheet_version));
        self.place(camera);
        let frame = if camera.zoom < SMALLEST_ANIMATED {
            Frame::default()
        } else {
            frame
        };
        let mut budget = MOST_IN_A_FRAME;
        for pos in camera.visible() {
            let mut look = Look::of(game, pos, frame, model.is_editing);
            if sprouts[size.index(pos)] {
                look.sprite = Some(Sprite::Sprout);
            }
            if self.painted[size.index(pos)] != Some(look) {
                let Some(left) = budget.checked_sub(1) else {
                    return true;
                };
                budget = left;
                self.painted[size.index(pos)] = Some(look);
                let picture = self
                    .pictures
                    .entry(look)
                    .or_insert_with(|| image_data(art.cell(model.level(), look).as_flattened()));
                let [x, y] = [pos.column, pos.row].map(|cells| f64::from(cells) * SIDE as f64);
                self.canvas
                    .context
                    .put_image_data(picture, x, y)
                    .expect("a canvas takes pixels");
            }
        }
        false
    }

    fn prepare(&mut self, wanted: (Size, u32, u32)) {
        if self.made_for.replace(wanted) != Some(wanted) {
            let (size, element) = (wanted.0, &self.canvas.element);
            element.set_width(u32::from(size.columns) * SIDE as u32);
            element.set_height(u32::from(size.rows) * SIDE as u32);
            self.painted = vec![None; size.area()];
            self.pictures.clear();
        } else if self.pictures.len() > MOST_KEPT {
            self.pictures.clear();
        }
    }

    fn place(&mut self, camera: &Camera) {
        let ([x, y], scale) = (camera.origin(), camera.zoom / SIDE as f64);
        let transform = format!("translate({x}px, {y}px) scale({scale})");
        if transform != self.transform {
            let is_reduced = scale * gloo::utils::window().device_pixel_ratio() < 1.0;
            set_style(&self.canvas.element, "transform", &transform);
            set_style(
                &self.canvas.element,
                "image-rendering",
                if is_reduced { "auto" } else { "pixelated" },
            );
            self.transform = transform;
        }
    }
}

/// A copy that the browser owns. One made from a slice would point into the wasm's memory.
fn image_data(rgba: &[u8]) -> ImageData {
    let owned = js_sys::Uint8ClampedArray::from(rgba);
    ImageData::new_with_js_u8_clamped_array(&owned, SIDE as u32)
        .expect("a cell is a whole number of rows")
}
