//! Drawing on the upper canvas, in the board's cells.

use lasertank::editor::Area;
use lasertank::rules::Pos;
use lasertank_shell::canvas::{Canvas, picture};
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use crate::level::tiles::SIDE;
use crate::page::camera::Camera;
use crate::pixels::{Cell, middle};

/// Pixels that the browser can scale and turn.
pub fn stamp(pixels: &[[u8; 4]], width: usize) -> HtmlCanvasElement {
    picture(pixels.as_flattened(), width)
        .element()
        .unchecked_into()
}

/// A [`stamp`] of one cell.
pub fn cell_stamp(cell: &Cell) -> HtmlCanvasElement {
    stamp(cell, SIDE)
}

/// Draws one frame.
pub struct Pen<'a> {
    context: &'a CanvasRenderingContext2d,
    pub camera: &'a Camera,
    /// Device pixels to a cell.
    pub cell: f64,
    pub pixel_ratio: f64,
    origin: [f64; 2],
}

impl<'a> Pen<'a> {
    /// Empties the canvas, and gives it a pixel for each of the screen's.
    pub fn clear(canvas: &'a Canvas, camera: &'a Camera) -> Self {
        let pixel_ratio = gloo::utils::window().device_pixel_ratio();
        let [width, height] = camera.view.map(|pixels| (pixels * pixel_ratio).round());
        let Canvas { element, context } = canvas;
        if [element.width(), element.height()] != [width as u32, height as u32] {
            element.set_width(width as u32);
            element.set_height(height as u32);
        }
        let _ = context.reset_transform();
        context.clear_rect(0.0, 0.0, width, height);
        let cell = camera.zoom * pixel_ratio;
        context.set_image_smoothing_enabled(cell < SIDE as f64);
        Self {
            context,
            camera,
            cell,
            pixel_ratio,
            origin: camera.origin().map(|pixels| pixels * pixel_ratio),
        }
    }

    /// Whether anything drawn at a point could be in view.
    pub fn can_see(&self, [x, y]: [f64; 2]) -> bool {
        let ([left, top], reach) = (self.camera.origin(), 2.0 * self.camera.zoom);
        let is_within = |pixels: f64, extent: f64| (-reach..extent + reach).contains(&pixels);
        is_within(left + x * self.camera.zoom, self.camera.view[0])
            && is_within(top + y * self.camera.zoom, self.camera.view[1])
    }

    /// Draws a stamp `cells` wide with its middle at a point, turned clockwise.
    pub fn draw(&self, stamp: &HtmlCanvasElement, [x, y]: [f64; 2], cells: f64, radians: f64) {
        let ((sin, cos), side) = (radians.sin_cos(), cells * self.cell);
        // Neither can fail: the numbers are finite and a stamp is never empty.
        let _ = self.context.set_transform(
            cos,
            sin,
            -sin,
            cos,
            self.origin[0] + x * self.cell,
            self.origin[1] + y * self.cell,
        );
        let _ = self
            .context
            .draw_image_with_html_canvas_element_and_dw_and_dh(
                stamp,
                -side / 2.0,
                -side / 2.0,
                side,
                side,
            );
    }

    /// Lays a CSS colour over an area.
    pub fn tint(&self, area: Area, colour: &str) {
        let [left, top, width, height] = self.pixels_of(area);
        let _ = self.context.reset_transform();
        self.context.set_fill_style_str(colour);
        self.context.fill_rect(left, top, width, height);
    }

    /// Draws a line along an area's edge. Its `thickness` is in CSS pixels.
    pub fn frame(&self, area: Area, colour: &str, thickness: f64) {
        let [left, top, width, height] = self.pixels_of(area);
        let _ = self.context.reset_transform();
        self.context.set_stroke_style_str(colour);
        self.context.set_line_width(thickness * self.pixel_ratio);
        self.context.stroke_rect(left, top, width, height);
    }

    /// Draws a line from cell to cell, `width` cells wide. It has a gap where a tunnel is taken.
    pub fn trail(&self, cells: &[Pos], colour: &str, width: f64) {
        let _ = self.context.reset_transform();
        self.context.begin_path();
        let point = |pos| {
            let [x, y] = middle(pos);
            (
                self.origin[0] + x * self.cell,
                self.origin[1] + y * self.cell,
            )
        };
        for (&from, &to) in cells.iter().zip(cells.iter().skip(1)) {
            if from.column.abs_diff(to.column) + from.row.abs_diff(to.row) == 1 {
                let (from, to) = (point(from), point(to));
                self.context.move_to(from.0, from.1);
                self.context.line_to(to.0, to.1);
            }
        }
        self.context.set_stroke_style_str(colour);
        self.context.set_line_width(width * self.cell);
        self.context.set_line_cap("round");
        self.context.stroke();
    }

    /// Left, top, width and height, in whole pixels of the canvas.
    fn pixels_of(&self, Area { corner, size }: Area) -> [f64; 4] {
        let pixels = |cells: u8| f64::from(cells) * self.cell;
        [
            self.origin[0] + pixels(corner.column),
            self.origin[1] + pixels(corner.row),
            pixels(size.columns),
            pixels(size.rows),
        ]
        .map(f64::round)
    }

    /// For what is drawn from now on, from 0 to 1.
    pub fn set_opacity(&self, opacity: f64) {
        self.context.set_global_alpha(opacity);
    }
}
