//! The keyboard.

use lasertank::rules::Key;
use lasertank_shell::commands::{PageCommand, bound_to};
use lasertank_shell::dialog;
use lasertank_shell::keyboard::{Shortcut, code, is_typing, on_key_down};
use lasertank_shell::view::{focus_home, target_within};
use web_sys::KeyboardEvent;

use crate::page::app::App;
use crate::page::commands::{self, Command, MENUS};
use crate::page::model::Model;
use crate::page::model::toolbox::Tool;

/// Hears the keyboard from now on.
pub fn listen(app: &'static App) {
    on_key_down(move |event| key_down(app, event));
    app.speaker
        .wake_on_input(move || app.model().settings.sound);
}

fn key_down(app: &'static App, event: &KeyboardEvent) {
    let pressed = Shortcut::of(event);
    let is_for_control = is_typing(event) || target_within(event, "select:focus").is_some();
    if dialog::takes_key(event)
        || app.model().browser.is_open
        || event.default_prevented()
        || (is_for_control && pressed != Shortcut::ctrl(b'S'))
    {
        return;
    }
    if is_for_control {
        // A field hands over what was typed when it is left.
        focus_home();
    }
    let is_editing = app.model().is_editing;
    let is_on_board = target_within(event, "button, input, summary, a").is_none();
    match (pressed.game_key(), bound_to(MENUS, pressed)) {
        _ if is_editing && is_on_board && edit_by_key(app, pressed, event.repeat()) => {}
        _ if !is_editing && wind_by_key(app, pressed) => {}
        (Some(key), _) if !is_editing && (is_on_board || key != Key::Fire) => {
            commands::press(app, key, event.repeat())
        }
        // In play, Ctrl+C and the like are the browser's.
        (_, Some(Command::Editing(_))) if !is_editing => return,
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

/// Works the tools at the cursor. Says whether the key was one for them.
fn edit_by_key(app: &'static App, pressed: Shortcut, is_repeat: bool) -> bool {
    let tool = app.model().toolbox.tool();
    let has_selection = app.model().toolbox.has_selection();
    let use_tool = |tool| app.change(|model| model.use_tool_by_key(tool));
    match (pressed.code, pressed.game_key()) {
        _ if pressed != Shortcut::key(pressed.code) => return false,
        (_, Some(Key::Arrow(way))) => {
            app.end_stroke();
            app.change(|model| model.step_cursor(way));
            app.move_camera(|camera| camera.follows = true);
        }
        (code::SPACE | code::ENTER, _) if is_repeat => {}
        (code::SPACE | code::ENTER, _) => use_tool(tool),
        (code::DELETE | code::BACKSPACE, _) if has_selection => app.change(Model::delete_selection),
        (code::DELETE | code::BACKSPACE, _) => use_tool(Tool::Erase),
        (code::ESCAPE, _) => app.change(|model| model.toolbox.escape()),
        (b'R', _) => use_tool(Tool::Rotate),
        (b'K', _) => use_tool(Tool::Pick),
        (digit, _) => match Tool::ALL.into_iter().find(|tool| tool.key() == digit) {
            Some(tool) => app.change(|model| model.toolbox.take_tool(tool)),
            None => return false,
        },
    }
    true
}
