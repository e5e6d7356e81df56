//! The study tools: timeline, playback, replays, and the keys as text.

use lasertank::formats::KeyText;
use lasertank_shell::view::{El, div, el, focus_home, set_attribute};
use lasertank_shell::widgets::{Field, button};

use super::select;
use crate::page::app::App;
use crate::page::model::TapeOrigin;
use crate::page::progress;

const SPEEDS: [(&str, Option<f64>); 6] = [
    ("Quarter speed", Some(0.25)),
    ("Half speed", Some(0.5)),
    ("Normal speed", Some(1.0)),
    ("Double speed", Some(2.0)),
    ("Eightfold speed", Some(8.0)),
    ("Instant", None),
];
/// Every key could be a run of its own.
const TEXT_LENGTH: usize = 2 * KeyText::MAX_KEYS;

/// Their section of the panel.
pub fn view(app: &'static App) -> El {
    let is_playing = move || app.model().tape.is_playing();
    let play = el("button", "button")
        .bind_text(&app.watch, move || {
            if is_playing() { "Pause" } else { "Play" }.into()
        })
        .bind_flag(&app.watch, "disabled", move || !app.model().tape.can_redo())
        .on_click(move || {
            let was_playing = is_playing();
            app.with_tape(|tape| {
                if was_playing {
                    tape.stop()
                } else {
                    tape.play()
                }
            });
            focus_home();
        });
    let replays_version =
        move || u64::from(app.model().resumed) << 32 | app.model().level().replays.len() as u64;
    let watching = el("p", "")
        .attr("id", "watching")
        .bind_flag(&app.watch, "hidden", move || !app.model().is_watching)
        .text("Watching: this game is not stored");
    el("section", "study column")
        .child(div("row").children([el("h3", "").text("Study"), watching]))
        .child(timeline(app))
        .child(div("row fill").child(play).child(speeds(app)))
        .bind_child(&app.watch, replays_version, move || Some(replays(app)))
        .child(div("column keys").children(keys_as_text(app)))
}

fn timeline(app: &'static App) -> El {
    let (slider, position) = Field::of(
        el("input", "")
            .attr("type", "range")
            .attr("aria-label", "Timeline"),
    );
    let (shown, element) = (position.clone(), slider.element());
    let describe = move || {
        let (played, all) = (app.model().tape.position(), app.model().tape.keys().len());
        // The value is clamped to the maximum, so that comes first.
        set_attribute(&element, "max", Some(&all.to_string()));
        shown.set_value(&played.to_string());
        format!("Key {played} of {all}")
    };
    slider
        .bind_attr(&app.watch, "aria-valuetext", describe)
        .on("input", move |_| {
            app.with_tape(|tape| tape.wind_to(position.value().parse().unwrap_or(0)))
        })
        .on("pointerup", |_| focus_home())
}

fn speeds(app: &'static App) -> El {
    let (select, chosen) = select("Speed", SPEEDS.map(|(name, _)| name), "Normal speed");
    select.on("change", move |_| {
        SPEEDS
            .iter()
            .find(|(name, _)| *name == chosen.value())
            .inspect(|(_, speed)| app.change(|model| model.speed = *speed));
    })
}

fn keys_as_text(app: &'static App) -> [El; 3] {
    let (input, text) = Field::lines("Keys", "", TEXT_LENGTH);
    let complaint = el("p", "complaint").attr("role", "alert");
    let (said, shown, last) = (
        complaint.element(),
        text.clone(),
        std::cell::RefCell::new(Vec::new()),
    );
    // What is typed stays until the tape itself changes.
    let count = move || {
        let model = app.model();
        if *last.borrow() != model.tape.keys() {
            last.replace(model.tape.keys().to_vec());
            shown.set_value(&KeyText::from_iter(model.tape.keys().iter().copied()).to_string());
        }
        model.tape.keys().len().to_string()
    };
    let apply = button("Play These Keys").on_click(move || {
        let typed = text.value().parse::<KeyText>();
        said.set_text_content(typed.as_ref().err().map(ToString::to_string).as_deref());
        if let Ok(typed) = typed {
            app.change(|model| model.take_over());
            app.with_tape(|tape| tape.set_keys(typed.keys().collect()));
            focus_home();
        }
    });
    [
        input
            .attr("rows", "3")
            .attr("placeholder", "Keys as text, such as R11 U F5")
            .bind_attr(&app.watch, "data-keys", count),
        complaint,
        apply,
    ]
}

fn replays(app: &'static App) -> El {
    let watch = move |keys: &KeyText| {
        progress::watch(app, keys.keys().collect(), TapeOrigin::Replay);
        app.with_tape(|tape| tape.play());
        focus_home();
    };
    let back = button("Back to Your Game")
        .bind_flag(&app.watch, "hidden", move || app.model().aside.is_none())
        .on_click(move || {
            progress::return_to_aside(app);
            focus_home();
        });
    let best = button("Watch: Your best win")
        .bind_flag(&app.watch, "hidden", move || app.model().best_win.is_none())
        .on_click(move || {
            let keys = app.model().best_win.clone();
            watch(&keys.unwrap_or_default());
        });
    let offer = |name: &str, keys: &KeyText| {
        let keys = keys.clone();
        el("button", "button")
            .text(&format!("Watch: {name}"))
            .on_click(move || watch(&keys))
    };
    let model = app.model();
    let of_other_tabs = model.games_of_other_tabs.iter();
    div("column replays")
        .children([back, best])
        .children(of_other_tabs.map(|keys| offer("Another tab's game", keys)))
        .children(
            model
                .level()
                .replays
                .iter()
                .map(|replay| offer(&replay.name, &replay.keys)),
        )
}
