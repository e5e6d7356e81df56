//! The level editor.

use lasertank::editor::{Brush, Draft};
use lasertank::formats::{Collection, Difficulty, Level, LevelNumber};
use lasertank::rules::{Direction, Size, Tile, TunnelId};
use lasertank_e2e::{Button, Page};

use crate::support::*;

const EDITOR: &str = "LaserTank Editor";
const SLOT: &str = "Save LaserTank Level";
const TUNNEL: &str = "Pick Tunnel ID #";

fn open_editor(page: &Page) {
    page.key("F9");
    page.wait_for_text(".main .title", "LaserTank - [Editor]");
    page.find(".palette").wait_until_shown();
}

fn editing(page: Page) -> Page {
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

fn exported(page: &Page) -> Vec<u8> {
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

fn change_one_level_and_find_the_rest_unchanged(file: &[u8]) {
    let page = Page::at("");
    page.open_files(&[("Large.lvl", file)]);
    page.wait_for_level(1);
    page.go_to_level(727);
    open_editor(&page);
    page.role("textbox", "Level Name").fill("Changed");
    page.key("Ctrl+S");
    let saved = exported(&page);
    assert_eq!(saved.len(), file.len());
    let differs = |index: &usize| saved[576 * index..][..576] != file[576 * index..][..576];
    assert_eq!((0..2030).filter(differs).collect::<Vec<_>>(), [726]);
    assert_eq!(&saved[576 * 726 + 256..][..9], b"Changed\0\0");
}

#[test]
fn saving_one_level_of_2030_with_leftovers_keeps_the_others_byte_for_byte() {
    let mut file = level("Same", None, &[("A1", Tile::Flag)])
        .to_bytes()
        .repeat(2030);
    (0..2030).for_each(|index| {
        file[576 * index + 270..][..2].copy_from_slice(&(index as u16).to_le_bytes())
    });
    change_one_level_and_find_the_rest_unchanged(&file);
}

#[test]
#[ignore = "needs the corpus"]
fn saving_one_of_the_original_2030_levels_keeps_the_others_byte_for_byte() {
    change_one_level_and_find_the_rest_unchanged(&lasertank_corpus::read(
        "corpus/collections/LaserTank.lvl",
    ));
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
fn fault_4_the_editor_takes_the_starting_layout_and_a_test_starts_afresh_and_never_scores() {
    let page = trial(1);
    page.press("U");
    page.wait_for_score(1, 0);
    page.menu(&["Editor [F9]"]);
    page.answer(WARNING, "No");
    expect_tiles(&page, &FIRST_TRIAL);
    page.key("F9");
    page.wait_for_score(0, 0);
    page.press("UU");
    page.answer(EDITOR, "Stay Here");
    page.key("V");
    page.wait_for_rows(&[]);
}

#[test]
fn fault_10_scores_follow_the_collection_that_the_editor_loaded() {
    let page = editing(Page::at("?level=1"));
    page.menu(&["Editor", "Load Level..."]);
    page.button("Open File...");
    page.choose_files(&[("Trial.lvl", &trial_bytes())]);
    page.dialog("Pick Level to Load").find("#row-3").click();
    page.wait_for_eq(|| page.role("textbox", "Level Name").value(), "Ring");
    page.key("F9");
    page.wait_for_level(4);
    page.key("S");
    page.wait_for_level(5);
    page.win("U");
    page.answer("You Won ! ! !", "Ok");
    page.menu(&["Extras", "Export High Scores"]);
    let scores = page.download();
    assert_eq!((scores.name.as_str(), scores.bytes.len()), ("Trial.hs", 50));
}

#[test]
fn fault_11_changes_are_asked_about_and_clear_field_is_undone_even_after_a_reload() {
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
fn fault_12_save_as_proposes_adding_and_asks_before_replacing() {
    let page = editing(trial(1));
    page.key("Shift+C");
    page.role("textbox", "Level Name").fill("No Flag");
    let save_as = |number: &str| {
        page.menu(&["Editor", "Save As..."]);
        page.answer("Save As", "Ok");
        assert_eq!(page.role("textbox", "Level Number").value(), "6");
        page.role("textbox", "Level Number").fill(number);
    };
    save_as("7");
    page.dialog(SLOT).wait_for_text("The highest number is 6");
    page.answer(SLOT, "Cancel");
    save_as("0");
    page.answer(SLOT, "Ok");
    assert!(!page.find(".export-notice").is_shown());
    save_as("2");
    page.button("Ok");
    page.dialog(SLOT)
        .wait_for_text("Replace level 2, \"Corridor\"");
    page.button("Replace");
    page.expect_message(EDITOR, "no flag");
    let names: Vec<_> = Collection::read(&exported(&page))
        .unwrap()
        .iter()
        .map(|(_, level)| level.name.to_string())
        .collect();
    assert_eq!(
        (names.len(), &names[..2]),
        (5, &["Two Steps".to_owned(), "No Flag".to_owned()][..])
    );
}

#[test]
fn fault_14_clicks_hit_what_is_drawn_at_every_size_and_zoom() {
    let page = Page::at("");
    for (size, pixel_ratio) in [
        (&["Options", "Size", "Small"][..], 1.0),
        (&["Options", "Size", "Large"], 1.5),
        (&["Extras", "Fit Window"], 1.25),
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
                        "document.querySelector('.editor-controls [role=status]').textContent",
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
fn fault_15_fields_stop_at_the_limit_and_a_foreign_character_is_pointed_out() {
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
fn fault_16_shortcuts_work_in_the_fields_except_those_that_edit_text() {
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
fn opening_a_file_of_the_same_name_never_overwrites_edits_unasked() {
    let page = editing(picked_trial());
    page.role("textbox", "Level Name").fill("Edited");
    page.key("Ctrl+S");
    page.find(".export-notice").wait_until_shown();
    page.key("F9");
    page.open_files(&[("TRIAL.lvl", &trial_bytes())]);
    page.answer("Replace Levels?", "Keep Both");
    page.wait_for_text("#level-name", "Two Steps");
    page.menu(&["Extras", "Stored Files..."]);
    page.wait_for_rows(&[
        "FirstSteps.lvl Levels built in",
        "Trial.lvl Levels edits not exported",
        "TRIAL.lvl (2) Levels",
    ]);
}

#[test]
fn two_tabs_keep_their_drafts_and_never_overwrite_each_others_levels() {
    let page = editing(picked_trial());
    page.role("textbox", "Level Name").fill("First tab");
    page.wait_until_stored();
    let (first, second) = (page.tab(), page.new_tab());
    page.open("");
    page.role("textbox", "Level Name").fill("Second tab");
    page.key("Ctrl+S");
    page.find(".export-notice").wait_until_shown();

    page.switch_to(&first);
    page.reload();
    page.wait_for_eq(|| page.role("textbox", "Level Name").value(), "First tab");
    page.key("Ctrl+S");
    page.answer(SLOT, "Add Mine as a New Level");
    page.wait_until_stored();
    page.switch_to(&second);
    let names: Vec<_> = Collection::read(&exported(&page))
        .unwrap()
        .iter()
        .map(|(_, level)| level.name.to_string())
        .collect();
    assert_eq!([&names[0], &names[5]], ["Second tab", "First tab"]);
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

#[test]
fn edited_levels_are_not_replaced_unasked_after_an_export_either() {
    let page = editing(picked_trial());
    page.role("textbox", "Level Name").fill("Edited");
    page.key("Ctrl+S");
    exported(&page);
    page.key("F9");
    page.open_files(&[("Trial.lvl", &trial_bytes())]);
    page.answer("Replace Levels?", "Keep Both");
    page.wait_for_text("#level-name", "Two Steps");
    page.go_to_level(2);
    page.open_files(&[("Trial.lvl", &trial_bytes())]);
    page.wait_for_level(1);
    assert_eq!(stored_files(&page).len(), 3);
}

#[test]
fn a_save_that_storage_refused_and_another_tabs_later_save_both_survive() {
    use crate::storage::{BREAK_WRITES, MEND_WRITES};
    let page = editing(picked_trial());
    page.wait_until_stored();
    let (first, second) = (page.tab(), page.new_tab());
    page.open("");
    page.run(BREAK_WRITES);
    page.role("textbox", "Level Name").fill("Refused");
    page.key("Ctrl+S");
    page.find(".export-notice").wait_until_shown();
    page.switch_to(&first);
    page.role("textbox", "Level Name").fill("Stored");
    page.key("Ctrl+S");
    page.find(".export-notice").wait_until_shown();
    page.switch_to(&second);
    page.run(MEND_WRITES);
    page.role("textbox", "Author").fill("Again");
    page.key("Ctrl+S");
    page.dialog(SLOT).wait_for_text("It is now \"Stored\"");
    page.answer(SLOT, "Add Mine as a New Level");
    page.wait_for_eq(|| stored_files(&page).len(), 3);
}
