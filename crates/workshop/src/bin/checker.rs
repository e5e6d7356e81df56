//! The worker behind Check Level. It takes a level's bytes, and answers with findings as JSON.

use lasertank::formats::Level;
use lasertank_shell::worker;
use lasertank_workshop::check::{self, Findings};
use wasm_bindgen::JsValue;

fn message(findings: &Findings) -> JsValue {
    serde_json::to_string(findings).unwrap_or_default().into()
}

fn main() {
    worker::serve(|request| {
        let bytes = js_sys::Uint8Array::new(&request).to_vec().try_into();
        let level = Level::from_bytes(&bytes.expect("the page sends one level"));
        let seconds = || js_sys::Date::now() / 1000.0;
        message(&check::run(&level, seconds, |findings| {
            worker::tell(&message(findings))
        }))
    });
}
