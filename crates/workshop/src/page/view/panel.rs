//! The side panel in play, and the note that ends a game.

use lasertank::rules::{Outcome, Verdict};
use lasertank_shell::commands::PageCommand;
use lasertank_shell::view::{El, div, el, span};
use lasertank_shell::widgets::toggle;

use super::games::outcome_word;
use super::wording::short_score;
use super::{advice, command_button, study};
use crate::page::app::App;
use crate::page::commands::Command;
use crate::page::model::source::Source;
use crate::page::model::{Model, PanelPage};

const SCORE_TIP: &str = "Moves / shots. Fewer moves count first.";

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
    let hint = command_button(app, Command::Hint, "Hint").attr("class", "button hint");
    let offer = div("row draft-offer")
        .bind_flag(&app.watch, "hidden", move || {
            !Command::OpenDraft.is_enabled(app)
        })
        .child(span("", "You have unsaved changes to this level."))
        .child(command_button(app, Command::OpenDraft, "Open Draft"));
    let keep = command_button(app, Command::Save, "Keep")
        .attr("aria-label", "Keep This Level")
        .attr("title", "This level has come in a link, and is not stored.")
        .bind_flag(&app.watch, "hidden", move || {
            !matches!(app.model().source(), Source::Linked(_))
        });
    let about = div("about").children([
        offer,
        text("p", "byline", byline),
        text("p", "rule", |model| model.level().rule.clone()),
    ]);
    let scores = [
        text("p", "best", own_best).attr("data-tip", SCORE_TIP),
        text("p", "record", score_to_beat).attr("data-tip", SCORE_TIP),
    ];
    el("aside", "panel").attr("aria-label", "Level").child(
        div("panel-content")
            .child(
                div("row top")
                    .children([heading, keep, hint])
                    .children(page_switches(app)),
            )
            .child(advice::view(app))
            .child(about)
            .child(div("scores").children([
                div("row fill counters").children(counters),
                div("row standing").children(scores),
            ]))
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
                    (Command::BrowseLevels, "Levels..."),
                    (Command::NextLevel, "Next"),
                    (Command::Edit, "Edit"),
                ],
            ))
            .child(study::view(app)),
    )
}

/// A phone's buttons for the study tools, and among those for the games.
fn page_switches(app: &'static App) -> [El; 2] {
    let switch = |label, class, page, is_down: fn(PanelPage) -> bool, otherwise| {
        let is_down = move || is_down(app.model().panel_page);
        let switch = toggle(label, &app.watch, is_down).attr("class", class);
        switch.on_click(move || {
            let next = if is_down() { otherwise } else { page };
            app.change(|model| model.panel_page = next);
        })
    };
    use PanelPage::*;
    [
        switch("Games", "button to-games", Games, |it| it == Games, Keys),
        switch("Study", "button to-study", Keys, |it| it != Play, Play),
    ]
}

/// The author and the difficulty.
fn byline(model: &Model) -> String {
    let level = model.level();
    let author = Some(level.author.trim()).filter(|author| !author.is_empty());
    let difficulty = level.difficulty.map(|it| it.name().to_owned());
    let parts = author
        .map(|author| format!("By {author}"))
        .into_iter()
        .chain(difficulty);
    Vec::from_iter(parts).join(" · ")
}

fn own_best(model: &Model) -> String {
    format!(
        "Your best: {}",
        model.own_best().map_or("none".into(), short_score)
    )
}

fn score_to_beat(model: &Model) -> String {
    match (model.world_record(), model.play.games.solution()) {
        (Some(record), _) => format!(
            "Record: {} {}",
            short_score(record.score()),
            record.initials
        ),
        (None, Some((par, _))) => format!("Par: {}", short_score(par)),
        (None, None) => String::new(),
    }
}

/// The note that ends a game, with what can be done next.
pub fn outcome(app: &'static App) -> El {
    let verdict = move || app.model().play.verdict();
    let is_won = move || verdict() == Verdict::Ended(Outcome::Won);
    let text = move || match verdict() {
        Verdict::Idle => String::new(),
        Verdict::Endless => "An endless ride.".into(),
        Verdict::Ended(Outcome::Won) => "Solved!".into(),
        Verdict::Ended(lost) => format!("{}.", outcome_word(lost)),
    };
    let choices = [
        (Command::NextLevel, "Next Level", true),
        (Command::NameGame, "Name It...", true),
        (Command::Shorten, "Shorten", true),
        (Command::Undo, "Undo", false),
        (Command::Restart, "Restart", false),
    ];
    let choices = choices.map(|(command, label, after_win)| {
        let is_possible = move || {
            command.is_enabled(app) && (command != Command::Shorten || app.model().is_classic())
        };
        let is_beside_the_point =
            move || verdict() == Verdict::Idle || is_won() != after_win || !is_possible();
        command_button(app, command, label).bind_flag(&app.watch, "hidden", is_beside_the_point)
    });
    div("outcome")
        .bind_flag(&app.watch, "data-shown", move || verdict() != Verdict::Idle)
        .child(
            el("b", "")
                .attr("id", "outcome")
                .attr("role", "alert")
                .bind_text(&app.watch, text),
        )
        .children(choices)
}
