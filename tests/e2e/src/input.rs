//! Keyboard, mouse and touch, as real events.

use std::time::{Duration, Instant};

use fantoccini::key::Key;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Page, webkit};

/// Cells along each side of the board.
const BOARD_SIDE: f64 = 16.0;

/// A press this soon after another, and this near it, is the second of a double click.
const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(500);
const DOUBLE_CLICK_PIXELS: f64 = 10.0;
const DOUBLE_TAP_PIXELS: f64 = 40.0;

/// A place in CSS pixels, from the viewport's top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub struct Point {
    /// To the right.
    pub x: f64,
    /// Downwards.
    pub y: f64,
}

/// A mouse button.
#[derive(Clone, Copy, Debug)]
pub enum Button {
    /// The main one.
    Left = 0,
    /// The one that opens context menus.
    Right = 2,
}

/// WebDriver's character for a key with a name, or for a letter, digit or sign.
fn key_named(name: &str) -> char {
    if let Ok(letter) = name.parse::<char>() {
        return letter.to_ascii_lowercase();
    }
    if let Some(Ok(number @ 1..=12)) = name.strip_prefix('F').map(str::parse::<usize>) {
        return (char::from(Key::F1)..).nth(number - 1).unwrap();
    }
    char::from(match name {
        "Alt" => Key::Alt,
        "Backspace" => Key::Backspace,
        "Ctrl" => Key::Control,
        "Delete" => Key::Delete,
        "Down" => Key::Down,
        "End" => Key::End,
        "Enter" => Key::Return,
        "Escape" => Key::Escape,
        "Home" => Key::Home,
        "Left" => Key::Left,
        "Meta" => Key::Meta,
        "PageDown" => Key::PageDown,
        "PageUp" => Key::PageUp,
        "Right" => Key::Right,
        "Shift" => Key::Shift,
        "Space" => Key::Space,
        "Tab" => Key::Tab,
        "Up" => Key::Up,
        _ => panic!("no key is called {name:?}"),
    })
}

fn down(key: char) -> Value {
    json!({ "type": "keyDown", "value": key })
}

fn up(key: char) -> Value {
    json!({ "type": "keyUp", "value": key })
}

fn stroke(key: char) -> [Value; 2] {
    [down(key), up(key)]
}

fn move_to(Point { x, y }: Point) -> Value {
    json!({ "type": "pointerMove", "duration": 0, "x": x, "y": y })
}

fn button(action: &str, button: Button) -> Value {
    json!({ "type": action, "button": button as u8 })
}

/// Presses at the first point, passes through the others and lets go.
fn trace(path: &[Point], held: Button) -> Vec<Value> {
    let mut actions: Vec<_> = path.iter().copied().map(move_to).collect();
    actions.insert(1, button("pointerDown", held));
    actions.push(button("pointerUp", held));
    actions
}

impl Page {
    /// Presses the game's keys: `U`, `R`, `D`, `L`, `F` for fire and `.` for a wait.
    #[track_caller]
    pub fn press(&self, letters: &str) {
        let name = |letter| match letter {
            'U' => "Up",
            'R' => "Right",
            'D' => "Down",
            'L' => "Left",
            'F' => "Space",
            '.' => "PageUp",
            _ => panic!("{letter:?} is not one of the game's keys"),
        };
        let letters = letters.chars().filter(|letter| !letter.is_whitespace());
        self.keyboard(letters.map(name).map(key_named).flat_map(stroke));
    }

    /// Presses a key with its modifiers, as in `U`, `F5`, `Escape`, `Ctrl+G` or `Shift+Up`.
    #[track_caller]
    pub fn key(&self, shortcut: &str) {
        self.keys(&[shortcut]);
    }

    /// Presses several such keys, with no pause between them.
    #[track_caller]
    pub fn keys(&self, shortcuts: &[impl AsRef<str>]) {
        self.keyboard(shortcuts.iter().flat_map(|shortcut| {
            let keys = || shortcut.as_ref().split('+').map(key_named);
            keys().map(down).chain(keys().rev().map(up))
        }));
    }

    /// Holds a key down. Each further call is one auto-repeat.
    #[track_caller]
    pub fn key_down(&self, name: &str) {
        self.keyboard([down(key_named(name))]);
    }

    /// Lets a held key go.
    #[track_caller]
    pub fn key_up(&self, name: &str) {
        self.keyboard([up(key_named(name))]);
    }

    /// Types into whatever has the keyboard.
    #[track_caller]
    pub fn type_text(&self, text: &str) {
        let key = |letter| {
            if letter == '\n' {
                Key::Return.into()
            } else {
                letter
            }
        };
        self.keyboard(text.chars().map(key).flat_map(stroke));
    }

    /// The middle of a cell, such as `H15`.
    #[track_caller]
    pub fn cell(&self, name: &str) -> Point {
        let column = name.as_bytes()[0] - b'A';
        let row = name[1..].parse::<u8>().expect("a row number") - 1;
        let fraction = |index| (f64::from(index) + 0.5) / BOARD_SIDE;
        self.find("#objects").point(fraction(column), fraction(row))
    }

    /// Clicks a cell, such as `H15`.
    #[track_caller]
    pub fn click_cell(&self, name: &str, button: Button) {
        self.click_at(self.cell(name), button);
    }

    /// Clicks whatever is at a point.
    #[track_caller]
    pub fn click_at(&self, point: Point, button: Button) {
        self.drag(&[point], button);
    }

    /// Double-clicks whatever is at a point. Only this and [`Self::tap_quickly`] hurry.
    #[track_caller]
    pub fn double_click_at(&self, point: Point) {
        let mut actions = trace(&[point], Button::Left);
        actions.extend_from_within(1..);
        self.press_afresh("mouse", point, actions);
    }

    /// Presses a mouse button at the first point, passes through the others and lets go.
    #[track_caller]
    pub fn drag(&self, path: &[Point], button: Button) {
        self.press_afresh("mouse", path[0], trace(path, button));
    }

    /// Presses the left button at a point, and holds it.
    #[track_caller]
    pub fn mouse_down(&self, point: Point) {
        let actions = vec![move_to(point), button("pointerDown", Button::Left)];
        self.press_afresh("mouse", point, actions);
    }

    /// Moves to a point, and lets the left button go.
    #[track_caller]
    pub fn mouse_up(&self, point: Point) {
        self.pointer(
            "mouse",
            vec![move_to(point), button("pointerUp", Button::Left)],
        );
    }

    /// Moves the mouse.
    #[track_caller]
    pub fn move_mouse(&self, point: Point) {
        self.pointer("mouse", vec![move_to(point)]);
    }

    /// Taps one point with a finger, or swipes through several.
    #[track_caller]
    pub fn touch(&self, path: &[Point]) {
        self.press_afresh("touch", path[0], trace(path, Button::Left));
    }

    /// Taps several points with a finger, with no pause between them.
    #[track_caller]
    pub fn tap_quickly(&self, points: &[Point]) {
        let taps = points.iter().flat_map(|&at| trace(&[at], Button::Left));
        self.press_afresh("touch", points[0], taps.collect());
    }

    fn keyboard(&self, actions: impl IntoIterator<Item = Value>) {
        let actions = Value::from_iter(actions);
        self.perform(json!({ "type": "key", "id": "keyboard", "actions": actions }));
    }

    /// Carries out actions that press at a point, once that would not complete a double click.
    fn press_afresh(&self, kind: &str, point: Point, actions: Vec<Value>) {
        let near = match kind {
            "touch" => DOUBLE_TAP_PIXELS,
            _ => DOUBLE_CLICK_PIXELS,
        };
        if let Some((last, when)) = self.last_press.get()
            && (last.x - point.x).abs().max((last.y - point.y).abs()) <= near
        {
            std::thread::sleep(DOUBLE_CLICK_TIME.saturating_sub(when.elapsed()));
        }
        self.pointer(kind, actions);
        self.last_press.set(Some((point, Instant::now())));
    }

    fn pointer(&self, kind: &str, actions: Vec<Value>) {
        let parameters = json!({ "pointerType": kind });
        self.perform(
            json!({ "type": "pointer", "id": kind, "parameters": parameters, "actions": actions }),
        );
    }

    /// Through BiDi, since Chromium's classic driver never marks a key as repeating.
    fn perform(&self, source: Value) {
        self.wait_until_idle(0);
        if webkit::is_in_use() {
            return webkit::perform(self.browser(), source);
        }
        let params = json!({ "context": self.context(), "actions": [source] });
        self.browser().call("input.performActions", params);
    }
}
