//! The keys as text, with the present one marked.
//!
//! A text area cannot mark a part of its text. So a copy lies behind it and has the mark.

use std::cell::RefCell;
use std::rc::Rc;

use lasertank::formats::KeyText;
use lasertank_shell::view::{El, div, el, find, focus_home, set_style, span};
use lasertank_shell::widgets::{Field, button};
use web_sys::HtmlElement;

use crate::page::app::App;
use crate::page::model::key_mark::KeyMark;

/// Every key could be a run of its own.
const TEXT_LENGTH: usize = 2 * KeyText::MAX_KEYS;

struct Parts {
    field: Field,
    frame: HtmlElement,
    /// The copy: before the mark, in it, and after it.
    copy: [HtmlElement; 3],
    complaint: HtmlElement,
    /// The tape's keys as text. The field differs while the player types.
    tape_text: RefCell<String>,
}

impl Parts {
    fn show_tape(&self, app: &'static App) {
        let keys = KeyText::from_iter(app.model().play.tape.keys().iter().copied());
        self.tape_text.replace(keys.to_string());
        self.field.set_value(&self.tape_text.borrow());
        self.complaint.set_text_content(None);
        self.mark(app);
    }

    fn mark(&self, app: &'static App) {
        let text = self.field.value();
        let is_tape = text == *self.tape_text.borrow();
        let mark = is_tape.then(|| KeyMark::find(&text, app.model().play.tape.position()));
        let KeyMark { place, percent } = mark.flatten().unwrap_or(KeyMark {
            place: 0..0,
            percent: 0,
        });
        let parts = [
            &text[..place.start],
            &text[place.clone()],
            &text[place.end..],
        ];
        for (element, part) in self.copy.iter().zip(parts) {
            element.set_text_content(Some(part));
        }
        let [_, mark, _] = &self.copy;
        set_style(mark, "--played", &format!("{percent}%"));
        if is_tape && find(&self.frame, ":focus").is_none() {
            let margin = (self.frame.client_height() - mark.offset_height()) / 2;
            self.frame.set_scroll_top(mark.offset_top() - margin);
        }
    }
}

/// The field, its complaint and its button.
pub fn view(app: &'static App) -> El {
    let (input, field) = Field::lines("Keys", "", TEXT_LENGTH);
    let copy = [span("", ""), el("mark", ""), span("", "")];
    let (frame, complaint) = (div("key-text"), el("p", "complaint").attr("role", "alert"));
    let parts = Rc::new(Parts {
        field,
        frame: frame.element(),
        copy: copy.each_ref().map(El::element),
        complaint: complaint.element(),
        tape_text: RefCell::default(),
    });
    let [renewed, moved, typed, applied] = [(); 4].map(|()| parts.clone());
    let apply = button("Play These Keys").on_click(move || {
        let keys = applied.field.value().parse::<KeyText>();
        let mistake = keys.as_ref().err().map(ToString::to_string);
        applied.complaint.set_text_content(mistake.as_deref());
        if let Ok(keys) = keys {
            app.play(|play| play.play_text(&keys));
            focus_home();
        }
    });
    let input = input.attr("placeholder", "Keys as text, such as R11 U F5");
    let frame = frame.child(div("stack").children([
        div("copy").attr("aria-hidden", "true").children(copy),
        input.on("input", move |_| typed.mark(app)),
    ]));
    // What is typed stays until the tape or the level changes.
    let tape =
        move || u64::from(app.model().plays) << 32 | u64::from(app.model().play.tape_version);
    let position =
        move || (app.model().play.tape.position() as u64) << 8 | app.model().panel_page as u64;
    div("column keys")
        .on_change(&app.watch, tape, move || renewed.show_tape(app))
        .on_change(&app.watch, position, move || moved.mark(app))
        .children([frame, complaint, apply])
}
