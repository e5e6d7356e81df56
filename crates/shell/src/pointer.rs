//! The mouse's buttons, and dragging.

use std::cell::Cell;
use std::rc::Rc;

use wasm_bindgen::JsCast;
use web_sys::{Event, MouseEvent, PointerEvent};

use crate::view::{El, target_within};

/// The main button, as an event numbers it. A finger counts as this one.
pub const LEFT_BUTTON: i16 = 0;
/// The button that opens context menus.
pub const RIGHT_BUTTON: i16 = 2;

/// Across and down, in CSS pixels.
pub type Point = [f64; 2];

/// The button that an event means. Ctrl with a click is a Mac's right button.
pub fn button_of(event: &MouseEvent) -> i16 {
    match event.button() {
        LEFT_BUTTON if event.ctrl_key() => RIGHT_BUTTON,
        button => button,
    }
}

/// Whether it comes from a finger.
pub fn is_touch(event: &PointerEvent) -> bool {
    event.pointer_type() == "touch"
}

/// Where in the browser's window an event happened.
pub fn point_of(event: &MouseEvent) -> Point {
    [event.client_x(), event.client_y()].map(f64::from)
}

/// In a straight line.
pub fn distance(from: Point, to: Point) -> f64 {
    let [across, down] = [to[0] - from[0], to[1] - from[1]];
    (across * across + down * down).sqrt()
}

/// Lets a `grip` drag something, which is at `place` when it is taken hold of.
pub fn drags(
    grip: El,
    place: impl Fn() -> Point + 'static,
    move_to: impl Fn(Point) + 'static,
) -> El {
    let id = |event: &Event| event.unchecked_ref::<PointerEvent>().pointer_id();
    // The pointer counts as within the window, so that the grip stays reachable.
    let pointer_less = |event: &Event, [x, y]: Point| {
        let [across, down] = point_of(event.unchecked_ref());
        [across.max(0.0) - x, down.max(0.0) - y]
    };
    let offset = Rc::new(Cell::new(Point::default()));
    let (taken, taken_at, held) = (grip.element(), offset.clone(), grip.element());
    grip.on("pointerdown", move |event| {
        if target_within(event, "button").is_none() && taken.set_pointer_capture(id(event)).is_ok()
        {
            taken_at.set(pointer_less(event, place()));
        }
    })
    .on("pointermove", move |event| {
        if held.has_pointer_capture(id(event)) {
            move_to(pointer_less(event, offset.get()));
        }
    })
}
