//! The part of a page's wasm that the release site downloads after the first paint.
//!
//! The build moves the code and data that can be reached only through this module into a second
//! file, and names that in a `meta` element. Instantiating it fills in the first one's table and
//! memory.

use std::cell::RefCell;
use std::hint::black_box;
use std::mem::ManuallyDrop;

use gloo::timers::callback::Timeout;
use js_sys::{Object, Reflect, WebAssembly};
use wasm_bindgen_futures::{JsFuture, spawn_local};

use crate::activity::Activity;
use crate::fetch::Download;
use crate::view::{find, set_attribute};

const RETRY_MS: u32 = 2000;

type Action = Box<dyn FnOnce()>;

thread_local! {
    /// `None` once all the code is there.
    static WAITING: RefCell<Option<Vec<Action>>> = const { RefCell::new(Some(Vec::new())) };
    static ACTIVITY: RefCell<Option<Activity>> = const { RefCell::new(None) };
}

/// Runs code of the second part.
///
/// # Panics
/// If that has not arrived, in a debug build too.
pub fn call<T, F: FnOnce() -> T>(action: F) -> T {
    assert!(has_arrived(), "deferred code was called too early");
    black_box(second_part_entry::<T, F> as fn(F) -> T)(action)
}

/// The build knows it by name, and does not follow pointers to it.
fn second_part_entry<T, F: FnOnce() -> T>(action: F) -> T {
    // The compiler merges equal functions, and no other may end up under this name.
    black_box("second part");
    action()
}

/// Runs code of the second part now if that is there, or else in turn when it arrives. The first
/// call starts the download.
pub fn then(action: impl FnOnce() + 'static) {
    // It always runs, and the code to drop it would belong to the first part.
    let action = ManuallyDrop::new(action);
    enqueue(Box::new(move || {
        call(move || ManuallyDrop::into_inner(action)());
    }));
}

/// Starts a task of the second part, as [`then`] would.
pub fn spawn(task: impl Future<Output = ()> + 'static) {
    then(move || spawn_local(task));
}

/// Shows the download's progress, as the player now waits for it.
pub fn show_progress() {
    if !has_arrived() {
        ACTIVITY
            .with_borrow_mut(|it| _ = it.get_or_insert_with(|| Activity::show("Loading...", None)));
    }
}

fn has_arrived() -> bool {
    WAITING.with_borrow(Option::is_none)
}

fn enqueue(action: Action) {
    if has_arrived() {
        return action();
    }
    WAITING.with_borrow_mut(|waiting| {
        let waiting = waiting.get_or_insert_default();
        if waiting.is_empty() {
            spawn_local(load());
        }
        waiting.push(action);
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
    ACTIVITY.take();
    WAITING.take().into_iter().flatten().for_each(|run| run());
}

async fn instantiate(file: &str) -> Option<()> {
    let imports = Object::new();
    Reflect::set(&imports, &"primary".into(), &wasm_bindgen::exports()).ok()?;
    let report =
        |done, total| ACTIVITY.with_borrow(|it| it.iter().for_each(|it| it.report(done, total)));
    let bytes = Download::default().own_file(file, &report).await.ok()?;
    let instance = WebAssembly::instantiate_buffer(&bytes, &imports);
    JsFuture::from(instance).await.ok().map(drop)
}
