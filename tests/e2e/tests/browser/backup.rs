//! Backing up and restoring.

use std::io::Cursor;

use lasertank_e2e::Page;

use crate::support::*;

/// A page with one of everything that can be stored, and its backup.
fn full_backup() -> (Vec<String>, Vec<u8>) {
    let (page, pair) = (picked_trial(), tinted_set("", 3));
    page.key("A");
    page.press("FUU");
    page.role("textbox", "Initials").fill("Me");
    page.answer(NEW_SCORE, "Ok");
    page.wait_for_level(2);
    page.open_files(&[
        ("Trial.ghs", &score_file(&[(2, 0, "Wr")])),
        ("Trial.hs", &score_file(&[(9, 9, "Old"), (7, 0, "Old")])),
        ("Later.hs", &score_file(&[(4, 4, "Old")])),
        ("a.lpb", &trial_recording(1, "U")),
        ("b.lpb", &trial_recording(2, "U")),
        ("Game.BMP", pair.sheet_bmp()),
        ("Mask.BMP", pair.mask_bmp()),
        (
            "TURN.WAV",
            &project_file("crates/shell/assets/sounds/win.wav"),
        ),
        ("pack.zip", &zip_of(&[("De/Language.dat", GERMAN_PACK)])),
    ]);
    page.answer("Files Opened", "Ok");
    page.open_files(&[("Set.ltg", &tinted_set("Chosen", 7).to_bytes())]);
    page.key("F9");
    page.role("textbox", "Level Name").fill("Edited");
    page.key("Ctrl+S");
    page.find(".export-notice").wait_until_shown();
    page.role("textbox", "Author").fill("Only in the draft");
    page.key("F9");
    page.answer("LaserTank Editor", "No");
    page.wait_for_text("#author", "Only in the draft");
    page.press("UUF");
    page.wait_for_score(2, 1);
    page.menu(&["Extras", "Backup", "Back Up Everything"]);
    let backup = page.download();
    assert!(backup.name.starts_with("LaserTank-backup-") && backup.name.ends_with(".zip"));
    page.find(".export-notice").wait_until_gone();
    (stored_files(&page), backup.bytes)
}

fn restore(page: &Page, backup: &[u8]) {
    page.menu(&["Extras", "Backup", "Restore Backup..."]);
    page.choose_files(&[("backup.zip", backup)]);
    page.dialog("Files Opened")
        .wait_for_text("Backups restored: 1");
    assert!(!page.dialog("Files Opened").text().contains("Skipped"));
    page.answer("Files Opened", "Ok");
}

#[track_caller]
fn expect_everything(page: &Page) {
    page.wait_for_text("#author", "Only in the draft");
    page.wait_for_score(2, 1);
    page.key("R");
    page.wait_for_eq(
        || page.board_hash(),
        start_hash(&trial_levels()[1], &tinted_set("Chosen", 7)),
    );
    page.menu(&["Spiel", "Global High Score List"]);
    page.wait_for_rows(&["1 Two Steps 2 0 Wr 2 1 Me"]);
    page.key("Escape");
    page.key("V");
    page.wait_for_rows(&["1 Two Steps 2 1 Me", "2 Edited 7 0 Old"]);
    page.key("Escape");
    page.key("F9");
    page.wait_for_eq(
        || page.role("textbox", "Author").value(),
        "Only in the draft",
    );
    page.key("Ctrl+Z");
    page.key("F9");
    page.wait_for_text("#author", "Étude");
    page.key("P");
    page.wait_for_level(1);
    page.menu(&["Extras", "Scores", "Save Best Recording"]);
    page.answer("Recording Game", "Ok");
    assert_eq!(recorded_letters(&page.download().bytes), "FUU");
}

#[test]
fn a_backup_holds_the_original_formats_and_restores_into_an_empty_profile() {
    let (files, backup) = full_backup();
    let mut zip = zip::ZipArchive::new(Cursor::new(&backup)).unwrap();
    for path in [
        "backup.json",
        "Levels/Trial.lvl",
        "Levels/Trial.hs",
        "Levels/Trial.ghs",
        "Levels/Trial_0001.lpb",
        "Graphics/Set.ltg",
    ] {
        assert!(zip.by_name(path).is_ok(), "{path}");
    }
    let page = Page::at("");
    restore(&page, &backup);
    restore(&page, &backup);
    page.wait_until_stored();
    page.reload();
    assert_eq!(stored_files(&page), files);
    expect_everything(&page);
}

#[test]
fn a_backup_in_format_1_from_another_browser_restores() {
    let page = Page::at("");
    restore(&page, include_bytes!("data/backup-1.zip"));
    page.wait_for_text("#author", "Only in the draft");
    page.wait_for_score(2, 1);
    page.menu(&["Spiel", "View High Scores"]);
    page.wait_for_rows(&["1 Two Steps 2 1 Me", "2 Edited 7 0 Old"]);
    page.key("Escape");
    assert_eq!(stored_files(&page).len(), 11);
    page.key("F9");
    page.wait_for_eq(
        || page.role("textbox", "Author").value(),
        "Only in the draft",
    );
}

#[test]
fn restoring_merges_and_never_deletes() {
    let (_, backup) = full_backup();
    let page = picked_trial();
    page.win("UU");
    page.wait_for_level(2);
    page.press("U");
    page.wait_for_score(1, 0);
    restore(&page, &backup);
    page.wait_for_score(1, 0);
    page.key("V");
    page.wait_for_rows(&["1 Two Steps 2 0", "2 Corridor 7 0 Old"]);
    page.key("Escape");
    assert_eq!(
        stored_files(&page)[1..3],
        ["Trial.lvl Levels", "Trial.lvl (2) Levels"]
    );
    page.menu(&["Extras", "Unfinished Games..."]);
    page.find("[role=option]").wait_for_text("Draft: Edited");
    page.answer("Unfinished Games", "Open");
    page.wait_for_eq(
        || page.role("textbox", "Author").value(),
        "Only in the draft",
    );
    page.key("Ctrl+S");
    page.find(".export-notice").wait_for_text("Trial.lvl (2)");
}

#[test]
fn a_backup_from_a_newer_release_changes_nothing() {
    let page = Page::at("");
    page.open_files(&[(
        "new.zip",
        &zip_of(&[
            ("A.lvl", &trial_bytes()),
            (
                "backup.json",
                br#"{"format":"lasertank-backup","version":3}"#,
            ),
        ]),
    )]);
    page.expect_message(ERROR, "newer");
    assert_eq!(stored_files(&page).len(), 1);
}

#[test]
fn a_backup_can_be_made_when_storage_is_unavailable() {
    let page = Page::blank();
    page.preload(
        "IDBFactory.prototype.open = () => { throw new DOMException('denied', 'SecurityError') }",
    );
    page.open("");
    crate::storage::wait_for_warning(&page);
    page.open_files(&[("Trial.lvl", &trial_bytes())]);
    page.wait_for_level(1);
    page.win("UU");
    page.wait_for_level(2);
    page.button("Back Up Everything");
    let mut zip = zip::ZipArchive::new(Cursor::new(page.download().bytes)).unwrap();
    assert!(zip.by_name("Levels/Trial_0001.lpb").is_ok());
}

#[test]
fn a_backup_is_dated_and_gives_its_window_size_only_to_a_screen_with_room() {
    let backup = {
        let page = picked_trial();
        page.menu(&["Options", "Size", "Large"]);
        page.menu(&["Extras", "Backup", "Back Up Everything"]);
        page.download().bytes
    };
    let mut zip = zip::ZipArchive::new(Cursor::new(&backup)).unwrap();
    assert!(zip.by_index(0).unwrap().last_modified().unwrap().year() > 2020);
    for (width, is_large) in [(1280, true), (390, false)] {
        let page = Page::at("");
        page.set_viewport(width, 800, 1.0);
        restore(&page, &backup);
        let large = page.menu_item(&["Options", "Size", "Large"]);
        assert_eq!(large.is_checked(), is_large);
    }
}

#[test]
fn a_backup_of_over_200_megabytes_takes_a_click_for_each_part() {
    let page = Page::at("");
    let levels = trial_levels()[0].to_bytes().repeat(65_535);
    let paths = Vec::from_iter((0..6).map(|number| page.file(&format!("{number}.lvl"), &levels)));
    page.key("O");
    page.pick_files(&paths);
    page.answer("Files Opened", "Ok");
    page.wait_for_level(1);
    page.menu(&["Extras", "Backup", "Back Up Everything"]);
    let mut collections = 0;
    for number in 1..=2 {
        page.button(&format!("Download Part {number} of 2"));
        let part = page.download();
        assert!(part.name.ends_with(&format!("-{number}-of-2.zip")));
        let zip = zip::ZipArchive::new(Cursor::new(part.bytes)).unwrap();
        let names = zip.file_names().map(Result::unwrap);
        collections += names.filter(|name| name.ends_with(".lvl")).count();
    }
    assert_eq!(collections, 6);
}

#[test]
fn the_database_of_version_1_opens_whole() {
    let page = Page::blank();
    page.goto("help.html");
    let dump = project_file("crates/store/tests/data/version-1/lasertank.json");
    page.run(&format!(
        "const opening = indexedDB.open('lasertank', 1);
         opening.onupgradeneeded = () => {{
             const records = opening.result.createObjectStore('records');
             for (const [key, hex] of Object.entries({}))
                 records.put(Uint8Array.from(hex.match(/../g), (byte) => parseInt(byte, 16)), key);
         }};
         await new Promise((done) => opening.onsuccess = done);
         opening.result.close();",
        String::from_utf8(dump).unwrap()
    ));
    page.open("");
    assert_eq!(stored_files(&page).len(), 14);
    page.menu(&["Extras", "Unfinished Games..."]);
    page.find("[role=option]")
        .wait_for_text("Moves: 550, shots: 1");
    page.key("Escape");
    expect_everything(&page);
    assert!(!page.find(".storage-warning").is_shown());
}
