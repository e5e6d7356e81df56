//! Ignoring the second half of a double click if the first has changed what is under the pointer.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlElement};

use crate::frames::Time;
use crate::pointer::{Point, distance, point_of};
use crate::view::{before_all, target_within};

const MOST_MS: Time = 500.0;
const MOST_PIXELS: f64 = 10.0;
/// A list counts as one, as its rows are made anew with each click.
const CONTROL: &str = "button, a, label, input, [role=listbox], [role=application], dialog, body";
const REST_OF_A_PRESS: [&str; 6] = [
    "mousedown",
    "pointerup",
    "mouseup",
    "click",
    "dblclick",
    "contextmenu",
];

struct Press {
    time: Time,
    point: Point,
    control: Option<HtmlElement>,
    dialog: Option<HtmlElement>,
}

impl Press {
    fn of(event: &Event) -> Self {
        Self {
            time: event.time_stamp(),
            point: point_of(event.unchecked_ref()),
            control: target_within(event, CONTROL),
            dialog: target_within(event, "dialog"),
        }
    }

    /// Whether it was meant for what the `first` press hit, which has gone or been covered since.
    fn misses(&self, first: &Self) -> bool {
        let is_gone = |control: &HtmlElement| control.offset_width() == 0;
        self.time - first.time < MOST_MS
            && distance(self.point, first.point) < MOST_PIXELS
            && self.control != first.control
            && (self.dialog != first.dialog || first.control.as_ref().is_some_and(is_gone))
    }
}

pub(crate) fn listen() {
    let swallow = |event: &Event| {
        event.prevent_default();
        event.stop_immediate_propagation();
    };
    let (first, is_ignored) = (RefCell::new(None), Rc::new(Cell::new(false)));
    for name in REST_OF_A_PRESS {
        let is_ignored = is_ignored.clone();
        before_all(name, move |event| {
            // A click that a key or a script makes has no count, and belongs to no press.
            let is_made_up =
                name == "click" && event.unchecked_ref::<web_sys::UiEvent>().detail() == 0;
            if is_ignored.get() && !is_made_up {
                swallow(event);
            }
        });
    }
    before_all("pointerdown", move |event| {
        let (press, mut first) = (Press::of(event), first.borrow_mut());
        is_ignored.set(first.as_ref().is_some_and(|first| press.misses(first)));
        if is_ignored.get() {
            swallow(event);
        } else {
            *first = Some(press);
        }
    });
}
