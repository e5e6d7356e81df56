//! What a page asks of the browser beyond drawing: offline use, lasting storage and the clipboard.

use std::cell::Cell;

use js_sys::{Promise, Reflect};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::Navigator;

use crate::view::{always_on, find};

#[wasm_bindgen]
extern "C" {
    /// Only browsers built on Chromium have this event.
    type BeforeInstallPromptEvent;

    #[wasm_bindgen(method)]
    fn prompt(this: &BeforeInstallPromptEvent) -> Promise;
}

thread_local! {
    static INSTALL_OFFER: Cell<Option<BeforeInstallPromptEvent>> = const { Cell::new(None) };
}

/// The navigator, if it has that feature. Plain http on a network has none of those used here.
fn navigator_with(feature: &str) -> Option<Navigator> {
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
    always_on(&gloo::utils::window(), "beforeinstallprompt", |offer| {
        INSTALL_OFFER.set(Some(offer.clone().unchecked_into()));
    });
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

/// Asks, once a visit, that stored data be spared when the browser clears space, and says whether
/// it will be.
pub(crate) async fn persist() -> bool {
    thread_local! {
        static REQUEST: Option<Promise> = navigator_with("storage").and_then(|it| it.storage().persist().ok());
    }
    match REQUEST.with(Clone::clone) {
        Some(request) => JsFuture::from(request).await.is_ok_and(|it| it.is_truthy()),
        None => false,
    }
}

/// Whether the page runs as an app of its own, whose data Safari does not erase.
pub(crate) fn is_installed() -> bool {
    let query = gloo::utils::window().match_media("(display-mode: standalone)");
    query.ok().flatten().is_some_and(|query| query.matches())
}

/// Shows the browser's own offer to install the page, and says whether it has one.
pub(crate) fn offer_to_install() -> bool {
    let offer = INSTALL_OFFER.take();
    offer.map(|offer| try_for(offer.prompt())).is_some()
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
