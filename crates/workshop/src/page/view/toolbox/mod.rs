//! The floating toolbox.

mod roamer;
mod tools;

use std::cell::Cell;

use lasertank_shell::pointer::{Point, drags};
use lasertank_shell::view::{El, div, el, find, set_style, span};
use lasertank_shell::widgets::toggle;
use web_sys::HtmlElement;

use super::{brushes, command_button, flags};
use crate::page::app::App;
use crate::page::commands::Command;
use crate::page::model::toolbox::Toolbox;

/// How much of the toolbox stays in the window, in its own pixels: enough to take hold of.
const GRIP: [f64; 2] = [90.0, 36.0];

thread_local! {
    /// Its top left corner, once it has been dragged. It outlasts a test of the level.
    static CORNER: Cell<Option<Point>> = const { Cell::new(None) };
}

/// The toolbox, where it was last left.
pub fn view(app: &'static App) -> El {
    let toolbox = el("section", "toolbox").attr("aria-label", "Toolbox");
    let element = toolbox.element();
    let resized = element.clone();
    let palette_version =
        move || u64::from(app.screen.borrow().version) << 32 | u64::from(app.model().sheet_version);
    let command = |command, label, tip| command_button(app, command, label).attr("data-tip", tip);
    let content = div("toolbox-content")
        .child(div("row fill").children([
            command(Command::Edit, "Test", "Play the level as it stands (E)."),
            command(Command::Save, "Save", "Keep it among your levels (Ctrl+S)."),
            command(Command::Undo, "Undo", "Take back the last change (Ctrl+Z)."),
            command(Command::Redo, "Redo", "Make it again (Ctrl+Y)."),
        ]))
        .children([tools::buttons(app), tools::selection_buttons(app)])
        .bind_child(&app.watch, palette_version, move || Some(brushes::palette(app)))
        .children([brushes::brush_flags(app), roamer::view(app)])
        .child(div("row fill").children([
            switch(app, "Flag overlay", |toolbox| &mut toolbox.shows_flags).attr("data-tip", "List the flags of the block under the pointer, the brush and the palette entry."),
            switch(app, "Mark non-default", |toolbox| &mut toolbox.marks_non_default).attr("data-tip", "Highlight each block whose flags differ from its tile's defaults."),
        ]))
        .child(flags::table(app, "flag-table"))
        .child(div("row fill").children([
            command(Command::Settings, "Settings...", "Name, rule, hint, size, seed and timings."),
            command(Command::DefaultFlags, "Defaults...", "Each tile's default flags, and which the palette shows."),
            command(Command::TileEditor, "Tiles...", "Copy tiles from any picture."),
        ]))
        .child(command(Command::Check, "Check Level...", "Let the solver look for a solution, and for shortcuts past yours."));
    toolbox
        .child(grip(app, element))
        .child(tools::readout(app))
        .child(content)
        .once_shown(place)
        .on_window("resize", move |_| place(&resized))
}

fn switch(app: &'static App, label: &str, state: fn(&mut Toolbox) -> &mut bool) -> El {
    toggle(label, &app.watch, move || {
        app.quietly(|model| *state(&mut model.toolbox))
    })
    .on_click(move || app.change(|model| *state(&mut model.toolbox) ^= true))
}

fn grip(app: &'static App, toolbox: HtmlElement) -> El {
    let bar = div("grip").child(el("b", "").text("Toolbox")).child(
        span("", "")
            .attr("role", "status")
            .bind_text(&app.watch, move || app.model().status()),
    );
    let measured = toolbox.clone();
    let corner = move || {
        let bounds = measured.get_bounding_client_rect();
        [bounds.left(), bounds.top()]
    };
    drags(bar, corner, move |corner| {
        CORNER.set(Some(corner));
        place(&toolbox);
    })
}

/// Puts it where it was dragged to, as far as that leaves its grip in the window and off the menus.
fn place(toolbox: &HtmlElement) {
    let Some([left, top]) = CORNER.get() else {
        return;
    };
    let (page, scale) = (gloo::utils::document_element(), super::scale());
    let left = left
        .min(f64::from(page.client_width()) - GRIP[0] * scale)
        .max((GRIP[0] - f64::from(toolbox.offset_width())) * scale);
    // Where the header ends. WebKit would measure the header itself without its `zoom`.
    let header = find(&page, ".view").map_or(0.0, |view| view.get_bounding_client_rect().top());
    let top = top
        .min(f64::from(page.client_height()) - GRIP[1] * scale)
        .max(header);
    set_style(toolbox, "--left", &format!("{left}px"));
    set_style(toolbox, "--top", &format!("{top}px"));
}
