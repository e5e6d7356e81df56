//! Work done in a web worker, so that the page stays responsive and can cancel it.

use std::cell::Cell;
use std::rc::Rc;

use futures_channel::oneshot;
use gloo::events::EventListener;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent, Worker};

use crate::view::always_on;

/// Makes the running worker answer each request with `answer`.
pub fn serve(answer: fn(JsValue) -> JsValue) {
    console_error_panic_hook::set_once();
    always_on(js_sys::global().unchecked_ref(), "message", move |event| {
        tell(&answer(event.unchecked_ref::<MessageEvent>().data()));
    });
    // Requests sent before the wasm was running would be lost, so the page waits for this.
    tell(&JsValue::NULL);
}

/// Sends the page a message from the running worker, which may be ahead of its answer.
pub fn tell(message: &JsValue) {
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    scope
        .post_message(message)
        .expect("a message can be cloned");
}

/// A handle on one request to a worker, through which it is cancelled.
#[derive(Clone, Default)]
pub struct Job(Rc<Cell<Option<oneshot::Sender<JsValue>>>>);

impl Job {
    /// Starts the worker at `script`, and ends it after its answer. There is none if it cannot
    /// be loaded, fails or is cancelled.
    pub async fn run(&self, script: &str, request: JsValue) -> Option<JsValue> {
        self.follow(script, request, Box::new(|_| true)).await
    }

    /// As [`Self::run`], but `is_answer` sees each message and says whether it is the last.
    pub async fn follow(
        &self,
        script: &str,
        request: JsValue,
        is_answer: Box<dyn Fn(&JsValue) -> bool>,
    ) -> Option<JsValue> {
        let (answer, answered) = oneshot::channel();
        self.0.set(Some(answer));
        let worker = Worker::new(script).ok()?;
        let (asked, replied, failed) = (worker.clone(), self.clone(), self.clone());
        let mut request = Some(request);
        let _on_message =
            EventListener::new(&worker, "message", move |event| match request.take() {
                Some(request) => _ = asked.post_message(&request),
                None => {
                    let message = event.unchecked_ref::<MessageEvent>().data();
                    if is_answer(&message) {
                        _ = replied.0.take().map(|answer| answer.send(message));
                    }
                }
            });
        let _on_error = EventListener::new(&worker, "error", move |_| failed.cancel());
        let reply = answered.await.ok();
        worker.terminate();
        reply
    }

    /// Ends the worker, wherever it is.
    pub fn cancel(&self) {
        self.0.take();
    }
}
