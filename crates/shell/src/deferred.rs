//! The part of a page's wasm that the release site downloads after the first paint.
//!
//! The build moves code that is not needed to start playing into a second module, and names that
//! in a `meta` element. Instantiating it fills its functions into the first module's table.

use std::cell::RefCell;

use gloo::timers::callback::Timeout;
use js_sys::{Object, Reflect, WebAssembly};
use wasm_bindgen_futures::{JsFuture, spawn_local};

use crate::fetch::own_file;
use crate::tasks::Task;
use crate::view::{find, set_attribute};

const RETRY_MS: u32 = 2000;

thread_local! {
    /// `None` once all the code is there.
    static WAITING: RefCell<Option<Vec<Task>>> = const { RefCell::new(Some(Vec::new())) };
}

/// Runs a task once all the code is there. The first call starts the download.
pub fn spawn(task: impl Future<Output = ()> + 'static) {
    // Were the optimiser to see through the box, the task would count as needed from the start.
    spawn_boxed(std::hint::black_box(Box::pin(task)));
}

/// Waits until all the code is there.
pub async fn arrival() {
    let (arrived, waiting) = futures_channel::oneshot::channel();
    spawn(async move { _ = arrived.send(()) });
    let _ = waiting.await;
}

/// A function that may be in the second part, for a caller that knows that this has arrived.
pub fn function<F>(pointer: F) -> F {
    std::hint::black_box(pointer)
}

fn spawn_boxed(task: Task) {
    WAITING.with_borrow_mut(|waiting| match waiting {
        None => spawn_local(task),
        Some(waiting) => {
            if waiting.is_empty() {
                spawn_local(load());
            }
            waiting.push(task);
        }
    });
}

async fn load() {
    let page = gloo::utils::document_element();
    let file =
        find(&page, "meta[name=deferred-wasm]").and_then(|meta| meta.get_attribute("content"));
    if let Some(file) = file
        && instantiate(&file).await.is_none()
    {
        set_attribute(&page, "data-incomplete", Some(""));
        Timeout::new(RETRY_MS, || spawn_local(load())).forget();
        return;
    }
    set_attribute(&page, "data-incomplete", None);
    WAITING.take().into_iter().flatten().for_each(spawn_local);
}

async fn instantiate(file: &str) -> Option<()> {
    let imports = Object::new();
    Reflect::set(&imports, &"primary".into(), &wasm_bindgen::exports()).ok()?;
    let instance = WebAssembly::instantiate_buffer(&own_file(file).await?, &imports);
    JsFuture::from(instance).await.ok().map(drop)
}
