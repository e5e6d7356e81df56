//! The Tile Editor.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use lasertank_shell::canvas::picture;
use lasertank_shell::dialog::{Answer, Dialog};
use lasertank_shell::view::{El, div};
use lasertank_shell::widgets::{button, buttons, paragraph};
use wasm_bindgen_futures::spawn_local;

use super::sheets::{Choice, caption, first_stock, own_sheet, sheet, tile_at};
use crate::level::tiles::{self, Picture, SIDE};
use crate::page::app::App;
use crate::pixels::Image;
use crate::rules::{Flags, TileNumber};
use lasertank_shell::boxes::confirm;

thread_local! {
    static OPEN: RefCell<Option<Rc<TileEditor>>> = const { RefCell::new(None) };
}

/// The Tile Editor, if it is open. Files that are picked or dropped then are meant for it.
pub fn open_editor() -> Option<Rc<TileEditor>> {
    OPEN.with_borrow(Clone::clone)
}

pub struct TileEditor {
    app: &'static App,
    own_choice: Choice,
    second_sheet: RefCell<Option<Image>>,
    second_choice: Choice,
    /// Grows with each second sheet.
    loads: Cell<u64>,
    copied: RefCell<Option<Picture>>,
}

/// Each paste is a step of the level's editor.
pub async fn edit(app: &'static App) {
    let editor = Rc::new(TileEditor {
        app,
        own_choice: first_stock(),
        second_sheet: RefCell::default(),
        second_choice: Choice::default(),
        loads: Cell::default(),
        copied: RefCell::default(),
    });
    let dialog = Dialog::default();
    let body = div("form sheets")
        .child(paragraph(
            "Copy a tile from either sheet, then paste it into the first.",
        ))
        .child(div("side-by-side").children([editor.own_half(), editor.second_half()]))
        .child(buttons([dialog.default_button("Close", Answer::Yes)]));
    OPEN.set(Some(editor));
    dialog.show("Tile Editor", body).await;
    OPEN.take();
}

impl TileEditor {
    /// A method as a handler.
    fn calling<T: 'static>(self: &Rc<Self>, method: fn(&Rc<Self>) -> T) -> impl Fn() -> T + use<T> {
        let editor = self.clone();
        move || method(&editor)
    }

    fn own_half(self: &Rc<Self>) -> El {
        let copy = button("Copy").on_click(self.calling(|editor| editor.copy_own()));
        let paste = button("Paste")
            .bind_flag(
                &self.app.watch,
                "disabled",
                self.calling(|editor| !editor.can_paste()),
            )
            .on_click(self.calling(|editor| editor.paste()));
        div("column")
            .child(own_sheet(self.app, &self.own_choice))
            .child(div("row").children([copy, paste, caption(self.app, &self.own_choice)]))
    }

    fn second_half(self: &Rc<Self>) -> El {
        let app = self.app;
        let load = button("Load Picture...").on_click(move || app.picker.open(".bmp,.png"));
        let is_empty = self.calling(|editor| editor.second_sheet.borrow().is_none());
        let copy = button("Copy This")
            .bind_flag(&self.app.watch, "disabled", is_empty)
            .on_click(self.calling(|editor| editor.copy_second()));
        div("column")
            .bind_child(
                &self.app.watch,
                self.calling(|editor| editor.loads.get()),
                self.calling(|editor| Some(editor.second_view())),
            )
            .child(div("row").children([load, copy]))
    }

    fn second_view(&self) -> El {
        let Some(image) = &*self.second_sheet.borrow() else {
            return div("tile-sheet empty")
                .text("Drop or load a BMP or PNG, in tiles of 32 pixels");
        };
        let extent =
            [image.width, image.pixels.len() / image.width].map(|pixels| pixels.div_ceil(SIDE));
        let content = div("tiles")
            .attr("style", &format!("--columns:{}", extent[0]))
            .child(picture(image.pixels.as_flattened(), image.width));
        sheet(
            self.app,
            "Second sheet",
            content,
            extent,
            &self.second_choice,
        )
    }

    fn own_tile(&self) -> TileNumber {
        tile_at(self.own_choice.get())
    }

    fn copy_own(&self) {
        let (model, screen) = (self.app.model(), self.app.screen.borrow());
        self.copied
            .replace(Some(screen.art.tile(model.level(), self.own_tile()).into()));
        self.app.watch.notify();
    }

    fn copy_second(&self) {
        let ([column, row], second) = (self.second_choice.get(), self.second_sheet.borrow());
        self.copied
            .replace(second.as_ref().map(|image| image.tile(column, row).into()));
        self.app.watch.notify();
    }

    fn can_paste(&self) -> bool {
        self.copied.borrow().is_some() && !self.own_tile().follows_graphics()
    }

    fn paste(&self) {
        if let Some(picture) = self.copied.borrow().clone() {
            spawn_local(replace(self.app, self.own_tile(), picture));
        }
    }

    /// Makes a picture file the second sheet, or says what is wrong with it.
    pub fn load(&self, file: &[u8]) -> Result<(), String> {
        self.second_sheet.replace(Some(Image::read(file)?));
        self.loads.update(|loads| loads + 1);
        self.second_choice.take();
        self.app.watch.notify();
        Ok(())
    }
}

/// Asks first if the tile is in use. A new tile joins the palette.
async fn replace(app: &'static App, tile: TileNumber, picture: Picture) {
    let uses = app.model().level().uses_of(tile);
    let remark = if tile == tiles::WALL {
        " Every secret block looks like it."
    } else {
        ""
    };
    let question = format!(
        "Tile {} is in use.{remark} Blocks that show it: {uses}. Replace it?",
        tile.get()
    );
    if uses == 0 || confirm("Replace Tile", &question, "&Replace").await {
        app.edit(|editor| {
            editor.edit(|level| {
                Arc::make_mut(&mut level.pictures).insert(tile, picture);
                level.set_default_flags(tile, level.default_flags(tile) | Flags::IN_PALETTE);
            });
        });
    }
}
