//! The toolbox's palette, and the flags of the brush.

use std::rc::Rc;

use lasertank::editor;
use lasertank::rules::{Direction, Key, Tile, TunnelId};
use lasertank_shell::canvas::picture;
use lasertank_shell::keyboard::Shortcut;
use lasertank_shell::view::{El, div, el, find_all, focus, focus_home, target_within};
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlElement};

use crate::level::tiles::SIDE;
use crate::level::{Brush, Extra, Level};
use crate::page::app::App;
use crate::page::controls::flag_boxes;
use crate::rules::{Block, Flags};

const EMPTY_TIP: &str =
    "Empty: takes a block off its cell. With flags, it is a block that the player cannot see.";

/// The brushes that a level offers.
fn offered(level: &Level) -> Vec<Brush> {
    let classic = editor::Brush::PALETTE
        .into_iter()
        .filter_map(|brush| match brush {
            editor::Brush::Tank => Some(Brush::Tank),
            editor::Brush::Tile(Tile::Tunnel(_)) => None,
            editor::Brush::Tile(tile) => Some(Brush::Tile(tile)),
        });
    classic
        .chain(TunnelId::ALL.map(|id| Brush::Tile(Tile::Tunnel(id))))
        .chain([Extra::Bomb, Extra::RegrowingBricks, Extra::Shield].map(Brush::Extra))
        .chain(Brush::ROAMERS.map(|(habits, _)| Brush::Roamer(habits)))
        .chain(
            level
                .palette()
                .map(|tile| Brush::Block(level.default_block(tile))),
        )
        .collect()
}

/// Whether a brush came from an entry of the palette, whatever flags it has been given since.
fn is_from(entry: Brush, brush: Brush) -> bool {
    match (entry, brush) {
        (Brush::Block(entry), Brush::Block(brush)) => entry.tile() == brush.tile(),
        _ => entry == brush,
    }
}

/// A button for each brush. Tab stops at one of them, and the arrow keys reach the rest.
pub fn palette(app: &'static App) -> El {
    let brushes: Rc<[Brush]> = offered(app.model().level()).into();
    let button = |&brush: &Brush| {
        let brushes = brushes.clone();
        entry(app, brush).bind_attr(&app.watch, "tabindex", move || {
            let held = app.model().toolbox.brush;
            let stop = brushes.iter().find(|&&entry| is_from(entry, held));
            let is_stop = *stop.unwrap_or(&brushes[0]) == brush;
            if is_stop { "0" } else { "-1" }.into()
        })
    };
    let palette = div("palette").role("group", "Palette");
    let element = palette.element();
    palette
        .children(brushes.iter().map(button))
        .on("keydown", move |event| _ = move_focus(&element, event))
}

fn move_focus(palette: &HtmlElement, event: &Event) -> Option<()> {
    let (entries, focused) = (find_all(palette, "button"), target_within(event, "button")?);
    let place = entries.iter().position(|entry| *entry == focused)?;
    let Key::Arrow(way) = Shortcut::of(event.unchecked_ref()).game_key()? else {
        return None;
    };
    event.prevent_default();
    let columns = entries.partition_point(|entry| entry.offset_top() == entries[0].offset_top());
    let next = match way {
        Direction::West => place.checked_sub(1)?,
        Direction::East => place + 1,
        Direction::North => place.checked_sub(columns)?,
        Direction::South => place + columns,
    };
    entries.get(next).map(focus)
}

fn entry(app: &'static App, brush: Brush) -> El {
    let (name, tile) = (brush.name(), brush.block().map(Block::tile));
    let is_empty = tile == Some(Block::NONE.tile());
    let is_held = move || is_from(brush, app.model().toolbox.brush);
    let pixels = app
        .screen
        .borrow()
        .art
        .brush_on_ground(app.model().level(), brush);
    el("button", "")
        .attr("aria-label", &name)
        .attr("data-tip", if is_empty { EMPTY_TIP } else { &name })
        .child(picture(pixels.as_flattened(), SIDE))
        .bind_attr(&app.watch, "aria-pressed", move || is_held().to_string())
        .on("pointerenter", move |_| {
            app.change(|model| model.toolbox.hovered_tile = tile)
        })
        .on("pointerleave", move |_| {
            app.change(|model| model.toolbox.hovered_tile = None)
        })
        .on_click(move || {
            app.change(|model| model.toolbox.take_brush(brush));
            focus_home();
        })
}

/// The brush's flags, while it is a block.
pub fn brush_flags(app: &'static App) -> El {
    let block = move || app.model().toolbox.brush.block();
    let set = move |flags| {
        if let Some(block) = block() {
            app.change(|model| model.toolbox.brush = Brush::Block(Block::new(block.tile(), flags)));
        }
    };
    el("section", "")
        .bind_flag(&app.watch, "hidden", move || block().is_none())
        .child(el("h3", "").text("Brush flags"))
        .child(flag_boxes(
            &app.watch,
            Flags::all() - Flags::IN_PALETTE,
            Rc::new(move || block().unwrap_or_default().flags()),
            Rc::new(set),
        ))
}
