//! Graphics sets and their dialog.

use lasertank::formats::GraphicsSet;
use lasertank_e2e::Page;

use crate::support::*;

const DIALOG: &str = "Select Graphics Set";

fn still_trial() -> Page {
    let page = picked_trial();
    page.key("A");
    page
}

#[track_caller]
fn expect_board(page: &Page, set: &GraphicsSet) {
    page.wait_for_eq(|| page.board_hash(), start_hash(&trial_levels()[0], set));
}

#[test]
fn every_choice_repaints_at_once_and_escape_keeps_it() {
    let (page, zebra, apple) = (
        still_trial(),
        tinted_set("Zebra", 0x40),
        tinted_set("apple", 0x80),
    );
    page.menu(&["Options", "Change Graphics ..."]);
    page.button("Change Directory");
    page.choose_files(&[("a.ltg", &zebra.to_bytes()), ("z.LTG", &apple.to_bytes())]);
    page.answer("Files Opened", "Ok");
    page.wait_for_rows(&["apple z.LTG", "Zebra a.ltg"]);
    page.find("#row-0").click();
    expect_board(&page, &apple);
    page.find(".description").wait_for_text("Two\nlines");
    page.dialog(DIALOG).wait_for_text("Author : A Painter");
    page.button("Internal Graphics");
    expect_board(&page, &built_in_set());
    page.find("#row-0").click();
    page.key("Down");
    expect_board(&page, &zebra);
    page.key("Escape");
    page.wait_until_stored();
    page.reload();
    expect_board(&page, &zebra);
}

#[test]
fn two_sets_of_one_name_are_both_kept() {
    let page = still_trial();
    for tint in [1, 2, 1] {
        page.open_files(&[("Same.ltg", &tinted_set("Same", tint).to_bytes())]);
        expect_board(&page, &tinted_set("Same", tint));
    }
    page.key("Ctrl+G");
    page.wait_for_rows(&["Same Same.ltg", "Same Same.ltg (2)"]);
}

#[test]
fn user_graphics_are_a_loose_pair_and_need_both_files() {
    let (page, set) = (still_trial(), tinted_set("", 0x33));
    page.open_files(&[("Game.BMP", set.sheet_bmp())]);
    page.expect_message(ERROR, "Mask.BMP");
    page.key("Shift+G");
    page.button("User Graphics");
    page.answer(ERROR, "Open Them...");
    page.choose_files(&[("MASK.bmp", set.mask_bmp()), ("game.bmp", set.sheet_bmp())]);
    expect_board(&page, &set);
    page.button("Internal Graphics");
    expect_board(&page, &built_in_set());
    page.button("User Graphics");
    expect_board(&page, &set);
}

#[test]
fn the_legend_is_drawn_from_the_current_set() {
    let page = still_trial();
    let legend = || {
        page.find(".opening li canvas")
            .eval::<String>("element.toDataURL()")
    };
    page.menu(&["Help", "Quick Help"]);
    let plain = legend();
    page.answer("Quick Help", "Return to Game");
    page.find(".opening").wait_until_gone();
    page.open_files(&[("Tinted.ltg", &tinted_set("Tinted", 0x70).to_bytes())]);
    expect_board(&page, &tinted_set("Tinted", 0x70));
    page.key("Ctrl+G");
    page.button("View Opening Screen");
    assert_ne!(legend(), plain);
    page.button("Internal Graphics");
    page.wait_for_eq(legend, plain);
    page.answer(DIALOG, "Close");
    page.find(".opening").wait_until_gone();
}
