//! The board in its frame of coordinates.

use lasertank::rules::{Board, Game, Pos, Size, TunnelId};
use lasertank_shell::view::{El, div, span};
use web_sys::Event;

use super::opening;
use crate::app::App;
use crate::input;
use crate::model::Model;

pub fn framed(app: &'static App, board: El) -> El {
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
                .child(board)
                .bind_child(&app.watch, cover_version, move || {
                    let shows_opening = app.model().shows_opening();
                    shows_opening.then(|| opening::view(app))
                }),
        )
}

pub fn board(app: &'static App) -> El {
    let tunnels = move || numbered_tunnels(&app.model());
    // Far cheaper than the elements, and all that is needed to notice a change.
    let version = move || {
        tunnels().iter().fold(0u64, |hash, (pos, id)| {
            hash.wrapping_mul(8191)
                .wrapping_add(1 + Size::CLASSIC.index(*pos) as u64 * 8 + u64::from(id.number()))
        })
    };
    let number = move |(pos, id): (Pos, TunnelId)| {
        let text = if app.model().is_editing {
            format!("({})", id.number())
        } else {
            id.number().to_string()
        };
        div("tunnel-number")
            .attr("style", &place_on_board(pos))
            .child(span("", &text))
    };
    div("board")
        .role("application", "Board")
        .attr("tabindex", "0")
        .attr("data-home", "")
        .focused()
        .child(app.screen.borrow().canvases.view())
        .bind_child(&app.watch, version, move || {
            Some(
                div("")
                    .attr("aria-hidden", "true")
                    .children(tunnels().into_iter().map(number)),
            )
        })
        .on("contextmenu", Event::prevent_default)
}

pub fn playable(app: &'static App) -> El {
    let help = "Arrow keys turn and drive the tank, and Space fires. F10 goes to the menus.";
    input::plays(app, board(app).attr("aria-description", help))
}

/// The style that puts a mark on a cell.
pub fn place_on_board(pos: Pos) -> String {
    format!("--column:{};--row:{}", pos.column, pos.row)
}

/// The tunnels that show their number.
fn numbered_tunnels(model: &Model) -> Vec<(Pos, TunnelId)> {
    let game = match &model.play {
        _ if model.shows_opening() => return Vec::new(),
        Some(_) if !model.settings.number_tunnels => return Vec::new(),
        Some(play) => *play.session.game(),
        None => Game::new(&model.editing.draft().layout),
    };
    let of_colour = |id| game.board().tunnels(id).map(move |pos| (pos, id));
    TunnelId::ALL.into_iter().flat_map(of_colour).collect()
}
