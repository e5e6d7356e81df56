//! Keys as shortcuts and as game input.
//!
//! Keys are told by `keyCode`: it has the original's own numbers, and finds the letters on
//! layouts that are not Latin.

use lasertank::rules::Key;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, HtmlInputElement, KeyboardEvent};

use crate::view::{always_on, find_all, focus, target_within};

/// The `keyCode` of keys that are not a letter or digit.
#[allow(missing_docs, reason = "each is the key of its name")]
pub mod code {
    pub use lasertank::rules::key_code::*;

    pub const BACKSPACE: u8 = 8;
    pub const TAB: u8 = 9;
    pub const ENTER: u8 = 13;
    pub const ESCAPE: u8 = 27;
    pub const DELETE: u8 = 46;
    pub const F1: u8 = 112;
    pub const F12: u8 = 123;
}

/// A key with its modifiers. Cmd counts as Ctrl.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shortcut {
    /// An upper-case letter, a digit, or one of [`code`].
    pub code: u8,
    /// Whether Ctrl or Cmd is held.
    pub ctrl: bool,
    /// Whether Shift is held.
    pub shift: bool,
    /// Whether Alt is held.
    pub alt: bool,
}

impl Shortcut {
    /// A key alone.
    pub const fn key(code: u8) -> Self {
        Self {
            code,
            ctrl: false,
            shift: false,
            alt: false,
        }
    }

    /// A key with Ctrl.
    pub const fn ctrl(code: u8) -> Self {
        Self {
            ctrl: true,
            ..Self::key(code)
        }
    }

    /// A key with Shift.
    pub const fn shift(code: u8) -> Self {
        Self {
            shift: true,
            ..Self::key(code)
        }
    }

    /// A function key, such as 5 for F5.
    pub const fn function(number: u8) -> Self {
        Self::key(code::F1 + number - 1)
    }

    /// What was pressed.
    pub fn of(event: &KeyboardEvent) -> Self {
        Self {
            code: u8::try_from(event.key_code()).unwrap_or_default(),
            ctrl: event.ctrl_key() || event.meta_key(),
            shift: event.shift_key(),
            alt: event.alt_key(),
        }
    }

    /// The game's key, if this is one.
    pub fn game_key(self) -> Option<Key> {
        let is_game_key =
            (code::SPACE..=code::DOWN).contains(&self.code) && !self.ctrl && !self.alt;
        is_game_key.then(|| Key::from_code(self.code))
    }

    /// Whether it is one of F1 to F12.
    pub fn is_function_key(self) -> bool {
        (code::F1..=code::F12).contains(&self.code)
    }

    /// As a menu shows it, such as `Ctrl+G`.
    pub fn caption(self) -> String {
        let name = match self.code {
            code::BACKSPACE => "BkSp".to_owned(),
            code::LEFT => "Left".to_owned(),
            code::UP => "Up".to_owned(),
            code::RIGHT => "Right".to_owned(),
            code::DOWN => "Down".to_owned(),
            code::F1..=code::F12 => format!("F{}", self.code - code::F1 + 1),
            letter => char::from(letter).to_string(),
        };
        let held = |is_held, name| if is_held { name } else { "" };
        [held(self.ctrl, "Ctrl+"), held(self.shift, "Shift+"), &name].concat()
    }
}

/// Whether the key goes to a field in which the player writes.
pub fn is_typing(event: &KeyboardEvent) -> bool {
    target_within(event, "textarea, input:not([type=checkbox], [type=radio])").is_some()
}

/// Has a key that writes something, other than a space, replace the text of a `field` that does
/// not have the focus. It is then no access key.
pub fn redirect_typing(event: &KeyboardEvent, field: &HtmlElement) {
    let (key, pressed) = (event.key(), Shortcut::of(event));
    let writes = key == "Dead" || (key.chars().count() == 1 && key != " ");
    // Windows reports AltGr as both.
    let is_shortcut = pressed.ctrl != pressed.alt;
    if writes && !is_shortcut && !is_typing(event) {
        event.stop_propagation();
        focus(field);
        field.unchecked_ref::<HtmlInputElement>().select();
    }
}

/// Has `heard` hear every key press on the page from now on.
pub fn on_key_down(heard: impl Fn(&KeyboardEvent) + 'static) {
    always_on(&gloo::utils::window(), "keydown", move |event| {
        heard(event.unchecked_ref())
    });
}

/// Presses the first match of `selector` whose access key this is. Returns whether there was one.
/// In a field no key is one, as a Mac types letters such as "ç" with Alt.
pub(crate) fn press_access_key(event: &KeyboardEvent, root: &Element, selector: &str) -> bool {
    let pressed = Shortcut::of(event);
    let by_place = char::from(pressed.code.to_ascii_lowercase());
    let matches = |key: String| {
        key == event.key() || (pressed.code.is_ascii_alphanumeric() && key.starts_with(by_place))
    };
    let mut candidates = find_all(root, selector).into_iter();
    let found =
        candidates.find(|element| element.get_attribute("data-access").is_some_and(matches));
    let Some(element) = found.filter(|_| !pressed.ctrl && !is_typing(event)) else {
        return false;
    };
    event.prevent_default();
    element.click();
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn captions_read_as_in_a_windows_menu() {
        let shortcuts = [
            Shortcut::function(5),
            Shortcut::ctrl(b'G'),
            Shortcut::shift(code::UP),
        ];
        assert_eq!(
            shortcuts.map(Shortcut::caption),
            ["F5", "Ctrl+G", "Shift+Up"]
        );
    }

    #[test]
    fn game_keys_work_with_shift_but_leave_ctrl_to_the_browser() {
        assert_eq!(Shortcut::shift(code::SPACE).game_key(), Some(Key::Fire));
        assert_eq!(Shortcut::key(code::HOME).game_key(), Some(Key::HOME));
        assert_eq!(Shortcut::ctrl(code::PAGE_UP).game_key(), None);
    }
}
