//! Painting by mouse, touch and keyboard.

use lasertank::editor::{Brush, Editor};
use lasertank::rules::{Key, Pos, Size, Tile};
use lasertank_shell::keyboard::{Shortcut, code};
use lasertank_shell::pointer::{LEFT_BUTTON, RIGHT_BUTTON, button_of};
use lasertank_shell::view::El;
use lasertank_shell::{dialog, menu};
use wasm_bindgen::JsCast;
use web_sys::{KeyboardEvent, PointerEvent};

use crate::app::App;
use crate::flows;
use crate::model::{Editing, Hand, Tool};

/// Makes the board paint.
pub fn paints(app: &'static App, board: El) -> El {
    let element = board.element();
    board
        .on("pointerdown", move |event| {
            let event: &PointerEvent = event.unchecked_ref();
            // A made-up event has no pointer to capture.
            let _ = element.set_pointer_capture(event.pointer_id());
            pointer_down(app, event);
        })
        .on("pointermove", move |event| {
            pointer_move(app, event.unchecked_ref())
        })
        // Otherwise a quick stroke counts as a fling, and the next tap only stops it.
        .on("touchmove", web_sys::Event::prevent_default)
        .on_window("pointerup", move |_| end_stroke(app))
        .on_window("pointercancel", move |_| end_stroke(app))
        .on("keydown", move |event| key_down(app, event.unchecked_ref()))
}

fn pointer_down(app: &'static App, event: &PointerEvent) {
    let cell = app.screen.borrow().canvases.cell_at(event, Size::CLASSIC);
    let Some(cell) = cell.filter(|_| event.is_primary() && !dialog::is_open() && !menu::is_open())
    else {
        return;
    };
    let tool = app.model().editing.tool;
    match button_of(event) {
        LEFT_BUTTON if event.shift_key() => apply(app, cell, Tool::Rotate, Hand::Left),
        LEFT_BUTTON => apply(app, cell, tool, Hand::Left),
        RIGHT_BUTTON => apply(app, cell, Tool::Paint, Hand::Right),
        _ => {}
    }
}

fn apply(app: &'static App, cell: Pos, tool: Tool, hand: Hand) {
    app.change(|model| model.editing.cursor = cell);
    let brush = app.model().editing.brushes[hand as usize];
    match (tool, brush) {
        (Tool::Rotate, _) => app.edit(|editor| editor.edit(|draft| draft.rotate(cell))),
        (Tool::Erase, _) => app.edit(|editor| editor.press(cell, Brush::Tile(Tile::Ground))),
        // Asked for on release: a dialog that opened under a finger would take the tap's click.
        (Tool::Paint, Brush::Tile(Tile::Tunnel(_))) => {
            app.change(|model| model.editing.tunnel_to_ask = Some(cell))
        }
        (Tool::Paint, brush) => app.edit(|editor| editor.press(cell, brush)),
    }
}

fn pointer_move(app: &'static App, event: &PointerEvent) {
    if !event.is_primary() || !app.model().editing.editor().is_dragging() {
        return;
    }
    // The release was missed, as when it came over a dialog.
    if event.buttons() == 0 {
        return end_stroke(app);
    }
    let (cell, is_inside) = app
        .screen
        .borrow()
        .canvases
        .nearest_cell(event, Size::CLASSIC);
    // The draft is stored when the stroke ends.
    app.change(|model| match is_inside {
        true => model.editing.history.editor.drag_to(cell),
        false => model.editing.history.editor.drag_off(cell),
    });
}

fn end_stroke(app: &'static App) {
    let tunnel = app.model().editing.tunnel_to_ask;
    if let Some(cell) = tunnel {
        app.change(|model| model.editing.tunnel_to_ask = None);
        flows::run(app, flows::editor::paint_tunnel(app, cell));
    }
    if app.model().editing.editor().is_dragging() {
        app.edit(Editor::release);
    }
}

fn key_down(app: &'static App, event: &KeyboardEvent) {
    let pressed = Shortcut::of(event);
    if pressed != Shortcut::key(pressed.code) || dialog::is_open() {
        return;
    }
    let Editing { cursor, tool, .. } = app.model().editing;
    match (pressed.code, pressed.game_key()) {
        (_, Some(Key::Arrow(way))) => app.change(|model| {
            model.editing.cursor = Size::CLASSIC.step(cursor, way).unwrap_or(cursor)
        }),
        (code::SPACE | code::ENTER, _) => apply(app, cursor, tool, Hand::Left),
        (code::DELETE | code::BACKSPACE, _) => apply(app, cursor, Tool::Paint, Hand::Right),
        (b'R', _) => apply(app, cursor, Tool::Rotate, Hand::Left),
        (code::PAGE_DOWN, _) => step_brush(app, 1),
        (code::PAGE_UP, _) => step_brush(app, Brush::PALETTE.len() - 1),
        _ => return,
    }
    end_stroke(app);
    event.prevent_default();
}

fn step_brush(app: &'static App, step: usize) {
    let current = app.model().editing.brushes[Hand::Left as usize];
    let place = Brush::PALETTE
        .iter()
        .position(|&brush| brush == current)
        .unwrap_or(0);
    pick_brush(
        app,
        Hand::Left,
        Brush::PALETTE[(place + step) % Brush::PALETTE.len()],
    );
}

pub fn pick_brush(app: &'static App, hand: Hand, brush: Brush) {
    app.change(|model| {
        model.editing.brushes[hand as usize] = brush;
        model.editing.tool = Tool::Paint;
    });
}
