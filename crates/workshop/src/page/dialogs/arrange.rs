//! The Arrange dialog: a collection's levels, and buttons that act on the highlighted one.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use futures_channel::mpsc::{self, UnboundedReceiver, UnboundedSender};
use lasertank::formats::LevelNumber;
use lasertank_shell::canvas::picture;
use lasertank_shell::dialog::{Answer, Dialog};
use lasertank_shell::keyboard::{Shortcut, code};
use lasertank_shell::list::List;
use lasertank_shell::view::{El, Watch, div, el, span};
use lasertank_shell::widgets::button;
use lasertank_store::arranging::{Change, History, Step, is_empty};
use lasertank_store::collection::OpenCollection;
use lasertank_store::duplicates;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Event, KeyboardEvent, MouseEvent};

use super::collections::{level_count, name_of};
use crate::level::Level;
use crate::page::app::App;
use crate::pixels::Thumbnails;

/// What the author can ask for. [`BUTTONS`] says what each is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Up,
    Down,
    Move,
    Copy,
    Insert,
    Delete,
    Step(Step),
    Rename,
    Export,
}

#[rustfmt::skip]
const BUTTONS: [(Action, &str, &[Shortcut]); 10] = [
    (Action::Up, "U&p", &[Shortcut::shift(code::UP)]),
    (Action::Down, "Do&wn", &[Shortcut::shift(code::DOWN)]),
    (Action::Move, "&Move...", &[]),
    (Action::Copy, "C&opy...", &[]),
    (Action::Insert, "&Insert...", &[]),
    (Action::Delete, "&Delete", &[Shortcut::key(code::DELETE)]),
    (Action::Step(Step::Undo), "&Undo", &[Shortcut::ctrl(b'Z')]),
    (Action::Step(Step::Redo), "&Redo", &[Shortcut::ctrl(b'Y')]),
    (Action::Rename, "Re&name...", &[]),
    (Action::Export, "&Export...", &[]),
];

/// What the dialog shows.
pub struct Contents {
    all: Vec<Rc<OpenCollection>>,
    own: Rc<OpenCollection>,
    /// Those that can be taken.
    steps: Vec<Step>,
}

impl Contents {
    pub fn new(all: Vec<Rc<OpenCollection>>, own: Rc<OpenCollection>, history: &History) -> Self {
        let steps = [Step::Undo, Step::Redo].into_iter();
        let steps = steps.filter(|&step| history.has(step)).collect();
        Self { all, own, steps }
    }

    fn row_count(&self) -> usize {
        if is_empty(&self.own.levels) {
            0
        } else {
            self.own.levels.len()
        }
    }

    fn allows(&self, action: Action) -> bool {
        match action {
            Action::Step(step) => self.steps.contains(&step),
            Action::Insert | Action::Rename => true,
            _ => self.row_count() > 0,
        }
    }

    /// What has been done, given the change that would take it back.
    fn describe(&self, undo: &Change) -> String {
        let (place, name) = (undo.place(), name_of(&undo.place().level));
        let holder = self.all.iter().find(|it| it.id == place.collection);
        let there = match holder.filter(|it| it.id != self.own.id) {
            Some(other) => format!("level {} of {}", place.number, other.file.label()),
            None => format!("level {}", place.number),
        };
        match undo {
            Change::Insert(_) => format!("Deleted \"{name}\", {there}."),
            Change::Remove(_) => format!("Added \"{name}\" as {there}."),
            Change::Move(..) => format!("\"{name}\" is now {there}."),
            Change::Replace(..) => format!("Replaced {there} with \"{name}\"."),
        }
    }
}

struct State {
    contents: RefCell<Contents>,
    /// What was last done.
    news: RefCell<String>,
    /// Grows with each change to the contents or the highlight.
    version: Cell<u64>,
    watch: Watch,
    actions: UnboundedSender<Action>,
}

impl State {
    fn notify(&self) {
        self.version.update(|version| version + 1);
        self.watch.notify();
    }

    fn ask_for(&self, action: Action) {
        // Nobody listens once the dialog has closed.
        _ = self.actions.unbounded_send(action);
    }

    fn row(&self, index: usize) -> El {
        let own = &self.contents.borrow().own;
        let place = LevelNumber::from_index(index).and_then(|number| own.place(number));
        let cells = place.map(|it| {
            [
                it.number.to_string(),
                name_of(&it.level),
                it.level.author.to_string(),
            ]
        });
        div("cells").children(cells.iter().flatten().map(|text| span("", text)))
    }

    fn button(self: &Rc<Self>, action: Action, label: &str) -> El {
        let (judged, clicked) = (self.clone(), self.clone());
        button(label)
            .bind_flag(&self.watch, "disabled", move || {
                !judged.contents.borrow().allows(action)
            })
            .on("click", move |event| {
                // The second half of a double click would delete the next level too.
                if action != Action::Delete || event.unchecked_ref::<MouseEvent>().detail() < 2 {
                    clicked.ask_for(action);
                }
            })
    }

    fn handle_key(&self, event: &Event, list: &List) {
        let key: &KeyboardEvent = event.unchecked_ref();
        let bound = BUTTONS
            .iter()
            .find(|(.., keys)| keys.contains(&Shortcut::of(key)));
        if let Some(&(action, ..)) = bound {
            event.prevent_default();
            if action != Action::Delete || !key.repeat() {
                self.ask_for(action);
            }
        } else if list.handle_key(event) {
            self.notify();
        }
    }

    /// A level's picture and its duplicates.
    fn details(&self, app: &App, number: Option<LevelNumber>) -> El {
        let Contents { all, own, .. } = &*self.contents.borrow();
        let Some(place) = number.and_then(|number| own.place(number)) else {
            let advice =
                "Choose Insert, or build a level and choose Files > Add Level to Collection.";
            return div("arrange-details").child(el("p", "").text(advice));
        };
        let level = Level::from_classic(&place.level);
        let image = Thumbnails::default().draw(&app.screen.borrow().art, &level);
        let found = duplicates::of_stored(all, own, place.number);
        let remark = match found.is_empty() {
            true => el("p", "").text("No other stored level has this title or board."),
            false => el("p", "complaint").text(&duplicates::summary(&found)),
        };
        div("arrange-details").children([picture(image.pixels.as_flattened(), image.width), remark])
    }
}

fn highlighted(list: &List) -> Option<LevelNumber> {
    LevelNumber::from_index(list.highlighted()?)
}

/// The open dialog.
pub struct ArrangeDialog {
    state: Rc<State>,
    list: List,
    actions: UnboundedReceiver<Action>,
}

impl ArrangeDialog {
    pub fn show(app: &'static App, contents: Contents, highlight: LevelNumber) -> Self {
        let ((sender, actions), row_count) = (mpsc::unbounded(), contents.row_count());
        let state = Rc::new(State {
            contents: contents.into(),
            news: RefCell::new("Each change is stored at once.".into()),
            version: Cell::default(),
            watch: Watch::default(),
            actions: sender.clone(),
        });
        let [drawn, picked] = [(); 2].map(|()| state.clone());
        let row = Box::new(move |index| drawn.row(index));
        let (rows, list) = List::with_ids(
            "arranged-",
            "Levels",
            row,
            Box::new(move |_| picked.notify()),
        );
        list.fill(row_count, highlight.index());
        let dialog = Dialog::default();
        let closed = dialog.show("Arrange", view(app, &state, &dialog, rows, &list));
        spawn_local(async move {
            closed.await;
            sender.close_channel();
        });
        Self {
            state,
            list,
            actions,
        }
    }

    /// Actions wait here, so that quick presses all count. `None` once it has closed.
    pub async fn next_action(&mut self) -> Option<Action> {
        self.actions.recv().await.ok()
    }

    pub fn collection(&self) -> Rc<OpenCollection> {
        self.state.contents.borrow().own.clone()
    }

    pub fn all(&self) -> Vec<Rc<OpenCollection>> {
        self.state.contents.borrow().all.clone()
    }

    pub fn highlighted(&self) -> Option<LevelNumber> {
        highlighted(&self.list)
    }

    /// Shows the collection anew, and the level that has been changed if `undo` would take that back.
    pub fn update(&self, contents: Contents, undo: Option<&Change>) {
        let changed = undo
            .map(Change::place)
            .filter(|it| it.collection == contents.own.id);
        let number = changed.map(|it| it.number).or(self.highlighted());
        let index = number
            .map_or(0, LevelNumber::index)
            .min(contents.own.levels.len() - 1);
        let news = undo.map(|undo| contents.describe(undo));
        self.state.news.replace(news.unwrap_or_default());
        self.list.fill(contents.row_count(), index);
        self.state.contents.replace(contents);
        self.state.notify();
    }
}

fn view(app: &'static App, state: &Rc<State>, dialog: &Dialog, rows: El, list: &List) -> El {
    let [named, told, versioned, detailed, typed, counted] = [(); 6].map(|()| state.clone());
    let (watch, [shown, steered, resized]) = (&state.watch, [(); 3].map(|()| list.clone()));
    let heading = el("h2", "").bind_text(watch, move || {
        let own = &named.contents.borrow().own;
        format!("{}: {}", own.file.label(), level_count(own).to_lowercase())
    });
    let news = el("p", "arrange-news").attr("role", "status");
    let details = div("arrange-side").attr("aria-live", "polite").bind_child(
        watch,
        move || versioned.version.get(),
        move || Some(detailed.details(app, highlighted(&shown))),
    );
    let buttons = div("arrange-buttons")
        .children(BUTTONS.map(|(action, label, _)| state.button(action, label)))
        .child(dialog.button("&Close", Answer::Cancel));
    div("arrange")
        .children([heading, rows, details])
        .child(news.bind_text(watch, move || told.news.borrow().clone()))
        .child(buttons)
        .on("keydown", move |event| typed.handle_key(event, &steered))
        // The height of the rows may have changed.
        .on_window("resize", move |_| {
            let row_count = counted.contents.borrow().row_count();
            resized.fill(row_count, resized.highlighted().unwrap_or_default());
        })
}
