//! The Workshop loses nothing: reloads, several tabs, backups and failing storage.

use lasertank_e2e::Page;
use lasertank_workshop::level::{Level, WorkshopFile};

use crate::storage::{BREAK_WRITES, MEND_WRITES};
use crate::support::*;
use crate::workshop::{import, play_text, stored_keys, workshop};
use crate::workshop_editor::{exported, new_level, paint};

#[track_caller]
fn expect_keys(page: &Page, keys: &str) {
    page.wait_for_eq(|| page.role("textbox", "Keys").value(), keys);
}

fn play_and_store(page: &Page, keys: &str) {
    play_text(page, keys);
    page.wait_frames(3);
    page.wait_until_stored();
}

#[test]
fn two_tabs_on_one_level_keep_their_own_games() {
    let page = workshop();
    play_and_store(&page, "W2");
    let (first, second) = (page.tab(), page.new_tab());
    page.open("workshop/");
    expect_keys(&page, "W2");
    play_and_store(&page, "F W");
    page.switch_to(&first);
    play_and_store(&page, "W4");
    page.reload();
    expect_keys(&page, "W4");
    page.close_tab(&second);
    page.reload();
    expect_keys(&page, "F W");
    page.button("Watch: Another tab's game");
    expect_keys(&page, "W4");
}

fn on_two_steps() -> Page {
    let page = workshop();
    import(&page, &[("Trial.lvl", &trial_bytes())]);
    page.wait_for_text("#level-name", "Two Steps");
    page
}

#[test]
fn of_two_wins_a_backup_leaves_the_better_score_however_many_keys_it_has() {
    let (better, shorter) = ("W5 U2", "F U2");
    let won = |keys| {
        let page = on_two_steps();
        play_text(&page, keys);
        page.find("#origin").wait_for_text("solved");
        page
    };
    for (here, in_backup) in [(better, shorter), (shorter, better)] {
        let backup = {
            let page = won(in_backup);
            page.menu(&["Files", "Back Up Everything"]);
            page.download().bytes
        };
        let page = won(here);
        import(&page, &[("backup.json", &backup)]);
        page.expect_message("Imported", "Wins: 1");
        page.button("Watch: Your best win");
        expect_keys(&page, better);
        assert_eq!(stored_keys(&page, "win/").len(), 1);
    }
}

#[test]
fn opening_a_recording_from_the_editor_leaves_the_attempt_alone() {
    let page = on_two_steps();
    play_and_store(&page, "F3");
    page.key("E");
    page.find(".toolbox").wait_until_shown();
    import(&page, &[("a.lpb", &trial_recording(2, "UU"))]);
    page.wait_for_text("#level-name", "Corridor");
    page.key("P");
    page.wait_for_text("#level-name", "Two Steps");
    expect_keys(&page, "F3");
}

#[test]
fn a_draft_keeps_its_undo_and_redo_over_a_reload() {
    let page = new_level();
    paint(&page, "Ice", &["A1", "B1", "C1"]);
    page.key("Ctrl+Z");
    page.wait_until_stored();
    page.reload();
    let row = || {
        let level = exported(&page);
        String::from_iter(["A1", "B1", "C1"].map(|name| level.spots[cell(name)].tile.symbol()))
    };
    page.key("Ctrl+Y");
    assert_eq!(row(), "___");
    page.keys(&["Ctrl+Z"; 2]);
    assert_eq!(row(), "_..");
}

#[test]
fn a_draft_stored_without_undo_steps_opens() {
    let page = workshop();
    let level = Level {
        name: "Old".into(),
        ..Level::default()
    };
    let file = String::from_utf8(WorkshopFile::new(vec![level]).to_bytes()).unwrap();
    page.run(&format!(
        "const database = await new Promise((done) => indexedDB.open('lasertank-workshop').onsuccess = (event) => done(event.target.result));
         const draft = JSON.stringify({{ source: 'New', base: '00', file: {file} }});
         database.transaction('records', 'readwrite').objectStore('records').put(new TextEncoder().encode(draft), 'draft/1-1');"
    ));
    page.key("L");
    page.find("[role=option]").wait_until_shown();
    page.keys(&["End", "Enter"]);
    page.wait_for_text("#level-name", "Old");
    page.wait_for_text("#origin", "Changes not saved");
}

#[test]
fn reloads_make_no_copies_of_a_draft_where_the_browser_has_no_locks() {
    let page = new_level();
    paint(&page, "Ice", &["A1"]);
    page.preload("delete Navigator.prototype.locks");
    for _ in 0..2 {
        page.wait_until_stored();
        page.reload();
    }
    page.wait_until_stored();
    assert_eq!(stored_keys(&page, "draft/").len(), 1);
}

#[test]
fn a_draft_outlives_a_save_for_which_there_is_no_room() {
    let page = new_level();
    paint(&page, "Ice", &["A1"]);
    page.wait_until_stored();
    page.run(BREAK_WRITES);
    page.button("Save");
    page.find(".storage-note").wait_until_shown();
    page.wait_until_stored();
    assert_eq!(stored_keys(&page, "draft/").len(), 1);
}

#[test]
fn a_draft_outlives_two_such_saves_while_smaller_things_are_stored() {
    let page = new_level();
    paint(&page, "Ice", &["A1"]);
    page.wait_until_stored();
    page.run(
        "const put = IDBObjectStore.prototype.put;
        IDBObjectStore.prototype.put = function (value, key) {
            if (!key.startsWith('level/')) return put.call(this, value, key);
            window.refusals = (window.refusals ?? 0) + 1;
            throw new DOMException('full', 'QuotaExceededError');
        }",
    );
    for _twice in 0..2 {
        page.button("Save");
        page.wait_until_stored();
    }
    page.run("refusals = 0");
    page.wait_for("another try", || {
        page.menu(&["View", "Sound"]);
        page.eval("refusals > 0")
    });
    page.wait_until_stored();
    assert_eq!(stored_keys(&page, "draft/").len(), 1);
}

#[test]
fn what_the_workshop_could_not_store_is_stored_once_there_is_room() {
    let page = new_level();
    page.run(BREAK_WRITES);
    paint(&page, "Ice", &["A1"]);
    page.find(".storage-note").wait_until_shown();
    page.run(MEND_WRITES);
    page.wait_for("the note to go", || {
        page.menu(&["View", "Sound"]);
        !page.find(".storage-note").is_shown()
    });
    assert_eq!(stored_keys(&page, "draft/").len(), 1);
}
