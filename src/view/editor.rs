//! The editor's panel: the two text fields, the palette and the tools.
//!
//! It is in the second download, which has arrived by the time that a flow has opened the editor.

use lasertank::draw::CellView;
use lasertank::editor::{Brush, Draft, TextField};
use lasertank::rules::{Direction, Pos, Tile};
use lasertank_shell::keyboard::{Shortcut, code};
use lasertank_shell::prompt::encoding_complaint;
use lasertank_shell::view::{El, div, el, find_all, focus, focus_home, target_within};
use lasertank_shell::widgets::{Field, toggle};
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlElement};

use super::board::place_on_board;
use crate::app::App;
use crate::commands::Command;
use crate::input::editor as input;
use crate::model::{Hand, Tool};

/// The parts of the window that the editor replaces.
pub struct Parts {
    pub name: El,
    pub author: El,
    pub controls: El,
    pub board: El,
}

/// `board` gains painting, the cursor and its description.
pub fn parts(app: &'static App, board: El) -> Parts {
    let cursor = div("cursor").bind_attr(&app.watch, "style", move || {
        place_on_board(app.model().editing.cursor)
    });
    let spoken = div("unseen")
        .attr("role", "status")
        .bind_text(&app.watch, move || describe_cursor(app));
    let help = "Arrow keys move the cursor. Space paints, Delete erases, R rotates, and Page Down picks the next brush.";
    let complaint = move || {
        let draft = app.model().editing.draft().clone();
        encoding_complaint(&[draft.name, draft.author].concat()).unwrap_or_default()
    };
    let status = move || {
        let duplicates = app.model().editing.duplicate_status();
        duplicates.unwrap_or_else(|| app.model().editor_status())
    };
    Parts {
        name: text_field(app, TextField::Name, |draft| &mut draft.name),
        author: text_field(app, TextField::Author, |draft| &mut draft.author),
        controls: div("editor-controls")
            .child(
                el("p", "editor-status")
                    .attr("role", "status")
                    .bind_text(&app.watch, status),
            )
            .child(
                el("p", "complaint")
                    .attr("role", "alert")
                    .bind_text(&app.watch, complaint),
            )
            .bind_child(
                &app.watch,
                move || app.screen.borrow().version(),
                move || Some(palette(app)),
            )
            .child(tools(app))
            .child(spoken),
        board: input::paints(app, board.attr("aria-description", help).child(cursor)),
    }
}

fn text_field(app: &'static App, which: TextField, text_of: fn(&mut Draft) -> &mut String) -> El {
    let (input, field) = Field::text(&which.to_string(), "", which.limit());
    let typed = field.clone();
    let is_invalid = move || {
        let text = std::mem::take(text_of(&mut app.model().editing.draft().clone()));
        // Undo and loading change the text from outside.
        field.set_value(&text);
        encoding_complaint(&text).is_some().to_string()
    };
    input
        .bind_attr(&app.watch, "aria-invalid", is_invalid)
        .on("input", move |_| {
            app.edit(|editor| editor.type_into(which, |draft| *text_of(draft) = typed.value()));
        })
        .on("keydown", |event| {
            if matches!(
                Shortcut::of(event.unchecked_ref()).code,
                code::ENTER | code::ESCAPE
            ) {
                focus_home();
            }
        })
}

fn palette(app: &'static App) -> El {
    let palette = div("palette").role("toolbar", "Palette");
    let element = palette.element();
    palette
        .children(Brush::PALETTE.map(|brush| palette_entry(app, brush)))
        .on("keydown", move |event| move_focus(&element, event))
}

fn palette_entry(app: &'static App, brush: Brush) -> El {
    let holds = move |hand: Hand| app.model().editing.brushes[hand as usize] == brush;
    let cell = match brush {
        Brush::Tank => CellView {
            tank: Some(Direction::North),
            ..CellView::default()
        },
        Brush::Tile(tile) => tile.into(),
    };
    el("button", "")
        .attr("aria-label", &brush.name())
        .attr("title", &brush.name())
        .child(app.screen.borrow().cell_picture(cell))
        .bind_attr(&app.watch, "aria-pressed", move || {
            (holds(Hand::Left) && app.model().editing.tool == Tool::Paint).to_string()
        })
        .bind_attr(&app.watch, "tabindex", move || {
            if holds(Hand::Left) { "0" } else { "-1" }.into()
        })
        .bind_flag(&app.watch, "data-right-brush", move || holds(Hand::Right))
        .on_click(move || {
            input::pick_brush(app, Hand::Left, brush);
            focus_home();
        })
        .on("contextmenu", move |event| {
            event.prevent_default();
            input::pick_brush(app, Hand::Right, brush);
        })
        .on("keydown", move |event| {
            if Shortcut::of(event.unchecked_ref()).code == code::DELETE {
                input::pick_brush(app, Hand::Right, brush);
            }
        })
}

/// Arrow keys move within the palette, however many columns the style sheet gives it.
fn move_focus(palette: &HtmlElement, event: &Event) {
    let entries = find_all(palette, "button");
    let current = target_within(event, "button");
    let Some(place) = entries
        .iter()
        .position(|entry| Some(entry) == current.as_ref())
    else {
        return;
    };
    let columns = entries
        .iter()
        .take_while(|entry| entry.offset_top() == entries[0].offset_top())
        .count();
    let pressed = Shortcut::of(event.unchecked_ref());
    let next = match pressed.code {
        _ if pressed.ctrl || pressed.shift => return,
        code::LEFT => place.wrapping_sub(1),
        code::RIGHT => place + 1,
        code::UP => place.wrapping_sub(columns),
        code::DOWN => place + columns,
        _ => return,
    };
    event.prevent_default();
    if let Some(entry) = entries.get(next) {
        focus(entry);
    }
}

fn tools(app: &'static App) -> El {
    let tool = |label, tool| {
        toggle(label, &app.watch, move || app.model().editing.tool == tool).on_click(move || {
            app.change(|model| {
                model.editing.tool = if model.editing.tool == tool {
                    Tool::Paint
                } else {
                    tool
                }
            });
            focus_home();
        })
    };
    div("editor-tools")
        .children([tool("Erase", Tool::Erase), tool("Rotate", Tool::Rotate)])
        .child(Command::UndoEdit.button(app, "Undo"))
        .child(Command::RedoEdit.button(app, "Redo"))
}

fn describe_cursor(app: &'static App) -> String {
    let model = app.model();
    let (layout, cursor): (_, Pos) = (&model.editing.draft().layout, model.editing.cursor);
    let content = match layout[cursor] {
        _ if cursor == layout.tank => Brush::Tank.name(),
        Tile::Tunnel(id) => format!("Tunnel {}", id.number()),
        tile => Brush::Tile(tile).name(),
    };
    format!(
        "{cursor}: {content}. Brush: {}.",
        model.editing.brushes[Hand::Left as usize].name()
    )
}
