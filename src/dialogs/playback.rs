//! Playback Game.

use std::rc::Rc;

use lasertank::session::{Playback, Speed};
use lasertank_shell::dialog::{Answer, Dialog};
use lasertank_shell::view::{El, div, el};
use lasertank_shell::widgets::{button, group, toggle};
use lasertank_shell::words::Phrase;

use super::dock;
use crate::app::App;
use crate::words;

fn change_playback(app: &'static App, change: impl FnOnce(&mut Playback)) {
    app.change_play(|play| _ = play.playback.as_mut().map(change));
}

pub async fn control(app: &'static App, rewind: Rc<dyn Fn()>) {
    let dialog = Dialog::with_running_clock();
    let step = move || {
        let counts = app.with_play(|play| {
            (
                play.session.key_count(),
                play.playback.as_ref().map_or(0, Playback::key_count),
            )
        });
        let (played, all) = counts.unwrap_or_default();
        format!(
            "{} {played} {} {all}",
            words::STEP.text().trim(),
            words::OF.text().trim()
        )
    };
    let speeds = [
        (words::FAST, Speed::Fast),
        (words::SLOW, Speed::Slow),
        (words::SINGLE_STEP, Speed::Step),
    ];
    let reset = button(&words::RESET.text()).on_click(move || rewind());
    let close = dialog.default_button(&words::PLAYBACK_CLOSE.text(), Answer::Yes);
    let body = div("playback")
        .child(
            el("p", "")
                .attr("id", "step")
                .bind_text(&app.counters, step),
        )
        .child(group(&words::SPEED.text()).child(
            div("column").children(speeds.map(|(label, speed)| speed_toggle(app, label, speed))),
        ))
        .child(div("etched column").children([reset, play_button(app), close]));
    dock(app, &dialog, &words::PLAYBACK_TITLE.text(), body).await;
}

fn speed_toggle(app: &'static App, label: Phrase, speed: Speed) -> El {
    toggle(&label.text(), &app.watch, move || {
        app.model().playback_speed == speed
    })
    .on_click(move || {
        app.change(|model| model.playback_speed = speed);
        change_playback(app, |playback| playback.set_speed(speed));
    })
}

/// One button for both, so that it keeps the focus.
fn play_button(app: &'static App) -> El {
    let label = move || {
        let is_playing =
            app.with_play(|play| play.playback.as_ref().is_some_and(Playback::is_playing));
        lasertank_shell::label::plain(
            &if is_playing == Some(true) {
                words::PAUSE
            } else {
                words::PLAY
            }
            .text(),
        )
    };
    el("button", "button")
        .attr("data-access", "p")
        .bind_text(&app.counters, label)
        .on_click(move || change_playback(app, Playback::play_or_pause))
}
