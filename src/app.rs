//! The running page: the model, and the parts of the browser that serve it.

use std::cell::{Cell, Ref, RefCell};

use lasertank::formats::LevelNumber;
use lasertank_shell::files::Picker;
use lasertank_shell::frames::FrameLoop;
use lasertank_shell::sound::Speaker;
use lasertank_shell::storage::Store;
use lasertank_shell::tasks::TaskQueue;
use lasertank_shell::view::Watch;
use lasertank_shell::{deferred, dialog};
use wasm_bindgen_futures::spawn_local;

use crate::flows;
use crate::input::Purpose;
use crate::model::{Model, Play, Workbench};
use crate::screen::Screen;
use crate::store::change_settings;
use crate::store::tabs::{self, Seat};

/// It lives as long as the page, so handlers hold a plain `&'static App`.
pub struct App {
    model: RefCell<Model>,
    pub screen: RefCell<Screen>,
    pub store: Store,
    pub seat: RefCell<Option<Seat>>,
    pub frames: FrameLoop,
    pub speaker: Speaker,
    pub picker: Picker,
    /// What the open file picker is for.
    pub picking: Cell<Option<Purpose>>,
    /// Notified of every change but a tick.
    pub watch: Watch,
    /// Notified of ticks too.
    pub counters: Watch,
    /// Grows when the window has to be built anew, as for another language.
    pub window_version: Cell<u32>,
    pub flows: TaskQueue,
}

impl App {
    pub fn new(store: Store) -> &'static Self {
        Box::leak(Box::new(Self {
            model: RefCell::default(),
            screen: RefCell::default(),
            store,
            seat: RefCell::default(),
            frames: FrameLoop::default(),
            speaker: Speaker::default(),
            picker: Picker::default(),
            picking: Cell::default(),
            watch: Watch::default(),
            counters: Watch::default(),
            window_version: Cell::default(),
            flows: TaskQueue::default(),
        }))
    }

    pub fn model(&self) -> Ref<'_, Model> {
        self.model.borrow()
    }

    /// Changes the model, then shows and stores the result.
    pub fn change<T>(&'static self, change: impl FnOnce(&mut Model) -> T) -> T {
        let result = change(&mut self.model.borrow_mut());
        self.refresh();
        result
    }

    /// Changes the attempt, if there is one, then shows and stores the result.
    pub fn change_play(&'static self, change: impl FnOnce(&mut Play)) {
        self.change(|model| model.play.as_mut().map(change));
    }

    /// Changes the draft, then shows and stores the result.
    pub fn change_bench(&'static self, change: impl FnOnce(&mut Workbench)) {
        self.change(|model| {
            change(&mut model.bench);
            model.bench.version += 1;
        });
    }

    /// Reaches the attempt for ticks and key presses, which are too frequent for a whole refresh.
    pub fn with_play<T>(&self, action: impl FnOnce(&mut Play) -> T) -> Option<T> {
        self.model.borrow_mut().play.as_mut().map(action)
    }

    pub fn refresh(&'static self) {
        self.watch.notify();
        self.counters.notify();
        self.frames.wake();
        tabs::save(self);
    }

    /// Runs a flow once the earlier ones are done, so that no two interleave their dialogs.
    pub fn run(&'static self, flow: impl Future<Output = ()> + 'static) {
        deferred::then(move || {
            if self.flows.push(Box::pin(flow)) {
                spawn_local(flows::run_waiting(self));
            }
        });
    }

    /// Has a game that is over dealt with, once no dialog is in the way.
    pub fn notice_ending(&'static self) {
        let (is_dead, is_watched, has_won) = self
            .with_play(|play| (play.is_dead(), play.playback.is_some(), play.is_victory_due))
            .unwrap_or_default();
        if is_dead && is_watched {
            dialog::dismiss();
        }
        if is_dead || has_won {
            // Endings are looked for after every flow.
            self.run(async {});
        }
    }

    /// Loads a level of the open collection, without asking about the game in progress.
    pub fn load_level(&'static self, number: LevelNumber) {
        self.change(|model| model.load_level(number));
        self.remember_level();
    }

    /// Notes the current level for New and for the next visit, if the player wants that.
    pub fn remember_level(&'static self) {
        let (collection, number) = (
            self.model().collection.id.clone(),
            self.model().level_number(),
        );
        if let Some(number) = number.filter(|_| self.model().settings.remember_level) {
            change_settings(self, move |settings| {
                settings.last_collection = Some(collection.clone());
                settings.last_level = number.get();
            });
        }
    }
}
