//! The Level Browser: its bar, the shelf, the filters and the grid.

mod card;
mod filters;
mod grid;
mod shelf;

use std::rc::Rc;

use lasertank_shell::dialog;
use lasertank_shell::keyboard::{Shortcut, code, is_typing};
use lasertank_shell::view::{El, div, el, focus, focus_home, span};
use lasertank_shell::widgets::{Field, button, toggle};
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlElement, KeyboardEvent};

use super::wording::counted;
use crate::page::app::App;
use crate::page::flows::browsing::{self, ask};
use crate::page::model::browser::Drawer;
use grid::Grid;

const LONGEST_SEARCH: usize = 200;

pub fn view(app: &'static App) -> El {
    let (levels, grid) = grid::view(app);
    let search = search_field(app, grid.clone());
    let (field, entered) = (search.element(), search.element());
    let is_open = move || app.model().browser.is_open;
    let drawer = move || match app.model().browser.drawer {
        None => "none".into(),
        Some(Drawer::Shelf) => "shelf".into(),
        Some(Drawer::Filters) => "filters".into(),
    };
    let empty =
        el("p", "no-levels").bind_text(&app.watch, move || app.model().browser.why_empty().into());
    let results = div("results").children([
        shelf::offer(app),
        heading(app),
        filters::view(app),
        div("grid-frame").children([levels, empty]),
    ]);
    el("section", "browser")
        .attr("aria-label", "Level Browser")
        .bind_flag(&app.watch, "hidden", move || !is_open())
        .bind_attr(&app.watch, "data-drawer", drawer)
        .bind_attr(&app.watch, "aria-busy", move || {
            app.model().browser.is_loading.to_string()
        })
        .children([bar(app, search, grid), shelf::view(app), results])
        .on_change(
            &app.watch,
            move || is_open().into(),
            move || take_focus(is_open(), &entered),
        )
        .on_window("keydown", move |event| {
            if is_open() && !dialog::is_open() {
                key_down(app, event.unchecked_ref(), &field);
            }
        })
}

/// On a touch screen the search field waits for a tap, as its keyboard would hide the levels.
fn take_focus(is_open: bool, search: &HtmlElement) {
    let search = search.clone();
    // What is hidden cannot take the focus, and the bindings have yet to run.
    wasm_bindgen_futures::spawn_local(async move {
        let mouse = gloo::utils::window()
            .match_media("(pointer: fine)")
            .ok()
            .flatten();
        match is_open {
            true if mouse.is_some_and(|it| it.matches()) => focus(&search),
            true => {}
            false => focus_home(),
        }
    });
}

/// Typing anywhere searches.
fn key_down(app: &'static App, event: &KeyboardEvent, search: &HtmlElement) {
    let pressed = Shortcut::of(event);
    let is_letter = event.key().chars().count() == 1 && pressed.code != code::SPACE;
    let is_in_list = lasertank_shell::view::target_within(event, "select").is_some();
    if event.default_prevented() {
        return;
    }
    if pressed.code == code::ESCAPE {
        event.prevent_default();
        let query = app.model().browser.query().clone();
        match query.text.is_empty() {
            false => ask(app, |browser| browser.type_text(String::new())),
            true if query.is_for_workshop => browsing::close(app),
            true => {}
        }
    } else if is_letter && !pressed.ctrl && !is_typing(event) && !is_in_list {
        focus(search);
    }
}

fn search_field(app: &'static App, grid: Rc<Grid>) -> El {
    let (input, field) = Field::text("Search", "", LONGEST_SEARCH);
    let shown = field.clone();
    let to_grid = move |event: &Event| {
        if matches!(
            Shortcut::of(event.unchecked_ref()).code,
            code::DOWN | code::ENTER
        ) {
            event.prevent_default();
            grid.enter();
        }
    };
    input
        .attr("type", "search")
        .attr("role", "searchbox")
        .attr("placeholder", "Name, author or number")
        .bind_flag(&app.watch, "data-on", move || {
            shown.set_value(&app.model().browser.query().text);
            !shown.value().is_empty()
        })
        .on("input", move |_| {
            ask(app, |browser| browser.type_text(field.value()))
        })
        .on("keydown", to_grid)
}

fn bar(app: &'static App, search: El, grid: Rc<Grid>) -> El {
    let page = move || match app.model().browser.query().is_for_workshop {
        true => "Workshop".to_owned(),
        false => "Classic".to_owned(),
    };
    let back = el("button", "button back")
        .bind_attr(&app.watch, "aria-label", move || {
            format!("Back to {}", page())
        })
        .children([
            span("", "Back to "),
            el("i", "").bind_text(&app.watch, page),
        ])
        .on_click(move || app.run(browsing::leave(app)));
    let next = move || app.model().level_to_continue().unwrap_or("Level 1".into());
    let carry_on = button("Continue")
        .attr("data-default", "")
        .child(el("small", "").bind_text(&app.watch, next))
        .on_click(move || app.run(browsing::carry_on(app)));
    let pick = button("Pick one for me").on_click(move || {
        grid.note_spot(None);
        app.run(browsing::pick(app));
    });
    el("header", "").children([
        back,
        el("h1", "").text("Levels"),
        search,
        div("row starts").children([carry_on, pick]),
    ])
}

/// What the grid shows, what can be done with it, and a phone's way to the shelf and the filters.
fn heading(app: &'static App) -> El {
    let name = move || {
        let browser = &app.model().browser;
        browser
            .chosen_group()
            .map_or("All levels".into(), |group| group.name.clone())
    };
    let count = move || counted(app.model().browser.count(), "level");
    let drawer = |label, drawer| {
        let is_out = move || app.model().browser.drawer == Some(drawer);
        toggle(label, &app.watch, is_out)
            .attr("class", "button drawer")
            .on_click(move || {
                let next = (!is_out()).then_some(drawer);
                app.change(|model| model.browser.drawer = next);
            })
    };
    let filter_count = move || app.model().browser.query().filter_count().to_string();
    div("row results-heading").children([
        div("results-name").children([
            el("h2", "").bind_text(&app.watch, name),
            el("p", "")
                .attr("id", "found")
                .attr("role", "status")
                .bind_text(&app.watch, count),
        ]),
        drawer("Collections", Drawer::Shelf),
        drawer("Filters", Drawer::Filters).bind_attr(&app.watch, "data-count", filter_count),
    ])
}
