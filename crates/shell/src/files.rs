//! Files from and to the player's disk.

use gloo::file::{Blob, ObjectUrl};
use gloo::timers::callback::Timeout;
use js_sys::Uint8Array;
use lasertank::formats::harmless_file_name;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{DragEvent, Event, File, FileList, HtmlInputElement};

use crate::view::{always_on, el, set_attribute};

/// A browser reads a download's bytes a little after the click.
const DOWNLOAD_LIFETIME_MS: u32 = 60_000;

/// The system's file picker, through the hidden input `#picker`.
pub struct Picker(HtmlInputElement);

impl Default for Picker {
    fn default() -> Self {
        let input = el("input", "")
            .attr("id", "picker")
            .attr("type", "file")
            .attr("hidden", "");
        let picker = Self(input.element().unchecked_into());
        picker.0.set_multiple(true);
        input.mount(&gloo::utils::body());
        picker
    }
}

impl Picker {
    /// Hears of every choice. Cancelling chooses no files.
    pub fn on_choice(&self, chosen: impl Fn(Vec<File>) + Clone + 'static) {
        let (input, cancelled) = (self.0.clone(), chosen.clone());
        always_on(&self.0, "cancel", move |_| cancelled(Vec::new()));
        always_on(&self.0, "change", move |_| {
            let files = list(input.files());
            // Otherwise the same file could not be picked twice running.
            input.set_value("");
            chosen(files);
        });
    }

    /// Opens the picker, showing files with these extensions, such as `.lvl,.ltg`.
    pub fn open(&self, extensions: &str) {
        // iOS greys out every kind of file that it does not know, so a touch screen gets no filter.
        let has_touch = gloo::utils::window().navigator().max_touch_points() > 0;
        // Some systems match the letter case, and real files come in both.
        let both_cases = [extensions, &extensions.to_ascii_uppercase()].join(",");
        set_attribute(&self.0, "accept", (!has_touch).then_some(&both_cases));
        self.0.click();
    }
}

/// Hears of files dropped anywhere on the page. Meanwhile `body` has `data-dropping`.
pub fn on_drop(dropped: impl Fn(Vec<File>) + 'static) {
    let window = gloo::utils::window();
    let mark =
        |is_over: bool| set_attribute(&gloo::utils::body(), "data-dropping", is_over.then_some(""));
    let carried = |event: &Event| {
        event
            .unchecked_ref::<DragEvent>()
            .data_transfer()
            .filter(|data| data.types().includes(&"Files".into(), 0))
    };
    always_on(&window, "dragleave", move |_| mark(false));
    always_on(&window, "dragover", move |event| {
        if carried(event).is_some() {
            event.prevent_default();
            mark(true);
        }
    });
    always_on(&window, "drop", move |event| {
        mark(false);
        if let Some(data) = carried(event) {
            event.prevent_default();
            dropped(list(data.files()));
        }
    });
}

fn list(files: Option<FileList>) -> Vec<File> {
    let each = |files: FileList| {
        (0..files.length())
            .filter_map(|index| files.get(index))
            .collect()
    };
    files.map(each).unwrap_or_default()
}

/// What to tell the player when [`read`] fails.
pub const UNREADABLE: &str = "The browser could not read it.";

/// Starts reading a file at once. The result is `None` if the browser cannot read it.
pub fn read(file: &web_sys::Blob) -> impl Future<Output = Option<Vec<u8>>> + use<> {
    let reading = JsFuture::from(file.array_buffer());
    async { Some(Uint8Array::new(&reading.await.ok()?).to_vec()) }
}

/// Bytes as the browser holds a file.
pub fn blob_of(bytes: &[u8]) -> web_sys::Blob {
    Blob::new_with_options(bytes, Some("application/octet-stream")).into()
}

/// Hands a file to the browser's downloads.
pub fn download(name: &str, bytes: &[u8]) {
    download_blob(name, blob_of(bytes));
}

/// Hands a file that the browser holds already to its downloads.
pub fn download_blob(name: &str, file: web_sys::Blob) {
    let url = ObjectUrl::from(file);
    el("a", "")
        .attr("href", &url)
        .attr("download", &harmless_file_name(name))
        .element()
        .click();
    Timeout::new(DOWNLOAD_LIFETIME_MS, move || drop(url)).forget();
}
