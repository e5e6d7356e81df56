//! High Scores and Global High Scores.

use std::cell::Cell;
use std::rc::Rc;

use lasertank::formats::{BoardId, LevelNumber};
use lasertank_shell::dialog::{Answer, Dialog};
use lasertank_shell::view::{El, Watch, div, el, span};
use lasertank_shell::widgets::buttons;
use lasertank_shell::words::OK;
use lasertank_store::files::Kind;
use lasertank_store::scores::Best;

use super::level_table::{Columns, LevelTable, file_box};
use crate::app::App;
use crate::model::Model;
use crate::words;

const PERSONAL: Columns = Columns {
    class: "of-scores",
    headings: words::SCORES_COLUMNS,
    after_name: 3,
    cells: |model, number, _| score_cells(model.personal_best(number), "").into(),
    mark: |_, _| "",
    when_empty: "No level of this collection has been solved yet.",
};

const WORLD: Columns = Columns {
    class: "of-records",
    headings: words::RECORDS_COLUMNS,
    after_name: 6,
    cells: |model, number, _| {
        let record = model
            .collection
            .board(number)
            .and_then(|board| model.scores.world.get(board));
        let beaten = if is_beaten(model, number) { ">" } else { "" };
        [
            score_cells(record, beaten),
            score_cells(model.personal_best(number), ""),
        ]
        .concat()
    },
    mark: |model, number| if is_beaten(model, number) { "**" } else { "" },
    when_empty: "No records to show. World records come in a .ghs file: open it like any other.",
};

fn score_cells(best: Option<&Best>, mark: &str) -> [String; 3] {
    match best {
        Some(best) => [
            best.moves.to_string(),
            best.shots.to_string(),
            [best.initials.trim(), mark].concat(),
        ],
        None => [String::new(), String::new(), mark.to_owned()],
    }
}

fn is_beaten(model: &Model, number: LevelNumber) -> bool {
    model
        .collection
        .board(number)
        .is_some_and(|board| model.scores.beats_world(board))
}

/// The levels up to the last that has a row.
fn levels_up_to_last(model: &Model, has_row: &dyn Fn(BoardId) -> bool) -> Vec<LevelNumber> {
    let last = model
        .collection
        .numbers()
        .rfind(|&number| model.collection.board(number).is_some_and(has_row));
    model
        .collection
        .numbers()
        .take_while(|&number| Some(number) <= last)
        .collect()
}

pub async fn personal(app: &'static App) -> Option<LevelNumber> {
    let (dialog, title) = (Dialog::with_running_clock(), words::SCORES_TITLE.text());
    let (view, table) = LevelTable::new(app, &dialog, &title, &PERSONAL);
    let numbers = {
        let model = app.model();
        levels_up_to_last(&model, &|board| model.scores.personal_best(board).is_some())
    };
    table.fill(numbers);
    let file = file_box(&app.model().collection.file.sibling(Kind::Scores).name);
    show(
        app,
        dialog,
        &title,
        table,
        div("form").child(view),
        buttons([file]),
    )
    .await
}

pub async fn world(app: &'static App) -> Option<LevelNumber> {
    let (dialog, title) = (Dialog::with_running_clock(), words::RECORDS_TITLE.text());
    let (view, table) = LevelTable::new(app, &dialog, &title, &WORLD);
    let all = {
        let model = app.model();
        levels_up_to_last(&model, &|board| model.scores.world.lists(board))
    };
    table.fill(all.clone());

    let (watch, only_beaten, narrowed) =
        (Watch::default(), Rc::new(Cell::new(false)), table.clone());
    let shown = only_beaten.clone();
    let label = move || {
        if shown.get() {
            words::SHOW_ALL
        } else {
            words::SHOW_BEATEN
        }
        .text()
        .replace('&', "")
    };
    let beat = el("button", "button")
        .bind_text(&watch, label)
        .on_click(move || {
            only_beaten.set(!only_beaten.get());
            narrowed.fill(
                all.iter()
                    .copied()
                    .filter(|&number| !only_beaten.get() || is_beaten(&app.model(), number))
                    .collect(),
            );
            watch.notify();
        });
    let sides = div("record-sides")
        .children([words::GLOBAL, words::LOCAL].map(|side| span("", &side.text())));
    let file = file_box(&app.model().collection.file.sibling(Kind::WorldRecords).name);
    show(
        app,
        dialog,
        &title,
        table,
        div("form").child(sides).child(view),
        buttons([file, beat]),
    )
    .await
}

/// Ok only closes. A click, or Enter after the arrows, chooses a level unless it is the current one.
async fn show(
    app: &'static App,
    dialog: Dialog,
    title: &str,
    table: LevelTable,
    body: El,
    foot: El,
) -> Option<LevelNumber> {
    let enter = dialog.default_button("", Answer::Yes).attr("hidden", "");
    let body = body.child(
        foot.child(dialog.button(&OK.text(), Answer::Cancel))
            .child(enter),
    );
    let answer = dialog.show(title, table.steered_from(body)).await;
    let is_chosen = match answer {
        Answer::Yes => table.is_steered(),
        answer => answer != Answer::Cancel,
    };
    table
        .highlighted()
        .filter(|&number| is_chosen && Some(number) != app.model().level_number())
}
