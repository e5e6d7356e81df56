//! Work done in a web worker, so that the page stays responsive and can cancel it.

use futures_channel::mpsc::{self, UnboundedReceiver, UnboundedSender};
use gloo::events::{EventListener, EventListenerOptions};
use gloo::timers::callback::Timeout;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{DedicatedWorkerGlobalScope, Event, MessageEvent, WorkerOptions};

use crate::view::always_on;

/// How long a worker may take to download and start.
const PATIENCE_MS: u32 = 30_000;

fn data_of(event: &Event) -> JsValue {
    event.unchecked_ref::<MessageEvent>().data()
}

fn to_message(value: &impl Serialize) -> JsValue {
    let message = serde_wasm_bindgen::to_value(value).ok();
    message.expect("a message is plain data")
}

/// Makes the running worker hand each request to `handle`, which [`tell`]s its replies.
pub fn serve<Request: DeserializeOwned>(handle: impl Fn(Request) + 'static) {
    console_error_panic_hook::set_once();
    always_on(js_sys::global().unchecked_ref(), "message", move |event| {
        handle(serde_wasm_bindgen::from_value(data_of(event)).expect("the page sends requests"));
    });
    // Requests sent before the wasm was running would be lost, so the page waits for this.
    tell(&());
}

/// Sends the page a reply from the running worker.
pub fn tell(reply: &impl Serialize) {
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    let sent = scope.post_message(&to_message(reply));
    sent.expect("a message can be cloned");
}

/// Why a worker gives no more replies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum WorkerError {
    #[error(
        "A part of LaserTank could not be loaded, or ran out of memory. Check your connection."
    )]
    Failed,
    #[error("It was cancelled.")]
    Cancelled,
}

type Received = Result<JsValue, WorkerError>;

/// The page's end of a worker, which runs until this is dropped.
pub struct Worker {
    worker: web_sys::Worker,
    is_running: bool,
    replies: UnboundedReceiver<Received>,
    sender: UnboundedSender<Received>,
    _listeners: [EventListener; 2],
}

impl Worker {
    /// Starts the site's program of that name.
    pub fn start(program: &str) -> Result<Self, WorkerError> {
        let options = WorkerOptions::new();
        options.set_name(program);
        let worker = web_sys::Worker::new_with_options("worker.js", &options);
        let worker = worker.map_err(|_| WorkerError::Failed)?;
        let (sender, replies) = mpsc::unbounded();
        let forward = |name, received: fn(&Event) -> Received| {
            let sender = sender.clone();
            let options = EventListenerOptions::enable_prevent_default();
            EventListener::new_with_options(&worker, name, options, move |it| {
                _ = sender.unbounded_send(received(it))
            })
        };
        let _listeners = [
            forward("message", |event| Ok(data_of(event))),
            forward("error", |event| {
                // The player hears of it, so it is no uncaught error.
                event.prevent_default();
                Err(WorkerError::Failed)
            }),
        ];
        Ok(Self {
            worker,
            is_running: false,
            replies,
            sender,
            _listeners,
        })
    }

    /// A function that makes the wait for a reply fail.
    pub fn canceller(&self) -> impl Fn() + use<> {
        let sender = self.sender.clone();
        move || _ = sender.unbounded_send(Err(WorkerError::Cancelled))
    }

    /// Waits until it has started.
    pub async fn ready(&mut self) -> Result<(), WorkerError> {
        if !self.is_running {
            let sender = self.sender.clone();
            let give_up = move || _ = sender.unbounded_send(Err(WorkerError::Failed));
            let _watchdog = Timeout::new(PATIENCE_MS, give_up);
            self.plain_reply().await?;
            self.is_running = true;
        }
        Ok(())
    }

    /// Sends a request, once the worker is ready for it.
    pub async fn send(&mut self, request: &impl Serialize) -> Result<(), WorkerError> {
        self.ready().await?;
        let sent = self.worker.post_message(&to_message(request));
        sent.map_err(|_| WorkerError::Failed)
    }

    /// Its next reply.
    pub async fn reply<Reply: DeserializeOwned>(&mut self) -> Result<Reply, WorkerError> {
        serde_wasm_bindgen::from_value(self.plain_reply().await?).map_err(|_| WorkerError::Failed)
    }

    /// Its next reply as it came, which spares a small program serde's 15 kB of reading.
    pub(crate) async fn plain_reply(&mut self) -> Received {
        self.replies.recv().await.map_err(|_| WorkerError::Failed)?
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}
