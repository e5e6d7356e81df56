//! Scores, dates and counts as the page writes them.

use js_sys::{Array, Intl, Object, Reflect};
use lasertank::rules::Score;
use wasm_bindgen::JsValue;

pub fn short_score(Score { moves, shots }: Score) -> String {
    format!("{moves} / {shots}")
}

/// Milliseconds since 1970, in the browser's language. 0 stands for an unknown date.
pub fn short_date(date: u64) -> String {
    thread_local! {
        static FORMAT: Intl::DateTimeFormat = {
            let options = Object::new();
            for style in ["dateStyle", "timeStyle"] {
                // A plain object takes any property.
                _ = Reflect::set(&options, &style.into(), &"short".into());
            }
            Intl::DateTimeFormat::new(&Array::new(), &options)
        };
    }
    let write = |it: &Intl::DateTimeFormat| {
        it.format()
            .call1(&JsValue::UNDEFINED, &(date as f64).into())
    };
    let written = FORMAT.with(write).ok().filter(|_| date > 0);
    written
        .and_then(|text| text.as_string())
        .unwrap_or_default()
}

/// With commas, as the page's words are English.
pub fn number(count: usize) -> String {
    js_sys::Number::from(count as f64)
        .to_locale_string("en")
        .into()
}

/// Such as "1 level" or "2,030 levels".
pub fn counted(count: usize, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        number(count),
        if count == 1 { "" } else { "s" }
    )
}
