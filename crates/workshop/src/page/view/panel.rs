//! The side panel in play, and the note that ends a game.

use lasertank::rules::{Harm, Outcome};
use lasertank_shell::commands::PageCommand;
use lasertank_shell::view::{El, div, el, focus_home, span};
use lasertank_shell::widgets::toggle;

use super::{command_button, study};
use crate::page::app::App;
use crate::page::commands::Command;
use crate::page::model::Model;

/// The panel.
pub fn view(app: &'static App) -> El {
    let text = |tag, id, text: fn(&Model) -> String| {
        el(tag, "")
            .attr("id", id)
            .bind_text(&app.watch, move || text(&app.model()))
    };
    let counter = |name, id, count| {
        div("counter")
            .child(text("b", id, count))
            .child(span("", name))
    };
    let shield = counter("Shield", "shield", |model| {
        model
            .play
            .tape
            .game()
            .rules()
            .shield_turns_left
            .saturating_sub(1)
            .to_string()
    });
    let counters = [
        counter("Turns", "turns", |model| {
            model.play.tape.position().to_string()
        }),
        counter("Moves", "moves", |model| {
            model.play.tape.game().score().moves.to_string()
        }),
        counter("Shots", "shots", |model| {
            model.play.tape.game().score().shots.to_string()
        }),
        shield.bind_flag(&app.watch, "hidden", move || {
            app.model().play.tape.game().rules().shield_turns_left == 0
        }),
    ];
    let buttons = |class: &str, commands: &[(Command, &str)]| {
        div(&format!("row fill {class}")).children(
            commands
                .iter()
                .map(|&(command, label)| command_button(app, command, label)),
        )
    };
    let heading = div("heading")
        .attr("role", "status")
        .child(text("p", "origin", Model::status))
        .child(text("h2", "level-name", |model| model.level().name.clone()));
    let switch = toggle("Study", &app.watch, move || app.model().is_studying).on_click(move || {
        app.change(|model| model.is_studying ^= true);
        focus_home();
    });
    el("aside", "panel").attr("aria-label", "Level").child(
        div("panel-content")
            .child(div("row top").children([heading, switch]))
            .child(text("p", "hint", |model| model.level().hint.clone()))
            .child(div("row fill counters").children(counters))
            .child(buttons(
                "winding",
                &[
                    (Command::Undo, "Undo"),
                    (Command::Redo, "Redo"),
                    (Command::Restart, "Restart"),
                    (Command::Wait, "Wait"),
                ],
            ))
            .child(buttons(
                "leaving",
                &[
                    (Command::ChooseLevel, "Levels..."),
                    (Command::NextLevel, "Next"),
                    (Command::Edit, "Edit"),
                ],
            ))
            .child(study::view(app)),
    )
}

/// The note that ends a game, with what can be done next.
pub fn outcome(app: &'static App) -> El {
    let text = move || match app.model().play.outcome() {
        None => "",
        Some(Outcome::Won) => "Solved!",
        Some(Outcome::Lost(Harm::Shot)) => "Shot.",
        Some(Outcome::Lost(Harm::Drowned)) => "Drowned.",
        Some(Outcome::Lost(Harm::Vanished)) => "Lost in a tunnel.",
        Some(Outcome::Lost(Harm::Destroyed)) => "Destroyed.",
    };
    let choices = [
        (Command::NextLevel, "Next Level", true),
        (Command::KeepReplay, "Keep as Replay", true),
        (Command::Undo, "Undo", false),
        (Command::Restart, "Restart", false),
    ];
    let choices = choices.map(|(command, label, after_win)| {
        let is_beside_the_point = move || {
            app.model()
                .play
                .outcome()
                .is_none_or(|outcome| (outcome == Outcome::Won) != after_win)
                || !command.is_enabled(app)
        };
        command_button(app, command, label).bind_flag(&app.watch, "hidden", is_beside_the_point)
    });
    div("outcome")
        .bind_flag(&app.watch, "data-shown", move || {
            app.model().play.outcome().is_some()
        })
        .child(
            el("b", "")
                .attr("id", "outcome")
                .attr("role", "alert")
                .bind_text(&app.watch, move || text().into()),
        )
        .children(choices)
}
