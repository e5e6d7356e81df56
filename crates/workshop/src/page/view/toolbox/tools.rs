//! The buttons for the tools and the selection, and the line that says what is pointed at.

use lasertank::editor::{Shape, Transform};
use lasertank_shell::view::{El, div, el, focus_home, span};
use lasertank_shell::widgets::toggle;

use crate::page::app::App;
use crate::page::commands::Command;
use crate::page::commands::editing::Action;
use crate::page::model::Model;
use crate::page::model::toolbox::Tool;
use crate::page::view::command_button;

#[rustfmt::skip]
const SELECTION_BUTTONS: [(Action, &str, &str); 8] = [
    (Action::Cut, "Cut", "Copy the selection and delete it (Ctrl+X)."),
    (Action::Copy, "Copy", "Copy the selection, for this level or another (Ctrl+C)."),
    (Action::Paste, "Paste", "Put the copy on the board, ready to be dragged (Ctrl+V)."),
    (Action::Delete, "Delete", "Take everything but the tank off the selection (Delete)."),
    (Action::Apply(Transform::FlipAcross), "Flip Across", "Swap the selection's left and right (M)."),
    (Action::Apply(Transform::FlipDown), "Flip Down", "Swap the selection's top and bottom (Shift+M)."),
    (Action::Apply(Transform::TurnLeft), "Turn Left", "Turn the selection anticlockwise (Shift+T)."),
    (Action::Apply(Transform::TurnRight), "Turn Right", "Turn the selection clockwise (T)."),
];

fn label_and_tip(tool: Tool) -> (&'static str, &'static str) {
    match tool {
        Tool::Paint => ("Paint", "Paint with the brush"),
        Tool::Draw(Shape::Line) => ("Line", "Drag a straight line"),
        Tool::Draw(Shape::Rectangle) => ("Rectangle", "Drag a filled rectangle"),
        Tool::Draw(Shape::Outline) => ("Outline", "Drag the edge of a rectangle"),
        Tool::Fill => ("Fill", "Paint a cell and all like it that are joined to it"),
        Tool::Select => (
            "Select",
            "Drag to select, then drag the selection to move it",
        ),
        Tool::Erase => ("Erase", "Take everything off a cell"),
        Tool::Rotate => ("Rotate", "Turn what faces some way, as Shift-click does"),
        Tool::Pick => ("Pick", "Fill the brush from the board, as right-click does"),
        Tool::Pan => (
            "Pan",
            "Drag the view, as the right button or two fingers do",
        ),
    }
}

/// A button for each tool.
pub fn buttons(app: &'static App) -> El {
    let button = |tool: Tool| {
        let (label, tip) = label_and_tip(tool);
        toggle(label, &app.watch, move || {
            app.model().toolbox.tool() == tool
        })
        .attr(
            "data-tip",
            &format!("{tip} (key {}).", char::from(tool.key())),
        )
        .on_click(move || {
            app.change(|model| model.toolbox.take_tool(tool));
            focus_home();
        })
    };
    div("tools")
        .role("group", "Tools")
        .children(Tool::ALL.map(button))
}

/// What can be done to the selection.
pub fn selection_buttons(app: &'static App) -> El {
    let button = |(action, label, tip)| {
        command_button(app, Command::Editing(action), label).attr("data-tip", tip)
    };
    let is_idle = move || {
        let toolbox = &app.model().toolbox;
        toolbox.tool() != Tool::Select && !toolbox.has_selection()
    };
    div("selection-tools")
        .role("group", "Selection")
        .bind_flag(&app.watch, "data-idle", is_idle)
        .children(SELECTION_BUTTONS.map(button))
}

/// The pointed cell and the selection, or a note in their place.
pub fn readout(app: &'static App) -> El {
    let text = |element: El, text: fn(&Model) -> Option<String>| {
        element.bind_text(&app.watch, move || text(&app.model()).unwrap_or_default())
    };
    div("readout-line").children([
        text(span("note", "").attr("role", "alert"), |model| {
            model.toolbox.note.clone()
        }),
        text(el("span", "pointed"), |model| {
            let cell = model.toolbox.pointed_cell?;
            Some(format!("{cell}: {}", model.level().describe(cell)))
        }),
        text(el("span", "extent"), |model| {
            let size = model.toolbox.marked_area()?.size;
            Some(format!("{} x {}", size.columns, size.rows))
        }),
    ])
}
