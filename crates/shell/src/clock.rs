//! The game's clock: what happens in a frame, and when the next is needed.

use std::cell::RefCell;

use lasertank::draw::Frame;
use lasertank::rules::Ruleset;
use lasertank::session::Tape;

use crate::frames::{Beat, FrameLoop, Time};

/// From one tick of the game to the next.
const TICK: Time = 50.0;
/// From one picture of an animated sprite to the next.
const ANIMATION_STEP: Time = 200.0;

/// What a game needs from the clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// It is at rest, or paused.
    Nothing,
    /// A tick on the next beat.
    Tick,
    /// A tick in every frame, as it is replaying its way to a position.
    Jump,
}

impl Need {
    /// A jump goes on while the game is paused.
    pub fn new(is_jumping: bool, needs_tick: bool) -> Self {
        match (is_jumping, needs_tick) {
            (true, _) => Self::Jump,
            (false, true) => Self::Tick,
            (false, false) => Self::Nothing,
        }
    }

    /// What a tape needs.
    pub fn of<R: Ruleset>(tape: &Tape<R>, is_running: bool) -> Self {
        Self::new(tape.is_winding(), is_running && tape.needs_tick())
    }
}

/// What animated sprites do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Animation {
    /// They show their first picture.
    Off,
    /// They keep the picture that they have.
    Paused,
    /// They go through their pictures.
    Running,
}

/// What a page has shown.
#[derive(Clone, Copy, Debug, Default)]
pub struct Painted {
    /// Whether any of it changes with the [`Frame`].
    pub is_animated: bool,
    /// When it wants a frame for reasons of its own.
    pub again: Option<Time>,
}

/// A page's part in each frame, in the order of these methods.
pub trait Clocked {
    /// Comes first, and may [start the clock afresh](Clock::start_afresh).
    fn begin_frame(&mut self, clock: &mut Clock, now: Time) {
        let _ = (clock, now);
    }

    /// Asked before the tick, and again after it.
    fn need(&self) -> Need;

    /// Plays one tick.
    fn tick(&mut self, now: Time);

    /// What the sprites do now.
    fn animation(&self) -> Animation;

    /// Brings the screen up to date.
    fn paint(&mut self, frame: Frame, now: Time) -> Painted;
}

/// Paces ticks and animation.
pub struct Clock {
    ticks: Beat,
    animation: Beat,
    frame: Frame,
}

/// Runs a page's frames from now on, whenever it has something to do or `frames` is woken.
pub fn start(frames: &FrameLoop, page: impl Clocked + 'static) {
    let parts = RefCell::new((Clock::new(), page));
    frames.start(move |now| {
        let (clock, page) = &mut *parts.borrow_mut();
        clock.run_frame(page, now)
    });
}

impl Clock {
    fn new() -> Self {
        Self {
            ticks: Beat::new(TICK),
            animation: Beat::new(ANIMATION_STEP),
            frame: Frame::default(),
        }
    }

    /// Shows the sprites' first picture, and has their animation begin at that time.
    pub fn start_afresh(&mut self, time: Time) {
        self.frame = Frame::default();
        self.animation.delay_until(time + ANIMATION_STEP);
    }

    /// Plays no tick until then.
    pub fn hold_until(&mut self, time: Time) {
        self.ticks.delay_until(time);
    }

    /// Returns when the next frame is wanted.
    fn run_frame(&mut self, page: &mut impl Clocked, now: Time) -> Option<Time> {
        page.begin_frame(self, now);
        let need = page.need();
        if need == Need::Jump || (need == Need::Tick && self.ticks.take(now)) {
            page.tick(now);
        }
        let animation = page.animation();
        match animation {
            Animation::Off => self.frame = Frame::default(),
            Animation::Running if self.animation.take(now) => self.frame = self.frame.next(),
            _ => {}
        }
        let painted = page.paint(self.frame, now);
        let next_tick = match page.need() {
            Need::Nothing => None,
            Need::Tick => Some(self.ticks.due()),
            Need::Jump => Some(now),
        };
        let animates = animation == Animation::Running && painted.is_animated;
        let next_picture = animates.then(|| self.animation.due());
        let wishes = [next_tick, next_picture, painted.again];
        wishes.into_iter().flatten().reduce(Time::min)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Page {
        need: Need,
        ticks_left: u32,
        animation: Animation,
        frames: Vec<Frame>,
    }

    impl Clocked for Page {
        fn need(&self) -> Need {
            match self.ticks_left {
                0 => Need::Nothing,
                _ => self.need,
            }
        }

        fn tick(&mut self, _: Time) {
            self.ticks_left -= 1;
        }

        fn animation(&self) -> Animation {
            self.animation
        }

        fn paint(&mut self, frame: Frame, _: Time) -> Painted {
            self.frames.push(frame);
            Painted {
                is_animated: true,
                again: None,
            }
        }
    }

    /// The times of the first frames from 1000 on, and the picture that each shows.
    fn frames(need: Need, animation: Animation) -> (Vec<Time>, Vec<Frame>) {
        let mut page = Page {
            need,
            ticks_left: 3,
            animation,
            frames: Vec::new(),
        };
        let (mut clock, mut times) = (Clock::new(), vec![1000.0]);
        while let Some(next) = clock.run_frame(&mut page, times[times.len() - 1])
            && times.len() < 4
        {
            times.push(next);
        }
        (times, page.frames)
    }

    #[test]
    fn ticks_keep_the_beat_and_a_jump_does_not_wait_for_it() {
        let times = |need| frames(need, Animation::Paused).0;
        assert_eq!(times(Need::Nothing), [1000.0]);
        assert_eq!(times(Need::Tick), [1000.0, 1050.0, 1100.0]);
        assert_eq!(times(Need::Jump), [1000.0; 3]);
    }

    #[test]
    fn only_a_running_animation_keeps_a_resting_game_awake() {
        let first = Frame::default();
        let (times, shown) = frames(Need::Nothing, Animation::Running);
        assert_eq!(times, [1000.0, 1200.0, 1400.0, 1600.0]);
        assert_eq!(shown[..2], [first.next(), first.next().next()]);
        let still = (vec![1000.0], vec![first]);
        assert_eq!(frames(Need::Nothing, Animation::Off), still);
    }
}
