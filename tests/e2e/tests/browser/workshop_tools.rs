//! The Workshop's tools for large boards, and its coordinates.

use lasertank::rules::Tile;
use lasertank_e2e::{Button, Page};
use lasertank_workshop::level::Level;
use lasertank_workshop::rules::Fixed;

use crate::support::*;
use crate::workshop::point_of;
use crate::workshop_editor::{exported, new_level, paint};

fn drag(page: &Page, from: &str, to: &str) {
    page.drag(&[point_of(page, from), point_of(page, to)], Button::Left);
}

/// The cells that are not ground, each with its symbol.
fn tiles_of(level: &Level) -> String {
    let cells = level.size().cells().map(|pos| (pos, level.spots[pos].tile));
    let shown = cells.filter(|&(_, tile)| tile != Tile::Ground);
    Vec::from_iter(shown.map(|(pos, tile)| format!("{pos}{}", tile.symbol()))).join(" ")
}

fn resize(page: &Page, side: &str) {
    page.button("Settings...");
    page.role("textbox", "Columns").fill(side);
    page.role("textbox", "Rows").fill(side);
    page.dialog("Level Settings").button("Ok");
}

#[test]
fn a_large_board_is_outlined_filled_and_turned_in_steps_that_survive_a_reload() {
    let page = new_level();
    resize(&page, "100");
    page.dialog("Level Settings").wait_until_gone();
    page.button("Whole Board");
    page.button("Outline");
    drag(&page, "U21", "CV60");
    paint(&page, "Ice", &[]);
    page.button("Fill");
    page.click_at(point_of(&page, "AA30"), Button::Left);
    page.move_mouse(point_of(&page, "AB31"));
    page.wait_for_text(".pointed", "AB31: Ice");
    page.keys(&["Ctrl+A", "T"]);
    let symbols = || {
        let level = exported(&page);
        ["U21", "AA30", "BH90"].map(|name| level.spots[name.parse().unwrap()].tile.symbol())
    };
    assert_eq!(symbols(), ['.', '.', '_']);

    resize(&page, "50");
    page.dialog("Shrink Board")
        .wait_for_text("deletes what is on");
    page.answer("Shrink Board", "Cancel");
    page.answer("Level Settings", "Cancel");

    page.reload();
    page.find(".grip").wait_for_text("not saved");
    for expected in [['~', '_', '.'], ['~', '.', '.'], ['.'; 3]] {
        page.key("Ctrl+Z");
        assert_eq!(symbols(), expected);
    }
}

#[test]
fn what_the_keyboard_has_copied_is_pasted_flipped_and_dragged_by_touch_in_another_level() {
    let page = new_level();
    // Tab leaves the palette at once, and the arrows move within it.
    assert_eq!(page.find(".palette [tabindex='0']").texts().len(), 1);
    page.role("button", "Anti-Tank up")
        .eval::<()>("void element.focus()");
    page.keys(&["Right", "Enter"]);
    page.keys(&["Up", "2", "Space", "Right", "Space"]);
    page.keys(&["6", "Space", "Left", "Left", "Space", "Ctrl+C"]);
    assert_eq!(tiles_of(&exported(&page)), "H15> I15>");

    page.menu(&["Build", "New Level"]);
    page.find(".grip").wait_for_text("New level");
    page.set_viewport(390, 664, 1.0);
    page.touch(&[point_of(&page, "B2")]);
    page.role("button", "Paste").tap();
    page.role("button", "Flip Across").tap();
    page.touch(&[point_of(&page, "D2"), point_of(&page, "H9")]);
    assert_eq!(tiles_of(&exported(&page)), "F9< G9<");
}

#[test]
fn a_roamers_number_is_one_step_and_shows_what_is_stored() {
    let page = new_level();
    paint(&page, "Hunter", &["A1", "B1"]);
    let speed = page.find("[aria-label=Speed][type=number]");
    speed.fill("9");
    page.key("Enter");
    page.wait_for_eq(|| speed.value(), "4");
    page.wait_for_text(".note", "Speed is from 0 to 4.");
    // A click on another roamer leaves the number with the one that it was typed for.
    speed.fill("1.25");
    page.click_at(point_of(&page, "A1"), Button::Right);
    let speeds = || Vec::from_iter(exported(&page).roamers.iter().map(|it| it.habits.speed));
    assert_eq!(speeds(), [Fixed(500), Fixed(1250)]);
    page.key("Ctrl+Z");
    assert_eq!(speeds(), [Fixed(500), Fixed(4000)]);
}

#[test]
fn coordinates_lie_beside_their_cells_and_a_phones_flags_off_the_board() {
    let page = new_level();
    page.button("Flag overlay");
    for (width, height) in [(2560, 1520), (375, 553)] {
        page.set_viewport(width, height, 1.0);
        let (cell, board) = (point_of(&page, "P16"), page.find("#base").bounds());
        let [column, row] =
            [".columns", ".rows"].map(|ruler| page.find(&format!("{ruler} > :last-child")));
        assert_eq!([column.text(), row.text()], ["P", "16"]);
        let [column, row] = [column.bounds(), row.bounds()];
        assert!((column.left..column.right).contains(&cell.x) && column.bottom <= board.top + 0.5);
        assert!((row.top..row.bottom).contains(&cell.y) && row.right <= board.left);
    }
    assert!(!page.find(".flag-overlay").is_shown());
    page.find(".toolbox .flag-table").wait_until_shown();
}
