//! The study tools: timeline, playback, replays, and the keys as text.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use lasertank::formats::KeyText;
use lasertank_shell::view::{El, div, el, focus_home, set_attribute};
use lasertank_shell::widgets::{Field, button};
use lasertank_store::games::{Game, Origin};

use crate::page::app::App;
use crate::page::controls::select;
use crate::page::model::Model;

/// How many of the board's other games have a button.
const MOST_GAMES_OFFERED: usize = 30;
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
        .text("Watching: it does not count");
    el("section", "study column")
        .child(div("row").children([el("h3", "").text("Study"), watching]))
        .child(timeline(app))
        .child(div("row fill").child(play).child(speeds(app)))
        .child(games(app))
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
        let (played, all) = (
            app.model().play.tape.position(),
            app.model().play.tape.keys().len(),
        );
        // The value is clamped to the maximum, so that comes first.
        set_attribute(&element, "max", Some(&all.to_string()));
        shown.set_value(&played.to_string());
        format!("Key {played} of {all}")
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

fn keys_as_text(app: &'static App) -> [El; 3] {
    let (input, text) = Field::lines("Keys", "", TEXT_LENGTH);
    let complaint = el("p", "complaint").attr("role", "alert");
    let said = complaint.element();
    let shown = text.clone();
    let last = std::cell::RefCell::new(Vec::new());
    // What is typed stays until the tape itself changes.
    let count = move || {
        let model = app.model();
        if *last.borrow() != model.play.tape.keys() {
            last.replace(model.play.tape.keys().to_vec());
            shown
                .set_value(&KeyText::from_iter(model.play.tape.keys().iter().copied()).to_string());
        }
        model.play.tape.keys().len().to_string()
    };
    let apply = button("Play These Keys").on_click(move || {
        let typed = text.value().parse::<KeyText>();
        said.set_text_content(typed.as_ref().err().map(ToString::to_string).as_deref());
        if let Ok(typed) = typed {
            app.play(|play| play.play_text(&typed));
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

fn watch(app: &'static App, game: Option<Game>) {
    if let Some(game) = game {
        app.play(|play| {
            play.watch(&game);
            play.tape.play();
        });
    }
    focus_home();
}

/// The games that can be put on the tape.
fn games(app: &'static App) -> El {
    let back = button("Back to Your Game")
        .bind_flag(&app.watch, "hidden", move || {
            !app.model().play.can_go_back()
        })
        .on_click(move || {
            app.play(|play| play.go_back());
            focus_home();
        });
    let best_win = move || app.model().play.best_win.clone();
    let best = button("Watch: Your best win")
        .bind_flag(&app.watch, "hidden", move || {
            app.model().play.best_win.is_none()
        })
        .on_click(move || watch(app, best_win()));
    let replays = watch_buttons(
        app,
        |model| {
            model
                .level()
                .replays
                .iter()
                .map(|it| it.name.clone())
                .collect()
        },
        |model, index| {
            let keys = Vec::from_iter(model.level().replays.get(index)?.keys.keys());
            Some(Game::new(&keys, Origin::BuiltIn))
        },
    );
    let others = watch_buttons(
        app,
        |model| {
            model
                .play
                .other_games()
                .take(MOST_GAMES_OFFERED)
                .map(describe)
                .collect()
        },
        |model, index| model.play.other_games().nth(index).cloned(),
    );
    let count = move || app.model().play.other_games().count();
    let summary =
        el("summary", "").bind_text(&app.watch, move || format!("Other games ({})", count()));
    let others = el("details", "other-games")
        .bind_flag(&app.watch, "hidden", move || count() == 0)
        .children([summary, others]);
    div("column replays").children([back, best, replays, others])
}

/// A button for each of the `names`, which watches the `game` of its index.
fn watch_buttons(
    app: &'static App,
    names: fn(&Model) -> Vec<String>,
    game: fn(&Model, usize) -> Option<Game>,
) -> El {
    let watch_button = move |(index, name)| {
        el("button", "button")
            .text(&format!("Watch: {name}"))
            .on_click(move || {
                let game = game(&app.model(), index);
                watch(app, game);
            })
    };
    let version = move || BuildHasherDefault::<DefaultHasher>::new().hash_one(names(&app.model()));
    div("watch-buttons").bind_child(&app.watch, version, move || {
        let names = names(&app.model()).into_iter().enumerate();
        Some(div("column").children(names.map(watch_button)))
    })
}

fn describe(game: &Game) -> String {
    let whose = match (&game.name, &game.origin) {
        (Some(name), _) => name.clone(),
        (None, Origin::Played) => "Your game".into(),
        (None, Origin::Imported(player)) if player.is_empty() => "A recording".into(),
        (None, Origin::Imported(player)) => format!("Recording by {player}"),
        (None, Origin::BuiltIn) => "From a solution".into(),
        (None, Origin::Solver) => "From the solver".into(),
    };
    let result = if game.is_win() { ", won" } else { "" };
    match game.key_codes.len() {
        1 => format!("{whose}, 1 key{result}"),
        count => format!("{whose}, {count} keys{result}"),
    }
}
