//! What a page asks of the browser beyond drawing: offline use, lasting storage and the clipboard.

use std::cell::Cell;

use js_sys::{Promise, Reflect};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::Navigator;

use crate::view::find;

/// The navigator, if it has that feature. Plain http on a network has none of those used here.
pub(crate) fn navigator_with(feature: &str) -> Option<Navigator> {
    let navigator = gloo::utils::window().navigator();
    Reflect::get(&navigator, &feature.into())
        .is_ok_and(|feature| feature.is_object())
        .then_some(navigator)
}

/// Lets a request run whose refusal changes nothing for the player.
fn try_for(request: Promise) {
    spawn_local(async { _ = JsFuture::from(request).await });
}

/// Installs the service worker that a `meta` element names. Only the release site has one.
pub fn install() {
    let meta = find(
        &gloo::utils::document_element(),
        "meta[name=service-worker]",
    );
    if let Some(script) = meta.and_then(|meta| meta.get_attribute("content"))
        && let Some(navigator) = navigator_with("serviceWorker")
    {
        try_for(navigator.service_worker().register(&script));
    }
}

/// Asks, once a visit, that stored data be spared when the browser clears space.
pub fn ask_for_persistence() {
    thread_local!(static HAS_ASKED: Cell<bool> = const { Cell::new(false) });
    if !HAS_ASKED.replace(true)
        && let Some(Ok(request)) =
            navigator_with("storage").map(|navigator| navigator.storage().persist())
    {
        try_for(request);
    }
}

/// Puts text on the clipboard, and says whether the browser allowed it.
pub async fn copy(text: &str) -> bool {
    match navigator_with("clipboard") {
        Some(navigator) => JsFuture::from(navigator.clipboard().write_text(text))
            .await
            .is_ok(),
        None => false,
    }
}
