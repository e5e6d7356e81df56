//! Which part of the board is in view, and how large.

use std::ops::Range;

use lasertank::rules::{Pos, Size};

/// CSS pixels to a cell.
const ZOOMS: Range<f64> = 3.0..192.0;
/// A board above the classic size opens whole if its cells can be this large, and otherwise at
/// the next size.
const COMFORTABLE: f64 = 18.0;
const CLOSE: f64 = 32.0;
const LARGEST_FIT: f64 = 96.0;
/// Milliseconds in which a following view covers most of its way.
const EASING: f64 = 90.0;

/// Pairs are across, then down.
pub struct Camera {
    /// The point of the board in the middle of the view, in cells.
    centre: [f64; 2],
    /// CSS pixels to a cell.
    pub zoom: f64,
    /// In CSS pixels.
    pub view: [f64; 2],
    board: [f64; 2],
    /// Whether it keeps to the tank, or in the editor to the cursor.
    pub follows: bool,
    /// Until the player zooms, the zoom goes with the view's size.
    is_automatic: bool,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            centre: [0.0; 2],
            zoom: CLOSE,
            view: [1.0; 2],
            board: [1.0; 2],
            follows: true,
            is_automatic: true,
        }
    }
}

fn each(value: impl Fn(usize) -> f64) -> [f64; 2] {
    [value(0), value(1)]
}

impl Camera {
    /// Takes the present sizes. It keeps its zoom only if the player chose that.
    pub fn frame(&mut self, view: [f64; 2], board: Size) {
        self.view = view;
        self.board = [board.columns.into(), board.rows.into()];
        if self.is_automatic {
            let is_small = board.columns.max(board.rows) <= Size::CLASSIC.rows;
            self.zoom = Some(self.fitting_zoom())
                .filter(|&zoom| is_small || zoom >= COMFORTABLE)
                .unwrap_or(CLOSE);
        }
    }

    /// Goes back to how a level opens, on a cell.
    pub fn reset(&mut self, cell: Pos, board: Size) {
        self.is_automatic = true;
        self.follows = true;
        self.frame(self.view, board);
        self.centre = self.centre_for(cell);
    }

    fn fitting_zoom(&self) -> f64 {
        let [across, down] = each(|axis| self.view[axis] / self.board[axis]);
        across.min(down).floor().clamp(ZOOMS.start, LARGEST_FIT)
    }

    /// Zooms until all of the board is in view.
    pub fn show_whole(&mut self) {
        self.zoom = self.fitting_zoom();
        self.centre = self.board.map(|cells| cells / 2.0);
        self.is_automatic = false;
    }

    /// Zooms about a point of the view, which stays where it is.
    pub fn zoom_at(&mut self, factor: f64, point: [f64; 2]) {
        let old = self.zoom;
        self.zoom = (old * factor).clamp(ZOOMS.start, ZOOMS.end);
        self.is_automatic = false;
        self.centre = each(|axis| {
            self.centre[axis]
                + (point[axis] - self.view[axis] / 2.0) * (1.0 / old - 1.0 / self.zoom)
        });
        self.keep_board_in_view();
    }

    /// Drags the board by CSS pixels, and stops following.
    pub fn pan(&mut self, by: [f64; 2]) {
        (self.centre, self.follows) =
            (each(|axis| self.centre[axis] - by[axis] / self.zoom), false);
        self.keep_board_in_view();
    }

    fn keep_board_in_view(&mut self) {
        self.centre = each(|axis| self.centre[axis].clamp(0.0, self.board[axis]));
    }

    /// As near to a cell as shows no more beyond the edges than it must.
    fn centre_for(&self, cell: Pos) -> [f64; 2] {
        each(|axis| {
            let half = (self.view[axis] / self.zoom).min(self.board[axis]) / 2.0;
            (f64::from([cell.column, cell.row][axis]) + 0.5).clamp(half, self.board[axis] - half)
        })
    }

    /// Moves towards a cell if it follows, and says whether it has further to go.
    pub fn follow(&mut self, cell: Pos, elapsed: f64) -> bool {
        let (target, share) = (self.centre_for(cell), 1.0 - (-elapsed / EASING).exp());
        if !self.follows {
            return false;
        }
        let is_there = (0..2)
            .all(|axis| (target[axis] - self.centre[axis]).abs() * (1.0 - share) * self.zoom < 0.5);
        self.centre = if is_there {
            target
        } else {
            each(|axis| self.centre[axis] + (target[axis] - self.centre[axis]) * share)
        };
        !is_there
    }

    /// Where the board's top left corner is in the view.
    pub fn origin(&self) -> [f64; 2] {
        each(|axis| (self.view[axis] / 2.0 - self.centre[axis] * self.zoom).round())
    }

    /// The cell nearest to a point of the view, and whether the point is in it.
    pub fn cell_at(&self, point: [f64; 2]) -> (Pos, bool) {
        let exact = each(|axis| (point[axis] - self.origin()[axis]) / self.zoom);
        let [column, row] = each(|axis| exact[axis].clamp(0.0, self.board[axis] - 1.0));
        (
            Pos::new(column as u8, row as u8),
            (0..2).all(|axis| {
                (0.0..self.board[axis]).contains(&exact[axis])
                    && (0.0..self.view[axis]).contains(&point[axis])
            }),
        )
    }

    /// Whether any part of a cell is in view.
    pub fn shows(&self, cell: Pos) -> bool {
        self.visible().any(|visible| visible == cell)
    }

    /// The columns (`axis` 0) or rows to name, each with the middle of its label, which needs
    /// `room`. Where cells are smaller than that, only every second, fifth or tenth is named.
    pub fn labels(&self, axis: usize, room: f64) -> Vec<(u8, f64)> {
        let mut steps = [1, 2, 5, 10].into_iter();
        let step = steps.find(|&step| f64::from(step) * self.zoom >= room);
        let label = |index: u8| {
            let start = self.origin()[axis] + f64::from(index) * self.zoom;
            let [start, end] = [start, start + self.zoom].map(|it| it.clamp(0.0, self.view[axis]));
            // A pixel's leeway, for rounding.
            (end - start >= room.min(self.zoom - 1.0)).then_some((index, (start + end) / 2.0))
        };
        let indices =
            (0..self.board[axis] as u8).filter(|index| (index + 1) % step.unwrap_or(20) == 0);
        indices.filter_map(label).collect()
    }

    /// The cells of which any part is in view.
    pub fn visible(&self) -> impl Iterator<Item = Pos> + use<> {
        let (first, last) = (self.cell_at([0.0; 2]).0, self.cell_at(self.view).0);
        (first.row..=last.row).flat_map(move |row| {
            (first.column..=last.column).map(move |column| Pos::new(column, row))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn camera(side: u8, tank: Pos) -> Camera {
        let (mut camera, size) = (
            Camera::default(),
            Size {
                columns: side,
                rows: side,
            },
        );
        camera.frame([640.0, 480.0], size);
        camera.reset(tank, size);
        camera
    }

    #[test]
    fn a_small_board_opens_whole_and_a_large_one_on_its_tank() {
        let small = camera(16, Pos::new(0, 0));
        assert_eq!(
            (small.zoom, small.origin(), small.visible().count()),
            (30.0, [80.0, 0.0], 256)
        );
        let large = camera(100, Pos::new(50, 99));
        assert_eq!(large.cell_at([320.0, 479.0]), (Pos::new(50, 99), true));
        assert!(large.visible().count() <= 21 * 16);
    }

    #[test]
    fn at_any_zoom_labels_lie_at_their_cells_and_leave_each_other_room() {
        let mut camera = camera(100, Pos::new(50, 50));
        camera.zoom_at(0.0, [320.0, 240.0]);
        while camera.zoom < ZOOMS.end {
            let labels = camera.labels(0, 20.0);
            assert!(labels.len() >= 3, "at {}", camera.zoom);
            assert!(labels.windows(2).all(|pair| pair[1].1 - pair[0].1 >= 19.0));
            for (column, middle) in labels {
                assert_eq!(camera.cell_at([middle, 0.0]).0.column, column);
            }
            camera.zoom_at(1.1, [320.0, 240.0]);
        }
    }

    #[test]
    fn a_point_on_the_rulers_is_in_no_cell() {
        assert!(!camera(100, Pos::new(50, 50)).cell_at([-5.0, 100.0]).1);
    }

    #[test]
    fn zooming_keeps_the_cell_under_the_pointer_and_panning_stops_the_following() {
        let mut camera = camera(100, Pos::new(50, 50));
        let before = camera.cell_at([100.0, 100.0]);
        camera.zoom_at(2.5, [100.0, 100.0]);
        assert_eq!(camera.cell_at([100.0, 100.0]), before);
        camera.pan([800.0, 0.0]);
        assert!(!camera.follow(Pos::new(0, 0), 16.0));
        camera.follows = true;
        while camera.follow(Pos::new(0, 0), 16.0) {}
        assert_eq!(camera.origin(), [0.0, 0.0]);
    }
}
