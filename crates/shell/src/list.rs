//! A list that draws only the rows in view, so that its length costs nothing.

use std::cell::Cell;
use std::rc::Rc;

use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, KeyboardEvent};

use crate::double_click::RowClicks;
use crate::keyboard::{Shortcut, code};
use crate::view::{El, Watch, div, set_style, target_within};

const PAGE: usize = 10;
/// More than the tallest list shows, with some to spare above and below.
const ROWS_DRAWN: usize = 48;
const ROWS_ABOVE: usize = 8;

/// A handle on a list with one highlighted row.
#[derive(Clone)]
pub struct List(Rc<State>);

struct State {
    viewport: HtmlElement,
    /// How its rows' ids begin.
    prefix: &'static str,
    watch: Watch,
    length: Cell<usize>,
    highlight: Cell<usize>,
    /// Grows with each change to the rows or the highlight.
    version: Cell<u32>,
    clicks: RowClicks,
}

impl List {
    /// An empty list. `row` draws the row at an index, and `pick` hears of a click on one.
    pub fn new(name: &str, row: Box<dyn Fn(usize) -> El>, pick: Box<dyn Fn(usize)>) -> (El, Self) {
        Self::with_ids("row-", name, row, pick)
    }

    /// The same for a list that stays on the page beside those of dialogs, with ids of its own.
    pub fn with_ids(
        prefix: &'static str,
        name: &str,
        row: Box<dyn Fn(usize) -> El>,
        pick: Box<dyn Fn(usize)>,
    ) -> (El, Self) {
        let viewport = div("list").role("listbox", name).attr("tabindex", "0");
        let list = Self(Rc::new(State {
            viewport: viewport.element(),
            prefix,
            watch: Watch::default(),
            length: Cell::new(0),
            highlight: Cell::new(0),
            version: Cell::new(0),
            clicks: RowClicks::default(),
        }));
        let watch = &list.0.watch;
        let [versioned, drawn, scrolled, active, clicked] = [(); 5].map(|()| list.clone());
        let version =
            move || u64::from(versioned.0.version.get()) << 32 | versioned.first_drawn() as u64;
        let viewport = viewport
            .child(div("list-extent").bind_child(watch, version, move || Some(drawn.rows(&row))))
            .bind_attr(watch, "aria-activedescendant", move || {
                format!("{prefix}{}", active.0.highlight.get())
            })
            .on("scroll", move |_| scrolled.0.watch.notify())
            .on("click", move |event| {
                let index = target_within(event, "[role=option]")
                    .and_then(|row| row.id().strip_prefix(prefix)?.parse().ok());
                clicked.0.clicks.note(index, event.time_stamp());
                if let Some(index) = index {
                    clicked.highlight_row(index, 0);
                    pick(index);
                }
            });
        (viewport, list)
    }

    /// Shows `length` rows anew, with one highlighted and in the middle.
    pub fn fill(&self, length: usize, highlight: usize) {
        self.0.length.set(length);
        self.0.highlight.set(highlight);
        set_style(&self.0.viewport, "--rows", &length.to_string());
        // The list can be measured only once the running code has put it on the page.
        let list = self.clone();
        wasm_bindgen_futures::spawn_local(async move { list.centre(highlight) });
    }

    fn centre(&self, highlight: usize) {
        self.highlight_row(
            highlight,
            self.0.viewport.client_height() / 2 - self.row_height(),
        );
    }

    /// The highlighted row, unless the list is empty.
    pub fn highlighted(&self) -> Option<usize> {
        Some(self.0.highlight.get()).filter(|&index| index < self.0.length.get())
    }

    /// Whether the latest click or tap was the second on its row. Ask while handling that click.
    pub fn is_double_click(&self) -> bool {
        self.0.clicks.is_second()
    }

    /// Moves the highlight if this is a key for that, and says whether it was.
    pub fn handle_key(&self, event: &web_sys::Event) -> bool {
        let current = self.0.highlight.get();
        let next = match Shortcut::of(event.unchecked_ref::<KeyboardEvent>()).code {
            code::UP => current.saturating_sub(1),
            code::DOWN => current + 1,
            code::PAGE_UP => current.saturating_sub(PAGE),
            code::PAGE_DOWN => current + PAGE,
            code::HOME => 0,
            code::END => usize::MAX,
            _ => return false,
        };
        event.prevent_default();
        self.highlight_row(next, 0);
        true
    }

    /// Highlights a row and scrolls until there are `margin` pixels above and below it.
    fn highlight_row(&self, index: usize, margin: i32) {
        let State {
            viewport,
            highlight,
            length,
            version,
            watch,
            ..
        } = &*self.0;
        highlight.set(index.min(length.get().saturating_sub(1)));
        version.set(version.get() + 1);
        let (height, margin) = (self.row_height(), margin.max(0));
        let top = highlight.get() as i32 * height;
        let lowest = top + height + margin - viewport.client_height();
        viewport.set_scroll_top(viewport.scroll_top().max(lowest).min(top - margin));
        watch.notify();
    }

    /// The style sheet sets it, and makes the extent that many rows high.
    fn row_height(&self) -> i32 {
        let extent = self
            .0
            .viewport
            .first_element_child()
            .map_or(0, |extent| extent.client_height());
        (extent / self.0.length.get().max(1) as i32).max(1)
    }

    fn first_drawn(&self) -> usize {
        let first_in_view = (self.0.viewport.scroll_top() / self.row_height()).max(0) as usize;
        (first_in_view / ROWS_ABOVE).saturating_sub(1) * ROWS_ABOVE
    }

    fn rows(&self, row: &dyn Fn(usize) -> El) -> El {
        let (first, length) = (self.first_drawn(), self.0.length.get());
        let option = |index: usize| {
            row(index)
                .attr("role", "option")
                .attr("id", &format!("{}{index}", self.0.prefix))
                .attr("aria-posinset", &(index + 1).to_string())
                .attr("aria-setsize", &length.to_string())
                .attr(
                    "aria-selected",
                    &(index == self.0.highlight.get()).to_string(),
                )
        };
        div("list-rows")
            .attr("style", &format!("--first:{first}"))
            .children((first..length.min(first + ROWS_DRAWN)).map(option))
    }
}
