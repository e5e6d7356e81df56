//! Connections that close, reads that fail, damaged records, and browsers that may erase it all.

use std::io::Cursor;

use lasertank_e2e::Page;

use crate::editor::editing;
use crate::support::*;

/// Lets `closeConnections()` do what iOS does to a tab in the background.
pub const NOTE_CONNECTIONS: &str = "const connections = new Set();
    const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (...args) { connections.add(this); return transaction.apply(this, args) };
    window.closeConnections = () => connections.forEach((connection) => connection.close());";

/// Aborts each read of keys that begin as `sessionStorage.unreadable` says.
pub const FAIL_READS: &str = "for (const verb of ['get', 'getAll']) {
        const read = IDBObjectStore.prototype[verb];
        IDBObjectStore.prototype[verb] = function (keys) {
            const request = read.call(this, keys);
            if ((keys.lower ?? keys).startsWith(sessionStorage.unreadable)) this.transaction.abort();
            return request;
        };
    }";

fn backup_names(page: &Page) -> (String, Vec<String>) {
    page.menu(&["Extras", "Backup", "Back Up Everything"]);
    let backup = page.download();
    let zip = zip::ZipArchive::new(Cursor::new(backup.bytes)).unwrap();
    let names = zip.file_names().map(|name| name.unwrap().to_string());
    (backup.name, names.collect())
}

fn trial_with(script: &str) -> Page {
    let page = Page::blank();
    page.preload(script);
    page.open("");
    page.open_files(&[("Trial.lvl", &trial_bytes())]);
    page.wait_for_level(1);
    page
}

#[test]
fn wins_and_backups_are_whole_after_the_connection_has_closed() {
    let page = trial_with(NOTE_CONNECTIONS);
    for (keys, next) in [("UU", 2), ("UUUUUU", 3)] {
        page.run("closeConnections()");
        page.win(keys);
        page.wait_for_level(next);
    }
    page.wait_until_stored();
    page.run("closeConnections()");
    assert!(
        backup_names(&page)
            .1
            .contains(&"Levels/Trial_0002.lpb".into())
    );
    page.reload();
    page.key("V");
    page.wait_for_rows(&["1 Two Steps 2 0", "2 Corridor 6 0"]);
}

#[test]
fn a_backup_says_what_it_lacks_and_leaves_those_edits_unexported() {
    let page = editing(trial_with(FAIL_READS));
    page.role("textbox", "Level Name").fill("Edited");
    page.key("Ctrl+S");
    page.find(".export-notice").wait_until_shown();
    page.key("F9");
    page.wait_for_level(1);
    page.run("sessionStorage.unreadable = 'file/lvl/trial'");
    assert!(backup_names(&page).0.ends_with("-incomplete.zip"));
    page.expect_message("Back Up Everything", "It lacks lvl/trial.lvl");
    page.run("sessionStorage.unreadable = 'score/'");
    page.menu(&["Extras", "Backup", "Back Up Everything"]);
    page.expect_message(ERROR, "No backup was made");
    assert!(page.find(".export-notice").is_shown());
}

#[test]
fn nothing_is_written_over_a_draft_or_a_score_that_could_not_be_read() {
    let page = trial_with(FAIL_READS);
    page.win("UU");
    page.wait_for_level(2);
    let page = editing(page);
    page.role("textbox", "Level Name").fill("Only in the draft");
    page.wait_until_stored();
    page.run("sessionStorage.unreadable = 'draft/'");
    page.reload();
    page.find(".storage-warning")
        .wait_for_text("last game could not be read");
    page.run("sessionStorage.unreadable = 'score/'");
    page.button("Play");
    page.key("P");
    page.wait_for_level(1);
    page.press("FUU");
    page.wait_for_level(2);
    page.wait_until_stored();
    page.run("sessionStorage.unreadable = 'nothing'");
    page.reload();
    page.key("V");
    page.wait_for_rows(&["1 Two Steps 2 0"]);
    page.key("Escape");
    page.menu(&["Extras", "Unfinished Games..."]);
    page.find("[role=option]")
        .wait_for_text("Only in the draft");
}

#[test]
fn a_damaged_record_is_named_kept_and_backed_up_and_hides_no_file() {
    let page = picked_trial();
    page.wait_until_stored();
    page.run(
        "const database = await new Promise((done) => indexedDB.open('lasertank').onsuccess = (event) => done(event.target.result));
         const records = database.transaction('records', 'readwrite').objectStore('records');
         records.put(new Uint8Array([1, 2, 3]), 'info/lvl/trial.lvl/1');
         records.put('no bytes at all', 'settings');",
    );
    page.wait_until_stored();
    page.reload();
    page.wait_for_text("#level-name", "Two Steps");
    page.find(".storage-warning")
        .wait_for_text("settings, info/lvl/trial.lvl/1");
    let (_, names) = backup_names(&page);
    assert_eq!(
        names.iter().filter(|it| it.starts_with("Damaged/")).count(),
        2
    );
    assert!(names.contains(&"Levels/trial.lvl".into()));
    page.reload();
    assert_eq!(stored_files(&page).len(), 4);
    assert!(!page.find(".storage-warning").is_shown());
}

#[test]
fn a_browser_that_may_erase_the_work_is_mentioned_once_there_is_some_and_only_once() {
    let page = Page::blank();
    page.preload("StorageManager.prototype.persist = async () => false");
    page.open("");
    page.open_files(&[("Trial.lvl", &trial_bytes())]);
    page.wait_for_level(1);
    page.wait_until_stored();
    assert!(!page.find(".storage-advice").is_shown());
    page.win("UU");
    page.find(".storage-advice").wait_for_text("may erase");
    for (width, height) in [(1280, 800), (390, 664)] {
        page.set_viewport(width, height, 1.0);
        page.wait_for("the window to make room", || {
            page.find(".main").bounds().bottom <= page.find(".storage-advice").bounds().top + 1.0
        });
        page.screenshot(&format!("eviction-advice-{width}"));
    }
    page.find(".storage-advice").button("Back Up Everything");
    assert!(page.download().name.ends_with(".zip"));
    page.reload();
    page.win("UUUUUU");
    page.wait_for_level(3);
    page.wait_until_stored();
    assert!(!page.find(".storage-advice").is_shown());
}

#[test]
fn a_database_that_fails_to_open_at_the_start_is_used_once_it_opens() {
    let page = Page::blank();
    page.preload(
        "const { open } = IDBFactory.prototype;
         IDBFactory.prototype.open = function (...args) {
             const request = open.apply(this, args);
             if (!sessionStorage.isMended) request.onupgradeneeded = (event) => (event.stopImmediatePropagation(), request.transaction.abort());
             return request;
         }",
    );
    page.open("?level=1");
    page.find(".storage-warning").wait_until_shown();
    page.run("sessionStorage.isMended = true");
    page.press("F");
    page.wait_for_score(0, 1);
    page.wait_until_stored();
    page.reload();
    page.wait_for_score(0, 1);
}
