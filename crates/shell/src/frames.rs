//! A `requestAnimationFrame` loop that sleeps while nothing moves, and the beat that paces it.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use gloo::render::{AnimationFrame, request_animation_frame};
use gloo::timers::callback::Timeout;
use web_sys::MediaQueryList;

/// Milliseconds since the page began to load.
pub type Time = f64;

/// About one frame of a 60 Hz screen.
const FRAME: Time = 17.0;

/// The time now.
pub fn now() -> Time {
    gloo::utils::window()
        .performance()
        .map_or(0.0, |clock| clock.now())
}

/// Matches while the system asks for reduced motion.
pub fn wish_for_stillness() -> Option<MediaQueryList> {
    gloo::utils::window()
        .match_media("(prefers-reduced-motion: reduce)")
        .ok()?
}

/// Waits until the browser has handled input and painted.
pub async fn yield_to_browser() {
    let (done, waiting) = futures_channel::oneshot::channel();
    let _timeout = Timeout::new(0, move || _ = done.send(()));
    let _ = waiting.await;
}

/// Waits until the next frame has been drawn. A hidden page has none, and does not wait.
pub async fn after_next_frame() {
    if gloo::utils::document().hidden() {
        return;
    }
    let (done, waiting) = futures_channel::oneshot::channel();
    let _frame = request_animation_frame(move |_| _ = done.send(()));
    let _ = waiting.await;
    yield_to_browser().await;
}

/// Something that happens at most once in a period, and never catches up in a burst.
pub struct Beat {
    period: Time,
    due: Time,
}

impl Beat {
    /// A beat that is due at once.
    pub const fn new(period: Time) -> Self {
        Self { period, due: 0.0 }
    }

    /// When it is next due.
    pub fn due(&self) -> Time {
        self.due
    }

    /// Holds it back until then.
    pub fn delay_until(&mut self, time: Time) {
        self.due = time;
    }

    /// Whether it falls in the frame at `now`. If so, the next is scheduled.
    pub fn take(&mut self, now: Time) -> bool {
        let lateness = now - self.due;
        if lateness < -FRAME / 2.0 {
            return false;
        }
        self.due = self.period + if lateness < FRAME { self.due } else { now };
        true
    }
}

/// Calls one function in animation frames. The function says when it next wants one.
#[derive(Clone, Default)]
pub struct FrameLoop(Rc<State>);

#[derive(Default)]
struct State {
    draw: OnceCell<Box<dyn Fn(Time) -> Option<Time>>>,
    frame: RefCell<Option<AnimationFrame>>,
    sleep: RefCell<Option<Timeout>>,
}

impl FrameLoop {
    /// Starts the loop. A hidden page gets no frames, so it does no work.
    pub fn start(&self, draw: impl Fn(Time) -> Option<Time> + 'static) {
        self.0.draw.get_or_init(|| Box::new(draw));
        self.wake();
    }

    /// Asks for the very next frame.
    pub fn wake(&self) {
        let this = self.clone();
        let mut frame = self.0.frame.borrow_mut();
        frame.get_or_insert_with(|| request_animation_frame(move |_| this.run()));
    }

    fn run(&self) {
        self.0.frame.take();
        self.0.sleep.take();
        let Some(wanted) = self.0.draw.get().and_then(|draw| draw(now())) else {
            return;
        };
        // The frame follows the timer by half a frame on average.
        let pause = wanted - now() - FRAME / 2.0;
        if pause <= 0.0 {
            return self.wake();
        }
        let this = self.clone();
        self.0
            .sleep
            .replace(Some(Timeout::new(pause.ceil() as u32, move || this.wake())));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_beat_keeps_its_pace_at_any_frame_rate() {
        for rate in [60, 75, 120, 144] {
            let mut beat = Beat::new(50.0);
            let frames =
                (0..10 * rate).map(|frame| 1000.0 + f64::from(frame) * 1000.0 / f64::from(rate));
            let beats = frames.filter(|&now| beat.take(now)).count();
            assert!((200..=201).contains(&beats), "{beats} beats at {rate} Hz");
        }
    }

    #[test]
    fn a_beat_after_a_pause_comes_at_once_and_does_not_catch_up() {
        let mut beat = Beat::new(50.0);
        assert_eq!(
            [5000.0, 5017.0, 5033.0, 5050.0].map(|now| beat.take(now)),
            [true, false, false, true]
        );
    }
}
