//! The level editor.

use lasertank::editor::{Brush, Draft};
use lasertank::formats::{Collection, Difficulty, Level, LevelNumber};
use lasertank::rules::{Direction, Size, Tile, TunnelId};
use lasertank_e2e::{Button, Page};

use crate::support::*;

pub const EDITOR: &str = "LaserTank Editor";
pub const SLOT: &str = "Save LaserTank Level";
const TUNNEL: &str = "Pick Tunnel ID #";

pub fn open_editor(page: &Page) {
    page.key("F9");
    page.wait_for_text(".main .title", "LaserTank - [Editor]");
    page.find(".palette").wait_until_shown();
}

pub fn editing(page: Page) -> Page {
    open_editor(&page);
    page
}

fn pick(page: &Page, brush: Brush) {
    let place = Brush::PALETTE
        .iter()
        .position(|&other| other == brush)
        .unwrap_or(26);
    page.find(&format!(".palette button:nth-child({})", place + 1))
        .click();
}

fn paint(page: &Page, tile: Tile, cell: &str) {
    pick(page, Brush::Tile(tile));
    page.click_cell(cell, Button::Left);
    if let Tile::Tunnel(id) = tile {
        page.dialog(TUNNEL).wait_until_shown();
        page.type_text(&id.number().to_string());
        page.answer(TUNNEL, "Ok");
    }
}

fn set_hint(page: &Page, hint: &str) {
    page.menu(&["Hint"]);
    page.role("textbox", "Hint").fill(hint);
    page.answer("Modify Hint", "Ok");
}

/// Makes a level on the cleared field as an author would.
fn draw(page: &Page, level: &Level) {
    let draft = Draft::of(level);
    for pos in Size::CLASSIC
        .cells()
        .filter(|&pos| draft.layout[pos] != Tile::Ground)
    {
        paint(page, draft.layout[pos], &pos.to_string());
    }
    pick(page, Brush::Tank);
    page.click_cell(&draft.layout.tank.to_string(), Button::Left);
    page.role("textbox", "Level Name").fill(&draft.name);
    page.role("textbox", "Author").fill(&draft.author);
    set_hint(page, &draft.hint);
    page.menu(&["Difficulty", draft.rating.difficulty().unwrap().name()]);
}

fn save_in_new_collection(page: &Page, name: &str) {
    page.button("New Collection...");
    page.role("textbox", "File name").fill(name);
    page.answer("New Collection", "Ok");
}

pub fn exported(page: &Page) -> Vec<u8> {
    page.find(".export-notice").wait_until_shown();
    page.menu(&["Extras", "Export Levels"]);
    let bytes = page.download().bytes;
    page.find(".export-notice").wait_until_gone();
    bytes
}

#[track_caller]
fn expect_tiles(page: &Page, tiles: &[(&str, Tile)]) {
    page.wait_for_eq(
        || page.board_hash(),
        start_hash(&level("", None, tiles), &built_in_set()),
    );
}

const FIRST_TRIAL: [(&str, Tile); 2] = [("H14", Tile::Flag), ("G16", Tile::Water)];

/// A record with zeros after each of its texts.
fn without_leftovers(level: &Level) -> Vec<u8> {
    let mut bytes = level.to_bytes();
    for field in [256..287, 287..543, 543..574] {
        let end = bytes[field.clone()]
            .iter()
            .position(|&byte| byte == 0)
            .unwrap();
        bytes[field][end..].fill(0);
    }
    bytes.to_vec()
}

#[test]
fn the_original_sample_with_every_object_is_drawn_tested_saved_reloaded_and_exported() {
    let sample = Collection::read(&written_by_original("sample.lvl")).unwrap();
    let page = editing(Page::at(""));
    for (number, level) in sample.iter() {
        page.menu(&["Editor", "Clear Field"]);
        draw(&page, level);
        if number == LevelNumber::FIRST {
            page.menu(&["Close Editor [F9]"]);
            page.answer(EDITOR, "No");
            page.wait_for_text("#level-name", "Mirror and Bridge");
            page.press("FLFLLLL");
            page.dialog(EDITOR).wait_for_text("Moves: 4, shots: 2");
            page.answer(EDITOR, "Back to the Editor");
            page.menu(&["Editor", "Save Level"]);
            save_in_new_collection(&page, "sample");
        } else {
            page.key("Ctrl+S");
            page.answer("Save As", "Ok");
            assert_eq!(
                page.role("textbox", "Level Number").value(),
                number.to_string()
            );
            page.answer(SLOT, "Ok");
        }
        page.find(".export-notice").wait_for_text("sample.lvl");
        page.wait_until_stored();
    }
    page.reload();
    let expected: Vec<u8> = sample
        .iter()
        .flat_map(|(_, level)| without_leftovers(level))
        .collect();
    assert_eq!(exported(&page), expected);
}

#[test]
fn two_brushes_drag_rotate_and_shift_and_all_can_be_undone_and_redone() {
    let page = editing(Page::at(""));
    page.drag(&[page.cell("A1"), page.cell("D1")], Button::Left);
    page.click_cell("B1", Button::Right);
    page.click_at(page.role("button", "Tank Mover up").centre(), Button::Right);
    page.click_cell("A2", Button::Right);
    page.key_down("Shift");
    page.click_cell("A2", Button::Left);
    page.key_up("Shift");
    let drawn = [
        ("A1", Tile::Water),
        ("C1", Tile::Water),
        ("D1", Tile::Water),
        ("A2", Tile::Belt(Direction::East)),
    ];
    expect_tiles(&page, &drawn);

    page.menu(&["Shift", "Left"]);
    ["Ctrl+Down", "Shift+Right"]
        .iter()
        .for_each(|key| page.key(key));
    page.wait_for("the shift", || {
        page.board_hash() != start_hash(&level("", None, &drawn), &built_in_set())
    });
    page.menu(&["Shift", "Up"]);
    expect_tiles(&page, &drawn);

    (0..7).for_each(|_| page.key("Ctrl+Z"));
    page.menu(&["Extras", "Undo"]);
    expect_tiles(&page, &[]);
    (0..3).for_each(|_| page.key("Ctrl+Y"));
    page.button("Redo");
    expect_tiles(&page, &drawn);
}

#[test]
fn the_editor_takes_the_starting_layout_and_a_test_starts_afresh_and_never_scores() {
    let page = trial(1);
    page.press("U");
    page.wait_for_score(1, 0);
    page.menu(&["Editor [F9]"]);
    page.answer(WARNING, "No");
    expect_tiles(&page, &FIRST_TRIAL);
    paint(&page, Tile::Ice, "A1");
    page.key("F9");
    page.answer(EDITOR, "No");
    page.wait_for_score(0, 0);
    page.press("UU");
    page.answer(EDITOR, "Stay Here");
    page.key("V");
    page.wait_for_rows(&[]);
}

#[test]
fn changes_are_asked_about_and_clear_field_is_undone_even_after_a_reload() {
    let page = editing(trial(1));
    page.menu(&["Difficulty", "Deadly"]);
    page.menu(&["Editor", "Exit"]);
    page.answer(EDITOR, "Cancel");
    paint(&page, Tile::Ice, "A1");
    page.key("Ctrl+C");
    expect_tiles(&page, &[]);
    page.role("textbox", "Author").fill("Unsaved");
    page.wait_until_stored();
    page.reload();
    page.wait_for_eq(|| page.role("textbox", "Author").value(), "Unsaved");
    (0..2).for_each(|_| page.button("Undo"));
    expect_tiles(&page, &[FIRST_TRIAL[0], FIRST_TRIAL[1], ("A1", Tile::Ice)]);
    assert!(page.menu_item(&["Difficulty", "Deadly"]).is_checked());
    page.menu(&["Editor", "Exit"]);
    page.answer(EDITOR, "Yes");
    page.find(".opening").wait_until_shown();
    let saved = Collection::read(&exported(&page)).unwrap();
    assert_eq!(
        saved.get(LevelNumber::FIRST).unwrap().rating.difficulty(),
        Some(Difficulty::Deadly)
    );
}

#[test]
fn clicks_hit_what_is_drawn_at_every_size_and_zoom() {
    let page = Page::at("");
    for (size, pixel_ratio) in [
        (&["Options", "Size", "Small"][..], 1.0),
        (&["Options", "Size", "Large"], 1.5),
        (&["Extras", "Display", "Fit Window"], 1.25),
    ] {
        page.set_viewport(1280, 800, pixel_ratio);
        page.menu(size);
        open_editor(&page);
        assert_eq!(page.find(".palette button").texts().len(), 27);
        let (tools, window) = (
            page.find(".editor-tools").bounds(),
            page.find(".main").bounds(),
        );
        assert!(tools.bottom <= window.bottom, "{size:?}");
        for (name, corner, cell) in [("Ice", 0.1, "A1"), ("Bricks", 0.95, "P16")] {
            page.click_at(
                page.role("button", name)
                    .find("canvas")
                    .point(corner, corner),
                Button::Left,
            );
            // Just inside the cell's inner corner.
            let inner = if cell == "A1" {
                0.9 / 16.0
            } else {
                15.1 / 16.0
            };
            page.click_at(page.find("#objects").point(inner, inner), Button::Left);
            page.wait_for_eq(
                || {
                    page.eval::<String>(
                        "document.querySelector('.editor-controls [role=status]:not(.editor-status)').textContent",
                    )
                },
                format!("{cell}: {name}. Brush: {name}."),
            );
        }
        page.menu(&["Editor", "Exit"]);
        page.answer(EDITOR, "No");
    }
}

#[test]
fn fields_stop_at_the_limit_and_a_foreign_character_is_pointed_out() {
    let page = editing(trial(1));
    page.role("textbox", "Level Name").fill(&"n".repeat(36));
    assert_eq!(page.role("textbox", "Level Name").value().len(), 30);
    page.key("Ctrl+H");
    page.role("textbox", "Hint")
        .fill(&format!("a\nb{}", "h".repeat(260)));
    page.dialog("Modify Hint").wait_for_text("255 of 255");
    page.answer("Modify Hint", "Ok");
    page.role("textbox", "Author").fill("Dvořák");
    page.find(".complaint").wait_for_text("ř");
    page.key("Ctrl+S");
    page.expect_message(ERROR, "ř");
    assert_eq!(page.role("textbox", "Author").value(), "Dvořák");
    page.role("textbox", "Author").fill("Šárka");
    page.key("Ctrl+S");
    let saved = exported(&page);
    assert_eq!(
        (&saved[543..549], &saved[287..291], &saved[541..543]),
        (&b"\x8a\xe1rka\0"[..], &b"a\r\nb"[..], &b"h\0"[..])
    );
}

#[test]
fn shortcuts_work_in_the_fields_except_those_that_edit_text() {
    let page = editing(trial(1));
    page.role("textbox", "Author").fill("she rules");
    ["Ctrl+A", "Ctrl+C", "Ctrl+Left"]
        .iter()
        .for_each(|key| page.key(key));
    page.key("F1");
    page.find("[data-shortcuts=editor]")
        .wait_for_text("Ctrl+L or L");
    page.key("Escape");
    expect_tiles(&page, &FIRST_TRIAL);
    page.role("textbox", "Author").click();
    page.key("F9");
    page.answer(EDITOR, "No");
    page.wait_for_text("#author", "she rules");
}

#[test]
fn it_works_by_keyboard_alone() {
    let page = editing(Page::at(""));
    for key in [
        "Up", "Space", "Up", "Space", "Delete", "PageUp", "Space", "Left",
    ] {
        page.key(key);
    }
    // Past the two fields to the palette, from the flag to the row below.
    for key in ["Tab", "Tab", "Tab", "Down", "Enter", "Enter", "R", "Left"] {
        page.key(key);
    }
    page.key("PageUp");
    (0..7).for_each(|_| page.key("PageUp"));
    page.key("Space");
    page.dialog(TUNNEL).wait_until_shown();
    page.key("5");
    page.key("Enter");
    let tunnel = Tile::Tunnel(TunnelId::ALL[5]);
    expect_tiles(
        &page,
        &[
            ("H15", Tile::Water),
            ("H14", Tile::Flag),
            ("G14", Tile::AntiTank(Direction::East)),
            ("F14", tunnel),
        ],
    );
    page.wait_for_text(".tunnel-number", "(5)");
}

#[test]
fn it_works_by_touch_on_a_phone() {
    let page = Page::blank();
    page.set_viewport(390, 844, 2.0);
    page.open("");
    page.role("menuitem", "Editor [F9]").tap();
    page.role("button", "Tank Mover left").tap();
    page.touch(&[page.cell("B2"), page.cell("D2")]);
    page.role("button", "Rotate").tap();
    page.touch(&[page.cell("B2")]);
    page.role("button", "Erase").tap();
    page.touch(&[page.cell("C2")]);
    page.role("button", "Tunnel").tap();
    page.touch(&[page.cell("H9")]);
    page.dialog(TUNNEL).role("button", "Ok").tap();
    let tunnel = Tile::Tunnel(TunnelId::ALL[0]);
    expect_tiles(
        &page,
        &[
            ("B2", Tile::Belt(Direction::North)),
            ("D2", Tile::Belt(Direction::West)),
            ("H9", tunnel),
        ],
    );
    page.screenshot("editor-phone");
}

#[test]
fn the_editors_help_menu_and_graphics_work() {
    let page = editing(Page::at(""));
    for (item, title) in [
        (["Help", "Editor"], "LaserTank Help"),
        (["Help", "Writing Levels"], "LaserTank Help"),
        (["Help", "About"], "About LaserTank"),
        (["Extras", "Change Graphics ..."], "Select Graphics Set"),
        (["Editor", "Load Level..."], "Pick LaserTank Level File"),
    ] {
        page.menu(&item);
        page.dialog(title).wait_until_shown();
        page.key("Escape");
        page.dialog(title).wait_until_gone();
    }
}
