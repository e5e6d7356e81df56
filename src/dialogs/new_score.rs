//! New High Score.

use std::rc::Rc;

use lasertank::formats::BoardId;
use lasertank_shell::boxes::ok_button;
use lasertank_shell::dialog::Dialog;
use lasertank_shell::keyboard::redirect_typing;
use lasertank_shell::prompt::{checked_form, encoding_complaint};
use lasertank_shell::view::{El, div, span};
use lasertank_shell::widgets::{Field, captioned, paragraph};
use lasertank_shell::words::Phrase;
use lasertank_store::scores::Best;
use wasm_bindgen::JsCast;

use crate::app::App;
use crate::model::Model;
use crate::words;

const INITIALS_LENGTH: usize = 4;

struct NewScore<'a> {
    board: BoardId,
    best: &'a Best,
    old: Option<Best>,
}

/// The score counts however the dialog is closed.
pub async fn ask_initials(
    app: &'static App,
    board: BoardId,
    best: &Best,
    old: Option<Best>,
) -> String {
    let score = NewScore { board, best, old };
    let dialog = Dialog::default();
    let (input, initials) = Field::text(
        &words::INITIALS.text(),
        &score.best.initials,
        INITIALS_LENGTH,
    );
    let input = input.attr_if(score.best.initials.is_empty(), "autofocus", "");
    let field = input.element();
    let content = summary(&app.model(), &score, input);
    let body = checked_form(
        content,
        initials.clone(),
        Rc::new(encoding_complaint),
        ok_button(&dialog),
        Vec::new(),
    )
    .on("keydown", move |event| {
        redirect_typing(event.unchecked_ref(), &field)
    });
    dialog.show(&words::NEW_SCORE_TITLE.text(), body).await;
    let typed = initials.value();
    if encoding_complaint(&typed).is_some() {
        score.best.initials.clone()
    } else {
        typed
    }
}

fn summary(model: &Model, score: &NewScore, initials: El) -> El {
    let fact =
        |caption: Phrase, value: String| span("", &format!("{} {value}", caption.text().trim()));
    let level = model.play.as_ref().map(|play| {
        [
            fact(words::LEVEL_NUMBER, play.number.to_string()),
            fact(words::LEVEL_NAME, play.level.name.to_string()),
        ]
    });
    let counters = [
        fact(words::MOVES, score.best.moves.to_string()),
        fact(words::SHOTS, score.best.shots.to_string()),
    ];
    let record = match model.scores.world.get(score.board) {
        _ if !model.scores.world.lists(score.board) => words::NO_DATA.text(),
        Some(record) if !score.best.beats(Some(record)) => in_short(words::MOVES_SHORT, record),
        _ => words::RECORD_BEATEN.text(),
    };
    div("form new-score")
        .child(div("etched column").children(level.into_iter().flatten()))
        .child(
            div("etched row")
                .children(counters)
                .child(captioned(&words::INITIALS.text(), initials)),
        )
        .children(
            score
                .old
                .as_ref()
                .map(|old| paragraph(&in_short(words::OLD_SCORE, old))),
        )
        .child(div("etched").child(fact(words::WORLD_RECORD, record)))
}

fn in_short(
    opening: Phrase,
    Best {
        moves,
        shots,
        initials,
    }: &Best,
) -> String {
    format!(
        "{}{moves}{}{shots}{}{initials}",
        opening.text(),
        words::SHOTS_SHORT.text(),
        words::INITIALS_SHORT.text()
    )
}
