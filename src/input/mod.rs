//! Turning keys and pointers into commands and game input.

pub mod editor;

use lasertank::rules::{Key, Size};
use lasertank::session::Click;
use lasertank_shell::commands::{PageCommand, bound_to};
use lasertank_shell::keyboard::{Shortcut, is_typing};
use lasertank_shell::pointer::{LEFT_BUTTON, RIGHT_BUTTON};
use lasertank_shell::view::{always_on, focus_home};
use lasertank_shell::{dialog, files, menu};
use wasm_bindgen::JsCast;
use web_sys::{Event, KeyboardEvent, PointerEvent};

use crate::app::{App, Purpose};
use crate::commands::table;
use crate::flows;
use crate::flows::opening::open_from_disk;

pub fn listen(app: &'static App) {
    app.picker.on_choice(move |files| {
        let purpose = app.picking.take().unwrap_or(Purpose::Open);
        flows::run(app, open_from_disk(app, files, purpose));
    });
    let window = gloo::utils::window();
    files::on_drop(move |files| flows::run(app, open_from_disk(app, files, Purpose::Open)));
    always_on(&window, "keydown", move |event| {
        key_down(app, event.unchecked_ref())
    });
    app.speaker
        .wake_on_input(move || app.model().settings.sound);
}

fn key_down(app: &'static App, event: &KeyboardEvent) {
    let pressed = Shortcut::of(event);
    let game_key = pressed.game_key().filter(|_| app.model().play.is_some());
    let command = match game_key {
        Some(_) => None,
        None => bound_to(table::menus(&app.model()), pressed),
    };
    let is_taken = dialog::takes_key(event) || event.default_prevented();
    // F5 must not reload even where Record Game cannot be used.
    if command.is_some() && pressed.is_function_key() {
        event.prevent_default();
    }
    if is_taken || (is_typing(event) && edits_text(pressed)) {
        return;
    }
    if let Some(key) = game_key {
        event.prevent_default();
        focus_home();
        press(app, key, event.repeat());
    } else if let Some(command) = command.filter(|_| !is_copying(pressed)) {
        event.prevent_default();
        command.run(app);
    }
}

/// Whether a text field needs a key. Other shortcuts work there as they do anywhere.
fn edits_text(pressed: Shortcut) -> bool {
    let is_editing_shortcut =
        b"ACVXYZ".contains(&pressed.code) || !pressed.code.is_ascii_alphabetic();
    !pressed.is_function_key() && (!pressed.ctrl || pressed.alt || is_editing_shortcut)
}

/// Ctrl+C stays the browser's while text is selected.
fn is_copying(pressed: Shortcut) -> bool {
    let selection = || gloo::utils::window().get_selection().ok().flatten();
    pressed == Shortcut::ctrl(b'C') && selection().is_some_and(|text| !text.is_collapsed())
}

/// Queues a game key from the keyboard or the touch buttons.
pub fn press(app: &'static App, key: Key, is_repeat: bool) {
    // A picker that never reported its end must not hold the clock.
    app.picking.take();
    app.with_play(|play| match is_repeat {
        _ if play.playback.is_some() => {}
        true => play.session.repeat(key),
        false => play.session.press(key),
    });
    app.frames.wake();
}

pub fn pointer_down_on_board(app: &'static App, event: &Event) {
    let event: &PointerEvent = event.unchecked_ref();
    let Some(cell) = app.screen.borrow().canvases.cell_at(event, Size::CLASSIC) else {
        return;
    };
    if dialog::is_open() || menu::is_open() || app.model().shows_opening() {
        return;
    }
    let click = match event.button() {
        LEFT_BUTTON => Click::Drive(cell),
        RIGHT_BUTTON => Click::Fire(cell),
        _ => return,
    };
    app.picking.take();
    app.with_play(|play| play.session.click(click));
    app.frames.wake();
}
