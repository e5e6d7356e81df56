//! Where the cards of the grid go, in CSS pixels.

use std::ops::Range;

pub const GAP: f64 = 12.0;
const NARROWEST_CARD: f64 = 128.0;
/// Wider screens get fewer, larger cards than would fit.
const ROOMY_CARD: f64 = 168.0;
/// What a card has below its square picture.
const CAPTION: f64 = 120.0;
/// A lower view has no room for that, so the caption goes beside the picture.
const LOWEST_VIEW: f64 = 270.0;
const NARROWEST_SIDE_BY_SIDE: f64 = 250.0;
/// Browsers cannot scroll much further. A taller grid moves faster than its scroll bar.
const TALLEST: f64 = 8_000_000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    pub columns: usize,
    pub card_width: f64,
    pub is_side_by_side: bool,
    count: usize,
    view_height: f64,
}

impl Layout {
    pub fn new([width, view_height]: [f64; 2], count: usize) -> Self {
        let fitting = |card: f64| ((width - GAP) / (card + GAP)) as usize;
        let is_side_by_side = view_height < LOWEST_VIEW;
        let columns = match is_side_by_side {
            true => fitting(NARROWEST_SIDE_BY_SIDE),
            false => fitting(ROOMY_CARD).max(fitting(NARROWEST_CARD).min(3)),
        }
        .max(1);
        Self {
            columns,
            is_side_by_side,
            card_width: ((width - GAP) / columns as f64 - GAP).floor().max(1.0),
            count,
            view_height,
        }
    }

    pub fn card_height(self) -> f64 {
        CAPTION
            + if self.is_side_by_side {
                4.0
            } else {
                self.card_width
            }
    }

    fn row_height(self) -> f64 {
        self.card_height() + GAP
    }

    fn full_height(self) -> f64 {
        self.count.div_ceil(self.columns) as f64 * self.row_height() + GAP
    }

    /// The height of what scrolls.
    pub fn extent(self) -> f64 {
        self.full_height().min(TALLEST)
    }

    /// Pixels of the grid for each pixel scrolled.
    fn pace(self) -> f64 {
        match self.full_height() > TALLEST {
            true => (self.full_height() - self.view_height) / (TALLEST - self.view_height),
            false => 1.0,
        }
    }

    /// The left and top of the card at a position, when the grid is `scrolled` that far.
    pub fn corner(self, position: usize, scrolled: f64) -> [f64; 2] {
        let (row, column) = (
            (position / self.columns) as f64,
            (position % self.columns) as f64,
        );
        let skipped = scrolled * (self.pace() - 1.0);
        [
            GAP + column * (self.card_width + GAP),
            (GAP + row * self.row_height() - skipped).round(),
        ]
    }

    /// The positions in view, and in `spare` rows above and below.
    pub fn in_view(self, scrolled: f64, spare: usize) -> Range<usize> {
        let row = |down: f64| ((scrolled * self.pace() + down) / self.row_height()) as usize;
        let rows = [
            row(0.0).saturating_sub(spare),
            row(self.view_height) + 1 + spare,
        ];
        let [first, end] = rows.map(|row| (row * self.columns).min(self.count));
        first..end
    }

    /// The nearest to `scrolled` at which a card is in view.
    pub fn revealing(self, position: usize, scrolled: f64) -> f64 {
        let top = (position / self.columns) as f64 * self.row_height();
        let lowest = top + self.row_height() + GAP - self.view_height;
        (scrolled * self.pace()).max(lowest).min(top) / self.pace()
    }

    /// How many cards a page down passes.
    pub fn page(self) -> usize {
        ((self.view_height / self.row_height()) as usize).max(1) * self.columns
    }
}
