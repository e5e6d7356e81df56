//! The help, which is a page of the site loaded on demand.

use lasertank_shell::commands::{Node, items};
use lasertank_shell::dialog::{Answer, Dialog};
use lasertank_shell::label::plain;
use lasertank_shell::view::{El, div, el, find, find_all, focus, target_within};
use lasertank_shell::widgets::buttons;
use web_sys::HtmlElement;

use crate::app::App;
use crate::legend::LEGEND;
use crate::words;

/// The menus whose shortcuts it lists, each under the name that the file has for it.
pub type Tables<C> = [(&'static str, &'static [Node<C>]); 2];

pub async fn show<C: Copy>(app: &App, sheet: El, section: &str, tables: Tables<C>) {
    let (page, linked) = (sheet.element(), sheet.element());
    fill_in(app, &page, tables);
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
    if let Some(section) = find(page, anchor) {
        page.set_scroll_top(section.offset_top());
    }
    focus(page);
}

/// Adds what the file leaves to the page: pictures from the current graphics, and the shortcuts.
fn fill_in<C: Copy>(app: &App, page: &HtmlElement, tables: Tables<C>) {
    for entry in &LEGEND {
        for place in find_all(page, &format!("[data-picture='{}']", entry.name)) {
            let _ = place.append_child(&app.screen.borrow().cell_picture(entry.cell()).element());
        }
    }
    for (name, menus) in tables {
        if let Some(place) = find(page, &format!("[data-shortcuts={name}]")) {
            let _ = place.append_child(&shortcuts(menus).element());
        }
    }
}

fn shortcuts<C: Copy>(menus: &'static [Node<C>]) -> El {
    let bound = items(menus)
        .into_iter()
        .filter(|(_, _, keys)| !keys.is_empty());
    el("tbody", "").children(bound.map(|(_, label, keys)| {
        let keys: Vec<_> = keys.iter().map(|key| key.caption()).collect();
        el("tr", "")
            .child(el("td", "").text(&plain(&label.text())))
            .child(el("td", "").text(&keys.join(" or ")))
    }))
}
