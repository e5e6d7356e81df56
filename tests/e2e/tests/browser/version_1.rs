//! What version 1 stored or backed up opens whole.

use lasertank_e2e::Page;
use lasertank_workshop::level::{Level, WorkshopFile};

use crate::level_browser::{OWN, expect_listed, open_level};
use crate::support::*;
use crate::workshop::*;
use crate::workshop_editor::exported;
use crate::workshop_storage::{first_cells, reload_when_stored};

const VERSION_1: &str = "crates/store/tests/data/version-1";

/// Checks the games that version 1 had on the first three levels of its `Trial.lvl`, which is on
/// that shelf.
fn expect_games_of_version_1(page: &Page, shelf: &str) {
    open_level(page, shelf, "");
    page.find("#origin").wait_for_text("level 1, solved");
    expect_keys(page, "F U2");
    open_game(page, "Your best");
    expect_keys(page, "W5 U2");
    for (own, other) in [("W", "F3"), ("U2 F", "F W")] {
        page.run("document.querySelector('[data-home]').focus()");
        page.key("N");
        expect_keys(page, own);
        open_game(page, "Branch");
        expect_keys(page, other);
    }
}

#[test]
fn the_databases_of_version_1_open_whole() {
    let page = Page::blank();
    page.goto("workshop/help.html");
    for name in ["lasertank", "lasertank-workshop"] {
        let dump = String::from_utf8(project_file(&format!("{VERSION_1}/{name}.json"))).unwrap();
        page.run(&format!(
            "const request = indexedDB.open('{name}', 1);
             request.onupgradeneeded = () => {{
                 const records = request.result.createObjectStore('records');
                 for (const [key, hex] of Object.entries({dump}))
                     records.put(Uint8Array.from(hex.match(/../g), (byte) => parseInt(byte, 16)), key);
             }};
             await new Promise((done) => request.onsuccess = done);
             request.result.close();"
        ));
    }
    page.open("workshop/");
    page.find(".grip").wait_for_text("Changes not saved");
    assert_eq!(first_cells(&page), "__.");
    page.key("Ctrl+Y");
    assert_eq!(first_cells(&page), "___");
    reload_when_stored(&page);
    page.keys(&["Ctrl+Z"; 4]);
    assert!(page.find(".toolbox").role("button", "Undo").is_enabled());
    page.key("Ctrl+Z");
    assert!(exported(&page) == Level::default());
    page.keys(&["Ctrl+Y"; 4]);
    page.key("E");
    page.find(".toolbox").wait_until_gone();
    let own = [
        "Pictured; Yours; Solved",
        "Plain; Yours",
        "Four Steps; Unsaved draft",
        "Plain; Unsaved draft",
    ];
    expect_listed(&page, &own, &["Trial", "Trial (2)", "Trial (3)"]);
    expect_games_of_version_1(&page, "Trial (3)");

    open_level(&page, OWN, "Four Steps");
    page.wait_for_text("#origin", "Changes not saved");
    page.key("E");
    page.find(".toolbox").button("Undo");
    page.find(".grip").wait_for_text("Trial.lvl (3), level 3");
    assert!(!page.find(".storage-warning").is_shown());
}

#[test]
fn a_workshop_backup_of_version_1_opens_whole() {
    let page = workshop();
    let backup = project_file(&format!("{VERSION_1}/Workshop-backup.json"));
    for news in ["Files: 2. Wins: 3.", "Nothing in it was new."] {
        import(&page, &[("Workshop-backup.json", &backup)]);
        page.expect_message(SUMMARY, news);
    }
    assert!(exported(&page) == WorkshopFile::read(&backup).unwrap().levels[0]);
    let own = [
        "Pictured; Yours; Solved",
        "Plain; Yours",
        "Four Steps; Yours",
        "Plain; Yours",
    ];
    expect_listed(&page, &own, &["Trial"]);
    expect_games_of_version_1(&page, "Trial");
    page.menu(&["View", "Graphics..."]);
    page.wait_for_rows(&["Standard In use", "Set.ltg"]);
}
