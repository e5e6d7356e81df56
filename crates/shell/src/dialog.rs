//! Modal dialogs that a task awaits.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use futures_channel::oneshot;
use wasm_bindgen::JsCast;
use web_sys::{HtmlDialogElement, HtmlElement, HtmlInputElement, KeyboardEvent};

use crate::held_keys;
use crate::keyboard::{Shortcut, code, press_access_key};
use crate::pointer::{self, Point};
use crate::view::{
    El, Mounted, css_number, div, el, find, focus, focus_home, set_attribute, set_style, span,
    target_within,
};
use crate::widgets::button;

/// How a dialog was closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// Ok, Yes, or whatever the dialog proposes.
    Yes,
    /// The other choice, where there are two besides Cancel.
    No,
    /// One of several further buttons.
    Other(usize),
    /// Cancel, Escape or the close box.
    Cancel,
}

thread_local! {
    /// The open dialogs, topmost last.
    static OPEN: RefCell<Vec<Dialog>> = const { RefCell::new(Vec::new()) };
}

fn topmost() -> Option<Dialog> {
    OPEN.with_borrow(|open| open.last().cloned())
}

/// Whether any dialog is open.
pub fn is_open() -> bool {
    topmost().is_some()
}

/// Whether an open dialog stops the game's clock, as all do unless told otherwise.
pub fn stops_clock() -> bool {
    OPEN.with_borrow(|open| open.iter().any(|dialog| !dialog.0.lets_clock_run.get()))
}

/// Closes the topmost dialog as Escape would.
pub fn dismiss() {
    topmost().inspect(|dialog| dialog.close(Answer::Cancel));
}

/// Gives a key to the topmost dialog, if there is one, and says whether there was.
pub fn takes_key(event: &KeyboardEvent) -> bool {
    topmost()
        .inspect(|dialog| dialog.handle_key(event))
        .is_some()
}

/// A handle on a dialog, through which its controls close it.
#[derive(Clone, Default)]
pub struct Dialog(Rc<State>);

#[derive(Default)]
struct State {
    lets_clock_run: Cell<bool>,
    shown: RefCell<Option<Shown>>,
}

struct Shown {
    element: HtmlDialogElement,
    mounted: Mounted,
    answer: oneshot::Sender<Answer>,
}

/// The answer that an open dialog will give.
pub struct Pending(oneshot::Receiver<Answer>);

impl Future for Pending {
    type Output = Answer;

    fn poll(
        mut self: std::pin::Pin<&mut Self>,
        context: &mut std::task::Context,
    ) -> std::task::Poll<Answer> {
        std::pin::Pin::new(&mut self.0)
            .poll(context)
            .map(|answer| answer.unwrap_or(Answer::Cancel))
    }
}

impl Dialog {
    /// A dialog behind which the game goes on.
    pub fn with_running_clock() -> Self {
        let dialog = Self::default();
        dialog.0.lets_clock_run.set(true);
        dialog
    }

    /// A button that closes the dialog.
    pub fn button(&self, label: &str, answer: Answer) -> El {
        let dialog = self.clone();
        button(label).on_click(move || dialog.close(answer))
    }

    /// The button that Enter presses. It has the focus unless there is a list or an `autofocus`.
    pub fn default_button(&self, label: &str, answer: Answer) -> El {
        self.button(label, answer).attr("data-default", "")
    }

    /// Opens it in the middle of the screen.
    pub fn show(&self, title: &str, body: El) -> Pending {
        self.open(title, body, None)
    }

    /// Opens it as a part of `host`. The caller keeps the rest of the page inert.
    pub fn show_within(&self, host: &HtmlElement, title: &str, body: El) -> Pending {
        self.open(title, body, Some(host))
    }

    /// Whether it is open.
    pub fn is_shown(&self) -> bool {
        self.0.shown.borrow().is_some()
    }

    /// Closes it, if it is open.
    pub fn close(&self, answer: Answer) {
        let Some(shown) = self.0.shown.take() else {
            return;
        };
        OPEN.with_borrow_mut(|open| open.retain(|other| !Rc::ptr_eq(&other.0, &self.0)));
        held_keys::end();
        shown.element.close();
        shown.mounted.remove();
        if !is_open() {
            focus_home();
        }
        // Whoever showed it may have stopped waiting.
        let _ = shown.answer.send(answer);
    }

    fn open(&self, title: &str, body: El, host: Option<&HtmlElement>) -> Pending {
        let frame = el("dialog", "window").attr("aria-label", title.trim());
        let element: HtmlDialogElement = frame.element().unchecked_into();
        let dismissed = self.clone();
        let mounted = frame
            .child(self.title_bar(title, host.is_none().then(|| element.clone().into())))
            .child(div("dialog-body").child(body))
            .on("close", move |_| dismissed.close(Answer::Cancel))
            .mount(host.unwrap_or(&gloo::utils::body()));
        if let Some(text) =
            find(&element, "[data-description]").and_then(|text| text.text_content())
        {
            set_attribute(&element, "aria-description", Some(&text));
        }
        match host {
            Some(_) => element.show(),
            None => element.show_modal().expect("the dialog is on the page"),
        }
        let first_to_focus = ["[autofocus]", "[role=listbox]", "[data-default]"];
        first_to_focus
            .iter()
            .find_map(|wanted| find(&element, wanted))
            .inspect(focus);
        // Typing replaces a proposed value.
        if let Some(input) = find(&element, "input:focus") {
            input.unchecked_ref::<HtmlInputElement>().select();
        }
        held_keys::end();
        let (answer, pending) = oneshot::channel();
        self.0.shown.replace(Some(Shown {
            element,
            mounted,
            answer,
        }));
        OPEN.with_borrow_mut(|open| open.push(self.clone()));
        Pending(pending)
    }

    fn title_bar(&self, title: &str, dragged: Option<HtmlElement>) -> El {
        let dialog = self.clone();
        let close_box = el("button", "close-box")
            .attr("aria-label", "Dismiss")
            .attr("tabindex", "-1");
        let bar = div("title-bar")
            .child(span("title", title))
            .child(close_box.on_click(move || dialog.close(Answer::Cancel)));
        match dragged {
            Some(frame) => drags(bar, frame),
            None => bar,
        }
    }

    fn handle_key(&self, event: &KeyboardEvent) {
        let Some(element) = self
            .0
            .shown
            .borrow()
            .as_ref()
            .map(|shown| shown.element.clone())
        else {
            return;
        };
        let pressed = Shortcut::of(event);
        if event.default_prevented() || event.is_composing() {
            return;
        }
        let takes_enter = target_within(event, "dialog :is(button, textarea, a)").is_some();
        match pressed.code {
            code::ESCAPE => {
                event.prevent_default();
                self.close(Answer::Cancel);
            }
            code::ENTER if !takes_enter => {
                event.prevent_default();
                find(&element, "[data-default]").inspect(HtmlElement::click);
            }
            _ if !event.repeat() => {
                press_access_key(event, &element, "[data-access]:not([disabled])");
            }
            _ => {}
        }
    }
}

/// Lets the title bar move its dialog, to uncover the board.
fn drags(bar: El, frame: HtmlElement) -> El {
    let moved = Rc::new(Cell::new(Point::default()));
    let before = moved.clone();
    pointer::drags(
        bar,
        move || before.get(),
        move |offset| {
            moved.set(offset);
            let [x, y] = offset.map(css_number);
            set_style(&frame, "translate", &format!("{x}px {y}px"));
        },
    )
}
