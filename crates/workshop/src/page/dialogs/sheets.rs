//! Sheets of tiles to choose from, for Default Flags and the Tile Editor.

use std::cell::Cell;
use std::rc::Rc;

use lasertank::rules::Key;
use lasertank_shell::canvas::picture;
use lasertank_shell::keyboard::Shortcut;
use lasertank_shell::pointer::point_of;
use lasertank_shell::view::{El, div, el};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;

use crate::level::tiles;
use crate::page::app::App;
use crate::pixels::Image;
use crate::rules::TileNumber;

const COLUMNS: usize = 32;

/// A column and a row of tiles.
pub type Choice = Rc<Cell<[usize; 2]>>;

/// The tile at a place of the level's own sheet.
pub fn tile_at([column, row]: [usize; 2]) -> TileNumber {
    TileNumber::wrapping((row * COLUMNS + column) as u16)
}

fn mark(class: &str) -> El {
    div(&format!("tile-mark {class}"))
}

fn place_of([column, row]: [usize; 2]) -> String {
    format!("--column:{column};--row:{row}")
}

/// A scrolling picture in which a click or the arrow keys choose a tile.
pub fn sheet(
    app: &'static App,
    name: &str,
    content: El,
    extent: [usize; 2],
    chosen: &Choice,
) -> El {
    let [shown, clicked, stepped] = [(); 3].map(|()| chosen.clone());
    let element = content.element();
    let cursor = mark("chosen").bind_attr(&app.watch, "style", move || place_of(shown.get()));
    let scrolled = cursor.element();
    let content = content.child(cursor).on("click", move |event| {
        let [x, y] = point_of(event.unchecked_ref());
        let (bounds, [columns, rows]) = (element.get_bounding_client_rect(), extent);
        let tile = |offset: f64, count: usize| {
            ((offset / bounds.width() * columns as f64) as usize).min(count - 1)
        };
        clicked.set([
            tile(x - bounds.left(), columns),
            tile(y - bounds.top(), rows),
        ]);
        app.watch.notify();
    });
    div("tile-sheet")
        .role("application", name)
        .attr("tabindex", "0")
        .child(content)
        .on("keydown", move |event| {
            if let Some(Key::Arrow(way)) = Shortcut::of(event.unchecked_ref()).game_key() {
                event.prevent_default();
                let (steps, at) = (<[i8; 2]>::from(way.offset()), stepped.get());
                stepped.set([0, 1].map(|axis| {
                    at[axis]
                        .saturating_add_signed(steps[axis].into())
                        .min(extent[axis] - 1)
                }));
                app.watch.notify();
                let scrolled = scrolled.clone();
                spawn_local(async move { scrolled.scroll_into_view_with_bool(false) });
            }
        })
}

/// The level's own sheet, with a dot on each tile that the palette shows.
pub fn own_sheet(app: &'static App, chosen: &Choice) -> El {
    let tiles = move || {
        let (model, screen) = (app.model(), app.screen.borrow());
        let image = Image::of_tiles(
            COLUMNS,
            &Vec::from_iter(TileNumber::all().map(|tile| screen.art.tile(model.level(), tile))),
        );
        let dot = |tile: TileNumber| {
            mark("in-palette").attr(
                "style",
                &place_of([
                    usize::from(tile.get()) % COLUMNS,
                    usize::from(tile.get()) / COLUMNS,
                ]),
            )
        };
        Some(
            div("")
                .child(picture(image.pixels.as_flattened(), image.width))
                .children(model.level().palette().map(dot)),
        )
    };
    let content = div("tiles").attr("style", "--columns:32").bind_child(
        &app.watch,
        move || app.model().sheet_version.into(),
        tiles,
    );
    sheet(app, "Tile sheet", content, [COLUMNS; 2], chosen)
}

/// The chosen tile's number and name.
pub fn caption(app: &'static App, chosen: &Choice) -> El {
    let chosen = chosen.clone();
    el("h2", "")
        .attr("role", "status")
        .bind_text(&app.watch, move || {
            format!(
                "{}: {}",
                tile_at(chosen.get()).get(),
                tiles::name(tile_at(chosen.get()))
            )
        })
}

/// The first of the Workshop's own tiles.
pub fn first_stock() -> Choice {
    Rc::new(Cell::new([0, usize::from(tiles::FIRST_STOCK) / COLUMNS]))
}
