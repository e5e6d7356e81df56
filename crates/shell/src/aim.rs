//! Keeping input where the player aimed it. A page turns all of this on with [`guard`].

use std::cell::Cell;
use std::rc::Rc;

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
    for (name, is_pointer) in [("pointerdown", true), ("keydown", false)] {
        let is_by_pointer = is_by_pointer.clone();
        before_all(name, move |_| is_by_pointer.set(is_pointer));
    }
    let finished_by = [
        ("click", "button, summary, [type=checkbox], [type=radio]"),
        ("change", "select, [type=range]"),
    ];
    for (name, controls) in finished_by {
        let is_by_pointer = is_by_pointer.clone();
        always_on(&gloo::utils::window(), name, move |event| {
            if is_by_pointer.get()
                && target_within(event, controls).is_some_and(|control| control.is_connected())
                && target_within(event, "dialog, .menu-bar").is_none()
                && !crate::dialog::is_open()
            {
                focus_home();
            }
        });
    }
}
