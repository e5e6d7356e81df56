//! The game's clock: what happens in a frame, and when the next is needed.

use std::cell::RefCell;

use lasertank::draw::Frame;
use lasertank::rules::Game;
use lasertank_shell::dialog;
use lasertank_shell::frames::{ANIMATION_STEP, Beat, TICK, Time};

use crate::app::{App, Purpose};
use crate::flows::endings;
use crate::model::{Play, Switch};

const CROSSHAIR: Time = 700.0;

struct Clock {
    ticks: Beat,
    animation: Beat,
    frame: Frame,
    crosshair_until: Time,
    /// The attempt and the length of its journal at the last frame.
    seen: (u32, usize),
}

pub fn start(app: &'static App) {
    let clock = RefCell::new(Clock {
        ticks: Beat::new(TICK),
        animation: Beat::new(ANIMATION_STEP),
        frame: Frame::default(),
        crosshair_until: 0.0,
        seen: (0, 0),
    });
    app.frames
        .start(move |now| clock.borrow_mut().run_frame(app, now));
}

impl Clock {
    fn run_frame(&mut self, app: &'static App, now: Time) -> Option<Time> {
        if app.model().is_editing {
            let draft = Game::new(&app.model().editing.draft().layout);
            app.screen
                .borrow_mut()
                .paint(&draft, Frame::default(), false);
        }
        self.notice_fresh_start(app, now);
        let is_running = !dialog::stops_clock() && app.picking.get() != Some(Purpose::Open);
        let (needs_tick, is_seeking) =
            app.with_play(|play| (play.needs_tick(), play.session.is_seeking()))?;
        if is_seeking || (is_running && needs_tick && self.ticks.take(now)) {
            tick(app);
        }

        let model = app.model();
        let play = model.play.as_ref()?;
        let game = play.session.game();
        let animates = is_running && game.outcome().is_none() && model.is_on(Switch::Animation);
        if !model.is_on(Switch::Animation) {
            self.frame = Frame::default();
        } else if animates && self.animation.take(now) {
            self.frame = self.frame.next();
        }
        let crosshair = now < self.crosshair_until && play.session.key_count() == 0;
        let has_animated_cells = app.screen.borrow_mut().paint(game, self.frame, crosshair);

        let wishes = [
            play.session.is_seeking().then_some(now),
            (is_running && play.needs_tick()).then(|| self.ticks.due()),
            (animates && has_animated_cells && !model.shows_opening())
                .then(|| self.animation.due()),
            crosshair.then_some(self.crosshair_until),
        ];
        wishes.into_iter().flatten().reduce(Time::min)
    }

    /// A level just loaded shows the crosshair. It and a restarted one show the first frame.
    fn notice_fresh_start(&mut self, app: &'static App, now: Time) {
        let model = app.model();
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
            self.ticks.delay_until(self.crosshair_until);
        }
        self.frame = Frame::default();
        self.animation
            .delay_until(self.crosshair_until.max(now) + ANIMATION_STEP);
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
