//! Large buttons for playing by touch.

use std::cell::RefCell;
use std::rc::Rc;

use gloo::timers::callback::{Interval, Timeout};
use lasertank::rules::{Direction, Key};
use lasertank_shell::view::{El, div, el};
use wasm_bindgen::JsCast;
use web_sys::{Event, UiEvent};

use super::panel::command_button;
use crate::app::App;
use crate::commands::Command;
use crate::input::press;

const REPEAT_DELAY_MS: u32 = 400;
const REPEAT_EVERY_MS: u32 = 110;

pub fn view(app: &'static App) -> El {
    let arrows = ["Up", "Right", "Down", "Left"]
        .into_iter()
        .zip(Direction::ALL);
    div("touch-pad")
        .role("group", "Touch controls")
        .children(arrows.map(|(name, direction)| key_button(app, name, Key::Arrow(direction))))
        .child(key_button(app, "Fire", Key::Fire).text("Fire"))
        .child(command_button(app, Command::Undo, "Undo").attr("class", "button pad-undo"))
        .on("contextmenu", Event::prevent_default)
}

/// Acts on the press, and repeats while held as a key does.
fn key_button(app: &'static App, name: &str, key: Key) -> El {
    let held: Rc<RefCell<(Option<Timeout>, Option<Interval>)>> = Rc::default();
    let [pressed, lifted, cancelled, left] = [(); 4].map(|()| held.clone());
    el(
        "button",
        &format!("button pad-{}", name.to_ascii_lowercase()),
    )
    .attr("aria-label", name)
    .bind_flag(&app.watch, "disabled", move || app.model().shows_opening())
    .on("pointerdown", move |_| {
        press(app, key, false);
        let repeating = Rc::downgrade(&pressed);
        let repeat = move || {
            let interval = Interval::new(REPEAT_EVERY_MS, move || press(app, key, true));
            repeating
                .upgrade()
                .inspect(|held| held.borrow_mut().1 = Some(interval));
        };
        pressed.replace((Some(Timeout::new(REPEAT_DELAY_MS, repeat)), None));
    })
    .on_window("pointerup", move |_| _ = lifted.take())
    .on_window("pointercancel", move |_| _ = cancelled.take())
    .on("pointerleave", move |_| _ = left.take())
    .on("click", move |event| {
        // A screen reader clicks without a pointer.
        if event.unchecked_ref::<UiEvent>().detail() == 0 {
            press(app, key, false);
        }
    })
}
