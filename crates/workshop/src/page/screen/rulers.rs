//! The column letters and row numbers, in a margin above and to the left of the cells.

use lasertank::rules::Pos;
use lasertank_shell::view::{El, div, set_style, span};
use web_sys::HtmlElement;

use crate::page::camera::Camera;

/// The room that two letters need, for a line's height of 1.
const TWO_LETTERS: f64 = 1.6;
const ALPHABET: u8 = 26;

/// The two strips, and the view that they were last written for.
pub struct Rulers {
    /// The columns', then the rows'.
    strips: [HtmlElement; 2],
    written_for: Option<([f64; 2], f64, [f64; 2], Pos)>,
}

impl Default for Rulers {
    fn default() -> Self {
        let strip = |class| div(class).attr("aria-hidden", "true").element();
        Self {
            strips: ["ruler columns", "ruler rows"].map(strip),
            written_for: None,
        }
    }
}

impl Rulers {
    pub fn fill(&self, view: El) -> El {
        view.node(&self.strips[0]).node(&self.strips[1])
    }

    pub fn show(&mut self, camera: &Camera) {
        let (origin, (last, _)) = (camera.origin(), camera.cell_at(camera.view));
        let wanted = Some((origin, camera.zoom, camera.view, last));
        if std::mem::replace(&mut self.written_for, wanted) == wanted {
            return;
        }
        // The style sheet makes the columns' strip as high as a line of its text.
        let line = f64::from(self.strips[0].offset_height());
        let column_room = if last.column < ALPHABET {
            line
        } else {
            line * TWO_LETTERS
        };
        for (axis, strip) in self.strips.iter().enumerate() {
            // Each keeps to the board's edge where that is in view.
            set_style(strip, "--edge", &format!("{}px", origin[1 - axis].max(0.0)));
            strip.set_text_content(None);
            for (index, middle) in camera.labels(axis, [column_room, line][axis]) {
                let label = span("", &name(axis, index)).attr("style", &format!("--at:{middle}px"));
                // This fails only for a node that contains its new parent.
                let _ = strip.append_child(&label.element());
            }
        }
    }
}

/// A column's letters or a row's number, as in a cell's name.
fn name(axis: usize, index: u8) -> String {
    let mut name = Pos::new(index, index).to_string();
    name.retain(|sign| sign.is_ascii_alphabetic() == (axis == 0));
    name
}
