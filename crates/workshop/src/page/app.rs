//! The running page.

use std::cell::{Ref, RefCell};

use lasertank::editor::Editor;
use lasertank::session::Tape;
use lasertank_shell::files::Picker;
use lasertank_shell::frames::FrameLoop;
use lasertank_shell::sound::Speaker;
use lasertank_shell::storage::{Change, Store};
use lasertank_shell::tasks::TaskQueue;
use lasertank_shell::view::Watch;
use wasm_bindgen_futures::spawn_local;

use super::camera::Camera;
use super::drafts;
use super::model::Model;
use super::progress::Attempt;
use super::screen::Screen;
use crate::level::Level;
use crate::rules::Workshop;

/// It lives as long as the page.
pub struct App {
    model: RefCell<Model>,
    pub attempt: RefCell<Attempt>,
    pub camera: RefCell<Camera>,
    pub screen: RefCell<Screen>,
    pub store: Store,
    pub frames: FrameLoop,
    pub speaker: Speaker,
    pub picker: Picker,
    pub watch: Watch,
    tasks: TaskQueue,
}

impl App {
    /// A page with no level open yet.
    pub fn new(store: Store) -> &'static Self {
        Box::leak(Box::new(Self {
            model: RefCell::default(),
            attempt: RefCell::default(),
            camera: RefCell::default(),
            screen: RefCell::default(),
            store,
            frames: FrameLoop::default(),
            speaker: Speaker::default(),
            picker: Picker::default(),
            watch: Watch::default(),
            tasks: TaskQueue::default(),
        }))
    }

    /// The state. It must not be held across an `await` or a change.
    pub fn model(&self) -> Ref<'_, Model> {
        self.model.borrow()
    }

    /// Changes the model and shows the result.
    pub fn change<T>(&self, change: impl FnOnce(&mut Model) -> T) -> T {
        self.watch.notify();
        self.frames.wake();
        self.quietly(change)
    }

    /// Changes the model from within a frame, which sees to what follows.
    pub fn quietly<T>(&self, change: impl FnOnce(&mut Model) -> T) -> T {
        change(&mut self.model.borrow_mut())
    }

    /// Plays or winds, with the view on the tank.
    pub fn with_tape(&self, change: impl FnOnce(&mut Tape<Workshop>)) {
        self.change(|model| change(&mut model.tape));
        self.camera.borrow_mut().follows = true;
    }

    /// Edits the level. The draft is stored unless a stroke is still going on.
    pub fn edit(&'static self, change: impl FnOnce(&mut Editor<Level>)) {
        self.change(|model| model.edit(change));
        if !self.model().editor.is_dragging() {
            drafts::store(self);
        }
    }

    /// Stores a change in its turn, without waiting for that.
    pub fn write(&'static self, change: Change) {
        self.write_all(vec![change]);
    }

    /// The same for changes of which all or none are stored.
    pub fn write_all(&'static self, changes: Vec<Change>) {
        spawn_local(async move { _ = self.store.write(changes).await });
    }

    /// Moves the view and shows the result.
    pub fn move_camera(&self, change: impl FnOnce(&mut Camera)) {
        change(&mut self.camera.borrow_mut());
        self.frames.wake();
    }

    /// Runs a flow once the earlier ones are done.
    pub fn run(&'static self, flow: impl Future<Output = ()> + 'static) {
        if self.tasks.push(Box::pin(flow)) {
            spawn_local(async move {
                while let Some(flow) = self.tasks.pop() {
                    flow.await;
                }
                self.frames.wake();
            });
        }
    }
}
