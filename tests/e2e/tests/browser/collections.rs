//! An author's collections.

use std::io::{Cursor, Read};

use lasertank_e2e::Page;
use zip::ZipArchive;

use crate::editor::open_editor;
use crate::support::*;
use crate::workshop::{import, workshop};

const ARRANGE: &str = "Arrange";

fn on_trial() -> Page {
    let page = workshop();
    import(&page, &[("Trial.lvl", &trial_bytes())]);
    page.wait_for_text("#level-name", "Two Steps");
    page
}

fn arrange_open_collection(page: &Page) {
    page.menu(&["Files", "Arrange Collection..."]);
    page.answer("Arrange Collection", "Choose");
    page.dialog(ARRANGE).wait_until_shown();
}

#[track_caller]
fn expect_names(page: &Page, names: &[&str]) {
    page.wait_for_eq(|| page.find(".arrange .cells :nth-child(2)").texts(), names);
}

#[test]
fn a_draft_and_its_score_stay_with_their_level_through_moves_and_a_rename() {
    let page = on_trial();
    page.press("UU");
    page.wait_for_text("#outcome", "Solved!");
    arrange_open_collection(&page);
    page.keys(&["Shift+Down", "Shift+Down"]);
    page.wait_for_text(".arrange-news", "\"Two Steps\" is now level 3.");
    page.key("Up");
    page.dialog(ARRANGE).role("button", "Delete").double_click();
    expect_names(&page, &["Corridor", "Two Steps", "Ring", "Last Step"]);
    page.keys(&["End", "Delete"]);
    expect_names(&page, &["Corridor", "Two Steps", "Ring"]);
    page.button("Undo");
    expect_names(&page, &["Corridor", "Two Steps", "Ring", "Last Step"]);
    page.button("Rename...");
    page.dialog("Rename Collection").find("input").fill("Mine");
    page.answer("Rename Collection", "Ok");
    page.wait_for_text(".arrange h2", "Mine.lvl: 4 levels");
    page.answer(ARRANGE, "Close");
    page.wait_for_text("#origin", "Mine.lvl, level 2, solved");

    page.keys(&["E", "Shift+Left", "E"]);
    page.wait_for_text("#origin", "Changes not saved");
    page.key("P");
    page.wait_for_text("#level-name", "Corridor");
    arrange_open_collection(&page);
    page.button("Down");
    expect_names(&page, &["Two Steps", "Corridor", "Ring", "Last Step"]);
    page.answer(ARRANGE, "Close");
    page.wait_for_text("#origin", "Mine.lvl, level 2");
    page.wait_until_stored();
    page.reload();
    page.wait_for_text("#level-name", "Corridor");
    assert!(!page.find(".draft-offer").is_shown());
    page.key("P");
    page.button("Open Draft");
    page.wait_for_text("#origin", "Changes not saved");
    page.menu(&["Files", "Add Level to Collection..."]);
    page.button("Choose");
    let question = page.dialog("Add Level to Collection");
    question.wait_for_text("Replace level 1, \"Two Steps\", of Mine.lvl?");
    question.button("Replace");
    page.find(".arrange-news").wait_for_text("Replaced level 1");
    page.answer(ARRANGE, "Close");
    page.wait_for_text("#origin", "Mine.lvl, level 1");
}

#[test]
fn a_new_collection_tells_of_duplicates_and_is_exported_with_its_wins() {
    let page = on_trial();
    page.press("UU");
    page.wait_for_text("#outcome", "Solved!");
    page.menu(&["Files", "New Collection..."]);
    page.answer("New Collection", "Ok");
    page.wait_for_text(".arrange h2", "MyLevels.lvl: no levels");
    page.button("Insert...");
    page.answer("Insert Level", "Open Level");
    let duplicate = "Same title and board as level 1 of Trial.lvl.";
    page.wait_for_text(".arrange-details", duplicate);
    page.button("Insert...");
    page.dialog("Insert Level").wait_until_shown();
    page.keys(&["Home", "Enter"]);
    page.dialog("Insert Level").button("Insert");
    page.wait_for_text(".arrange h2", "MyLevels.lvl: 2 levels");
    page.button("Move...");
    page.dialog("Move Level").find("input").fill("1");
    page.answer("Move Level", "Ok");
    page.find(".arrange-news").wait_for_text("is now level 1.");

    page.button("Export...");
    let first = built_in_levels().iter().next().unwrap().1.clone();
    let export = page.dialog("Export Collection");
    export.wait_for_text("for 1 of 2 levels");
    export.wait_for_text(&format!("1. {}", first.name));
    export.button("Download ZIP");
    page.dialog("Export Recording").find("input").fill("Ann");
    page.answer("Export Recording", "Ok");
    let download = page.download();
    assert_eq!(download.name, "MyLevels.zip");
    let mut zip = ZipArchive::new(Cursor::new(download.bytes)).unwrap();
    assert_eq!(zip.len(), 2);
    let [levels, recording] = ["MyLevels.lvl", "MyLevels_0002.lpb"].map(|name| {
        let mut bytes = Vec::new();
        zip.by_name(name).unwrap().read_to_end(&mut bytes).unwrap();
        bytes
    });
    assert_eq!(levels, collection_bytes(&[first, trial_levels().remove(0)]));
    assert_eq!(recorded_letters(&recording), "UU");
}

#[test]
fn the_classic_editor_follows_its_level_and_names_a_duplicate_in_its_status_line() {
    let page = Page::at("");
    page.open_files(&[("Trial.lvl", &trial_bytes())]);
    page.wait_for_level(1);
    open_editor(&page);
    page.role("textbox", "Level Name").fill(" CORRIDOR");
    let (classic, other) = (page.tab(), page.new_tab());
    page.switch_to(&other);
    page.open("workshop/");
    page.wait_for_page("#level-name");
    page.menu(&["Files", "Arrange Collection..."]);
    page.dialog("Arrange Collection").wait_until_shown();
    page.keys(&["End", "Enter"]);
    page.button("Down");
    page.button("Rename...");
    page.dialog("Rename Collection").find("input").fill("Mine");
    page.answer("Rename Collection", "Ok");
    page.wait_for_text(".arrange h2", "Mine.lvl: 5 levels");

    page.switch_to(&classic);
    let status = "Save replaces level 2 of Mine.lvl. Not saved.";
    page.wait_for_text(".editor-status", status);
    page.key("Ctrl+S");
    let status = "Saved as level 2. Same title as level 1 of Mine.lvl.";
    page.wait_for_text(".editor-status", status);
}
