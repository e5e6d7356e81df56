//! The panel: the level's name plate, the counters and the buttons.

use lasertank::formats::Rating;
use lasertank_shell::view::{El, Watch, div, el, focus_home, span};
use lasertank_shell::widgets::button;

use super::difficulty_class;
use crate::app::App;
use crate::commands::{self, Command, table::BUTTONS};
use crate::model::Play;
use crate::words::{self, Phrase};

/// Longer texts get a smaller font.
const LETTERS_IN_READOUT: usize = 23;
const LETTERS_IN_BUTTON_ROW: usize = 19;

pub fn plate(app: &'static App) -> El {
    let rating = move || {
        app.model()
            .play
            .as_ref()
            .map_or(Rating::default(), |play| play.level.rating)
    };
    let readout = |id, heading, watch, text| readout(app, id, heading, watch, text);
    el("section", "")
        .attr("aria-label", "Level")
        .bind_attr(&app.watch, "class", move || {
            format!("plate {}", difficulty_class(rating()))
        })
        .child(readout(
            "level-number",
            words::LEVEL_NUMBER,
            &app.watch,
            number_and_difficulty,
        ))
        .child(readout(
            "level-name",
            words::LEVEL_NAME,
            &app.watch,
            |play| play.level.name.to_string(),
        ))
        .child(readout("author", words::AUTHOR, &app.watch, |play| {
            play.level.author.to_string()
        }))
        .child(readout("moves", words::MOVES, &app.counters, |play| {
            play.session.game().score().moves.to_string()
        }))
        .child(readout("shots", words::SHOTS, &app.counters, |play| {
            play.session.game().score().shots.to_string()
        }))
}

pub fn number_and_difficulty(play: &Play) -> String {
    let suffix = play
        .level
        .rating
        .difficulty()
        .map(|difficulty| words::DIFFICULTY_SUFFIXES.for_difficulty(difficulty));
    format!("{}{}", play.number, suffix.unwrap_or_default())
}

fn readout(
    app: &'static App,
    id: &str,
    heading: Phrase,
    watch: &Watch,
    text: fn(&Play) -> String,
) -> El {
    let text = move || app.model().play.as_ref().map(text).unwrap_or_default();
    let value = div("value").attr("id", id).bind_text(watch, text);
    div(&format!("readout {id}"))
        .bind_flag(&app.watch, "data-long", move || {
            text().chars().count() > LETTERS_IN_READOUT
        })
        .child(span("heading", &heading.heading()))
        .child(value)
}

pub fn buttons(app: &'static App) -> El {
    let row = |row: &&[(Command, Phrase)]| {
        div("row").children(row.iter().map(|&(command, label)| {
            let is_long = label.text().chars().count() * row.len() > LETTERS_IN_BUTTON_ROW;
            command_button(app, command, &label.text()).attr_if(is_long, "data-long", "")
        }))
    };
    div("panel-buttons").children(BUTTONS.iter().map(row))
}

/// A button that does what its menu item does, then hands the keyboard back to the game.
pub fn command_button(app: &'static App, command: Command, label: &str) -> El {
    button(label)
        .bind_flag(&app.watch, "disabled", move || {
            !command.is_enabled(&app.model())
        })
        .on_click(move || {
            focus_home();
            commands::run(app, command);
        })
}
