//! Keeping input where the player aimed it. A page turns all of this on with [`guard`].

use std::cell::Cell;
use std::rc::Rc;

use wasm_bindgen::JsCast;
use web_sys::Event;

use crate::keyboard::{Shortcut, code};
use crate::view::{always_on, before_all, focus_home, target_within};
use crate::{double_click, held_keys};

/// Call it once, before the page listens to anything.
pub fn guard() {
    double_click::listen();
    held_keys::listen();
    return_keyboard_to_board();
}

/// A control that was used by pointer does not keep the keys. One that was reached by Tab does.
fn return_keyboard_to_board() {
    let is_by_pointer = Rc::new(Cell::new(false));
    let (pressed, typed) = (is_by_pointer.clone(), is_by_pointer.clone());
    before_all("pointerdown", move |_| pressed.set(true));
    before_all("keydown", move |event| {
        // No event says that a drop-down list has closed unchanged, but an open one keeps its keys
        // from the page.
        if typed.replace(false) && Shortcut::of(event.unchecked_ref()).code != code::TAB {
            leave(event, "select");
        }
    });
    let clicked = "button, summary, [type=checkbox], [type=radio], [type=range]";
    for (name, controls) in [("click", clicked), ("change", "select, [type=range]")] {
        let is_by_pointer = is_by_pointer.clone();
        always_on(&gloo::utils::window(), name, move |event| {
            if is_by_pointer.get() {
                leave(event, controls);
            }
        });
    }
}

/// Gives the board the focus if the event is at one of `controls`, outside any dialog or menu.
fn leave(event: &Event, controls: &str) {
    if target_within(event, controls).is_some_and(|control| control.is_connected())
        && target_within(event, "dialog, .menu-bar").is_none()
        && !crate::dialog::is_open()
    {
        focus_home();
    }
}
