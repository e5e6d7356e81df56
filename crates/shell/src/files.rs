//! Files from and to the player's disk.

use gloo::file::callbacks::read_as_bytes;
use gloo::file::{Blob, ObjectUrl};
use gloo::timers::callback::Timeout;
use wasm_bindgen::JsCast;
use web_sys::{File, FileList, HtmlInputElement};

use crate::view::{always_on, el};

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
        // Some systems match the letter case, and real files come in both.
        self.0
            .set_accept(&[extensions, &extensions.to_ascii_uppercase()].join(","));
        self.0.click();
    }
}

/// The files of an input or a drop.
pub fn list(files: Option<FileList>) -> Vec<File> {
    let each = |files: FileList| {
        (0..files.length())
            .filter_map(|index| files.get(index))
            .collect()
    };
    files.map(each).unwrap_or_default()
}

/// A file's bytes, or `None` if the browser cannot read it.
pub async fn read(file: &File) -> Option<Vec<u8>> {
    let (done, waiting) = futures_channel::oneshot::channel();
    let blob = Blob::from(web_sys::Blob::from(file.clone()));
    let _reader = read_as_bytes(&blob, move |bytes| _ = done.send(bytes.ok()));
    waiting.await.ok()?
}

/// Hands a file to the browser's downloads.
pub fn download(name: &str, bytes: &[u8]) {
    let url = ObjectUrl::from(Blob::new_with_options(
        bytes,
        Some("application/octet-stream"),
    ));
    el("a", "")
        .attr("href", &url)
        .attr("download", name)
        .element()
        .click();
    Timeout::new(DOWNLOAD_LIFETIME_MS, move || drop(url)).forget();
}
