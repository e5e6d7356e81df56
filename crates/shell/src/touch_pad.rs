//! Large buttons for playing by touch.

use std::cell::RefCell;
use std::rc::Rc;

use gloo::timers::callback::{Interval, Timeout};
use lasertank::rules::{Direction, Key};
use wasm_bindgen::JsCast;
use web_sys::{Event, UiEvent};

use crate::held_keys;
use crate::view::{El, el};

const REPEAT_DELAY_MS: u32 = 400;
const REPEAT_EVERY_MS: u32 = 110;

/// Hears of a key, and whether it is the repeat of a held one.
pub type Press = Rc<dyn Fn(Key, bool)>;

/// Four arrows, Fire, and the page's own Undo button. Disabling the `fieldset` disables them all.
pub fn touch_pad(press: Press, undo: El) -> El {
    let arrows = ["Up", "Right", "Down", "Left"]
        .into_iter()
        .zip(Direction::ALL);
    el("fieldset", "touch-pad")
        .attr("aria-label", "Touch controls")
        .children(
            arrows.map(|(name, direction)| key_button(press.clone(), name, Key::Arrow(direction))),
        )
        .child(key_button(press, "Fire", Key::Fire).text("Fire"))
        .child(undo.attr("class", "button pad-undo"))
        .on("contextmenu", Event::prevent_default)
}

/// Acts on the press, and repeats while held as a key does.
fn key_button(press: Press, name: &str, key: Key) -> El {
    let held: Rc<RefCell<(Option<Timeout>, Option<Interval>)>> = Rc::default();
    let [pressed, lifted, cancelled, left] = [(); 4].map(|()| held.clone());
    let clicked = press.clone();
    el(
        "button",
        &format!("button pad-{}", name.to_ascii_lowercase()),
    )
    .attr("aria-label", name)
    .on("pointerdown", move |_| {
        held_keys::begin();
        press(key, false);
        let (repeating, press) = (Rc::downgrade(&pressed), press.clone());
        let repeat = move || {
            let interval = Interval::new(REPEAT_EVERY_MS, move || {
                if !held_keys::have_ended() {
                    press(key, true);
                }
            });
            if let Some(held) = repeating.upgrade() {
                held.borrow_mut().1 = Some(interval);
            }
        };
        pressed.replace((Some(Timeout::new(REPEAT_DELAY_MS, repeat)), None));
    })
    .on_window("pointerup", move |_| _ = lifted.take())
    .on_window("pointercancel", move |_| _ = cancelled.take())
    .on("pointerleave", move |_| _ = left.take())
    .on("click", move |event| {
        // A screen reader clicks without a pointer.
        if event.unchecked_ref::<UiEvent>().detail() == 0 {
            clicked(key, false);
        }
    })
}
