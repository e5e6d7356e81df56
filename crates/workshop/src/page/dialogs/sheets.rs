//! The default flag editor and the tile editor.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use lasertank::rules::Key;
use lasertank_shell::canvas::picture;
use lasertank_shell::dialog::{Answer, Dialog};
use lasertank_shell::keyboard::Shortcut;
use lasertank_shell::view::{El, div, el};
use lasertank_shell::widgets::{button, buttons, paragraph};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::MouseEvent;

use super::{confirm, refuse};
use crate::level::tiles::{self, Picture, SIDE};
use crate::page::app::App;
use crate::page::files::pick_picture;
use crate::page::view::flags::flag_boxes;
use crate::pixels::Image;
use crate::rules::{Flags, TileNumber};

const COLUMNS: usize = 32;

/// A column and a row of tiles.
type Choice = Rc<Cell<[usize; 2]>>;

fn tile_at([column, row]: [usize; 2]) -> TileNumber {
    TileNumber::wrapping((row * COLUMNS + column) as u16)
}

fn mark(class: &str) -> El {
    div(&format!("tile-mark {class}"))
}

fn place_of([column, row]: [usize; 2]) -> String {
    format!("--column:{column};--row:{row}")
}

/// A scrolling picture in which a click or the arrow keys choose a tile.
fn sheet(
    app: &'static App,
    name: &str,
    content: El,
    extent: impl Fn() -> [usize; 2] + Clone + 'static,
    chosen: &Choice,
) -> El {
    let (shown, clicked, stepped, element, measured) = (
        chosen.clone(),
        chosen.clone(),
        chosen.clone(),
        content.element(),
        extent.clone(),
    );
    let cursor = mark("chosen").bind_attr(&app.watch, "style", move || place_of(shown.get()));
    let scrolled = cursor.element();
    let content = content.child(cursor).on("click", move |event| {
        let event: &MouseEvent = event.unchecked_ref();
        let (bounds, [columns, rows]) = (element.get_bounding_client_rect(), measured());
        let tile = |offset: f64, count: usize| {
            ((offset / bounds.width() * columns as f64) as usize).min(count - 1)
        };
        clicked.set([
            tile(f64::from(event.client_x()) - bounds.left(), columns),
            tile(f64::from(event.client_y()) - bounds.top(), rows),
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
                        .min(extent()[axis] - 1)
                }));
                app.watch.notify();
                let scrolled = scrolled.clone();
                spawn_local(async move { scrolled.scroll_into_view_with_bool(false) });
            }
        })
}

/// The level's own sheet, with a dot on each tile that the palette shows.
fn own_sheet(app: &'static App, chosen: &Choice) -> El {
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
    sheet(app, "Tile sheet", content, || [COLUMNS; 2], chosen)
}

fn caption(app: &'static App, chosen: &Choice) -> El {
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

fn first_stock() -> Choice {
    Rc::new(Cell::new([0, usize::from(tiles::FIRST_STOCK) / COLUMNS]))
}

/// Default Flags. Each change is a step of the editor.
pub async fn default_flags(app: &'static App) {
    let (dialog, chosen) = (Dialog::default(), first_stock());
    let (read, written) = (chosen.clone(), chosen.clone());
    let boxes = flag_boxes(
        app,
        Flags::all(),
        Rc::new(move || app.model().level().default_flags(tile_at(read.get()))),
        Rc::new(move |flags| {
            app.edit(|editor| {
                editor.edit(|level| level.set_default_flags(tile_at(written.get()), flags))
            })
        }),
    );
    let body = div("form sheets")
        .child(paragraph(
            "Defaults only fill the brush. Blocks that are placed stay as they are.",
        ))
        .child(
            div("side-by-side")
                .child(own_sheet(app, &chosen))
                .child(div("column").child(caption(app, &chosen)).child(boxes)),
        )
        .child(buttons([dialog.default_button("Close", Answer::Yes)]));
    dialog.show("Default Flags", body).await;
}

/// The second sheet and the tile that has been copied.
#[derive(Default)]
struct Desk {
    second: RefCell<Option<Image>>,
    loads: Cell<u64>,
    copied: RefCell<Option<Picture>>,
}

/// Tile Editor. Each paste is a step of the editor.
pub async fn tile_editor(app: &'static App) {
    let (dialog, desk, own, other) = (
        Dialog::default(),
        Rc::new(Desk::default()),
        first_stock(),
        Choice::default(),
    );
    let body = div("form sheets")
        .child(paragraph(
            "Copy a tile from either sheet, then paste it into the first.",
        ))
        .child(
            div("side-by-side")
                .child(first_half(app, &desk, &own))
                .child(second_half(app, &desk, &other)),
        )
        .child(buttons([dialog.default_button("Close", Answer::Yes)]));
    dialog.show("Tile Editor", body).await;
}

fn first_half(app: &'static App, desk: &Rc<Desk>, chosen: &Choice) -> El {
    let [copying, judged, pasting] = [(); 3].map(|()| (desk.clone(), chosen.clone()));
    let copy = button("Copy").on_click(move || {
        copying.0.copied.replace(Some(
            app.screen
                .borrow()
                .art
                .tile(app.model().level(), tile_at(copying.1.get()))
                .into(),
        ));
        app.watch.notify();
    });
    let paste = button("Paste")
        .bind_flag(&app.watch, "disabled", move || {
            judged.0.copied.borrow().is_none() || tile_at(judged.1.get()).follows_graphics()
        })
        .on_click(move || {
            _ = pasting
                .0
                .copied
                .borrow()
                .clone()
                .map(|picture| spawn_local(paste(app, tile_at(pasting.1.get()), picture)))
        });
    div("column")
        .child(own_sheet(app, chosen))
        .child(div("row").children([copy, paste, caption(app, chosen)]))
}

/// A new tile joins the palette.
async fn paste(app: &'static App, tile: TileNumber, picture: Picture) {
    let uses = app.model().level().uses_of(tile);
    if uses == 0
        || confirm(
            "Replace Tile",
            &format!(
                "Tile {} is in use. Blocks that show it: {uses}. Replace it?",
                tile.get()
            ),
            "&Replace",
        )
        .await
    {
        app.edit(|editor| {
            editor.edit(|level| {
                Arc::make_mut(&mut level.pictures).insert(tile, picture);
                level.set_default_flags(tile, level.default_flags(tile) | Flags::IN_PALETTE);
            });
        });
    }
}

fn second_half(app: &'static App, desk: &Rc<Desk>, chosen: &Choice) -> El {
    let [loading, copying, drawing] = [(); 3].map(|()| (desk.clone(), chosen.clone()));
    let [counted, judged] = [(); 2].map(|()| desk.clone());
    let load = button("Load Picture...").on_click(move || {
        let (desk, chosen) = loading.clone();
        pick_picture(
            app,
            Box::new(move |name, file| match Image::read(&file) {
                Ok(image) => {
                    desk.second.replace(Some(image));
                    desk.loads.update(|loads| loads + 1);
                    chosen.take();
                    app.watch.notify();
                }
                Err(cause) => {
                    let name = name.to_owned();
                    spawn_local(async move { refuse(&name, cause).await });
                }
            }),
        );
    });
    let copy = button("Copy This")
        .bind_flag(&app.watch, "disabled", move || {
            judged.second.borrow().is_none()
        })
        .on_click(move || {
            let [column, row] = copying.1.get();
            copying.0.copied.replace(
                copying
                    .0
                    .second
                    .borrow()
                    .as_ref()
                    .map(|image| image.tile(column, row).into()),
            );
            app.watch.notify();
        });
    let second = move || {
        let second = drawing.0.second.borrow();
        let Some(image) = second.as_ref() else {
            return Some(div("tile-sheet empty").text("Any BMP or PNG, in tiles of 32 pixels"));
        };
        let extent =
            [image.width, image.pixels.len() / image.width].map(|pixels| pixels.div_ceil(SIDE));
        let content = div("tiles")
            .attr("style", &format!("--columns:{}", extent[0]))
            .child(picture(image.pixels.as_flattened(), image.width));
        Some(sheet(
            app,
            "Second sheet",
            content,
            move || extent,
            &drawing.1,
        ))
    };
    div("column")
        .bind_child(&app.watch, move || counted.loads.get(), second)
        .child(div("row").children([load, copy]))
}
