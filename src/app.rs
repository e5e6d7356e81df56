//! The running page: the model, and the parts of the browser that serve it.

use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;

use lasertank::editor::Editor;
use lasertank_shell::files::Picker;
use lasertank_shell::frames::FrameLoop;
use lasertank_shell::link::{self, Link};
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
    /// The link that the page shows. The address may already hold the next.
    link: RefCell<Link>,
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

impl App {
    pub fn model(&self) -> Ref<'_, Model> {
        self.model.borrow()
    }

    pub fn link(&self) -> Link {
        self.link.borrow().clone()
    }

    pub fn use_link(&self, link: Link) {
        self.link.replace(link);
    }

    /// The name of the note that holds the id of this tab's state. Each link that a tab follows has
    /// a state of its own, so that Back returns to the game before.
    pub fn tab_id_note(&self) -> String {
        crossing::state_note(&self.link.borrow().text())
    }

    /// Notes that the model shows all that the link asks for.
    pub fn note_followed(&self) {
        let link = self.link();
        self.change(|model| {
            model.link = link.text();
            if link.leads_to_level() {
                model.tie_to_link();
            }
        });
    }

    /// Takes a link's level out of the address. A reload then stays on the level that the player
    /// has turned to, while the link, followed again, leads to its own.
    fn leave_link(&self) {
        let left = self.link();
        let mut rest = left.without_level();
        if Link::of_page().text() == left.text() {
            link::replace_address(&rest.text());
            // The browser may spell it otherwise.
            rest = Link::of_page();
        }
        let mut model = self.model.borrow_mut();
        (model.link, model.link_level) = (rest.text(), None);
        self.use_link(rest);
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
            deferred::call(|| {
                if self.model().has_left_link() {
                    self.leave_link();
                }
                saving.save(self);
            });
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
    fn save(&mut self, app: &App) {
        let tab = app.model().to_tab();
        let is_blank = tab.state.attempt.is_none() && tab.draft.is_none();
        let has_begun = self.last.is_some() || self.writer.id().is_some();
        if self.last.as_ref() == Some(&tab) || (is_blank && !has_begun) {
            return;
        }
        self.writer.set(tab.clone());
        self.last = Some(tab);
        let (writer, note) = (self.writer.clone(), app.tab_id_note());
        spawn_local(async move {
            let written = store().write_tab(&writer).await;
            or_notice("Your game could not be stored", written);
            if let Some(id) = writer.id() {
                tab_notes::set(&note, &id);
            }
        });
    }
}
