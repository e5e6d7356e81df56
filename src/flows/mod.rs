//! What happens after a command, step by step. A flow asks first and changes things last.

pub mod downloads;
pub mod editor;
pub mod endings;
pub mod exports;
pub mod fast_forward;
mod finale;
pub mod graphics;
pub mod help;
pub mod language;
pub mod levels;
pub mod link;
pub mod opening;
pub mod original;
pub mod recordings;
pub mod settings;
pub mod share;
pub mod solution;
pub mod stored;
pub mod stored_files;
pub mod stored_recordings;
pub mod tabs;
pub mod workshop;

use std::pin::Pin;

use lasertank_shell::{deferred, flows};

use crate::app::App;

/// Runs a flow once the earlier ones are done. This keeps its code out of the first download.
/// Until the second has arrived, a flow takes the place of one that is waiting.
pub fn run(app: &'static App, flow: impl Future<Output = ()> + 'static) {
    deferred::show_progress();
    deferred::then_if_latest(move || queue(app, Box::pin(flow)));
}

/// As [`run`], for a flow that brings files. No other takes its place.
pub fn run_without_fail(app: &'static App, flow: impl Future<Output = ()> + 'static) {
    deferred::show_progress();
    deferred::then(move || queue(app, Box::pin(flow)));
}

fn queue(app: &'static App, flow: Pin<Box<dyn Future<Output = ()>>>) {
    flows::run(async move {
        flow.await;
        // The game may have ended in the flow or behind its dialogs.
        endings::settle(app).await;
        app.frames.wake();
    });
}
