//! Telling the second half of a double click, and ignoring it if the first has changed what is
//! under the pointer.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlElement};

use crate::frames::Time;
use crate::pointer::{Point, distance, is_touch, point_of};
use crate::view::{before_all, target_within};

const MOST_MS: Time = 500.0;
const MOST_PIXELS_BY_MOUSE: f64 = 10.0;
const MOST_PIXELS_BY_FINGER: f64 = 40.0;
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

/// Counts the clicks on a list's rows, as Safari on iOS does not.
#[derive(Default)]
pub(crate) struct RowClicks {
    first: Cell<Option<(usize, Time)>>,
    is_second: Cell<bool>,
}

impl RowClicks {
    /// Notes a click on a row, or beside them all.
    pub fn note(&self, row: Option<usize>, time: Time) {
        let is_second = (self.first.take())
            .is_some_and(|(first, then)| Some(first) == row && time - then < MOST_MS);
        self.is_second.set(is_second);
        if !is_second {
            self.first.set(row.map(|row| (row, time)));
        }
    }

    pub fn is_second(&self) -> bool {
        self.is_second.get()
    }
}

struct Press {
    time: Time,
    point: Point,
    /// How far it may be from a press that it repeats.
    most_pixels: f64,
    control: Option<HtmlElement>,
    dialog: Option<HtmlElement>,
}

impl Press {
    fn of(event: &Event) -> Self {
        Self {
            time: event.time_stamp(),
            point: point_of(event.unchecked_ref()),
            most_pixels: match is_touch(event.unchecked_ref()) {
                true => MOST_PIXELS_BY_FINGER,
                false => MOST_PIXELS_BY_MOUSE,
            },
            control: target_within(event, CONTROL),
            dialog: target_within(event, "dialog"),
        }
    }

    /// Whether it was meant for what the `first` press hit, which has gone or been covered since.
    fn misses(&self, first: &Self) -> bool {
        let is_gone = |control: &HtmlElement| control.offset_width() == 0;
        self.time - first.time < MOST_MS
            && distance(self.point, first.point) < self.most_pixels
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_prompt_second_click_on_the_same_row_makes_a_double_click() {
        let clicks = RowClicks::default();
        for (row, time, is_second) in [
            (Some(1), 0.0, false),
            (Some(2), 100.0, false),
            (Some(2), 700.0, false),
            (Some(2), 900.0, true),
            (Some(2), 1000.0, false),
            (None, 1100.0, false),
            (None, 1200.0, false),
        ] {
            clicks.note(row, time);
            assert_eq!(clicks.is_second(), is_second, "at {time}");
        }
    }
}
