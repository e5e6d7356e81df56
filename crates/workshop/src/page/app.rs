//! The running page.

use std::cell::{Ref, RefCell};

use lasertank::editor::Editor;
use lasertank_shell::files::Picker;
use lasertank_shell::frames::FrameLoop;
use lasertank_shell::sound::Speaker;
use lasertank_shell::view::Watch;

use super::camera::Camera;
use super::model::Model;
use super::model::play::Play;
use super::screen::Screen;
use crate::level::Level;

/// It lives as long as the page.
pub struct App {
    model: RefCell<Model>,
    /// Called after every change, so that none can go unstored.
    store_changes: fn(&'static Self),
    pub camera: RefCell<Camera>,
    pub screen: RefCell<Screen>,
    pub frames: FrameLoop,
    pub speaker: Speaker,
    pub picker: Picker,
    pub watch: Watch,
}

impl App {
    /// A page with no level open yet.
    pub fn new(store_changes: fn(&'static Self)) -> &'static Self {
        Box::leak(Box::new(Self {
            model: RefCell::default(),
            store_changes,
            camera: RefCell::default(),
            screen: RefCell::default(),
            frames: FrameLoop::default(),
            speaker: Speaker::default(),
            picker: Picker::default(),
            watch: Watch::default(),
        }))
    }

    /// The state. It must not be held across an `await` or a change.
    pub fn model(&self) -> Ref<'_, Model> {
        self.model.borrow()
    }

    /// Changes the model, then shows and stores the result.
    pub fn change<T>(&'static self, change: impl FnOnce(&mut Model) -> T) -> T {
        self.frames.wake();
        self.change_in_frame(change)
    }

    /// The same from within a frame, which decides itself when the next is due.
    pub fn change_in_frame<T>(&'static self, change: impl FnOnce(&mut Model) -> T) -> T {
        let value = self.quietly(change);
        self.watch.notify();
        (self.store_changes)(self);
        value
    }

    /// Lends the model for work that changes nothing to show or store.
    pub fn quietly<T>(&self, work: impl FnOnce(&mut Model) -> T) -> T {
        work(&mut self.model.borrow_mut())
    }

    /// Plays or winds, with the view on the tank.
    pub fn play(&'static self, change: impl FnOnce(&mut Play)) {
        self.change(|model| change(&mut model.play));
        self.camera.borrow_mut().follows = true;
    }

    /// Edits the level.
    pub fn edit(&'static self, change: impl FnOnce(&mut Editor<Level>)) {
        self.change(|model| model.edit(change));
    }

    /// Ends the stroke, if there is one.
    pub fn end_stroke(&'static self) {
        if self.model().draft.editor.is_dragging() {
            self.edit(Editor::release);
        }
    }

    /// Runs a flow once the earlier ones are done. Then it wakes the clock, which dialogs stop.
    pub fn run(&'static self, flow: impl Future<Output = ()> + 'static) {
        lasertank_shell::flows::run(async move {
            flow.await;
            self.frames.wake();
        });
    }

    /// Moves the view and shows the result.
    pub fn move_camera(&self, change: impl FnOnce(&mut Camera)) {
        change(&mut self.camera.borrow_mut());
        self.frames.wake();
    }
}
