//! The study tools: timeline, playback, the keys as text, and the games.

use lasertank_shell::view::{El, div, el, focus_home, set_attribute};
use lasertank_shell::widgets::{Field, button};

use super::{command_button, games, key_text};
use crate::page::app::App;
use crate::page::commands::Command;
use crate::page::controls::select;

const SPEEDS: [(&str, Option<f64>); 6] = [
    ("Quarter speed", Some(0.25)),
    ("Half speed", Some(0.5)),
    ("Normal speed", Some(1.0)),
    ("Double speed", Some(2.0)),
    ("Eightfold speed", Some(8.0)),
    ("Instant", None),
];

/// Their section of the panel.
pub fn view(app: &'static App) -> El {
    let is_playing = move || app.model().play.tape.is_playing();
    let play = el("button", "button")
        .bind_text(&app.watch, move || {
            if is_playing() { "Pause" } else { "Play" }.into()
        })
        .bind_flag(&app.watch, "disabled", move || {
            !app.model().play.tape.can_redo()
        })
        .on_click(move || {
            let was_playing = is_playing();
            app.play(|play| match was_playing {
                true => play.tape.stop(),
                false => play.tape.play(),
            });
            focus_home();
        });
    let watching = el("p", "")
        .attr("id", "watching")
        .bind_flag(&app.watch, "hidden", move || !app.model().play.is_watching)
        .bind_text(&app.watch, move || app.model().watching_text().into());
    let back = button("Back to Your Game")
        .bind_flag(&app.watch, "hidden", move || {
            !app.model().play.can_go_back()
        })
        .on_click(move || app.play(|play| play.go_back()));
    let place = el("p", "").attr("id", "present-key");
    let heading = [
        el("h3", "").text("Study"),
        watching,
        place.bind_text(&app.watch, move || present_key(app)),
    ];
    let questions = div("row fill")
        .bind_flag(&app.watch, "hidden", move || !app.model().is_classic())
        .child(command_button(
            app,
            Command::FromHere,
            "Can This Still Be Won?",
        ))
        .child(command_button(app, Command::Nudge, "Nudge"));
    let tape = div("tape column")
        .child(div("row").children(heading))
        .child(timeline(app))
        .child(div("row fill").child(play).child(speeds(app)))
        .child(back)
        .child(key_text::view(app))
        .child(questions);
    el("section", "study column").children([tape, games::view(app)])
}

fn present_key(app: &'static App) -> String {
    let tape = &app.model().play.tape;
    format!("Key {} of {}", tape.position(), tape.keys().len())
}

fn timeline(app: &'static App) -> El {
    let (slider, position) = Field::of(
        el("input", "")
            .attr("type", "range")
            .attr("aria-label", "Timeline"),
    );
    let (shown, element) = (position.clone(), slider.element());
    let describe = move || {
        let (played, all) = (
            app.model().play.tape.position(),
            app.model().play.tape.keys().len(),
        );
        // The value is clamped to the maximum, so that comes first.
        set_attribute(&element, "max", Some(&all.to_string()));
        shown.set_value(&played.to_string());
        present_key(app)
    };
    slider
        .bind_attr(&app.watch, "aria-valuetext", describe)
        .on("input", move |_| {
            app.play(|play| play.tape.wind_to(position.value().parse().unwrap_or(0)))
        })
        .on("pointerup", |_| focus_home())
}

fn speeds(app: &'static App) -> El {
    let (select, chosen) = select("Speed", SPEEDS.map(|(name, _)| name), "Normal speed");
    select.on("change", move |_| {
        if let Some((_, speed)) = SPEEDS.iter().find(|(name, _)| *name == chosen.value()) {
            app.change(|model| model.speed = *speed);
        }
    })
}
