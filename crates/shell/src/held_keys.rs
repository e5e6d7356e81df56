//! Ending a held key when what it was pressed for is over, such as a level or a dialog.

use std::cell::Cell;

use wasm_bindgen::JsCast;
use web_sys::KeyboardEvent;

use crate::view::before_all;

thread_local! {
    static HAVE_ENDED: Cell<bool> = const { Cell::new(false) };
}

/// Whatever is held now repeats no more.
pub fn end() {
    HAVE_ENDED.set(true);
}

/// Notes a fresh press, which may repeat.
pub(crate) fn begin() {
    HAVE_ENDED.set(false);
}

pub(crate) fn have_ended() -> bool {
    HAVE_ENDED.get()
}

pub(crate) fn listen() {
    before_all("keydown", |event| {
        let key: &KeyboardEvent = event.unchecked_ref();
        if !key.repeat() {
            begin();
        } else if have_ended() {
            event.prevent_default();
            event.stop_immediate_propagation();
        }
    });
}
