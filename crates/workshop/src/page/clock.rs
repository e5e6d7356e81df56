//! The Workshop's part in each frame.

use lasertank::draw::Frame;
use lasertank::rules::{Listener, Sound};
use lasertank_shell::clock::{self, Animation, Clocked, Need, Painted};
use lasertank_shell::dialog;
use lasertank_shell::frames::{Time, wish_for_stillness};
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

struct Frames {
    app: &'static App,
    last: Time,
    /// Ticks owed, which at slow speeds add up over several beats.
    owed: f64,
    stillness: Option<MediaQueryList>,
}

/// Runs frames from now on, whenever there is something to do.
pub fn start(app: &'static App) {
    let frames = Frames {
        app,
        last: 0.0,
        owed: 0.0,
        stillness: wish_for_stillness(),
    };
    clock::start(&app.frames, frames);
}

impl Clocked for Frames {
    fn need(&self) -> Need {
        match self.app.model() {
            model if model.browser.is_open => Need::Nothing,
            model => Need::of(&model.play.tape, !dialog::stops_clock()),
        }
    }

    /// The speed is that of playback. The player's own keys always go at the normal one.
    fn tick(&mut self, now: Time) {
        let (app, mut heard) = (self.app, Heard::default());
        app.change_in_frame(|model| {
            match model.speed.filter(|_| model.play.tape.is_playing()) {
                None if model.play.tape.is_playing() => model.play.skip_playback(),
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

    fn animation(&self) -> Animation {
        let model = self.app.model();
        if model.is_editing || self.prefers_stillness() {
            Animation::Off
        } else if dialog::stops_clock() || model.play.outcome().is_some() {
            Animation::Paused
        } else {
            Animation::Running
        }
    }

    fn paint(&mut self, frame: Frame, now: Time) -> Painted {
        let (app, model) = (self.app, self.app.model());
        if model.browser.is_open {
            return Painted::default();
        }
        let elapsed = match now - std::mem::replace(&mut self.last, now) {
            _ if self.prefers_stillness() => Time::INFINITY,
            elapsed => elapsed.min(LONGEST_FRAME),
        };
        let (mut screen, mut camera) = (app.screen.borrow_mut(), app.camera.borrow_mut());
        let is_moving = screen.paint(&model, &mut camera, frame, now, elapsed);
        Painted {
            is_animated: true,
            again: is_moving.then_some(now),
        }
    }
}

impl Frames {
    fn prefers_stillness(&self) -> bool {
        self.stillness.as_ref().is_some_and(MediaQueryList::matches)
    }
}
