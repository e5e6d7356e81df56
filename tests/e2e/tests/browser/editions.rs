//! Files that resemble stored ones, or each other, or are not what their names say.

use lasertank_e2e::Page;

use crate::support::*;

const REPLACE: &str = "Replace Levels?";
const SUMMARY: &str = "Files Opened";

fn open_input(page: &Page, name: &str) {
    let bytes = project_file(&format!("crates/store/tests/data/inputs/{name}"));
    page.open_files(&[(name, &bytes)]);
}

fn ponds() -> Page {
    let page = Page::at("");
    open_input(&page, "Ponds.lvl");
    page.wait_for_level(1);
    page
}

fn exported_levels(page: &Page) -> usize {
    page.menu(&["Extras", "Export Levels"]);
    page.download().bytes.len() / 576
}

#[test]
fn an_older_or_cut_off_edition_removes_levels_only_if_the_player_says_so() {
    let page = ponds();
    for (zip, remark) in [
        ("older-edition.zip", "was kept"),
        ("cut-off.zip", "cut off"),
    ] {
        open_input(&page, zip);
        page.dialog(REPLACE)
            .wait_for_text("remove 3 of its 10 levels");
        page.key("Enter");
        page.expect_message(SUMMARY, remark);
        assert_eq!(exported_levels(&page), 10);
    }
    open_input(&page, "older-edition.zip");
    page.answer(REPLACE, "Replace");
    page.expect_message(SUMMARY, "Removed: 3");
    assert_eq!(exported_levels(&page), 7);
    open_input(&page, "Ponds.lvl");
    page.expect_message(SUMMARY, "Levels added: 3");
    assert_eq!(exported_levels(&page), 10);
}

#[test]
fn files_that_are_not_what_they_are_called_are_refused_by_name() {
    let page = ponds();
    open_input(&page, "not-scores.zip");
    page.dialog(SUMMARY).wait_for_text("Ponds.hs: This is not");
    page.expect_message(SUMMARY, "Ponds.ghs: This is a WAV");
    open_input(&page, "other-program.lvl");
    page.expect_message(
        ERROR,
        "other-program.lvl: This is not a LaserTank level file",
    );
    assert_eq!(stored_files(&page).len(), 2);
}

#[test]
fn a_zip_opens_its_collection_in_spite_of_its_other_files() {
    let (page, set) = (Page::at(""), tinted_set("", 5));
    let zip = zip_of(&[
        ("Game.BMP", set.sheet_bmp()),
        ("Help/shot.bmp", set.sheet_bmp()),
        ("Mask.BMP", set.mask_bmp()),
        (
            "backup.json",
            br#"{"version": 7, "name": "another program"}"#,
        ),
        ("Gone_0002.lpb", &trial_recording(2, "U")),
        ("Short.lvl", &trial_bytes()[..576]),
    ]);
    page.open_files(&[("Pack.zip", &zip)]);
    page.expect_message(SUMMARY, "Taken: 3");
    page.expect_message(ERROR, "Gone_0002.lpb");
    page.wait_for_text("#level-name", "Two Steps");
}
