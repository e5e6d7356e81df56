//! The page's frame: header, view and side panel.

mod advice;
mod browser;
mod brushes;
mod flags;
mod games;
mod key_text;
mod panel;
mod study;
mod toolbox;
mod tooltips;
mod wording;

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::rc::Rc;

use lasertank_shell::commands::{button, menu_bar};
use lasertank_shell::stage;
use lasertank_shell::touch_pad::touch_pad;
use lasertank_shell::view::{El, div, el, find, set_style, span};

use super::app::App;
use super::commands::{self, Command, MENUS};
use super::input::pointer;
use super::model::PanelPage;

/// The window that the page is designed for, in CSS pixels. A larger one scales it up.
const DESIGN_SIZE: [f64; 2] = [1280.0, 760.0];

/// Puts the page, with the bar of storage `notices`, in place of the loading note.
pub fn mount(app: &'static App, notices: El) {
    let body = gloo::utils::body();
    if let Some(loading) = find(&body, "#loading") {
        loading.remove();
    }
    rescale(app);
    stage::on_change(move || rescale(app));
    let is_editing = move || app.model().is_editing;
    let page = move || app.model().panel_page;
    let pad = touch_pad(
        Rc::new(move |key, is_repeat| commands::press(app, key, is_repeat)),
        command_button(app, Command::Undo, "Undo"),
    );
    let pad =
        pad.child(command_button(app, Command::Wait, "Wait").attr("class", "button pad-wait"));
    el("main", "workshop")
        .bind_flag(&app.watch, "data-browsing", move || {
            app.model().browser.is_open
        })
        .bind_flag(&app.watch, "data-editing", is_editing)
        .bind_flag(&app.watch, "data-studying", move || {
            page() != PanelPage::Play
        })
        .bind_flag(&app.watch, "data-listing", move || {
            page() == PanelPage::Games
        })
        .children([header(app), view(app), panel::outcome(app)])
        .children([panel::view(app), pad, browser::view(app), notices])
        // Within the page, so that its menus can open over it.
        .bind_child(
            &app.watch,
            move || is_editing().into(),
            move || is_editing().then(|| toolbox::view(app)),
        )
        .mount(&body);
    tooltips::mount();
}

/// CSS pixels for each pixel of the design.
fn scale() -> f64 {
    let page = gloo::utils::document_element();
    (f64::from(page.client_width()) / DESIGN_SIZE[0])
        .min(f64::from(page.client_height()) / DESIGN_SIZE[1])
        .max(1.0)
}

fn rescale(app: &'static App) {
    set_style(&gloo::utils::body(), "--scale", &scale().to_string());
    app.frames.wake();
}

/// A number that changes with a value, for the bindings that build their child anew.
fn version_of(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

/// A button that does what a menu item does.
pub fn command_button(app: &'static App, command: Command, label: &str) -> El {
    button(app, &app.watch, command, label)
}

fn header(app: &'static App) -> El {
    let back = command_button(app, Command::Classic, "").attr("class", "button back");
    let back = back.child(span("", "Back to ")).text("Classic");
    el("header", "")
        .child(back.attr("aria-label", "Back to Classic"))
        .child(el("h1", "").child(span("", "LaserTank ")).text("Workshop"))
        .child(menu_bar("Workshop", app, MENUS))
        .child(el("p", "disclaimer").text("A different game: only classic boards earn scores."))
}

fn view(app: &'static App) -> El {
    let board = div("board")
        .role("application", "Board")
        .attr("tabindex", "0")
        .attr("data-home", "")
        .focused();
    let zooms = [
        (Command::ZoomIn, "Zoom In", "+"),
        (Command::ZoomOut, "Zoom Out", "−"),
        (Command::ShowWhole, "Whole Board", "Fit"),
    ];
    let zooms = zooms.map(|(command, name, sign)| {
        command_button(app, command, sign)
            .attr("aria-label", name)
            .attr("data-tip", name)
    });
    let board = board.bind_attr(&app.watch, "data-final-state", move || final_state(app));
    div("view")
        .child(pointer::connect(app, app.screen.borrow().fill(board)))
        .child(div("zooms").children(zooms))
        .child(flags::overlay(app))
}

/// A finished game in full, by which tests see that the browser agrees with other platforms.
fn final_state(app: &'static App) -> String {
    app.model()
        .play
        .outcome()
        .map(|_| crate::rules::state_digest(app.model().play.tape.game()))
        .unwrap_or_default()
}
