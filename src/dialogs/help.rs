//! The help, which is a page of the site loaded on demand.

use lasertank_shell::dialog::{Answer, Dialog};
use lasertank_shell::label::plain;
use lasertank_shell::view::{El, div, el, find, find_all, focus, target_within};
use lasertank_shell::widgets::{buttons, help_sheet};
use web_sys::HtmlElement;

use super::boxes;
use crate::app::App;
use crate::commands::table::{self, Node};
use crate::view::opening::LEGEND;
use crate::words;

const FILE: &str = "help.html";

pub async fn show(app: &'static App, section: &str) {
    let sheet = match help_sheet(FILE).await {
        Ok(sheet) => sheet,
        Err(cause) => return boxes::error(FILE, cause).await,
    };
    let (page, linked) = (sheet.element(), sheet.element());
    fill_in(app, &page);
    let sheet = sheet.on("click", move |event| {
        if let Some(anchor) =
            target_within(event, "a[href^='#']").and_then(|link| link.get_attribute("href"))
        {
            event.prevent_default();
            turn_to(&linked, &anchor);
        }
    });
    let dialog = Dialog::default();
    let close = dialog.default_button(&words::CLOSE.text(), Answer::Yes);
    let closed = dialog.show(
        "LaserTank Help",
        div("form").child(sheet).child(buttons([close])),
    );
    turn_to(&page, &format!("#{section}"));
    closed.await;
}

fn turn_to(page: &HtmlElement, anchor: &str) {
    find(page, anchor).inspect(|section| page.set_scroll_top(section.offset_top()));
    focus(page);
}

/// Adds what the file leaves to the page: pictures from the current graphics, and the shortcuts.
fn fill_in(app: &'static App, page: &HtmlElement) {
    for entry in &LEGEND {
        for place in find_all(page, &format!("[data-picture='{}']", entry.name)) {
            let _ = place.append_child(&app.screen.borrow().cell_picture(entry.cell()).element());
        }
    }
    for (name, menus) in [("game", table::GAME_MENUS), ("editor", table::EDITOR_MENUS)] {
        if let Some(place) = find(page, &format!("[data-shortcuts={name}]")) {
            let _ = place.append_child(&shortcuts(menus).element());
        }
    }
}

fn shortcuts(menus: &'static [Node]) -> El {
    let bound = table::items(menus)
        .into_iter()
        .filter(|(_, _, keys)| !keys.is_empty());
    el("tbody", "").children(bound.map(|(_, label, keys)| {
        let keys: Vec<_> = keys.iter().map(|key| key.caption()).collect();
        el("tr", "")
            .child(el("td", "").text(&plain(&label.text())))
            .child(el("td", "").text(&keys.join(" or ")))
    }))
}
