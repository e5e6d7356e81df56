//! The grid of levels. Only the cards in view exist, so its length costs nothing.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use lasertank_shell::dialog;
use lasertank_shell::frames::{FrameLoop, Time, now};
use lasertank_shell::keyboard::{Shortcut, code};
use lasertank_shell::stage;
use lasertank_shell::view::{
    El, Mounted, div, find, focus, set_attribute, set_style, target_within,
};
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlElement, Node};

use super::card;
use crate::page::address;
use crate::page::app::App;
use crate::page::model::browser::Spot;
use crate::page::model::browser::card::Standing;
use crate::page::model::browser::layout::Layout;
use crate::pixels::Thumbnails;

/// What a frame may spend on new cards. The rest wait for the next.
const BUDGET: Time = 4.0;
const SPARE_ROWS: usize = 1;

/// All that a card was made from: the versions of its group and the art, its place in the group,
/// and the player's standing.
type Stamp = (u64, u32, usize, Standing);

struct Shown {
    stamp: Stamp,
    element: HtmlElement,
    mounted: Mounted,
    corner: Option<[f64; 2]>,
}

pub struct Grid {
    app: &'static App,
    scroller: HtmlElement,
    extent: HtmlElement,
    frames: FrameLoop,
    layout: Cell<Layout>,
    /// By position.
    shown: RefCell<BTreeMap<usize, Shown>>,
    /// Where the grid has been scrolled to for a spot that is still wanted.
    held_at: Cell<Option<i32>>,
    /// The card that is to get the focus once it exists.
    to_focus: Cell<Option<usize>>,
    /// With the version of the art that they are for.
    thumbnails: RefCell<(u32, Thumbnails)>,
}

pub fn view(app: &'static App) -> (El, Rc<Grid>) {
    let (scroller, extent) = (div("level-grid"), div("grid-extent").role("list", "Levels"));
    let grid = Rc::new(Grid {
        app,
        scroller: scroller.element(),
        extent: extent.element(),
        frames: FrameLoop::default(),
        layout: Layout::new([0.0; 2], 0).into(),
        shown: RefCell::default(),
        held_at: Cell::default(),
        to_focus: Cell::default(),
        thumbnails: RefCell::default(),
    });
    let [drawn, steered, left, scrolled, pressed] = [(); 5].map(|()| grid.clone());
    grid.frames.start(move |now| drawn.draw(now).then_some(now));
    let [changed, resized] = [(); 2].map(|()| grid.frames.clone());
    app.watch.on_notify(move || {
        if app.model().browser.is_open {
            changed.wake();
        }
    });
    stage::on_resize(&grid.scroller, move || resized.wake());
    let scroller = scroller
        .child(extent)
        .on("scroll", move |_| scrolled.follow_scroll())
        .on("pointerdown", move |_| pressed.leave_spot())
        .on_window("keydown", move |event| steered.steer(event))
        .on("click", move |event| left.note_spot(position_in(event)));
    (scroller, grid)
}

fn position_in(event: &Event) -> Option<usize> {
    let place: usize = target_within(event, ".card")?
        .get_attribute("aria-posinset")?
        .parse()
        .ok()?;
    place.checked_sub(1)
}

impl Grid {
    fn scrolled(&self) -> f64 {
        self.scroller.scroll_top().into()
    }

    /// Lets Back return to where the grid is now.
    pub fn note_spot(&self, position: Option<usize>) {
        let scrolled = self.scrolled();
        address::note_spot(Spot { scrolled, position });
    }

    /// Gives the focus to the first card in view.
    pub fn enter(&self) {
        self.go_to(self.layout.get().in_view(self.scrolled(), 0).start);
    }

    fn go_to(&self, position: usize) {
        let Some(last) = self.app.model().browser.count().checked_sub(1) else {
            return;
        };
        let position = position.min(last);
        self.leave_spot();
        let top = self.layout.get().revealing(position, self.scrolled());
        self.scroller.set_scroll_top(top.round() as i32);
        self.to_focus.set(Some(position));
        self.frames.wake();
    }

    fn steer(&self, event: &Event) {
        let (pressed, layout) = (Shortcut::of(event.unchecked_ref()), self.layout.get());
        // A card that scrolls away takes the focus with it.
        let is_adrift = target_within(event, ".browser, dialog").is_none();
        let first_in_view = || is_adrift.then(|| layout.in_view(self.scrolled(), 0).start);
        let from = position_in(event).or_else(first_in_view);
        let Some(from) = from.filter(|_| self.app.model().browser.is_open && !dialog::is_open())
        else {
            return;
        };
        let from = self.to_focus.get().unwrap_or(from);
        self.go_to(match pressed.code {
            _ if pressed.ctrl => return,
            code::LEFT => from.saturating_sub(1),
            code::RIGHT => from + 1,
            code::UP => from.checked_sub(layout.columns).unwrap_or(from),
            code::DOWN => from + layout.columns,
            code::PAGE_UP => from.saturating_sub(layout.page()),
            code::PAGE_DOWN => from + layout.page(),
            code::HOME => 0,
            code::END => usize::MAX,
            _ => return,
        });
        event.prevent_default();
    }

    /// Says whether cards are left to make.
    fn draw(&self, start: Time) -> bool {
        if !self.app.model().browser.is_open {
            self.held_at.take();
            return false;
        }
        let layout = self.lay_out();
        self.go_to_wanted_spot();
        let scrolled = self.scrolled();
        let wanted = layout.in_view(scrolled, SPARE_ROWS);
        let is_stale = |position: &usize, shown: &mut Shown| {
            !wanted.contains(position) || self.stamp(*position) != Some(shown.stamp)
        };
        let stale = Vec::from_iter(self.shown.borrow_mut().extract_if(.., is_stale));
        for (position, shown) in stale {
            if wanted.contains(&position) && find(&shown.element, ":focus").is_some() {
                self.to_focus.set(self.to_focus.get().or(Some(position)));
            }
            shown.mounted.remove();
        }
        let mut missing = (layout.in_view(scrolled, 0).chain(wanted))
            .filter(|position| !self.shown.borrow().contains_key(position));
        let is_behind = missing.any(|position| {
            self.add(position);
            now() - start > BUDGET
        });
        self.place(layout, scrolled);
        is_behind
    }

    fn go_to_wanted_spot(&self) {
        let is_loading = self.app.model().browser.is_loading;
        let Some(spot) = self.app.model().browser.wanted_spot else {
            return;
        };
        let layout = self.layout.get();
        let reveal = |position| layout.revealing(position, spot.scrolled);
        let top = spot.position.map_or(spot.scrolled, reveal);
        self.scroller.set_scroll_top(top.round() as i32);
        self.held_at.set(Some(self.scroller.scroll_top()));
        self.to_focus.set(spot.position.filter(|_| !is_loading));
        if !is_loading {
            self.leave_spot();
        }
    }

    fn follow_scroll(&self) {
        if (self.held_at.get()).is_some_and(|top| top != self.scroller.scroll_top()) {
            self.leave_spot();
        }
        self.frames.wake();
    }

    fn leave_spot(&self) {
        self.held_at.take();
        self.app.quietly(|model| model.browser.wanted_spot = None);
    }

    fn lay_out(&self) -> Layout {
        let room = [self.scroller.client_width(), self.scroller.client_height()];
        let layout = Layout::new(room.map(f64::from), self.app.model().browser.count());
        if self.layout.replace(layout) != layout {
            let sizes = [
                ("height", layout.extent()),
                ("--card-width", layout.card_width),
                ("--card-height", layout.card_height()),
            ];
            for (name, pixels) in sizes {
                set_style(&self.extent, name, &format!("{pixels}px"));
            }
            set_attribute(
                &self.extent,
                "data-side-by-side",
                layout.is_side_by_side.then_some(""),
            );
        }
        layout
    }

    fn stamp(&self, position: usize) -> Option<Stamp> {
        let model = self.app.model();
        let (group, index) = model.browser.at(position)?;
        let art = self.app.screen.borrow().version;
        Some((group.version, art, index, group.cards[index].standing))
    }

    fn add(&self, position: usize) -> Option<()> {
        let (stamp, screen) = (self.stamp(position)?, self.app.screen.borrow());
        let (made_for, thumbnails) = &mut *self.thumbnails.borrow_mut();
        if std::mem::replace(made_for, screen.version) != screen.version {
            *thumbnails = Thumbnails::default();
        }
        let card = card::view(self.app, position, |level| {
            thumbnails.draw(&screen.art, level)
        })?;
        let element = card.element();
        let mounted = card.mount(&self.extent);
        // Tab goes by the order of the elements.
        let mut shown = self.shown.borrow_mut();
        let next = shown
            .range(position..)
            .next()
            .map(|(_, it)| -> &Node { &it.element });
        self.extent.insert_before(&element, next).ok()?;
        shown.insert(
            position,
            Shown {
                stamp,
                element,
                mounted,
                corner: None,
            },
        );
        Some(())
    }

    fn place(&self, layout: Layout, scrolled: f64) {
        for (&position, shown) in self.shown.borrow_mut().iter_mut() {
            let corner @ [left, top] = layout.corner(position, scrolled);
            if shown.corner.replace(corner) != Some(corner) {
                set_style(
                    &shown.element,
                    "inset",
                    &format!("{top}px auto auto {left}px"),
                );
            }
            if self.to_focus.get() == Some(position) {
                self.to_focus.take();
                find(&shown.element, ".card-picture").inspect(focus);
            }
        }
    }
}
