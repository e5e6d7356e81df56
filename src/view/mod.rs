//! The main window. It shows the model and reports input; it decides nothing.

mod board;
mod editor;
pub mod notices;
mod opening;
mod panel;
mod print;

use std::rc::Rc;

use lasertank::draw::CellSize;
use lasertank_shell::commands::menu_bar;
use lasertank_shell::deferred;
use lasertank_shell::stage::{self, Extent};
use lasertank_shell::touch_pad::touch_pad;
use lasertank_shell::view::{El, div, el, find, set_style, span};
use lasertank_store::settings::WindowSize;

use crate::app::App;
use crate::commands::{Command, table};
use crate::model::Model;
use crate::{input, words};

pub fn mount(app: &'static App) {
    arrange(app);
    stage::on_change(move || arrange(app));
    let body = gloo::utils::body();
    if let Some(loading) = find(&body, "#loading") {
        loading.remove();
    }
    let layout =
        move || u64::from(app.model().language_digest) << 1 | u64::from(app.model().is_editing);
    el("main", "stage")
        .bind_child(&app.watch, layout, move || Some(window(app)))
        .on_change(
            &app.watch,
            move || app.model().settings.size as u64,
            move || arrange(app),
        )
        .mount(&body);
    notices::mount_status(app);
    print::mount(app);
}

/// Sizes the window for the chosen size and the browser's.
fn arrange(app: &'static App) {
    let size = app.model().settings.size;
    // The original's: its panel starts this far in.
    let (cell_size, panel_left) = match size {
        WindowSize::Small => (CellSize::Small, 419),
        WindowSize::Fit | WindowSize::Medium => (CellSize::Medium, 550),
        WindowSize::Large => (CellSize::Large, 680),
    };
    let cell = cell_size.pixels() as u32;
    let (width, height) = (panel_left + 190, 16 * cell + 79);
    for (name, pixels) in [
        ("--native-cell", cell),
        ("--width", width),
        ("--height", height),
    ] {
        set_style(&gloo::utils::body(), name, &format!("{pixels}px"));
    }
    stage::arrange(
        Extent {
            width: width.into(),
            height: height.into(),
        },
        size == WindowSize::Fit,
    );
    app.screen.borrow_mut().use_size(cell_size);
    app.refresh();
}

fn window(app: &'static App) -> El {
    let is_editing = app.model().is_editing;
    let (board, fields, controls) = if is_editing {
        let parts = deferred::call(|| editor::parts(app, board::board(app)));
        (
            parts.board,
            Some([parts.name, parts.author]),
            parts.controls,
        )
    } else {
        (board::playable(app), None, panel::buttons(app))
    };
    let is_covered = move || app.model().has_docked_dialog;
    let title = span("title", "").bind_text(&app.watch, move || title(&app.model()));
    let undo = Command::Undo.button(app, "Undo");
    let pad = touch_pad(
        Rc::new(move |key, is_repeat| input::press(app, key, is_repeat)),
        undo,
    );
    let menus = menu_bar("LaserTank", app, table::menus(&app.model()));
    div("window main")
        .attr_if(is_editing, "data-editing", "")
        .bind_flag(&app.watch, "data-docked", is_covered)
        .child(div("title-bar").child(div("tank-icon")).child(title))
        .child(menus.bind_flag(&app.watch, "inert", is_covered))
        .child(notices::levels_at_risk(app))
        .child(board::framed(app, board))
        .child(panel::lesson(app))
        .child(panel::plate(app, fields))
        .child(
            div("controls")
                .child(controls.bind_flag(&app.watch, "inert", is_covered))
                .child(div("dock")),
        )
        .child(pad.bind_flag(&app.watch, "disabled", move || app.model().shows_opening()))
}

/// The title, which also goes to the browser's tab.
fn title(model: &Model) -> String {
    let title = match &model.play {
        Some(play) if play.is_recording => words::RECORDING_TITLE.text().trim().to_owned(),
        Some(play) if play.is_test => "LaserTank - [Test]".to_owned(),
        _ if model.is_editing => format!("LaserTank{}", words::EDITOR_SUFFIX.text()),
        _ => "LaserTank".to_owned(),
    };
    let document = gloo::utils::document();
    if document.title() != title {
        document.set_title(&title);
    }
    title
}
