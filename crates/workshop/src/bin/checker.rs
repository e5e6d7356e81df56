//! The worker behind Check Level. It takes a board, and answers with findings as JSON.

use lasertank_shell::worker;
use lasertank_workshop::check::{self, Findings};
use wasm_bindgen::JsValue;

fn message(findings: &Findings) -> JsValue {
    serde_json::to_string(findings).unwrap_or_default().into()
}

fn main() {
    worker::serve(|request| {
        let layout = request
            .as_string()
            .as_deref()
            .and_then(check::board_of)
            .expect("the page sends a board");
        let seconds = || js_sys::Date::now() / 1000.0;
        message(&check::run(&layout, seconds, |findings| {
            worker::tell(&message(findings))
        }))
    });
}
