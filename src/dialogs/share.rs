//! Copy Link.

use std::cell::RefCell;
use std::rc::Rc;

use lasertank_shell::boxes::ok_button;
use lasertank_shell::dialog::Dialog;
use lasertank_shell::host;
use lasertank_shell::view::{El, Watch, div, el};
use lasertank_shell::widgets::{Field, button, buttons, paragraph};
use wasm_bindgen_futures::spawn_local;

/// The most characters in a message of the stricter chats.
const CHAT_LIMIT: usize = 2000;

/// A link, or why there is none.
type Made = Result<String, String>;

/// The links to choose from.
pub struct Offer {
    pub level: Made,
    /// `None` before the first key.
    pub with_game: Option<Made>,
    /// With the recording of the link that led here, if that had one.
    pub with_recording: Option<Made>,
    pub lacks_graphics: bool,
}

struct Form {
    offer: Offer,
    link: Field,
    game: Field,
    recording: Field,
    note: RefCell<String>,
    watch: Watch,
}

impl Form {
    fn chosen(&self) -> &Made {
        let game = (self.offer.with_game.as_ref()).filter(|_| self.game.is_checked());
        let recording =
            (self.offer.with_recording.as_ref()).filter(|_| self.recording.is_checked());
        game.or(recording).unwrap_or(&self.offer.level)
    }

    /// Shows the chosen link, and puts it on the clipboard.
    async fn copy(self: Rc<Self>) {
        self.link.set_value(self.chosen().as_deref().unwrap_or(""));
        let note = match self.chosen() {
            Ok(link) => note_on(link, host::copy(link).await),
            Err(cause) => cause.clone(),
        };
        self.note.replace(note);
        self.watch.notify();
    }
}

fn note_on(link: &str, is_copied: bool) -> String {
    let note = match is_copied {
        true => "This link is on the clipboard",
        false => "Copy this link",
    };
    match link.len() {
        ..=CHAT_LIMIT => format!("{note}:"),
        length => format!("{note}. Some chats cut off its {length} characters."),
    }
}

pub async fn show(offer: Offer) {
    let (input, link) = Field::text("Link", "", 0);
    let (game_box, game) = Field::check_box("Include the &game so far");
    let (recording_box, recording) = Field::check_box("Include the link's &recording");
    recording.set_checked(offer.with_recording.is_some());
    let form = Rc::new(Form {
        offer,
        link,
        game,
        recording,
        note: RefCell::default(),
        watch: Watch::default(),
    });
    form.clone().copy().await;

    // A link has room for one recording.
    let choice = |check_box: El, other: Field| {
        let form = form.clone();
        check_box.on("change", move |_| {
            other.set_checked(false);
            spawn_local(form.clone().copy());
        })
    };
    let choices = [
        (form.offer.with_game.is_some()).then(|| choice(game_box, form.recording.clone())),
        (form.offer.with_recording.is_some()).then(|| choice(recording_box, form.game.clone())),
    ];
    let graphics = "Your graphics set has no address, so the link leaves it out.";
    let (dialog, noted, copied) = (Dialog::default(), form.clone(), form.clone());
    let note = el("p", "")
        .attr("role", "status")
        .bind_text(&form.watch, move || noted.note.borrow().clone());
    let input = (input.attr("readonly", "").attr("autofocus", "")).attr("size", "48");
    let copy = button("&Copy").on_click(move || spawn_local(copied.clone().copy()));
    let body = div("form")
        .children([note, input])
        .children(choices.into_iter().flatten())
        .children(form.offer.lacks_graphics.then(|| paragraph(graphics)))
        .child(buttons([copy, ok_button(&dialog)]));
    dialog.show("Copy Link", body).await;
}
