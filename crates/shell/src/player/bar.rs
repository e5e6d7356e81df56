//! The controls and counters under the player's board.

use lasertank::rules::{Ruleset, Score};
use wasm_bindgen::JsCast;
use web_sys::{HtmlInputElement, UiEvent};

use super::model::Model;
use super::page::Page;
use crate::view::{El, div, el, span};

pub fn view<R: Ruleset>(page: &'static Page<R>) -> El {
    let watch = &page.watch;
    let counter = |name, id, count: fn(Score) -> u32| {
        let count = move || count(page.model().tape().game().score()).to_string();
        span("counter", name).child(el("b", "").attr("id", id).bind_text(watch, count))
    };
    let status = || (page.player.status)(page.model().tape().game());
    let is_at_start = || page.model().tape().position() == 0;
    let winder = |class, name, action: fn(&mut Model<R>)| {
        // A button that is `disabled` would drop the focus, and a frame with it the keyboard.
        (icon("button", class, name).on_click(move || page.change(action))).bind_attr(
            watch,
            "aria-disabled",
            move || is_at_start().to_string(),
        )
    };
    let sound = icon("button", "sound", "Sound")
        .bind_attr(watch, "aria-pressed", || (!page.is_muted.get()).to_string())
        .on_click(|| page.change(|_| page.is_muted.set(!page.is_muted.get())));
    let link = (page.player.link.as_ref()).map(|link| {
        (link.view().attr("class", "icon out"))
            .attr("aria-label", &link.name)
            .attr("title", &link.name)
    });
    let has_recording = page.model().recorded_keys() > 0;
    let row = div("row")
        .children(has_recording.then(|| play_button(page)))
        .children([
            winder("undo", "Undo", Model::undo),
            winder("restart", "Restart", Model::restart),
            counter("Moves ", "moves", |score| score.moves),
            counter("Shots ", "shots", |score| score.shots),
            span("status", "").bind_text(watch, status),
            sound,
        ])
        .children(link);
    div("bar")
        .children(has_recording.then(|| scrubber(page)))
        .child(row)
        .on("click", |event| {
            // A control that was used by pointer does not keep Space and the arrows.
            if event.unchecked_ref::<UiEvent>().detail() > 0 {
                page.focus_board();
            }
        })
}

fn icon(tag: &str, class: &str, name: &str) -> El {
    el(tag, &["icon ", class].concat())
        .attr("aria-label", name)
        .attr("title", name)
}

fn play_button<R: Ruleset>(page: &'static Page<R>) -> El {
    let is_playing = || page.model().is_playing();
    let name = move || if is_playing() { "Pause" } else { "Play" }.to_owned();
    el("button", "icon play")
        .bind_attr(&page.watch, "aria-label", name)
        .bind_attr(&page.watch, "title", name)
        .on_click(move || match is_playing() {
            true => page.change(Model::pause),
            false => page.change(Model::play),
        })
}

fn scrubber<R: Ruleset>(page: &'static Page<R>) -> El {
    let scrubber = el("input", "")
        .attr("type", "range")
        .attr("aria-label", "Place in the recording")
        .attr("max", &page.model().recorded_keys().to_string());
    let field: HtmlInputElement = scrubber.element().unchecked_into();
    let (shown, place) = (field.clone(), || page.model().place());
    page.watch.on_notify(move || {
        // The thumb stays under the finger while the tape winds towards it.
        if !page.model().tape().is_winding() {
            shown.set_value_as_number(place() as f64);
        }
    });
    scrubber.on("input", move |_| {
        page.change(|model| model.wind_to(field.value_as_number() as usize));
    })
}
