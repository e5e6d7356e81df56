//! Getting pixels from linear memory onto canvases.

use lasertank::draw::{Damage, Painter, Rect};
use lasertank::formats::GraphicsSet;
use lasertank::rules::{Pos, Size};
use wasm_bindgen::{Clamped, JsCast};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData, MouseEvent};

use crate::view::{El, div, el};

/// The graphics set that every player has.
pub fn built_in_graphics() -> GraphicsSet {
    let set = GraphicsSet::read(include_bytes!("../assets/Standard.ltg")).ok();
    set.expect("the built-in graphics are valid")
}

/// A canvas with its 2D context.
pub struct Canvas {
    /// The element.
    pub element: HtmlCanvasElement,
    /// What draws on it.
    pub context: CanvasRenderingContext2d,
}

impl Canvas {
    /// The canvas that a `canvas` element is.
    pub fn of(canvas: &El) -> Self {
        let element: HtmlCanvasElement = canvas.element().unchecked_into();
        let context = element.get_context("2d").ok().flatten();
        Self {
            context: context
                .expect("a new canvas has a 2D context")
                .unchecked_into(),
            element,
        }
    }

    /// Replaces the pixels in `dirty`, resizing the canvas first if need be.
    fn upload(&self, rgba: &[u8], width: usize, dirty: Option<Rect>) {
        let (width, height) = (width as u32, (rgba.len() / 4 / width) as u32);
        if self.element.width() != width || self.element.height() != height {
            self.element.set_width(width);
            self.element.set_height(height);
        }
        let whole = Rect {
            x: 0,
            y: 0,
            width: width as usize,
            height: height as usize,
        };
        let Rect {
            x,
            y,
            width: across,
            height: down,
        } = dirty.unwrap_or(whole);
        let [x, y, across, down] = [x, y, across, down].map(|pixels| pixels as f64);
        let uploaded =
            ImageData::new_with_u8_clamped_array(Clamped(rgba), width).and_then(|image| {
                self.context
                    .put_image_data_with_dirty_x_and_dirty_y_and_dirty_width_and_dirty_height(
                        &image, 0.0, 0.0, x, y, across, down,
                    )
            });
        assert!(uploaded.is_ok(), "the canvas refused its pixels");
    }
}

/// A canvas that shows RGBA pixels, `width` to a row.
pub fn picture(rgba: &[u8], width: usize) -> El {
    let canvas = el("canvas", "picture").attr("aria-hidden", "true");
    Canvas::of(&canvas).upload(rgba, width, None);
    canvas
}

/// The board's two stacked canvases: `#base`, opaque, and `#objects` above it.
pub struct BoardCanvases {
    base: Canvas,
    objects: Canvas,
}

impl Default for BoardCanvases {
    fn default() -> Self {
        let canvas = |id| Canvas::of(&el("canvas", "").attr("id", id));
        Self {
            base: canvas("base"),
            objects: canvas("objects"),
        }
    }
}

impl BoardCanvases {
    /// An element that holds both.
    pub fn view(&self) -> El {
        div("canvases")
            .node(&self.base.element)
            .node(&self.objects.element)
    }

    /// Shows what the painter has changed.
    pub fn show(&self, painter: &Painter, damage: Damage) {
        if damage.base.is_some() {
            self.base
                .upload(painter.base(), painter.width(), damage.base);
        }
        if damage.objects.is_some() {
            self.objects
                .upload(painter.objects(), painter.width(), damage.objects);
        }
    }

    /// Shows all of the painter's pixels.
    pub fn show_all(&self, painter: &Painter) {
        self.base.upload(painter.base(), painter.width(), None);
        self.objects
            .upload(painter.objects(), painter.width(), None);
    }

    /// The cell under the pointer, however the canvases are scaled.
    pub fn cell_at(&self, event: &MouseEvent, size: Size) -> Option<Pos> {
        let (cell, is_inside) = self.nearest_cell(event, size);
        is_inside.then_some(cell)
    }

    /// The cell nearest to the pointer, and whether the pointer is in it.
    pub fn nearest_cell(&self, event: &MouseEvent, size: Size) -> (Pos, bool) {
        let bounds = self.objects.element.get_bounding_client_rect();
        let event: &PrecisePoint = event.unchecked_ref();
        let across = (event.x() - bounds.left()) / bounds.width();
        let down = (event.y() - bounds.top()) / bounds.height();
        let cell = |fraction: f64, cells: u8| ((fraction * f64::from(cells)) as u8).min(cells - 1);
        let is_inside = [across, down]
            .iter()
            .all(|fraction| (0.0..1.0).contains(fraction));
        (
            Pos::new(cell(across, size.columns), cell(down, size.rows)),
            is_inside,
        )
    }
}

#[wasm_bindgen::prelude::wasm_bindgen]
extern "C" {
    /// A pointer event's place with its fractions, which `web-sys` cuts off.
    type PrecisePoint;

    #[wasm_bindgen(method, getter = clientX)]
    fn x(this: &PrecisePoint) -> f64;

    #[wasm_bindgen(method, getter = clientY)]
    fn y(this: &PrecisePoint) -> f64;
}
