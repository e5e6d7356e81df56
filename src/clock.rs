//! The classic page's part in each frame.

use lasertank::draw::Frame;
use lasertank::rules::Game;
use lasertank_shell::clock::{self, Animation, Clock, Clocked, Need, Painted};
use lasertank_shell::dialog;
use lasertank_shell::frames::Time;

use crate::app::{App, Purpose};
use crate::flows::endings;
use crate::model::{Play, Switch};

const CROSSHAIR: Time = 700.0;

struct Frames {
    app: &'static App,
    crosshair_until: Time,
    /// The attempt and the length of its journal at the last frame.
    seen: (u32, usize),
}

pub fn start(app: &'static App) {
    let frames = Frames {
        app,
        crosshair_until: 0.0,
        seen: (0, 0),
    };
    clock::start(&app.frames, frames);
}

fn is_running(app: &App) -> bool {
    !dialog::stops_clock() && app.picking.get() != Some(Purpose::Open)
}

impl Clocked for Frames {
    /// A level just loaded shows the crosshair. It and a restarted one show the first frame.
    fn begin_frame(&mut self, clock: &mut Clock, now: Time) {
        let model = self.app.model();
        let Some(session) = model.play.as_ref().map(|play| &play.session) else {
            return;
        };
        let seen_before =
            std::mem::replace(&mut self.seen, (model.attempts, session.journal().len()));
        if seen_before == self.seen || session.key_count() > 0 {
            return;
        }
        if seen_before.0 != model.attempts {
            self.crosshair_until = now + CROSSHAIR;
            clock.hold_until(self.crosshair_until);
        }
        clock.start_afresh(self.crosshair_until.max(now));
    }

    fn need(&self) -> Need {
        let model = self.app.model();
        model.play.as_ref().map_or(Need::Nothing, |play| {
            let needs_tick = play.needs_tick() && is_running(self.app);
            Need::new(play.session.is_seeking(), needs_tick)
        })
    }

    fn tick(&mut self, _: Time) {
        tick(self.app);
    }

    fn animation(&self) -> Animation {
        let model = self.app.model();
        match &model.play {
            _ if !model.is_on(Switch::Animation) => Animation::Off,
            Some(play) if play.session.game().outcome().is_none() && is_running(self.app) => {
                Animation::Running
            }
            _ => Animation::Paused,
        }
    }

    fn paint(&mut self, frame: Frame, now: Time) -> Painted {
        let (model, mut screen) = (self.app.model(), self.app.screen.borrow_mut());
        let Some(Play { session, .. }) = &model.play else {
            if model.is_editing {
                let draft = Game::new(&model.editing.draft().layout);
                screen.paint(&draft, Frame::default(), false);
            }
            return Painted::default();
        };
        let crosshair = now < self.crosshair_until && session.key_count() == 0;
        Painted {
            is_animated: screen.paint(session.game(), frame, crosshair) && !model.shows_opening(),
            again: crosshair.then_some(self.crosshair_until),
        }
    }
}

/// What a tick can change besides the board and the counters.
#[derive(PartialEq)]
struct Status {
    can_undo: bool,
    has_ended: bool,
}

impl Status {
    fn of(play: &Play) -> Self {
        Self {
            can_undo: play.session.can_undo(),
            has_ended: play.session.game().outcome().is_some(),
        }
    }
}

fn tick(app: &'static App) {
    let ticked = app.with_play(|play| {
        let (before, keys) = (Status::of(play), play.session.key_count());
        let sound = play.tick();
        let is_worth_saving = play.session.key_count() != keys || !play.session.game().is_moving();
        (sound, before, Status::of(play), is_worth_saving)
    });
    let Some((sound, before, after, is_worth_saving)) = ticked else {
        return;
    };
    if let Some(sound) = sound.filter(|_| app.model().is_on(Switch::Sound)) {
        app.speaker.play(sound);
    }
    if before != after {
        app.refresh();
    } else if is_worth_saving {
        app.counters.notify();
        app.save_tab();
    }
    if after.has_ended {
        endings::notice(app);
    }
}
