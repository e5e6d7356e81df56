//! The filters and the order.

use lasertank::formats::Difficulty;
use lasertank_shell::canvas::picture;
use lasertank_shell::view::{El, div, el, span};
use lasertank_shell::widgets::button;

use crate::level::tiles::SIDE;
use crate::level::{Brush, Level};
use crate::page::app::App;
use crate::page::controls::select;
use crate::page::flows::browsing::ask;
use crate::page::model::browser::card::{OBJECTS, Objects};
use crate::page::model::browser::query::{Choice, LENGTHS, ORDERS, Query, WANTED};
use crate::page::view::wording::number;

pub fn view(app: &'static App) -> El {
    let reverse = switch(
        app,
        |query| query.is_reversed,
        |query| query.is_reversed ^= true,
    );
    let clear = button("Clear Filters")
        .bind_flag(&app.watch, "disabled", move || {
            app.model().browser.query().filter_count() == 0
        })
        .on_click(move || ask(app, |browser| browser.ask(Query::clear_filters)));
    let art = move || app.screen.borrow().version.into();
    div("filters").role("group", "Filters").children([
        div("chips")
            .role("group", "Difficulty")
            .children(Difficulty::ALL.map(|it| difficulty(app, it))),
        div("").bind_child(&app.watch, art, move || Some(objects(app))),
        div("lists").children([
            list(app, "State", &WANTED, |query| &mut query.wanted),
            list(app, "Record's length", &LENGTHS, |query| &mut query.length),
            list(app, "Order", &ORDERS, |query| &mut query.order),
            reverse.text("Reverse"),
            clear,
        ]),
    ])
}

/// A button that is down while a part of the query is on.
fn switch(
    app: &'static App,
    is_on: impl Fn(&Query) -> bool + 'static,
    toggle: impl Fn(&mut Query) + 'static,
) -> El {
    el("button", "button")
        .bind_attr(&app.watch, "aria-pressed", move || {
            is_on(app.model().browser.query()).to_string()
        })
        .on_click(move || ask(app, |browser| browser.ask(&toggle)))
}

fn difficulty(app: &'static App, difficulty: Difficulty) -> El {
    let is_on = move |query: &Query| query.difficulties.contains(difficulty);
    let toggle = move |query: &mut Query| {
        query.difficulties = query.difficulties.with(difficulty, !is_on(query))
    };
    let solved = move || {
        let count = app.model().browser.tally().by_difficulty[difficulty as usize];
        format!("{} / {}", number(count.solved), number(count.all))
    };
    switch(app, is_on, toggle)
        .attr("aria-label", difficulty.name())
        .attr("data-difficulty", difficulty.name())
        .child(el("b", "").text(difficulty.name()))
        .child(span("", "").bind_text(&app.watch, solved))
}

fn objects(app: &'static App) -> El {
    let chip = |(place, &(_, name, tile))| {
        let (object, name) = (
            Objects::at(place),
            format!("Has {}", str::to_lowercase(name)),
        );
        let pixels = app
            .screen
            .borrow()
            .art
            .brush_on_ground(&Level::default(), Brush::Tile(tile));
        switch(
            app,
            move |query| query.objects.contains(object),
            move |query| query.objects.toggle(object),
        )
        .attr("aria-label", &name)
        .attr("title", &name)
        .child(picture(pixels.as_flattened(), SIDE))
    };
    div("objects")
        .role("group", "Objects")
        .child(span("", "Has"))
        .children(OBJECTS.iter().enumerate().map(chip))
}

fn list<T: Copy + PartialEq>(
    app: &'static App,
    name: &str,
    choices: &'static [Choice<T>],
    part: fn(&mut Query) -> &mut T,
) -> El {
    let (list, field) = select(name, choices.iter().map(|choice| choice.2), "");
    let chosen = move || {
        let value = *part(&mut app.model().browser.query().clone());
        choices
            .iter()
            .position(|choice| choice.0 == value)
            .unwrap_or_default()
    };
    let shown = field.clone();
    list.bind_flag(&app.watch, "data-on", move || {
        shown.set_value(choices[chosen()].2);
        chosen() > 0
    })
    .on("change", move |_| {
        if let Some(choice) = choices.iter().find(|choice| choice.2 == field.value()) {
            ask(app, |browser| browser.ask(|query| *part(query) = choice.0));
        }
    })
}
