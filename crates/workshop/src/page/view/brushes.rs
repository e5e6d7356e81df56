//! The toolbox's palette, and the settings of the brush and of the selected roamer.

use std::rc::Rc;

use lasertank::editor::{self, Document};
use lasertank::rules::{Tile, TunnelId};
use lasertank_shell::canvas::picture;
use lasertank_shell::view::{El, div, el, focus_home};
use lasertank_shell::widgets::{Field, captioned};

use crate::level::tiles::{self, SIDE};
use crate::level::{Brush, Extra};
use crate::page::app::App;
use crate::page::controls::flag_boxes;
use crate::rules::{Block, Fixed, Flags, Habits};

const NEW_THINGS: [(Brush, &str); 6] = [
    (Brush::Extra(Extra::Bomb), "Bomb"),
    (Brush::Extra(Extra::RegrowingBricks), "Regrowing bricks"),
    (Brush::Extra(Extra::Shield), "Shield"),
    (Brush::Roamer(Habits::WANDERER), "Wanderer"),
    (Brush::Roamer(Habits::HUNTER), "Hunter"),
    (Brush::Roamer(Habits::QUICK_HUNTER), "Quick hunter"),
];

/// A button for each brush that the level offers.
pub fn palette(app: &'static App) -> El {
    let level = app.model().level().clone();
    let is_tunnel = |brush: &editor::Brush| matches!(brush, editor::Brush::Tile(Tile::Tunnel(_)));
    let classic = editor::Brush::PALETTE
        .into_iter()
        .filter(|brush| !is_tunnel(brush))
        .map(|brush| match brush {
            editor::Brush::Tank => (Brush::Tank, brush.name()),
            editor::Brush::Tile(tile) => (Brush::Tile(tile), brush.name()),
        });
    let tunnels = TunnelId::ALL.map(|id| {
        (
            Brush::Tile(Tile::Tunnel(id)),
            format!("Tunnel {}", id.number()),
        )
    });
    let blocks = level
        .palette()
        .map(|tile| (Brush::Block(level.default_block(tile)), tiles::name(tile)));
    let entries = classic
        .chain(tunnels)
        .chain(NEW_THINGS.map(|(brush, name)| (brush, name.to_owned())))
        .chain(blocks);
    div("palette")
        .role("group", "Palette")
        .children(entries.map(|(brush, name)| entry(app, brush, &name)))
}

fn entry(app: &'static App, brush: Brush, name: &str) -> El {
    let tile = if let Brush::Block(block) = brush {
        Some(block.tile())
    } else {
        None
    };
    let is_held = move || match app.model().toolbox.brush {
        Brush::Block(held) => Some(held.tile()) == tile,
        held => held == brush,
    };
    let pixels = app
        .screen
        .borrow()
        .art
        .brush_on_ground(app.model().level(), brush);
    el("button", "")
        .attr("aria-label", name)
        .attr("data-tip", name)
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
    let block = move || {
        if let Brush::Block(block) = app.model().toolbox.brush {
            Some(block)
        } else {
            None
        }
    };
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

/// Its five numbers, while one is selected.
pub fn selected_roamer(app: &'static App) -> El {
    let habits = move || app.model().level().roamer_at(app.model().toolbox.selection);
    let number =
        |(place, (name, range)): (usize, (&'static str, std::ops::RangeInclusive<Fixed>))| {
            let (input, field) = Field::of(
                el("input", "field")
                    .attr("type", "number")
                    .attr("step", "any")
                    .attr("aria-label", name),
            );
            let (shown, [least, most]) = (field.clone(), [*range.start(), *range.end()]);
            let stored = move || {
                habits()
                    .map(|habits| f64::from(habits.numbers()[place]).to_string())
                    .unwrap_or_default()
            };
            let element = input.element();
            let show = move || {
                // What is being typed stays.
                if !element.matches(":focus").unwrap_or_default() {
                    shown.set_value(&stored());
                }
                stored()
            };
            let input = input
                .attr("min", &f64::from(least).to_string())
                .attr("max", &f64::from(most).to_string());
            captioned(
                name,
                input
                    .bind_attr(&app.watch, "data-stored", show)
                    .on("input", move |_| {
                        if let Some((habits, typed)) =
                            habits().zip(field.value().parse::<f64>().ok())
                        {
                            let (mut numbers, at) =
                                (habits.numbers(), app.model().toolbox.selection);
                            numbers[place] = Fixed::from(typed).clamp(least, most);
                            app.edit(|editor| {
                                editor.edit(|level| {
                                    level.paint(at, Brush::Roamer(Habits::from_numbers(numbers)))
                                })
                            });
                        }
                    }),
            )
        };
    el("section", "roamer")
        .bind_flag(&app.watch, "hidden", move || habits().is_none())
        .child(el("h3", "").text("Selected roamer"))
        .children(Habits::FIELDS.into_iter().enumerate().map(number))
        .on("focusout", move |_| app.watch.notify())
}
