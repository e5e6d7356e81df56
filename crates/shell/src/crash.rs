//! Telling the player when the page's code has failed.

use wasm_bindgen::JsCast;
use web_sys::HtmlDialogElement;

use crate::view::find;

/// Its button needs no wasm to work.
const DIALOG: &str = r#"<dialog id="crash" class="window" aria-label="LaserTank has stopped">
<div class="title-bar"><span class="title">LaserTank has stopped</span></div>
<div class="dialog-body form message">
<p>Something went wrong inside the program. Your work was stored as you went, and reloading brings it back.</p>
<pre></pre>
<div class="buttons"><button class="button" onclick="location.reload()">Reload</button></div>
</div></dialog>"#;

/// Has a panic open a dialog that offers to reload.
pub fn report_panics() {
    // This fails only for a wrong word in place of "beforeend".
    let _ = gloo::utils::body().insert_adjacent_html("beforeend", DIALOG);
    std::panic::set_hook(Box::new(|panic| {
        console_error_panic_hook::hook(panic);
        if let Some(dialog) = find(&gloo::utils::body(), "#crash") {
            if let Some(details) = find(&dialog, "pre") {
                details.set_inner_text(&panic.to_string());
            }
            let _ = dialog.unchecked_ref::<HtmlDialogElement>().show_modal();
        }
    }));
}
