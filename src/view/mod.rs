//! The main window. It shows the model and reports input; it decides nothing.

pub mod board;
mod menus;
mod notices;
pub mod opening;
pub mod panel;
mod print;

use std::rc::Rc;

use lasertank::formats::{Difficulty, Rating};
use lasertank_shell::deferred;
use lasertank_shell::stage::{self, Extent};
use lasertank_shell::touch_pad::touch_pad;
use lasertank_shell::view::{El, div, el, set_style, span};

use crate::app::App;
use crate::commands::Command;
use crate::model::{Model, WindowSize};
use crate::{editor, input, words};

pub fn mount(app: &'static App) {
    arrange(app);
    stage::on_change(move || arrange(app));
    let body = gloo::utils::body();
    lasertank_shell::view::find(&body, "#loading").inspect(|loading| loading.remove());
    el("main", "stage")
        .bind_child(
            &app.watch,
            move || u64::from(app.window_version.get()) << 1 | u64::from(app.model().is_editing),
            move || Some(window(app)),
        )
        .mount(&body);
    notices::mount(app);
    print::mount(app);
}

/// Sizes the window for the chosen size and the browser's.
pub fn arrange(app: &'static App) {
    let size = app.model().settings.size;
    // The original's: its panel starts this far in.
    let panel_left = match size {
        WindowSize::Small => 419,
        WindowSize::Fit | WindowSize::Medium => 550,
        WindowSize::Large => 680,
    };
    let cell = size.cell_size().pixels() as u32;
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
    app.screen.borrow_mut().use_size(size.cell_size());
    app.refresh();
}

/// Whether one of the phone layouts is in use, where focusing a field brings up a keyboard.
pub fn is_phone() -> bool {
    gloo::utils::body()
        .matches("[data-layout~=phone]")
        .unwrap_or_default()
}

/// The class that gives text a difficulty's colour.
pub fn difficulty_class(rating: Rating) -> String {
    rating
        .difficulty()
        .map_or("unrated", Difficulty::name)
        .to_ascii_lowercase()
}

fn window(app: &'static App) -> El {
    let is_editing = app.model().is_editing;
    let (board, fields, controls) = if is_editing {
        let parts = deferred::call(|| editor::view::parts(app, board::board(app)));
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
    let undo = panel::command_button(app, Command::Undo, "Undo");
    let pad = touch_pad(
        Rc::new(move |key, is_repeat| input::press(app, key, is_repeat)),
        undo,
    );
    div("window main")
        .attr_if(is_editing, "data-editing", "")
        .bind_flag(&app.watch, "data-docked", is_covered)
        .child(div("title-bar").child(div("tank-icon")).child(title))
        .child(menus::bar(app).bind_flag(&app.watch, "inert", is_covered))
        .child(notices::unexported_edits(app))
        .child(board::framed(app, board))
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
        _ if model.is_editing => format!("LaserTank{}", words::EDITOR_SUFFIX.text()),
        _ => "LaserTank".to_owned(),
    };
    let document = gloo::utils::document();
    if document.title() != title {
        document.set_title(&title);
    }
    title
}
