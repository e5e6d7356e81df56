//! Showing that something is loading, while play goes on.

use std::cell::Cell;

use web_sys::HtmlElement;

use crate::fetch::{Download, FetchError};
use crate::progress::set_progress;
use crate::view::{El, Mounted, div, el, focus_home};
use crate::widgets::button;
use crate::words::CANCEL;

/// A small box with a progress bar. It shows until it is dropped.
pub(crate) struct Activity {
    mounted: Option<Mounted>,
    text: HtmlElement,
    bar: HtmlElement,
}

impl Activity {
    pub fn show(text: &str, cancel: Option<El>) -> Self {
        let bar = el("progress", "").attr("aria-label", text);
        let text = el("p", "").text(text);
        let (text_element, bar_element) = (text.element(), bar.element());
        let view = div("window activity").attr("role", "status");
        let view = view.children([text, bar]).children(cancel);
        Self {
            mounted: Some(view.mount(&gloo::utils::body())),
            text: text_element,
            bar: bar_element,
        }
    }

    pub fn say(&self, text: &str) {
        // A screen reader would repeat it.
        if self.text.text_content().as_deref() != Some(text) {
            self.text.set_text_content(Some(text));
        }
    }

    pub fn report(&self, done: usize, total: Option<usize>) {
        set_progress(&self.bar, done, total);
    }
}

impl Drop for Activity {
    fn drop(&mut self) {
        if let Some(mounted) = self.mounted.take() {
            mounted.remove();
        }
    }
}

/// One of the site's help files as a sheet to scroll. Await it outside any flow, so that a slow
/// line holds nothing up. There is none if the player cancels, or has asked for it already.
pub async fn help_sheet(file: &str) -> Option<Result<El, FetchError>> {
    thread_local!(static IS_LOADING: Cell<bool> = const { Cell::new(false) });
    if IS_LOADING.replace(true) {
        return None;
    }
    let download = Download::default();
    let cancelled = download.clone();
    let cancel = button(&CANCEL.text()).on_click(move || {
        cancelled.cancel();
        focus_home();
    });
    let activity = Activity::show("Loading the help...", Some(cancel));
    let html = (download.own_file(file, &|done, total| activity.report(done, total))).await;
    IS_LOADING.set(false);
    let sheet = html.map(|html| {
        let sheet = div("sheet help")
            .attr("tabindex", "0")
            .attr("autofocus", "");
        // Only the site's own files are ever inserted as markup.
        sheet
            .element()
            .set_inner_html(&String::from_utf8_lossy(&html));
        sheet
    });
    Some(sheet).filter(|sheet| !matches!(sheet, Err(FetchError::Cancelled)))
}
