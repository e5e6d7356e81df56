//! The page's address, which says whether the Level Browser is open and what it is asked.

use js_sys::{Array, JsString};
use wasm_bindgen::JsValue;
use web_sys::{History, UrlSearchParams};

use super::model::browser::Spot;
use super::model::browser::query::Query;

/// Addresses are relative to the site, not to this page.
pub const PAGE: &str = "workshop/";

fn history() -> Option<History> {
    gloo::utils::window().history().ok()
}

fn of(query: Option<&Query>) -> String {
    let Some(query) = query else {
        return PAGE.into();
    };
    let encoded =
        |value: &str| JsString::replace_all(&js_sys::encode_uri_component(value), "%20", "+");
    let parameters = query.to_parameters().into_iter();
    let parameters = parameters.map(|(name, value)| format!("&{name}={}", encoded(&value)));
    format!("{PAGE}?browse{}", String::from_iter(parameters))
}

/// What the Level Browser is asked, if it is open.
pub fn query() -> Option<Query> {
    let search = gloo::utils::window().location().search().ok()?;
    let parameters = UrlSearchParams::new_with_str(&search).ok()?;
    (parameters.has("browse")).then(|| Query::from_parameters(|name| parameters.get(name)))
}

// Safari refuses these when they come too fast. The next one then makes up for it.

/// Goes on to the browser's address, or for `None` to the Workshop's.
pub fn push(query: Option<&Query>) {
    history().map(|it| it.push_state_with_url(&JsValue::NULL, "", Some(&of(query))));
}

pub fn replace(query: &Query) {
    history().map(|it| it.replace_state_with_url(&JsValue::NULL, "", Some(&of(Some(query)))));
}

/// Notes where Back is to return to.
pub fn note_spot(Spot { scrolled, position }: Spot) {
    let state = Array::of2(&scrolled.into(), &position.map(|it| it as f64).into());
    history().map(|it| it.replace_state(&state, ""));
}

/// What has been noted for this address.
pub fn spot() -> Option<Spot> {
    let state = history()?.state().ok().filter(JsValue::is_array)?;
    let state = Array::from(&state);
    Some(Spot {
        scrolled: state.get(0).as_f64()?,
        position: state.get(1).as_f64().map(|it| it as usize),
    })
}
