//! Unfinished Games.

use lasertank_e2e::Page;

use crate::editor::{EDITOR, open_editor};
use crate::support::*;

const TITLE: &str = "Unfinished Games";

/// The rows, without their times.
#[track_caller]
fn expect_rows(page: &Page, expected: &[&str]) {
    page.menu(&["Extras", "Unfinished Games..."]);
    page.find("[role=option]").wait_until_shown();
    let without_time = |row: &String| {
        let (start, time) = row.split_once(" Trial.lvl ").unwrap();
        assert!(time.contains(':'), "{row}");
        start.to_owned()
    };
    assert_eq!(
        Vec::from_iter(page.rows().iter().map(without_time)),
        expected
    );
}

#[test]
fn each_distinct_game_and_draft_has_one_row_which_opens_just_that() {
    let page = picked_trial();
    open_editor(&page);
    page.role("textbox", "Level Name").fill("Mine");
    page.key("F9");
    page.answer(EDITOR, "No");
    page.key("S");
    page.answer(EDITOR, "No");
    page.wait_for_level(2);
    page.press("UUF");
    for _tabs in 0..3 {
        page.wait_for_score(2, 1);
        page.wait_until_stored();
        page.new_tab();
        page.open("");
        page.wait_until_stored();
        page.reload();
    }
    page.wait_until_stored();
    page.new_tab();
    page.open("?level=1");
    let (game, draft) = ("2 Corridor Moves: 2, shots: 1", "Draft: Mine Not saved");
    expect_rows(&page, &[game, draft]);
    page.screenshot("unfinished-games");
    page.find("#row-1").click();
    page.answer(TITLE, "Open");
    page.wait_for_eq(|| page.role("textbox", "Level Name").value(), "Mine");
    page.key("F9");
    page.answer(EDITOR, "No");
    expect_rows(&page, &[game]);
    page.answer(TITLE, "Open");
    page.wait_for_score(2, 1);
    expect_rows(&page, &[draft]);
    page.button("Delete");
    page.dialog(TITLE).wait_for_text("Delete this");
    page.key("Enter");
    page.dialog(TITLE).wait_for_text("There are none");
}
