//! Turning keys and pointers into commands and game input.

pub mod editor;

use lasertank::rules::{Key, Pos, Size};
use lasertank::session::Click;
use lasertank_shell::commands::{PageCommand, bound_to};
use lasertank_shell::keyboard::{Shortcut, code, is_typing, on_key_down};
use lasertank_shell::steering::{Steering, on_steering};
use lasertank_shell::view::{El, focus_home, target_within};
use lasertank_shell::{dialog, files};
use web_sys::{KeyboardEvent, PointerEvent};

use crate::app::{App, Purpose};
use crate::commands::{Command, table};
use crate::flows;
use crate::flows::opening::open_from_disk;

pub fn listen(app: &'static App) {
    app.picker.on_choice(move |files| {
        let purpose = app.picking.take().unwrap_or(Purpose::Open);
        flows::run_without_fail(app, open_from_disk(app, files, purpose));
    });
    files::on_drop(move |files| {
        flows::run_without_fail(app, open_from_disk(app, files, Purpose::Open))
    });
    on_key_down(move |event| key_down(app, event));
    app.speaker
        .wake_on_input(move || app.model().settings.sound);
}

fn key_down(app: &'static App, event: &KeyboardEvent) {
    let pressed = Shortcut::of(event);
    let game_key = pressed.game_key().filter(|_| app.model().play.is_some());
    let command = match game_key {
        Some(_) => None,
        None if starts_play(app, event) => Some(Command::New),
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

/// Enter on the opening screen presses Play, unless another control has the focus.
fn starts_play(app: &App, event: &KeyboardEvent) -> bool {
    Shortcut::of(event) == Shortcut::key(code::ENTER)
        && app.model().shows_opening()
        && target_within(event, "button, a").is_none()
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
    app.with_play(|play| play.press(key, is_repeat));
    app.frames.wake();
}

/// Makes the board drive and fire, by mouse and by touch.
pub fn plays(app: &'static App, board: El) -> El {
    on_steering(board, move |steering| match steering {
        _ if !is_in_play(app) => {}
        Steering::Click(kind, at) => click(app, &at, kind),
        Steering::Key(key) => press(app, key, false),
    })
}

fn is_in_play(app: &App) -> bool {
    !dialog::is_open() && !app.model().shows_opening()
}

fn click(app: &App, at: &PointerEvent, click: fn(Pos) -> Click) {
    let cell = app.screen.borrow().canvases.cell_at(at, Size::CLASSIC);
    if let Some(cell) = cell {
        app.picking.take();
        app.with_play(|play| play.click(click(cell)));
        app.frames.wake();
    }
}
