//! The board in its frame of coordinates.

use lasertank::rules::Size;
use lasertank_shell::view::{El, div, span};
use web_sys::Event;

use super::opening;
use crate::app::App;
use crate::input;

pub fn framed(app: &'static App) -> El {
    let letters = || {
        (0..Size::CLASSIC.columns).map(|column| span("", &char::from(b'A' + column).to_string()))
    };
    let numbers = || (1..=Size::CLASSIC.rows).map(|row| span("", &row.to_string()));
    let edge = |side: &str| div(&format!("coordinates {side}")).attr("aria-hidden", "true");
    let cover_version = move || match app.model() {
        model if !model.shows_opening() => 0,
        model => (app.screen.borrow().version() + 1) << 1 | u64::from(model.previews_opening),
    };
    div("board-frame")
        .bind_flag(&app.watch, "data-covered", move || {
            app.model().shows_opening()
        })
        .children([
            edge("top").children(letters()),
            edge("bottom").children(letters()),
        ])
        .children([
            edge("left").children(numbers()),
            edge("right").children(numbers()),
        ])
        .child(
            div("well")
                .child(board(app))
                .bind_child(&app.watch, cover_version, move || {
                    let shows_opening = app.model().shows_opening();
                    shows_opening.then(|| opening::view(app))
                }),
        )
}

fn board(app: &'static App) -> El {
    div("board")
        .role("application", "Board")
        .attr(
            "aria-description",
            "Arrow keys turn and drive the tank, and Space fires. F10 goes to the menus.",
        )
        .attr("tabindex", "0")
        .attr("data-home", "")
        .focused()
        .child(app.screen.borrow().canvases.view())
        .on("pointerdown", move |event| {
            input::pointer_down_on_board(app, event)
        })
        .on("contextmenu", Event::prevent_default)
}
