//! Telling the player when the page's code has failed.

use wasm_bindgen::JsCast;
use web_sys::HtmlDialogElement;

use crate::view::find;

/// Has a panic open the page's `#crash` dialog, which needs no wasm to work.
pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| {
        console_error_panic_hook::hook(panic);
        if let Some(dialog) = find(&gloo::utils::body(), "#crash") {
            find(&dialog, "pre").inspect(|details| details.set_inner_text(&panic.to_string()));
            let _ = dialog.unchecked_ref::<HtmlDialogElement>().show_modal();
        }
    }));
}
