//! Claiming a name against the site's other tabs, through Web Locks.

use js_sys::{Object, Promise, Reflect};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    // `web-sys` has these only among its unstable bindings.
    #[wasm_bindgen(catch, js_namespace = ["navigator", "locks"], js_name = request)]
    fn request_lock(name: &str, options: &Object, granted: &JsValue) -> Result<Promise, JsValue>;
}

/// A name that no other tab can claim until this is dropped or the page goes.
pub struct Claim(js_sys::Function);

impl Drop for Claim {
    fn drop(&mut self) {
        let _ = self.0.call0(&JsValue::UNDEFINED);
    }
}

/// Claims a name. Fails if another tab has it, or if the browser cannot tell.
pub async fn claim(name: &str) -> Option<Claim> {
    let (answer, waiting) = futures_channel::oneshot::channel();
    let answer = std::rc::Rc::new(std::cell::Cell::new(Some(answer)));
    let unanswered = answer.clone();
    // The lock is held until the promise that this returns is resolved.
    let granted = Closure::once_into_js(move |lock: JsValue| {
        Promise::new(&mut |release, _| {
            let claim = Some(Claim(release)).filter(|_| lock.is_object());
            answer.take().map(|answer| answer.send(claim));
        })
    });
    let options = Object::new();
    Reflect::set(&options, &"ifAvailable".into(), &JsValue::TRUE).ok()?;
    let request = request_lock(name, &options, &granted).ok()?;
    wasm_bindgen_futures::spawn_local(async move {
        // A browser that blocks storage rejects the request without calling back.
        let _ = wasm_bindgen_futures::JsFuture::from(request).await;
        unanswered.take();
    });
    waiting.await.ok()?
}

/// Whether the browser has locks here. Plain http on a network has none.
pub fn are_available() -> bool {
    crate::host::navigator_with("locks").is_some()
}

/// A name that no tab has used. Later ones sort later.
pub fn new_id() -> String {
    format!(
        "{:x}-{:x}",
        js_sys::Date::now() as u64,
        (js_sys::Math::random() * 2f64.powi(52)) as u64
    )
}
