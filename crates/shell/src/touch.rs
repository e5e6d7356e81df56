//! Playing with one finger on the board.

use std::cell::RefCell;
use std::rc::Rc;

use gloo::timers::callback::Timeout;
use lasertank::rules::{Direction, Key};
use lasertank::session::Click;
use wasm_bindgen::JsCast;
use web_sys::{Event, PointerEvent};

use crate::menu;
use crate::pointer::{Point, distance, is_touch, point_of};
use crate::steering::Steering;
use crate::view::El;

const LONG_PRESS_MS: u32 = 450;
/// In CSS pixels. A finger that moves less stays a tap or a long press.
const SHORTEST_SWIPE: f64 = 20.0;

/// A finger that has not made its gesture yet.
struct Finger {
    down: PointerEvent,
    _long_press: Timeout,
}

fn swipe(from: Point, to: Point) -> Option<Direction> {
    let [across, down] = [to[0] - from[0], to[1] - from[1]];
    let direction = match across.abs() > down.abs() {
        true if across > 0.0 => Direction::East,
        true => Direction::West,
        false if down > 0.0 => Direction::South,
        false => Direction::North,
    };
    (distance(from, to) >= SHORTEST_SWIPE).then_some(direction)
}

/// Has `heard` hear of each gesture on the board: a tap drives, a long press fires and a swipe is
/// an arrow. A second finger calls it off.
pub fn on_touch(board: El, heard: Rc<dyn Fn(Steering)>) -> El {
    let finger: Rc<RefCell<Option<Finger>>> = Rc::default();
    let [pressed, moved, lifted, cancelled] = [(); 4].map(|()| (finger.clone(), heard.clone()));
    board
        .on("pointerdown", move |event| {
            let (down, (finger, heard)) = (event.unchecked_ref::<PointerEvent>(), pressed.clone());
            let long_press = move || {
                if let Some(finger) = finger.take() {
                    heard(Steering::Click(Click::Fire, finger.down));
                }
            };
            let begins = is_touch(down) && down.is_primary() && !menu::is_open();
            pressed.0.replace(begins.then(|| Finger {
                down: down.clone(),
                _long_press: Timeout::new(LONG_PRESS_MS, long_press),
            }));
        })
        .on("pointermove", move |event| {
            let ((finger, heard), to) = (&moved, point_of(event.unchecked_ref()));
            let direction = (finger.borrow().as_ref()).and_then(|it| swipe(point_of(&it.down), to));
            if let Some(direction) = direction {
                finger.take();
                heard(Steering::Key(Key::Arrow(direction)));
            }
        })
        .on("pointerup", move |_| {
            if let Some(finger) = lifted.0.take() {
                lifted.1(Steering::Click(Click::Drive, finger.down));
            }
        })
        .on("pointercancel", move |_| _ = cancelled.0.take())
        // Otherwise the browser would scroll, and take the finger away.
        .on("touchmove", Event::prevent_default)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_swipe_goes_the_way_that_it_moved_most_and_a_tremble_is_none() {
        let swipes = [
            [30.0, -25.0],
            [-30.0, 5.0],
            [9.0, 40.0],
            [0.0, -20.0],
            [9.0, 9.0],
        ];
        let expected = [
            Direction::East,
            Direction::West,
            Direction::South,
            Direction::North,
        ];
        let swipes = swipes.map(|to| swipe([0.0; 2], to));
        assert_eq!((&swipes[..4], swipes[4]), (&expected.map(Some)[..], None));
    }
}
