//! Block flags as an overlay.

use std::rc::Rc;

use lasertank_shell::view::{El, div, el};

use crate::page::app::App;
use crate::page::controls::FLAG_NAMES;
use crate::page::model::Model;
use crate::rules::{Block, Flags};

/// The blocks that the overlay describes: under the pointer, on the brush and in the palette.
fn described(model: &Model) -> [Option<Block>; 3] {
    let (toolbox, level) = (&model.toolbox, model.level());
    let pointed = toolbox.pointed_cell.map(|cell| level.spots[cell].block);
    let brush = toolbox.brush.block();
    let entry = toolbox.hovered_tile.or(brush.map(Block::tile));
    [
        pointed.filter(|&block| block != Block::NONE),
        brush,
        entry.map(|tile| level.default_block(tile)),
    ]
}

/// The table over the board, while it is switched on.
pub fn overlay(app: &'static App) -> El {
    table(app, "flag-overlay")
}

/// That table, for a place that its `class` names. A phone has it in the toolbox.
pub fn table(app: &'static App, class: &'static str) -> El {
    let is_shown = move || app.model().is_editing && app.model().toolbox.shows_flags;
    let row = move |name: &str, text: Rc<dyn Fn(Block) -> String>| {
        let cell = |column: usize| {
            let text = text.clone();
            el("td", "").bind_text(&app.watch, move || {
                described(&app.model())[column]
                    .map(&*text)
                    .unwrap_or_default()
            })
        };
        el("tr", "")
            .child(el("th", "").text(name))
            .children((0..3).map(cell))
    };
    let table = move || {
        let placed = FLAG_NAMES
            .into_iter()
            .filter(|(flag, ..)| *flag != Flags::IN_PALETTE);
        el("table", class)
            .attr("aria-label", "Flags")
            .child(el("tr", "").children(
                ["", "Pointer", "Brush", "Palette"].map(|heading| el("th", "").text(heading)),
            ))
            .child(row("Tile", Rc::new(|block| block.tile().get().to_string())))
            .children(placed.map(|(flag, name, _)| {
                row(
                    name,
                    Rc::new(move |block| if block.has(flag) { "yes" } else { "-" }.into()),
                )
                .bind_flag(&app.watch, "data-unset", move || {
                    !described(&app.model())
                        .iter()
                        .flatten()
                        .any(|block| block.has(flag))
                })
            }))
    };
    div("flags").bind_child(
        &app.watch,
        move || is_shown().into(),
        move || is_shown().then(table),
    )
}
