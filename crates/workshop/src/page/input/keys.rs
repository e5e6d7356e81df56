//! The keyboard.

use lasertank::rules::Key;
use lasertank_shell::commands::{PageCommand, bound_to};
use lasertank_shell::dialog;
use lasertank_shell::keyboard::{Shortcut, code, is_typing, on_key_down};
use lasertank_shell::view::target_within;
use web_sys::KeyboardEvent;

use super::pointer;
use crate::page::app::App;
use crate::page::commands::{self, MENUS};
use crate::page::model::toolbox::Tool;

/// Hears the keyboard from now on.
pub fn listen(app: &'static App) {
    on_key_down(move |event| key_down(app, event));
    app.speaker
        .wake_on_input(move || app.model().settings.sound);
}

fn key_down(app: &'static App, event: &KeyboardEvent) {
    let pressed = Shortcut::of(event);
    let is_for_control = is_typing(event) || target_within(event, "select").is_some();
    if dialog::takes_key(event)
        || event.default_prevented()
        || (is_for_control && pressed != Shortcut::ctrl(b'S'))
    {
        return;
    }
    let is_editing = app.model().is_editing;
    let is_on_board = target_within(event, "button, input, summary, a").is_none();
    match (pressed.game_key(), bound_to(MENUS, pressed)) {
        _ if is_editing && is_on_board && edit_by_key(app, pressed) => {}
        _ if !is_editing && wind_by_key(app, pressed) => {}
        (Some(key), _) if !is_editing && (is_on_board || key != Key::Fire) => {
            commands::press(app, key, event.repeat())
        }
        (_, Some(command)) => command.run(app),
        _ => return,
    }
    event.prevent_default();
}

/// Home and End wind the tape. As the original's waits, they would begin a branch. Says whether
/// the key was one of them.
fn wind_by_key(app: &'static App, pressed: Shortcut) -> bool {
    let position = match pressed.game_key().map(Key::code) {
        Some(code::HOME) => 0,
        Some(code::END) => app.model().play.tape.keys().len(),
        _ => return false,
    };
    app.play(|play| play.tape.wind_to(position));
    true
}

/// The selection is the keyboard's cursor. Says whether the key was one for it.
fn edit_by_key(app: &'static App, pressed: Shortcut) -> bool {
    let at = app.model().toolbox.selection;
    let tool = app.model().toolbox.tool;
    let size = app.model().level().size();
    match (pressed.code, pressed.game_key()) {
        _ if pressed != Shortcut::key(pressed.code) => return false,
        (_, Some(Key::Arrow(way))) => {
            app.change(|model| model.toolbox.selection = size.step(at, way).unwrap_or(at));
            app.move_camera(|camera| camera.follows = true);
        }
        (code::SPACE | code::ENTER, _) => pointer::use_tool(app, tool, at),
        (code::DELETE | code::BACKSPACE, _) => pointer::use_tool(app, Tool::Erase, at),
        (b'R', _) => pointer::use_tool(app, Tool::Rotate, at),
        (b'K', _) => pointer::use_tool(app, Tool::Pick, at),
        _ => return false,
    }
    app.end_stroke();
    true
}
