//! Driving and firing on a board, by mouse and by touch.

use std::rc::Rc;

use lasertank::rules::{Key, Pos};
use lasertank::session::Click;
use wasm_bindgen::JsCast;
use web_sys::{Event, PointerEvent};

use crate::menu;
use crate::pointer::{LEFT_BUTTON, RIGHT_BUTTON, button_of, is_touch};
use crate::touch::on_touch;
use crate::view::El;

/// What a pointer asks of the tank.
pub enum Steering {
    /// A click, once the page has found the cell under that press.
    Click(fn(Pos) -> Click, PointerEvent),
    /// The key for which a swipe stands.
    Key(Key),
}

/// The click that a mouse button makes.
pub fn click_of(button: i16) -> Option<fn(Pos) -> Click> {
    match button {
        LEFT_BUTTON => Some(Click::Drive),
        RIGHT_BUTTON => Some(Click::Fire),
        _ => None,
    }
}

/// Has `heard` hear of each press of a mouse button on the board, and each gesture of a finger.
pub fn on_steering(board: El, heard: impl Fn(Steering) + 'static) -> El {
    let heard: Rc<dyn Fn(Steering)> = Rc::new(heard);
    on_touch(board, heard.clone())
        .on("pointerdown", move |event| {
            let press: &PointerEvent = event.unchecked_ref();
            if let Some(click) = click_of(button_of(press))
                && !is_touch(press)
                && !menu::is_open()
            {
                heard(Steering::Click(click, press.clone()));
            }
        })
        .on("contextmenu", Event::prevent_default)
}
