//! Running a page's flows one after another, so that no two interleave their dialogs.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::pin::Pin;

/// Something that a command has started.
pub type Task = Pin<Box<dyn Future<Output = ()>>>;

/// The tasks that wait. It is `None` while none runs.
#[derive(Default)]
pub struct TaskQueue(RefCell<Option<VecDeque<Task>>>);

impl TaskQueue {
    /// Adds a task, and says whether the caller has to start working through them.
    #[must_use]
    pub fn push(&self, task: Task) -> bool {
        let mut waiting = self.0.borrow_mut();
        let was_idle = waiting.is_none();
        waiting.get_or_insert_default().push_back(task);
        was_idle
    }

    /// The next task. Once there is none, the queue is idle again.
    pub fn pop(&self) -> Option<Task> {
        let mut waiting = self.0.borrow_mut();
        let next = waiting.as_mut()?.pop_front();
        waiting.take_if(|_| next.is_none());
        next
    }
}
