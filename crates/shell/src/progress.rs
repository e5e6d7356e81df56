//! A progress bar with Cancel, for work that may take a while.

use crate::dialog::{Answer, Dialog, Pending};
use crate::fetch::{Address, Download, FetchError};
use crate::view::{div, el, set_attribute};
use crate::widgets::buttons;
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlElement;

use crate::boxes::cancel_button;

/// Open until it is dropped. The style sheet fades it in late, so quick work shows nothing.
pub struct Progress {
    dialog: Dialog,
    closed: Option<Pending>,
    text: HtmlElement,
    bar: HtmlElement,
}

impl Progress {
    /// A bar with Cancel.
    pub fn show(title: &str) -> Self {
        Self::open(title, true)
    }

    /// A bar for work that is done whole or not at all.
    pub fn without_cancel(title: &str) -> Self {
        Self::open(title, false)
    }

    fn open(title: &str, has_cancel: bool) -> Self {
        let (dialog, text, bar) = (
            Dialog::default(),
            el("p", ""),
            el("progress", "").attr("aria-label", title),
        );
        let elements = (text.element(), bar.element());
        let closed = dialog.show(
            title,
            div("form progress").children([
                text,
                bar,
                buttons(has_cancel.then(|| cancel_button(&dialog))),
            ]),
        );
        Self {
            dialog,
            closed: Some(closed),
            text: elements.0,
            bar: elements.1,
        }
    }

    /// A bar whose Cancel stops the downloads made through the handle.
    pub fn of_download() -> (Self, Download) {
        let (mut progress, download) = (Self::show("Downloading"), Download::default());
        let cancelled = download.clone();
        progress.on_close(move || cancelled.cancel());
        (progress, download)
    }

    /// Says what is being done, and how far that is. Without a `total` the bar only moves.
    pub fn report(&self, text: &str, done: usize, total: Option<usize>) {
        self.text.set_text_content(Some(text));
        set_progress(&self.bar, done, total);
    }

    /// Whether the player has closed it.
    pub fn is_cancelled(&self) -> bool {
        !self.dialog.is_shown()
    }

    /// Calls `stop` when the dialog closes, for whatever reason.
    pub fn on_close(&mut self, stop: impl FnOnce() + 'static) {
        if let Some(closed) = self.closed.take() {
            spawn_local(async move {
                closed.await;
                stop();
            });
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.dialog.close(Answer::Yes);
    }
}

pub(crate) fn set_progress(bar: &HtmlElement, done: usize, total: Option<usize>) {
    set_attribute(bar, "max", total.map(|total| total.to_string()).as_deref());
    set_attribute(bar, "value", total.map(|_| done.to_string()).as_deref());
}

/// Downloads one file behind a progress bar.
pub async fn download(address: &Address, limit: usize) -> Result<Vec<u8>, FetchError> {
    let ((progress, download), name) = (Progress::of_download(), address.file_name());
    progress.report(&name, 0, None);
    let report = |done, total| progress.report(&format!("{name}: {} kB", done / 1000), done, total);
    download.get(address, limit, &report).await
}
