//! The part of a page's wasm that the release site downloads after the first paint.
//!
//! The build moves the code and data that can be reached only through this module into a second
//! file, and names that in a `meta` element. Instantiating it fills in the first one's table and
//! memory.

use std::cell::{Cell, RefCell};
use std::hint::black_box;
use std::mem::ManuallyDrop;

use gloo::timers::callback::Timeout;
use js_sys::{Object, Reflect, WebAssembly};
use wasm_bindgen_futures::{JsFuture, spawn_local};

use crate::activity::Activity;
use crate::fetch::{Download, FetchError};
use crate::view::find;

const RETRY_MS: u32 = 2000;
/// How long the download may take before a player who does not wait for it is told.
const QUIET_MS: u32 = 3000;

const LOADING: &str = "Loading...";
const RETRYING: &str = "Loading failed. Trying again...";
const OUTDATED: &str = "The site has changed. Please reload.";

struct Action {
    run: Box<dyn FnOnce()>,
    /// Whether a later one of this kind takes its place.
    is_replaceable: bool,
}

impl Action {
    fn new(action: impl FnOnce() + 'static, is_replaceable: bool) -> Self {
        // The code to drop it would belong to the first part, so one that is replaced leaks.
        let action = ManuallyDrop::new(action);
        Self {
            run: Box::new(move || call(move || ManuallyDrop::into_inner(action)())),
            is_replaceable,
        }
    }
}

thread_local! {
    /// `None` once all the code is there.
    static WAITING: RefCell<Option<Vec<Action>>> = const { RefCell::new(Some(Vec::new())) };
    static ACTIVITY: RefCell<Option<Activity>> = const { RefCell::new(None) };
    static WARNING: Cell<&'static str> = const { Cell::new("") };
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
    enqueue(Action::new(action, false));
}

/// As [`then`], but of those that wait only the latest runs, so that commands do not pile up.
pub fn then_if_latest(action: impl FnOnce() + 'static) {
    enqueue(Action::new(action, true));
}

/// Starts a task of the second part, as [`then`] would.
pub fn spawn(task: impl Future<Output = ()> + 'static) {
    then(move || spawn_local(task));
}

/// Shows the download's progress, as the player now waits for it.
pub fn show_progress() {
    if !has_arrived() && ACTIVITY.with_borrow(Option::is_none) {
        show(LOADING);
    }
}

/// Adds a `warning` to the progress, and shows that unasked if the download is slow.
pub fn warn_while_loading(warning: &'static str) {
    WARNING.set(warning);
    Timeout::new(QUIET_MS, show_progress).forget();
}

fn show(state: &str) {
    ACTIVITY.with_borrow_mut(|activity| {
        let activity = activity.get_or_insert_with(|| Activity::show(LOADING, None));
        activity.say(&[state, "\n", WARNING.get()].concat());
    });
}

fn report(done: usize, total: Option<usize>) {
    if ACTIVITY.with_borrow(Option::is_some) {
        show(LOADING);
        ACTIVITY.with_borrow(|it| it.iter().for_each(|it| it.report(done, total)));
    }
}

fn has_arrived() -> bool {
    WAITING.with_borrow(Option::is_none)
}

fn enqueue(action: Action) {
    if has_arrived() {
        return (action.run)();
    }
    WAITING.with_borrow_mut(|waiting| {
        let waiting = waiting.get_or_insert_default();
        if waiting.is_empty() {
            spawn_local(load());
        }
        waiting.retain(|earlier| !(earlier.is_replaceable && action.is_replaceable));
        waiting.push(action);
    });
}

/// Tries until it succeeds. A download that stalls fails by itself.
async fn load() {
    let page = gloo::utils::document_element();
    let file =
        find(&page, "meta[name=deferred-wasm]").and_then(|meta| meta.get_attribute("content"));
    if let Some(file) = file
        && let Err(state) = download(&file).await
    {
        show(state);
        Timeout::new(RETRY_MS, || spawn_local(load())).forget();
        return;
    }
    ACTIVITY.take();
    for action in WAITING.take().into_iter().flatten() {
        (action.run)();
    }
}

/// Fails with what to tell the player.
async fn download(file: &str) -> Result<(), &'static str> {
    match Download::default().own_file(file, &report).await {
        Ok(bytes) => instantiate(&bytes).await.ok_or(RETRYING),
        // Each release has its own name for the file.
        Err(FetchError::Missing) => Err(OUTDATED),
        Err(_) => Err(RETRYING),
    }
}

async fn instantiate(bytes: &[u8]) -> Option<()> {
    let imports = Object::new();
    Reflect::set(&imports, &"primary".into(), &wasm_bindgen::exports()).ok()?;
    let instance = WebAssembly::instantiate_buffer(bytes, &imports);
    JsFuture::from(instance).await.ok().map(drop)
}
