//! What happens in a frame, and when the next is needed.

use std::cell::RefCell;

use lasertank::draw::Frame;
use lasertank::rules::{Listener, Sound};
use lasertank_shell::dialog;
use lasertank_shell::frames::{ANIMATION_STEP, Beat, TICK, Time, wish_for_stillness};
use web_sys::MediaQueryList;

use super::app::App;
use crate::rules::{Event, Workshop};

/// What a frame counts as when the loop has been asleep.
const LONGEST_FRAME: Time = 34.0;

#[derive(Default)]
struct Heard {
    sound: Option<Sound>,
    events: Vec<Event>,
}

impl Listener<Workshop> for Heard {
    fn sound(&mut self, sound: Sound) {
        self.sound = Some(sound);
    }

    fn event(&mut self, event: Event) {
        self.events.push(event);
    }
}

struct Clock {
    ticks: Beat,
    animation: Beat,
    frame: Frame,
    last: Time,
    /// Ticks owed, which at slow speeds add up over several beats.
    owed: f64,
    stillness: Option<MediaQueryList>,
}

/// Runs frames from now on, whenever there is something to do.
pub fn start(app: &'static App) {
    let clock = RefCell::new(Clock {
        ticks: Beat::new(TICK),
        animation: Beat::new(ANIMATION_STEP),
        frame: Frame::default(),
        last: 0.0,
        owed: 0.0,
        stillness: wish_for_stillness(),
    });
    app.frames
        .start(move |now| clock.borrow_mut().run_frame(app, now));
}

impl Clock {
    fn run_frame(&mut self, app: &'static App, now: Time) -> Option<Time> {
        if app.model().browser.is_open {
            return None;
        }
        let is_running = !dialog::stops_clock();
        let (needs_tick, is_winding) = (
            app.model().play.tape.needs_tick(),
            app.model().play.tape.is_winding(),
        );
        if is_winding || (is_running && needs_tick && self.ticks.take(now)) {
            self.tick(app, now);
        }

        let model = app.model();
        let animates = is_running
            && !model.is_editing
            && !self.prefers_stillness()
            && model.play.outcome().is_none();
        if animates && self.animation.take(now) {
            self.frame = self.frame.next();
        }
        let elapsed = (now - std::mem::replace(&mut self.last, now)).min(LONGEST_FRAME);
        let elapsed = if self.prefers_stillness() {
            Time::INFINITY
        } else {
            elapsed
        };
        let frame = if model.is_editing || self.prefers_stillness() {
            Frame::default()
        } else {
            self.frame
        };
        let is_moving = app.screen.borrow_mut().paint(
            &model,
            &mut app.camera.borrow_mut(),
            frame,
            now,
            elapsed,
        );

        let wishes = [
            (is_moving || model.play.tape.is_winding()).then_some(now),
            (is_running && model.play.tape.needs_tick()).then(|| self.ticks.due()),
            animates.then(|| self.animation.due()),
        ];
        wishes.into_iter().flatten().reduce(Time::min)
    }

    /// The speed is that of playback. The player's own keys always go at the normal one.
    fn tick(&mut self, app: &'static App, now: Time) {
        let mut heard = Heard::default();
        app.change_in_frame(|model| {
            match model.speed.filter(|_| model.play.tape.is_playing()) {
                None if model.play.tape.is_playing() => {
                    model.play.tape.wind_to(model.play.tape.keys().len())
                }
                speed => self.owed += speed.unwrap_or(1.0),
            }
            (0..self.owed as u32).for_each(|_| model.play.tick(&mut heard));
            self.owed = self.owed.fract();
        });
        if let Some(sound) = heard.sound.filter(|_| app.model().settings.sound) {
            app.speaker.play(sound);
        }
        if !self.prefers_stillness() {
            app.screen
                .borrow_mut()
                .start_effects(&app.model(), &heard.events, now);
        }
    }

    fn prefers_stillness(&self) -> bool {
        self.stillness.as_ref().is_some_and(MediaQueryList::matches)
    }
}
