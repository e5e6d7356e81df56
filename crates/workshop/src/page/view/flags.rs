//! Block flags as check boxes, and as an overlay.

use std::rc::Rc;

use lasertank_shell::view::{El, div, el};
use lasertank_shell::widgets::Field;

use crate::level::Brush;
use crate::page::app::App;
use crate::page::model::Model;
use crate::rules::{Block, Flags};

const NAMES: [(Flags, &str, &str); 15] = [
    (Flags::SOLID_TANK, "Solid: tank", "The tank cannot enter."),
    (
        Flags::SOLID_ROAMERS,
        "Solid: roamers",
        "Roamers cannot enter.",
    ),
    (
        Flags::SOLID_OBJECTS,
        "Solid: objects",
        "Nothing can be pushed in.",
    ),
    (Flags::SOLID_GREEN, "Solid: green", "Stops the tank's beam."),
    (
        Flags::SOLID_RED,
        "Solid: red",
        "Stops anti-tanks' beams, and hides the tank from them.",
    ),
    (
        Flags::ONE_WAY_TANK,
        "One-way: tank",
        "Although solid, it lets the tank in going north.",
    ),
    (
        Flags::ONE_WAY_ROAMERS,
        "One-way: roamers",
        "Although solid, it lets roamers in going north.",
    ),
    (
        Flags::ONE_WAY_OBJECTS,
        "One-way: objects",
        "Although solid, it lets objects in going north.",
    ),
    (
        Flags::BREAKS_GREEN,
        "Breaks: green",
        "The tank's beam destroys it.",
    ),
    (
        Flags::BREAKS_RED,
        "Breaks: red",
        "An anti-tank's beam destroys it.",
    ),
    (Flags::BOMBABLE, "Bombable", "A bomb beside it destroys it."),
    (
        Flags::LADDER,
        "Ladder",
        "The tank crosses it only north-south, even over water.",
    ),
    (
        Flags::ROPE,
        "Rope",
        "The tank crosses it only east-west, even over water.",
    ),
    (
        Flags::SECRET,
        "Secret",
        "It looks like a wall until the tank has touched it.",
    ),
    (
        Flags::IN_PALETTE,
        "In palette",
        "The toolbox offers this tile.",
    ),
];

/// A check box for each of the `offered` flags.
pub fn flag_boxes(
    app: &'static App,
    offered: Flags,
    get: Rc<dyn Fn() -> Flags>,
    set: Rc<dyn Fn(Flags)>,
) -> El {
    div("flag-boxes").children(
        NAMES
            .into_iter()
            .filter(|(flag, ..)| offered.contains(*flag))
            .map(|(flag, name, tip)| {
                let ((view, ticked), shown, get, set) = (
                    Field::check_box(name),
                    get.clone(),
                    get.clone(),
                    set.clone(),
                );
                let is_on = move || {
                    ticked.set_checked(shown().contains(flag));
                    shown().contains(flag)
                };
                view.attr("data-tip", tip)
                    .bind_flag(&app.watch, "data-on", is_on)
                    .on("change", move |_| set(get() ^ flag))
            }),
    )
}

/// The blocks that the overlay describes: under the pointer, on the brush and in the palette.
fn described(model: &Model) -> [Option<Block>; 3] {
    let (toolbox, level) = (&model.toolbox, model.level());
    let pointed = level.spots[toolbox.hovered_cell.unwrap_or(toolbox.selection)].block;
    let brush = if let Brush::Block(block) = toolbox.brush {
        Some(block)
    } else {
        None
    };
    let entry = toolbox.hovered_tile.or(brush.map(Block::tile));
    [
        Some(pointed).filter(|&block| block != Block::NONE),
        brush,
        entry.map(|tile| level.default_block(tile)),
    ]
}

/// The table over the board, while it is switched on.
pub fn overlay(app: &'static App) -> El {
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
        let placed = NAMES
            .into_iter()
            .filter(|(flag, ..)| *flag != Flags::IN_PALETTE);
        el("table", "flag-overlay")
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
            }))
    };
    div("").bind_child(
        &app.watch,
        move || is_shown().into(),
        move || is_shown().then(table),
    )
}
