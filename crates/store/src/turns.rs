//! Letting tasks go one at a time.

use std::cell::Cell;

use futures_channel::oneshot;

/// A queue in which tasks are served in the order in which they joined.
#[derive(Default)]
pub struct Turns {
    end_of_last: Cell<Option<oneshot::Receiver<()>>>,
}

/// The next task waits until this is dropped.
pub struct Turn {
    _end: oneshot::Sender<()>,
}

impl Turns {
    /// Joins the queue, and waits until all earlier turns have ended.
    pub async fn wait(&self) -> Turn {
        let (end, end_of_this) = oneshot::channel();
        if let Some(end_of_last) = self.end_of_last.replace(Some(end_of_this)) {
            // Nothing is ever sent: the signal is that the sender is dropped.
            let _ = end_of_last.await;
        }
        Turn { _end: end }
    }
}
