//! Buttons, fields and boxes.

use wasm_bindgen::JsCast;
use web_sys::HtmlInputElement;

use crate::label::plain;
use crate::view::{El, Watch, div, el, span};

/// A push button. `&` marks its access key.
pub fn button(label: &str) -> El {
    el("button", "button").labelled(label)
}

/// A button that stays down while `is_down` holds.
pub fn toggle(label: &str, watch: &Watch, is_down: impl Fn() -> bool + 'static) -> El {
    button(label).bind_attr(watch, "aria-pressed", move || is_down().to_string())
}

/// A row of buttons at the foot of a dialog.
pub fn buttons(buttons: impl IntoIterator<Item = El>) -> El {
    div("buttons").children(buttons)
}

/// An etched box with a heading.
pub fn group(heading: &str) -> El {
    el("fieldset", "").child(el("legend", "").text(&plain(heading)))
}

/// A paragraph that keeps its line breaks and spaces.
pub fn paragraph(text: &str) -> El {
    el("p", "").text(text)
}

/// A handle on an input, which can be read after its dialog has closed.
#[derive(Clone)]
pub struct Field(HtmlInputElement);

impl Field {
    /// A handle on any input, text area or select.
    pub fn of(input: El) -> (El, Self) {
        let field = Self(input.element().unchecked_into());
        (input, field)
    }

    /// A one-line text field that takes at most `limit` characters.
    pub fn text(name: &str, value: &str, limit: usize) -> (El, Self) {
        Self::with_tag("input", name, value, limit)
    }

    /// A text field of several lines.
    pub fn lines(name: &str, value: &str, limit: usize) -> (El, Self) {
        Self::with_tag("textarea", name, value, limit)
    }

    fn with_tag(tag: &str, name: &str, value: &str, limit: usize) -> (El, Self) {
        let input = el(tag, "field")
            .attr("aria-label", plain(name).trim_end_matches([' ', ':', '>']))
            .attr("maxlength", &limit.to_string())
            .attr("autocomplete", "off")
            .attr("spellcheck", "false");
        let (input, field) = Self::of(input);
        field.set_value(value);
        (input, field)
    }

    /// A field that takes only digits.
    pub fn digits(name: &str, value: &str, limit: usize) -> (El, Self) {
        let (input, field) = Self::text(name, value, limit);
        let typed = field.clone();
        let input = input.attr("inputmode", "numeric").on("input", move |_| {
            typed.set_value(
                &typed
                    .value()
                    .replace(|letter: char| !letter.is_ascii_digit(), ""),
            );
        });
        (input, field)
    }

    /// A check box with its label.
    pub fn check_box(label: &str) -> (El, Self) {
        Self::choice(el("input", "").attr("type", "checkbox"), label)
    }

    /// One of the radio buttons of `group`, with its label.
    pub fn radio(group: &str, label: &str, checked: bool) -> (El, Self) {
        let input = el("input", "").attr("type", "radio").attr("name", group);
        Self::choice(input.attr_if(checked, "checked", ""), label)
    }

    fn choice(input: El, label: &str) -> (El, Self) {
        let (input, field) = Self::of(input.attr("aria-label", &plain(label)));
        (
            el("label", "choice")
                .child(input)
                .child(span("", "").labelled(label)),
            field,
        )
    }

    /// What it holds.
    pub fn value(&self) -> String {
        self.0.value()
    }

    /// Replaces what it holds, and leaves the caret alone if that changes nothing.
    pub fn set_value(&self, value: &str) {
        if self.value() != value {
            self.0.set_value(value);
        }
    }

    /// Ticks or clears a check box.
    pub fn set_checked(&self, checked: bool) {
        self.0.set_checked(checked);
    }

    /// Whether a check box or radio button is on.
    pub fn is_checked(&self) -> bool {
        self.0.checked()
    }
}

/// An input with its caption in front.
pub fn captioned(caption: &str, input: El) -> El {
    el("label", "row")
        .child(span("", &plain(caption)))
        .child(input)
}
