//! The player's board on the page: its canvases, input and frames.

use std::cell::{Cell, Ref, RefCell};

use js_sys::Array;
use lasertank::draw::{CellSize, Frame, Painter, Sprites};
use lasertank::formats::GraphicsSet;
use lasertank::rules::{Board, Ruleset};
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{
    FocusOptions, HtmlElement, IntersectionObserver, IntersectionObserverEntry, KeyboardEvent,
    MediaQueryList,
};

use super::model::Model;
use super::{Player, bar, fill_page};
use crate::canvas::BoardCanvases;
use crate::clock::{self, Animation, Clock, Clocked, Need, Painted};
use crate::frames::{FrameLoop, Time, wish_for_stillness};
use crate::keyboard::{Shortcut, code, on_key_down};
use crate::sound::Speaker;
use crate::steering::{Steering, on_steering};
use crate::view::{El, Watch, div, el, span, target_within};

const UNDO_KEY: u8 = b'U';
const RESTART_KEY: u8 = b'R';

pub struct Page<R: Ruleset> {
    pub player: Player<R>,
    pub watch: Watch,
    pub is_muted: Cell<bool>,
    model: RefCell<Model<R>>,
    frames: FrameLoop,
    speaker: Speaker,
    canvases: BoardCanvases,
    board: HtmlElement,
    is_in_view: Cell<bool>,
    /// In a frame, until it is clicked. The page around it then scrolls as usual.
    is_covered: Cell<bool>,
}

pub fn start<R: Ruleset + 'static>(
    mut player: Player<R>,
    graphics: &GraphicsSet,
    load_sounds: fn(&'static Speaker),
) {
    let (size, recording) = (player.start.board().size(), player.recording.split_off(0));
    let painter = Painter::new(Sprites::new(graphics, CellSize::Medium), size);
    let mut model = Model::new(player.start.clone(), recording, player.loops);
    if player.autoplays {
        model.play();
    }
    let shape = format!("--shape:calc({}/{})", size.columns, size.rows);
    let board = div("board")
        .role("application", "Board")
        .attr("tabindex", "0");
    let page: &'static Page<R> = Box::leak(Box::new(Page {
        player,
        watch: Watch::default(),
        is_muted: Cell::new(false),
        model: RefCell::new(model),
        frames: FrameLoop::default(),
        speaker: Speaker::default(),
        canvases: BoardCanvases::default(),
        board: board.element(),
        is_in_view: Cell::new(!is_in_frame()),
        is_covered: Cell::new(is_in_frame()),
    }));
    let ending = (el("p", "note").attr("role", "status"))
        .bind_text(&page.watch, || page.model().ending().to_owned());
    let stage = div("stage").attr("style", &shape).children([
        page.playable(board, painter.width()),
        page.cover(),
        ending,
    ]);
    let help = el("p", "help").text(&page.player.help);
    fill_page(div("game").children([stage, help, bar::view(page)]));

    crate::double_click::listen();
    on_key_down(|event| page.key_down(event));
    let load_sounds = Cell::new(Some(load_sounds));
    page.speaker.wake_on_input(move || {
        load_sounds.take().inspect(|load| load(&page.speaker));
        !page.is_muted.get()
    });
    page.sleep_out_of_view();
    let frames = Frames {
        page,
        painter,
        stillness: wish_for_stillness(),
    };
    clock::start(&page.frames, frames);
}

fn is_in_frame() -> bool {
    let window = gloo::utils::window();
    window.parent().ok().flatten().as_ref() != Some(&window)
}

impl<R: Ruleset + 'static> Page<R> {
    pub fn model(&self) -> Ref<'_, Model<R>> {
        self.model.borrow()
    }

    pub fn change(&self, change: impl FnOnce(&mut Model<R>)) {
        change(&mut self.model.borrow_mut());
        self.watch.notify();
        self.frames.wake();
    }

    /// Gives the board the keys unless it is covered, without scrolling a page around it.
    pub fn focus_board(&self) {
        if self.is_covered.get() {
            return;
        }
        let options = FocusOptions::new();
        options.set_prevent_scroll(true);
        let _ = self.board.focus_with_options(&options);
    }

    fn playable(&'static self, board: El, pixels_across: usize) -> El {
        // Pixels that are enlarged stay sharp, and those that are shrunk must be blended.
        let is_enlarged = move || {
            let ratio = gloo::utils::window().device_pixel_ratio();
            f64::from(self.board.offset_width()) * ratio >= pixels_across as f64
        };
        let resized = Watch::default();
        let board = (board.child(self.canvases.view()))
            .bind_flag(&resized, "data-enlarged", is_enlarged)
            .on_window("resize", move |_| resized.notify())
            .on("focus", |_| self.set_covered(false));
        on_steering(board, |steering| match steering {
            Steering::Key(key) => self.change(|model| model.press(key.into(), false)),
            Steering::Click(click, at) => {
                let size = self.player.start.board().size();
                if let Some(cell) = self.canvases.cell_at(&at, size) {
                    self.change(|model| model.click(click(cell)));
                }
            }
        })
    }

    fn cover(&'static self) -> El {
        let has_no_words = || self.model().is_playing() || !self.model().ending().is_empty();
        let words = span("note", "Click or tap to play");
        (el("button", "cover").attr("tabindex", "-1"))
            .attr("aria-label", "Play this level")
            .child(words.bind_flag(&self.watch, "hidden", has_no_words))
            .bind_flag(&self.watch, "hidden", || !self.is_covered.get())
            .on_click(|| {
                self.set_covered(false);
                self.focus_board();
            })
            .on_window("blur", |_| self.set_covered(true))
    }

    fn set_covered(&self, is_covered: bool) {
        self.is_covered.set(is_covered && is_in_frame());
        self.watch.notify();
    }

    fn key_down(&self, event: &KeyboardEvent) {
        let pressed = Shortcut::of(event);
        let is_for_control = match pressed.code {
            code::SPACE => target_within(event, "button").is_some(),
            _ => pressed.game_key().is_some() && target_within(event, "input").is_some(),
        };
        if pressed.ctrl || pressed.alt || is_for_control || self.is_covered.get() {
            return;
        }
        let is_letter = pressed.code.is_ascii_uppercase() || pressed.code.is_ascii_digit();
        let letter = is_letter.then(|| char::from(pressed.code.to_ascii_lowercase()));
        let key = (letter.and_then(&self.player.keys)).or(pressed.game_key().map(Into::into));
        match (key, pressed.code) {
            (Some(key), _) => self.change(|model| model.press(key, event.repeat())),
            (None, UNDO_KEY) => self.change(Model::undo),
            (None, RESTART_KEY) => self.change(Model::restart),
            _ => return,
        }
        event.prevent_default();
    }

    fn sleep_out_of_view(&'static self) {
        let observed = Closure::<dyn Fn(Array)>::new(|entries: Array| {
            let latest: IntersectionObserverEntry = entries.at(-1).unchecked_into();
            self.is_in_view.set(latest.is_intersecting());
            if latest.is_intersecting() {
                self.frames.wake();
            } else {
                self.set_covered(true);
            }
        });
        let observer = IntersectionObserver::new(observed.into_js_value().unchecked_ref());
        let observer = observer.expect("it has no options that could be wrong");
        observer.observe(&self.board);
    }
}

struct Frames<R: Ruleset + 'static> {
    page: &'static Page<R>,
    painter: Painter,
    stillness: Option<MediaQueryList>,
}

impl<R: Ruleset> Clocked for Frames<R> {
    fn begin_frame(&mut self, _: &mut Clock, now: Time) {
        self.page.model.borrow_mut().carry_on(now);
    }

    fn need(&self) -> Need {
        Need::of(self.page.model().tape(), self.page.is_in_view.get())
    }

    fn tick(&mut self, now: Time) {
        let (page, mut sound) = (self.page, None);
        page.model.borrow_mut().tick(&mut sound);
        page.model.borrow_mut().carry_on(now);
        page.watch.notify();
        if let Some(sound) = sound.filter(|_| !page.is_muted.get()) {
            page.speaker.play(sound);
        }
    }

    fn animation(&self) -> Animation {
        let has_ended = self.page.model().tape().game().outcome().is_some();
        if self.stillness.as_ref().is_some_and(MediaQueryList::matches) {
            Animation::Off
        } else if has_ended || !self.page.is_in_view.get() {
            Animation::Paused
        } else {
            Animation::Running
        }
    }

    fn paint(&mut self, frame: Frame, _: Time) -> Painted {
        let (page, model) = (self.page, self.page.model());
        let damage = (page.player.paint)(&mut self.painter, model.tape().game(), frame);
        page.canvases.show(&self.painter, damage);
        Painted {
            is_animated: self.painter.is_animated(),
            again: model.starts_again_at().filter(|_| page.is_in_view.get()),
        }
    }
}
