//! Frames round cells: the marked ones, and in the editor the selected and the pointed.

use lasertank::editor::Area;
use lasertank::rules::Pos;

use super::pen::Pen;
use crate::page::model::Model;

const MARKED: &str = "#ff3d2e";
const MARKED_TINT: &str = "#ff3d2e40";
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
