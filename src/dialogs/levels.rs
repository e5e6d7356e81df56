//! Pick Level to Load, and its filter.

use std::cell::Cell;
use std::rc::Rc;

use lasertank::formats::{DifficultyFilter, LevelNumber};
use lasertank_shell::boxes::{cancel_button, ok_button};
use lasertank_shell::dialog::{Answer, Dialog};
use lasertank_shell::stage::is_phone;
use lasertank_shell::view::{Watch, div, el, find, focus};
use lasertank_shell::widgets::{Field, button, buttons, captioned, group};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::KeyboardEvent;

use super::difficulty;
use super::level_table::{Columns, LevelTable, file_box};
use crate::app::App;
use crate::model::Search;
use crate::words;

const NUMBER_DIGITS: usize = 5;
const SEARCH_LENGTH: usize = 30;

const COLUMNS: Columns = Columns {
    class: "of-levels",
    headings: words::LEVELS_COLUMNS,
    after_name: 1,
    cells: |_, _, level| vec![level.author.to_string()],
    mark: |_, _| "",
    when_empty: "No level matches the filter.",
};

pub async fn pick(app: &'static App) -> Option<LevelNumber> {
    let (dialog, title) = (Dialog::default(), words::LEVELS_TITLE.text());
    let (view, table) = LevelTable::new(app, &dialog, &title, &COLUMNS);
    table.fill(app.model().collection.numbers().collect());
    let (input, typed) = Field::digits(&words::NUMBER_ENTRY.text(), "", NUMBER_DIGITS);
    let (filtered, form) = (table.clone(), div("form"));
    let root = form.element();
    let filter = button(&words::FILTER.text()).on_click(move || {
        let (table, root) = (filtered.clone(), root.clone());
        spawn_local(async move {
            if let Some(search) = ask_search().await {
                table.fill(search.matches(&app.model()));
                // So that Enter loads the highlighted level instead of filtering again.
                if let Some(list) = find(&root, "[role=listbox]") {
                    focus(&list);
                }
            }
        });
    });
    let (number_field, watch, judged) = (input.element(), Watch::default(), typed.clone());
    let last = app.model().collection.levels.last_number();
    let complaint = Rc::new(move || match judged.value() {
        text if text.is_empty() || text.parse().is_ok_and(|it: LevelNumber| it <= last) => None,
        text => Some(format!(
            "There is no level {text}. The levels are 1 to {last}."
        )),
    });
    let objection = complaint.clone();
    let ok = ok_button(&dialog).bind_flag(&watch, "disabled", move || objection().is_some());
    let alert = el("p", "complaint")
        .attr("role", "alert")
        .bind_text(&watch, move || complaint().unwrap_or_default());
    let file = file_box(&app.model().collection.file.label());
    let body = form
        .child(view)
        .child(captioned(
            &words::NUMBER_ENTRY.text(),
            input.attr_if(!is_phone(), "autofocus", ""),
        ))
        .child(alert)
        .child(buttons([filter, file, ok, cancel_button(&dialog)]))
        .on("input", move |_| watch.notify())
        // A number can be typed wherever the focus is.
        .on("keydown", move |event| {
            if event
                .unchecked_ref::<KeyboardEvent>()
                .key()
                .parse::<u8>()
                .is_ok()
            {
                focus(&number_field);
            }
        });
    match (
        dialog.show(&title, table.steered_from(body)).await,
        typed.value(),
    ) {
        (Answer::Cancel, _) => None,
        (Answer::Yes, typed) if !typed.is_empty() => typed.parse().ok(),
        _ => table.highlighted(),
    }
}

async fn ask_search() -> Option<Search> {
    let (dialog, watch) = (Dialog::default(), Watch::default());
    let (text_input, text) = Field::text(&words::SEARCH_TEXT.text(), "", SEARCH_LENGTH);
    let (by_title, _) = Field::radio("search-by", &words::BY_TITLE.text(), true);
    let (author_input, by_author) = Field::radio("search-by", &words::BY_AUTHOR.text(), false);
    let (unsolved_input, only_unsolved) = Field::check_box(&words::ONLY_UNSOLVED.text());
    let (difficulty_input, by_difficulty) = Field::check_box(&words::BY_DIFFICULTY.text());
    let ticked = Rc::new(Cell::new(DifficultyFilter::NONE));
    let enabler = by_difficulty.clone();
    let toggles = group("")
        .attr("class", "toggles")
        .bind_flag(&watch, "disabled", move || !enabler.is_checked());
    let body = div("form")
        .child(captioned(
            &words::SEARCH_TEXT.text(),
            text_input.attr("autofocus", ""),
        ))
        .child(group(&words::SEARCH_BY.text()).child(div("row").children([by_title, author_input])))
        .children([unsolved_input, difficulty_input])
        .child(toggles.children(difficulty::toggles(words::FILTER_TOGGLES, &ticked, &watch)))
        .child(buttons([cancel_button(&dialog), ok_button(&dialog)]))
        .on("input", move |_| watch.notify());
    (dialog.show(&words::FILTER_TITLE.text(), body).await == Answer::Yes).then(|| Search {
        text: text.value(),
        by_author: by_author.is_checked(),
        only_unsolved: only_unsolved.is_checked(),
        difficulties: by_difficulty.is_checked().then(|| ticked.get()),
    })
}
