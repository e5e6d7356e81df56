//! The panel: the level's name plate, the counters and the buttons.

use lasertank::formats::Rating;
use lasertank_shell::view::{El, Watch, div, el, span};
use lasertank_shell::words::Phrase;

use crate::app::App;
use crate::commands::{Command, table::BUTTONS};
use crate::model::Play;
use crate::screen::difficulty_class;
use crate::words;

/// Longer texts get a smaller font.
const LETTERS_IN_READOUT: usize = 23;
const LETTERS_IN_BUTTON_ROW: usize = 19;

/// The buttons that make way for a lesson on a short screen.
const SELDOM_USED: [Command; 3] = [
    Command::SavePosition,
    Command::RestorePosition,
    Command::New,
];

/// The editor gives `fields` for the name and the author.
pub fn plate(app: &'static App, fields: Option<[El; 2]>) -> El {
    let rating = move || {
        app.model()
            .play
            .as_ref()
            .map_or(Rating::default(), |play| play.level.rating)
    };
    let [name, author] = fields.unwrap_or_else(|| {
        [
            value(app, "level-name", &app.watch, |play| {
                play.level.name.to_string()
            }),
            value(app, "author", &app.watch, |play| {
                play.level.author.to_string()
            }),
        ]
    });
    let moves = value(app, "moves", &app.counters, |play| {
        play.session.game().score().moves.to_string()
    });
    let shots = value(app, "shots", &app.counters, |play| {
        play.session.game().score().shots.to_string()
    });
    let readouts = [
        (
            "level-number",
            words::LEVEL_NUMBER,
            value(app, "level-number", &app.watch, number_and_difficulty),
        ),
        ("level-name", words::LEVEL_NAME, name),
        ("author", words::AUTHOR, author),
        ("moves", words::MOVES, moves),
        ("shots", words::SHOTS, shots),
    ];
    let readout = |(class, heading, value): (&str, Phrase, El)| {
        div(&format!("readout {class}"))
            .child(span("heading", &heading.heading()))
            .child(value)
    };
    el("section", "")
        .attr("aria-label", "Level")
        .bind_attr(&app.watch, "class", move || {
            let is_test = app.model().play.as_ref().is_some_and(|play| play.is_test);
            let test = if is_test { " test" } else { "" };
            format!("plate {}{test}", difficulty_class(rating()))
        })
        .children(readouts.map(readout))
}

/// Only a phone's layout shows it.
pub fn lesson(app: &'static App) -> El {
    let text = move || app.model().lesson().unwrap_or_default();
    el("p", "lesson").bind_text(&app.watch, text)
}

pub fn number_and_difficulty(play: &Play) -> String {
    if play.is_test {
        return format!("{} - Test", play.number);
    }
    let suffix = play
        .level
        .rating
        .difficulty()
        .map(|difficulty| words::DIFFICULTY_SUFFIXES.for_difficulty(difficulty));
    format!("{}{}", play.number, suffix.unwrap_or_default())
}

fn value(app: &'static App, id: &str, watch: &Watch, text: fn(&Play) -> String) -> El {
    let text = move || app.model().play.as_ref().map(text).unwrap_or_default();
    div("value")
        .attr("id", id)
        .bind_text(watch, text)
        .bind_flag(&app.watch, "data-long", move || {
            text().chars().count() > LETTERS_IN_READOUT
        })
}

pub fn buttons(app: &'static App) -> El {
    let row = |row: &&[(Command, Phrase)]| {
        div("row").children(row.iter().map(|&(command, label)| {
            let is_long = label.text().chars().count() * row.len() > LETTERS_IN_BUTTON_ROW;
            command
                .button(app, &label.text())
                .attr_if(is_long, "data-long", "")
                .attr_if(SELDOM_USED.contains(&command), "data-seldom", "")
        }))
    };
    div("panel-buttons").children(BUTTONS.iter().map(row))
}
