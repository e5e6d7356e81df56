use std::sync::Arc;

use lasertank::editor::{Editor, Transform};
use lasertank::rules::{Board, Direction, Size, Terrain};

use super::*;
use crate::level::tiles;
use crate::page::model::Model;
use crate::rules::Block;

fn at(name: &str) -> Pos {
    name.parse().unwrap()
}

fn editing() -> Model {
    let mut model = Model::default();
    model.begin_editing();
    model
}

fn drag(model: &mut Model, tool: Tool, path: &[&str]) {
    model.toolbox.take_tool(tool);
    model.press_tool(tool, at(path[0]));
    for name in path {
        model.drag_tool(at(name), true);
    }
    model.release_tool();
}

fn water(model: &Model) -> String {
    let level = model.level();
    let cells = (level.size().cells()).filter(|&pos| level.spots[pos].tile == Tile::Water);
    Vec::from_iter(cells.map(|pos| pos.to_string())).join(" ")
}

fn change(model: &mut Model, change: impl FnOnce(&mut Level)) {
    model.edit(|editor| editor.edit(change));
}

fn selected(model: &Model) -> String {
    model.toolbox.marked_area().unwrap().to_string()
}

#[test]
fn a_shape_shows_while_it_is_dragged_and_is_one_step_once_it_is_let_go() {
    let mut model = editing();
    model.press_tool(Tool::Draw(Shape::Rectangle), at("A1"));
    model.drag_tool(at("H8"), true);
    assert_eq!(model.shown_game().board().terrain(at("H8")), Terrain::Water);
    assert_eq!(water(&model), "");
    model.drag_tool(at("B2"), true);
    model.release_tool();
    assert_eq!(water(&model), "A1 B1 A2 B2");
    assert_eq!(model.draft.editor.past().len(), 1);
}

#[test]
fn a_drag_that_is_cancelled_or_outlasts_the_editor_changes_nothing() {
    let interruptions: [fn(&mut Model); 4] = [
        Model::cancel_tool,
        |model| model.toolbox.escape(),
        |model| model.edit(Editor::undo),
        |model| model.is_editing = false,
    ];
    for interrupt in interruptions {
        let mut model = editing();
        model.press_tool(Tool::Draw(Shape::Line), at("A1"));
        interrupt(&mut model);
        assert_eq!(
            model.shown_game().board().terrain(at("A1")),
            Terrain::Ground
        );
        model.release_tool();
        assert_eq!(water(&model), "");
    }
}

#[test]
fn dragging_the_tank_leaves_its_path_alone() {
    for tool in Tool::ALL.into_iter().filter(|tool| tool.uses_brush()) {
        let mut model = editing();
        drag(&mut model, Tool::Paint, &["A1", "C1"]);
        model.toolbox.take_brush(Brush::Tank);
        drag(&mut model, tool, &["A1", "B1", "D1"]);
        assert_eq!(water(&model), "A1 B1 C1");
        assert_eq!(model.level().tank, at("D1"));
    }
}

#[test]
fn undo_brings_back_the_selection_with_what_it_covered() {
    let mut model = editing();
    drag(&mut model, Tool::Paint, &["C1"]);
    drag(&mut model, Tool::Select, &["A1", "A2"]);
    drag(&mut model, Tool::Select, &["A1", "C1"]);
    drag(&mut model, Tool::Select, &["C1", "E1"]);
    model.edit(Editor::undo);
    assert_eq!([selected(&model), water(&model)], ["C1:C2", ""]);
    drag(&mut model, Tool::Select, &["C2", "G2"]);
    assert_eq!([selected(&model), water(&model)], ["G1:G2", "C1"]);
}

#[test]
fn the_keyboard_selects_and_moves_with_a_key_at_each_end() {
    let mut model = editing();
    drag(&mut model, Tool::Paint, &["A1"]);
    model.toolbox.take_tool(Tool::Select);
    for way in [Direction::East, Direction::South] {
        model.use_tool_by_key(Tool::Select);
        model.step_cursor(way);
        model.use_tool_by_key(Tool::Select);
    }
    assert_eq!([selected(&model), water(&model)], ["A2:B2", "A2"]);
}

#[test]
fn a_copy_outlasts_its_level() {
    let mut model = editing();
    drag(&mut model, Tool::Paint, &["A1"]);
    drag(&mut model, Tool::Select, &["A1", "F1"]);
    model.cut();
    assert_eq!(water(&model), "");
    model.toolbox.turn_to(&Level::default(), &Level::default());
    model.toolbox.point_at(at("P3"));
    model.paste();
    assert_eq!([selected(&model), water(&model)], ["K3:P3", "K3"]);
}

#[test]
fn a_turn_that_does_not_fit_says_so() {
    let mut model = editing();
    let (columns, rows) = (16, 4);
    change(&mut model, |level| level.resize(Size { columns, rows }));
    model.select_all();
    model.transform_selection(Transform::TurnLeft);
    let note = model.toolbox.note.as_deref();
    assert_eq!(note, Some("4 x 16 cells do not fit on a board of 16 x 4."));
    assert_eq!(model.draft.editor.past().len(), 1);
}

#[test]
fn shrinking_the_board_drops_the_selection() {
    let mut model = editing();
    model.select_all();
    model.transform_selection(Transform::FlipDown);
    let (columns, rows) = (4, 4);
    change(&mut model, |level| level.resize(Size { columns, rows }));
    assert_eq!(model.toolbox.marked_area(), None);
}

#[test]
fn a_brush_follows_its_tiles_defaults_and_no_others() {
    let mut model = editing();
    let ticked = Brush::Block(Block::new(tiles::WALL, Flags::BOMBABLE));
    model.toolbox.take_brush(ticked);
    change(&mut model, |level| {
        level.set_default_flags(tiles::ROPE, Flags::SOLID)
    });
    assert_eq!(model.toolbox.brush, ticked);
    let flags = Flags::SECRET | Flags::IN_PALETTE;
    change(&mut model, |level| {
        level.set_default_flags(tiles::WALL, flags)
    });
    assert_eq!(model.toolbox.brush.block().unwrap().flags(), Flags::SECRET);
}

#[test]
fn a_brush_does_not_outlast_its_tile() {
    let tile = TileNumber::wrapping(96);
    let losses: [fn(&mut Model); 2] = [
        |model| model.edit(Editor::undo),
        |model| {
            model
                .toolbox
                .turn_to(model.draft.level(), &Level::default())
        },
    ];
    for lose_tile in losses {
        let mut model = editing();
        change(&mut model, |level| {
            Arc::make_mut(&mut level.pictures).insert(tile, Arc::new([[9; 4]; 1024]));
            level.set_default_flags(tile, Flags::SOLID | Flags::IN_PALETTE);
        });
        model
            .toolbox
            .take_brush(Brush::Block(Block::new(tile, Flags::SOLID)));
        lose_tile(&mut model);
        assert_eq!(model.toolbox.brush, FIRST_BRUSH);
    }
}
