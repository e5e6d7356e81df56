//! The printed page.

use lasertank_shell::view::{El, always_on, div, el};

use crate::app::App;
use crate::words;

pub fn mount(app: &'static App) {
    let place = div("").attr("id", "print");
    let element = place.element();
    place.mount(&gloo::utils::body());
    always_on(&gloo::utils::window(), "beforeprint", move |_| {
        element.set_text_content(None);
        if let Some(sheet) = sheet(app) {
            sheet.mount(&element);
        }
    });
}

fn sheet(app: &'static App) -> Option<El> {
    let model = app.model();
    let play = model.play.as_ref()?;
    let score = play.session.game().score();
    let sheet = div("")
        .child(el("h1", "").text(&format!(
            "{}{}\n({})",
            words::PRINT_HEADING.text(),
            play.number,
            play.level.name
        )))
        .child(app.screen.borrow().board_picture())
        .child(el("p", "").text(&format!("Moves: {}    Shots: {}", score.moves, score.shots)));
    Some(sheet)
}
