//! The Share dialog: a link, the embed's HTML, a PNG and a GIF.

mod pictures;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use lasertank::rules::{Game, Key};
use lasertank_shell::dialog::{Answer, Dialog};
use lasertank_shell::files::{download, download_blob};
use lasertank_shell::host;
use lasertank_shell::view::{El, Watch, div, el, focus};
use lasertank_shell::widgets::{Field, button, buttons};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{HtmlInputElement, MouseEvent};

use crate::level::Level;
use crate::page::model::share::{describe, embed_html};
use crate::pixels::Art;
use crate::rules::Workshop;

/// All that can be shared, as it stood when the dialog opened.
pub struct Offer {
    pub level: Level,
    pub file_stem: String,
    pub art: Art,
    pub position: Game<Workshop>,
    pub gif_keys: Vec<Key>,
    pub without_game: Links,
    /// `None` at the level's start.
    pub with_game: Option<Links>,
}

/// Each is an address, or the reason why there is none.
pub struct Links {
    pub workshop: Result<String, String>,
    pub embed: Result<String, String>,
}

struct Share {
    offer: Offer,
    dialog: Dialog,
    includes_game: Field,
    loops: Field,
    /// What the last button did, or is doing.
    news: RefCell<String>,
    is_drawing: Cell<bool>,
    watch: Watch,
}

/// Shows it until it is closed, which abandons a GIF that is being written.
pub async fn show(offer: Offer) {
    let (game_box, includes_game) = Field::check_box("Include the game so &far");
    let (loop_box, loops) = Field::check_box("&Play it by itself, in a loop");
    let share = Rc::new(Share {
        offer,
        dialog: Dialog::default(),
        includes_game,
        loops,
        news: RefCell::default(),
        is_drawing: Cell::default(),
        watch: Watch::default(),
    });
    let watch = &share.watch;
    let has_no_game = share.offer.with_game.is_none();
    let cannot_loop = share.reader(|it| !it.includes_game.is_checked() || it.html().is_err());
    let has_no_keys = share.offer.gif_keys.is_empty();
    let pictures = div("row").children([
        share.picture_button("Save P&NG of Position", Share::save_png),
        (share.picture_button("Save &GIF of Game", Share::save_gif)).attr_if(
            has_no_keys,
            "disabled",
            "",
        ),
    ]);
    let news = el("p", "share-news")
        .attr("role", "status")
        .bind_attr(
            watch,
            "aria-busy",
            share.reader(|it| it.is_drawing.get().to_string()),
        )
        .bind_text(watch, share.reader(|it| it.news.borrow().clone()));
    let changed = share.clone();
    let body = div("form share")
        .on("change", move |_| changed.clear_news())
        .children([
            game_box.attr_if(has_no_game, "hidden", ""),
            section(
                "Link",
                share.text_to_copy("Link", "Copy &Link", Share::link),
            ),
            section(
                "Embed",
                share.text_to_copy("HTML", "Copy &HTML", Share::html),
            )
            .child(loop_box.bind_flag(watch, "hidden", cannot_loop)),
            section("Picture", pictures),
            buttons([news, share.dialog.default_button("&Close", Answer::Cancel)]),
        ]);
    share.dialog.show("Share", body).await;
}

fn section(heading: &str, content: El) -> El {
    div("column").children([el("h3", "").text(heading), content])
}

impl Share {
    fn links(&self) -> &Links {
        let with_game = self.offer.with_game.as_ref();
        let wanted = with_game.filter(|_| self.includes_game.is_checked());
        wanted.unwrap_or(&self.offer.without_game)
    }

    fn link(&self) -> Result<String, String> {
        self.links().workshop.clone()
    }

    fn html(&self) -> Result<String, String> {
        let loops = self.includes_game.is_checked() && self.loops.is_checked();
        let address = self.links().embed.clone()?;
        Ok(embed_html(&address, &self.offer.level.name, loops))
    }

    fn tell(&self, news: String) {
        self.news.replace(news);
        self.watch.notify();
    }

    /// What was copied is no longer what the fields hold.
    fn clear_news(&self) {
        self.tell(String::new());
    }

    fn reader<T, F: Fn(&Self) -> T>(self: &Rc<Self>, read: F) -> impl Fn() -> T + use<T, F> {
        let share = self.clone();
        move || read(&share)
    }

    /// A field with its Copy button or, in their place, the reason why there is nothing to copy.
    fn text_to_copy(
        self: &Rc<Self>,
        name: &'static str,
        label: &str,
        text: fn(&Self) -> Result<String, String>,
    ) -> El {
        let watch = &self.watch;
        let field = el("input", "field")
            .attr("aria-label", name)
            .attr("readonly", "");
        let input: HtmlInputElement = field.element().unchecked_into();
        let (share, clicked) = (self.clone(), input.clone());
        let field = field
            .bind_attr(
                watch,
                "value",
                self.reader(move |it| text(it).unwrap_or_default()),
            )
            .on_click(move || clicked.select());
        let copy =
            button(label).on_click(move || spawn_local(share.clone().copy(name, input.clone())));
        // A level may be far from classic in many ways, and the first says enough.
        let obstacle = move |it: &Self| {
            let reasons = text(it).err().unwrap_or_default();
            Vec::from_iter(reasons.lines().take(2)).join(" ")
        };
        div("").children([
            div("row").children([field, copy]).bind_flag(
                watch,
                "hidden",
                self.reader(move |it| text(it).is_err()),
            ),
            el("p", "share-obstacle").bind_text(watch, self.reader(obstacle)),
        ])
    }

    async fn copy(self: Rc<Self>, name: &str, field: HtmlInputElement) {
        if host::copy(&field.value()).await {
            return self.tell(format!("{name} copied."));
        }
        focus(&field);
        field.select();
        self.tell("The browser refused. Copy the selected text yourself.".into());
    }

    /// It stays enabled while a picture is drawn, so as to keep the focus, but does nothing.
    fn picture_button<F>(self: &Rc<Self>, label: &str, save: fn(Rc<Self>) -> F) -> El
    where
        F: Future<Output = ()> + 'static,
    {
        let share = self.clone();
        button(label).on("click", move |event| {
            let is_second_click = event.unchecked_ref::<MouseEvent>().detail() > 1;
            if !is_second_click && !share.is_drawing.replace(true) {
                spawn_local(save(share.clone()));
            }
        })
    }

    fn finish_drawing(&self, news: String) {
        self.is_drawing.set(false);
        self.tell(news);
    }

    async fn save_png(self: Rc<Self>) {
        let offer = &self.offer;
        self.tell("Drawing the PNG...".into());
        let Some(png) = pictures::png(&offer.art, &offer.level, &offer.position).await else {
            return self.finish_drawing("The browser could not make the PNG.".into());
        };
        let news = format!("The PNG is {} kB.", (png.size() as usize).div_ceil(1000));
        download_blob(&format!("{}.png", offer.file_stem), png);
        self.finish_drawing(news);
    }

    async fn save_gif(self: Rc<Self>) {
        let offer = &self.offer;
        let goes_on = |played| {
            let keys = offer.gif_keys.len();
            self.tell(format!("Drawing the GIF: key {played} of {keys}..."));
            self.dialog.is_shown()
        };
        if let Some(gif) = pictures::gif(&offer.art, &offer.level, &offer.gif_keys, goes_on).await {
            download(&format!("{}.gif", offer.file_stem), &gif.bytes);
            self.finish_drawing(describe(&gif));
        }
    }
}
