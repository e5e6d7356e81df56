//! The running page: the model, and the parts of the browser that serve it.

use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;

use lasertank::editor::Editor;
use lasertank_shell::files::Picker;
use lasertank_shell::frames::FrameLoop;
use lasertank_shell::link::Link;
use lasertank_shell::sound::Speaker;
use lasertank_shell::storage::{crossing, import, or_notice, store, tab_notes};
use lasertank_shell::view::Watch;
use lasertank_shell::{deferred, held_keys};
use lasertank_store::tabs::{Tab, TabWriter};
use wasm_bindgen_futures::spawn_local;

use crate::model::{Editing, Model, Play};
use crate::screen::Screen;

/// Why files are being opened. Any kind of file is taken whatever the purpose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    Playback,
    Resume,
    Graphics,
    Scores,
    Language,
    Backup,
}

/// Where this tab's state is stored, and what was last sent there.
struct Saving {
    writer: Rc<TabWriter>,
    last: Option<Tab>,
}

/// It lives as long as the page, so handlers hold a plain `&'static App`.
#[derive(Default)]
pub struct App {
    model: RefCell<Model>,
    /// Until there is this, nothing is written.
    saving: RefCell<Option<Saving>>,
    pub screen: RefCell<Screen>,
    pub frames: FrameLoop,
    pub speaker: Speaker,
    pub picker: Picker,
    /// What the open file picker is for.
    pub picking: Cell<Option<Purpose>>,
    /// Notified of every change but a tick.
    pub watch: Watch,
    /// Notified of ticks too.
    pub counters: Watch,
}

/// The name of the note that holds the id of this tab's state. Each link that a tab follows has
/// a state of its own, so that Back returns to the game before.
pub fn tab_id_note() -> String {
    crossing::state_note(&Link::of_page().query)
}

impl App {
    pub fn model(&self) -> Ref<'_, Model> {
        self.model.borrow()
    }

    /// Changes the model, then shows and stores the result.
    pub fn change<T>(&self, change: impl FnOnce(&mut Model) -> T) -> T {
        let attempts = self.model().attempts;
        let result = change(&mut self.model.borrow_mut());
        if self.model().attempts != attempts {
            held_keys::end();
        }
        self.refresh();
        result
    }

    /// Changes the attempt, if there is one, then shows and stores the result.
    pub fn change_play(&self, change: impl FnOnce(&mut Play)) {
        self.change(|model| model.play.as_mut().map(change));
    }

    /// Changes what is in the editor, then shows and stores the result.
    pub fn change_editing<T>(&self, change: impl FnOnce(&mut Editing) -> T) -> T {
        self.change(|model| {
            let result = change(&mut model.editing);
            model.editing.prepare_for_storing();
            result
        })
    }

    /// The same for the draft and its undo steps alone.
    pub fn edit(&self, change: impl FnOnce(&mut Editor)) {
        self.change_editing(|editing| change(&mut editing.history.editor));
    }

    /// Reaches the attempt for ticks and key presses, which are too frequent for a whole refresh.
    pub fn with_play<T>(&self, action: impl FnOnce(&mut Play) -> T) -> Option<T> {
        self.model.borrow_mut().play.as_mut().map(action)
    }

    pub fn refresh(&self) {
        self.watch.notify();
        self.counters.notify();
        self.frames.wake();
        self.save_tab();
    }

    /// Has this tab's state go to `writer` from now on, or nowhere.
    pub fn save_tab_with(&self, writer: Option<Rc<TabWriter>>) {
        let saving = writer.map(|writer| Saving { writer, last: None });
        self.saving.replace(saving);
        self.save_tab();
    }

    /// Stores this tab's state if it has changed.
    pub fn save_tab(&self) {
        if let Some(saving) = self.saving.borrow_mut().as_mut() {
            deferred::call(|| saving.save(&self.model()));
        }
    }

    /// Stores this tab's state even if it has not changed, as another tab may have marked it as taken.
    pub fn save_tab_anew(&self) {
        if let Some(saving) = self.saving.borrow_mut().as_mut() {
            saving.last = None;
        }
        self.save_tab();
    }

    /// Opens the picker. No flow waits for it, as not every browser reports a cancelled one.
    pub fn pick_files(&self, purpose: Purpose) {
        self.picking.set(Some(purpose));
        self.picker.open(match purpose {
            Purpose::Open => import::EXTENSIONS,
            Purpose::Playback | Purpose::Resume => ".lpb",
            Purpose::Graphics => ".ltg,.bmp,.zip",
            Purpose::Backup => ".zip",
            Purpose::Scores => ".hs,.ghs",
            Purpose::Language => ".dat",
        });
    }
}

impl Saving {
    fn save(&mut self, model: &Model) {
        let tab = model.to_tab();
        let is_blank = tab.state.attempt.is_none() && tab.draft.is_none();
        let has_begun = self.last.is_some() || self.writer.id().is_some();
        if self.last.as_ref() == Some(&tab) || (is_blank && !has_begun) {
            return;
        }
        self.writer.set(tab.clone());
        self.last = Some(tab);
        let writer = self.writer.clone();
        spawn_local(async move {
            let written = store().write_tab(&writer).await;
            or_notice("Your game could not be stored", written);
            if let Some(id) = writer.id() {
                tab_notes::set(&tab_id_note(), &id);
            }
        });
    }
}
