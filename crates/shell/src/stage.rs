//! Fitting the game's window to the browser's.

use std::rc::Rc;

use gloo::events::EventListener;
use wasm_bindgen::prelude::*;
use web_sys::{Element, ResizeObserver};

use crate::view::{always_on, css_number, find, set_attribute, set_style};

/// A width and height in CSS pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extent {
    /// Across.
    pub width: f64,
    /// Down.
    pub height: f64,
}

/// How the board and the panel are arranged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// The original's window, scaled as a whole.
    Window,
    /// A phone held upright: the board takes the full width, with the rest below.
    Upright,
    /// A phone held sideways: the board takes the full height, with the rest beside it.
    Sideways,
}

/// Where and how large the window is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fit {
    /// The arrangement.
    pub layout: Layout,
    /// CSS pixels for each pixel of the window. The phone layouts are not scaled.
    pub scale: f64,
    /// From the left edge, on a whole device pixel.
    pub left: f64,
    /// From the top edge, on a whole device pixel.
    pub top: f64,
}

/// Below this scale the window's text is too small to read and to hit.
const SMALLEST_SCALE: f64 = 0.85;
/// Whole device pixels are used if they give this much of the largest scale that fits.
const LITTLE_WASTE: f64 = 0.85;

/// About what the phone layouts make of the board.
const PHONE_BOARD_SCALE: f64 = 0.7;

impl Fit {
    /// Fits a window into a viewport that has `pixel_ratio` device pixels to a CSS pixel.
    /// Unless it `fills` the viewport, it keeps its own size.
    pub fn new(window: Extent, viewport: Extent, pixel_ratio: f64, fills: bool) -> Self {
        let largest = (viewport.width / window.width).min(viewport.height / window.height);
        if fills && largest < SMALLEST_SCALE {
            let layout = if viewport.width < viewport.height {
                Layout::Upright
            } else {
                Layout::Sideways
            };
            return Self {
                layout,
                scale: 1.0,
                left: 0.0,
                top: 0.0,
            };
        }
        let whole = (largest * pixel_ratio).floor() / pixel_ratio;
        let scale = match fills {
            true if whole >= largest * LITTLE_WASTE => whole,
            true => largest,
            false => 1.0,
        };
        let margin = |outer: f64, inner: f64| {
            ((outer - inner * scale).max(0.0) / 2.0 * pixel_ratio).floor() / pixel_ratio
        };
        Self {
            layout: Layout::Window,
            scale,
            left: margin(viewport.width, window.width),
            top: margin(viewport.height, window.height),
        }
    }
}

/// Fits the window to the browser's as it is now, for the style sheet to carry out: `body` gets
/// `data-layout`, `--scale`, `--left` and `--top`. The height of the storage bar, `--notices`, is
/// left free.
pub fn arrange(window: Extent, fills: bool) {
    let (page, body) = (gloo::utils::document_element(), gloo::utils::body());
    // Scroll bars left by the last fit would spoil the measurement.
    set_style(
        page.unchecked_ref(),
        "overflow",
        if fills { "hidden" } else { "" },
    );
    let notices = find(&body, ".storage-notices").map_or(0, |bar| bar.offset_height());
    set_style(&body, "--notices", &format!("{notices}px"));
    let viewport = Extent {
        width: page.client_width().into(),
        height: (page.client_height() - notices).into(),
    };
    let pixel_ratio = gloo::utils::window().device_pixel_ratio();
    let fit = Fit::new(window, viewport, pixel_ratio, fills);
    let layout = match fit.layout {
        Layout::Window => "window",
        Layout::Upright => "phone upright",
        Layout::Sideways => "phone sideways",
    };
    set_attribute(&body, "data-layout", Some(layout));
    // With under one device pixel for each of the art's, crisp scaling would drop lines.
    let art_scale = if fit.layout == Layout::Window {
        fit.scale
    } else {
        PHONE_BOARD_SCALE
    };
    set_attribute(
        &body,
        "data-reduced",
        (art_scale * pixel_ratio < 1.0).then_some(""),
    );
    for (name, number) in [
        ("--scale", fit.scale),
        ("--left", fit.left),
        ("--top", fit.top),
    ] {
        set_style(&body, name, &css_number(number));
    }
}

/// Hears whenever the browser's window changes its size or its pixel ratio.
pub fn on_change(changed: impl Fn() + 'static) {
    let changed: Rc<dyn Fn()> = Rc::new(changed);
    watch_pixel_ratio(changed.clone());
    always_on(&gloo::utils::window(), "resize", move |_| changed());
}

/// Hears whenever an element changes its size, for the life of the page.
pub fn on_resize(element: &Element, changed: impl Fn() + 'static) {
    let changed = Closure::<dyn Fn()>::new(changed).into_js_value();
    if let Ok(observer) = ResizeObserver::new(changed.unchecked_ref()) {
        observer.observe(element);
    }
}

/// A move to another screen can change the ratio with no resize.
fn watch_pixel_ratio(changed: Rc<dyn Fn()>) {
    let window = gloo::utils::window();
    if let Ok(Some(query)) = window.match_media(&format!(
        "(resolution: {}dppx)",
        css_number(window.device_pixel_ratio())
    )) {
        EventListener::once(&query, "change", move |_| {
            changed();
            watch_pixel_ratio(changed);
        })
        .forget();
    }
}

/// Whether the browser lets a page fill the screen. iPhones do not.
pub fn can_fill_screen() -> bool {
    gloo::utils::document().fullscreen_enabled()
}

/// Whether the page fills the screen.
pub fn fills_screen() -> bool {
    gloo::utils::document().fullscreen_element().is_some()
}

/// Enters or leaves full screen.
pub fn toggle_full_screen() {
    match fills_screen() {
        true => gloo::utils::document().exit_fullscreen(),
        false => _ = gloo::utils::document_element().request_fullscreen(),
    }
}

/// Whether one of the phone layouts is in use, where focusing a field brings up a keyboard.
pub fn is_phone() -> bool {
    let body = gloo::utils::body();
    body.matches("[data-layout~=phone]").unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fit(width: f64, height: f64, pixel_ratio: f64) -> Fit {
        Fit::new(
            Extent {
                width: 740.0,
                height: 591.0,
            },
            Extent { width, height },
            pixel_ratio,
            true,
        )
    }

    #[test]
    fn whole_device_pixels_are_used_where_they_waste_little() {
        assert_eq!(
            fit(2560.0, 1300.0, 1.0),
            Fit {
                layout: Layout::Window,
                scale: 2.0,
                left: 540.0,
                top: 59.0
            }
        );
        assert_eq!(fit(1440.0, 900.0, 2.0).scale, 1.5);
        assert_eq!(fit(1920.0, 1000.0, 1.0).scale, 1000.0 / 591.0);
    }

    #[test]
    fn phones_get_their_own_layouts() {
        assert_eq!(fit(390.0, 844.0, 3.0).layout, Layout::Upright);
        assert_eq!(fit(844.0, 390.0, 3.0).layout, Layout::Sideways);
    }
}
