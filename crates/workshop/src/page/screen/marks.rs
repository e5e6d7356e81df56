//! Frames round cells: the marked and the advised, and in the editor the selected and the pointed.
//! A saving also has the tank's two ways drawn.

use lasertank::editor::Area;
use lasertank::rules::Pos;

use super::pen::Pen;
use crate::page::model::Model;

const MARKED: &str = "#ff3d2e";
const MARKED_TINT: &str = "#ff3d2e40";
const ADVISED: &str = "#7dff6b";
const ADVISED_TINT: &str = "#7dff6b30";
const SELECTED: &str = "#6effff";
const SELECTED_TINT: &str = "#6effff26";
const POINTED: &str = "#fff";
/// It lies round each frame, which then shows on any graphics set.
const EDGE: &str = "#000";

pub fn draw(pen: &Pen, model: &Model) {
    let cell = |pos: Pos| Area::between(pos, pos);
    let frame = |area, colour, thickness| {
        pen.frame(area, EDGE, thickness + 2.0);
        pen.frame(area, colour, thickness);
    };
    let size = model.level().size();
    for &pos in model.marked_cells.iter().filter(|&&pos| size.contains(pos)) {
        pen.tint(cell(pos), MARKED_TINT);
        frame(cell(pos), MARKED, 3.0);
    }
    let mut advised = Vec::from_iter(model.nudge().map(|nudge| nudge.pos()));
    if let Some(stretch) = model.comparison().map(|it| it.stretch()) {
        // The old way is the wider, so it shows where the two run together.
        pen.trail(&stretch.old_trail, EDGE, 0.38);
        pen.trail(&stretch.old_trail, MARKED, 0.3);
        pen.trail(&stretch.new_trail, EDGE, 0.2);
        pen.trail(&stretch.new_trail, ADVISED, 0.13);
        advised.extend(&stretch.saving.cells);
    }
    for pos in advised {
        pen.tint(cell(pos), ADVISED_TINT);
        frame(cell(pos), ADVISED, 2.0);
    }
    if !model.is_editing {
        return;
    }
    if let Some(area) = model.toolbox.marked_area() {
        pen.tint(area, SELECTED_TINT);
        frame(area, SELECTED, 2.0);
    }
    if let Some(pos) = (model.toolbox.pointed_cell).filter(|&pos| pos != model.toolbox.cursor) {
        frame(cell(pos), POINTED, 1.0);
    }
}
