//! The Workshop loses nothing: reloads, several tabs, backups and failing storage.

use std::collections::BTreeMap;

use lasertank::rules::Size;
use lasertank_e2e::Page;
use lasertank_workshop::level::{Level, WorkshopFile};
use lasertank_workshop::rules::TileNumber;

use crate::level_browser::*;
use crate::storage::{BREAK_WRITES, MEND_WRITES};
use crate::storage_failures::{FAIL_READS, NOTE_CONNECTIONS};
use crate::support::*;
use crate::workshop::*;
use crate::workshop_editor::{exported, new_level, paint};

const DRAFTS: &str = "workshop/draft/";
const NO_LOCKS: &str = "delete Navigator.prototype.locks";

/// What the first three cells hold.
pub fn first_cells(page: &Page) -> String {
    let level = exported(page);
    String::from_iter(["A1", "B1", "C1"].map(|name| level.spots[cell(name)].tile.symbol()))
}

pub fn reload_when_stored(page: &Page) {
    page.wait_until_stored();
    page.reload();
}

fn back_up(page: &Page) -> Vec<u8> {
    page.menu(&["Files", "Back Up Everything"]);
    page.download().bytes
}

fn save(page: &Page) {
    page.key("Ctrl+S");
    page.find(".grip").wait_for_text("Saved in this browser");
}

fn play_and_store(page: &Page, keys: &str) {
    play_text(page, keys);
    page.wait_frames(3);
    page.wait_until_stored();
}

#[test]
fn two_tabs_on_one_level_keep_their_own_games_without_web_locks() {
    let page = workshop();
    page.preload(NO_LOCKS);
    page.reload();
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
    open_game(&page, "Attempt");
    expect_keys(&page, "W4");
}

#[test]
fn two_tabs_on_one_draft_keep_their_own_changes_without_web_locks() {
    let page = new_level();
    page.preload(NO_LOCKS);
    paint(&page, "Ice", &["A1"]);
    reload_when_stored(&page);
    let (first, second) = (page.tab(), page.new_tab());
    page.open("workshop/");
    for (tab, name) in [(&second, "B1"), (&first, "C1")] {
        page.switch_to(tab);
        paint(&page, "Ice", &[name]);
        page.wait_until_stored();
    }
    for (tab, cells) in [(&second, "__."), (&first, "_._")] {
        page.switch_to(tab);
        reload_when_stored(&page);
        assert_eq!(first_cells(&page), cells);
    }
    assert_eq!(stored_keys(&page, DRAFTS).len(), 2);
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
        let backup = back_up(&won(in_backup));
        let page = won(here);
        import(&page, &[("backup.zip", &backup)]);
        page.expect_message(SUMMARY, "Wins: 1");
        open_game(&page, "Your best");
        expect_keys(&page, better);
        assert_eq!(stored_keys(&page, "score/").len(), 2);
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
    page.key("Ctrl+Y");
    assert_eq!(first_cells(&page), "___");
    page.keys(&["Ctrl+Z"; 2]);
    assert_eq!(first_cells(&page), "_..");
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
        "const database = await new Promise((done) => indexedDB.open('lasertank').onsuccess = (event) => done(event.target.result));
         const draft = JSON.stringify({{ source: 'New', base: '00', file: {file} }});
         database.transaction('records', 'readwrite').objectStore('records').put(new TextEncoder().encode(draft), 'workshop/draft/1-1');"
    ));
    open_level(&page, OWN, "Old");
    page.wait_for_text("#level-name", "Old");
    page.wait_for_text("#origin", "Changes not saved");
}

#[test]
fn reloads_make_no_copies_of_a_draft_where_the_browser_has_no_locks() {
    let page = new_level();
    paint(&page, "Ice", &["A1"]);
    page.preload(NO_LOCKS);
    for _ in 0..2 {
        page.wait_until_stored();
        page.reload();
    }
    page.wait_until_stored();
    assert_eq!(stored_keys(&page, DRAFTS).len(), 1);
}

#[test]
fn a_save_for_which_there_is_no_room_says_so_and_the_draft_outlives_it() {
    let page = new_level();
    paint(&page, "Ice", &["A1"]);
    page.wait_until_stored();
    page.run(BREAK_WRITES);
    page.button("Save");
    page.find(".storage-warning").wait_until_shown();
    page.find(".grip").wait_for_text("Not stored");
    page.wait_until_stored();
    assert_eq!(stored_keys(&page, DRAFTS).len(), 1);
    page.run(MEND_WRITES);
    page.run("dispatchEvent(new Event('visibilitychange'))");
    page.find(".grip").wait_for_text("Saved in this browser");
    assert_eq!(stored_keys(&page, DRAFTS).len(), 0);
}

#[test]
fn a_draft_outlives_two_such_saves_while_smaller_things_are_stored() {
    let page = new_level();
    paint(&page, "Ice", &["A1"]);
    page.wait_until_stored();
    page.run(BREAK_WRITES);
    page.run(
        "window.refusals = 0; window.isRefused = (key) => key.startsWith('workshop/level/') && ++window.refusals",
    );
    for _twice in 0..2 {
        page.button("Save");
        page.wait_until_stored();
    }
    page.run("window.refusals = 0");
    page.wait_for("another try", || {
        page.menu(&["View", "Sound"]);
        page.eval("window.refusals > 0")
    });
    page.wait_until_stored();
    assert_eq!(stored_keys(&page, DRAFTS).len(), 1);
}

#[test]
fn what_the_workshop_could_not_store_is_stored_once_there_is_room() {
    let page = new_level();
    page.run(BREAK_WRITES);
    paint(&page, "Ice", &["A1"]);
    page.find(".storage-warning").wait_until_shown();
    page.run(MEND_WRITES);
    page.wait_for("the note to go", || {
        page.menu(&["View", "Sound"]);
        !page.find(".storage-warning").is_shown()
    });
    assert_eq!(stored_keys(&page, DRAFTS).len(), 1);
}

#[test]
fn keeping_a_replay_or_saving_during_a_stroke_leaves_one_level_and_no_draft() {
    let page = on_two_steps();
    for count in 1..=3 {
        page.press("F");
        page.wait_for_score(0, count);
        page.key("Ctrl+S");
        page.wait_for_text("#origin", "Saved in this browser");
        add_to_level(&page);
        page.wait_for_text("#origin", "Saved in this browser");
    }
    page.key("E");
    for name in ["A1", "B1"] {
        page.mouse_down(point_of(&page, name));
        save(&page);
        page.mouse_up(point_of(&page, name));
    }
    reload_when_stored(&page);
    page.find(".grip").wait_for_text("Saved in this browser");
    assert_eq!(exported(&page).replays.len(), 3);
    assert_eq!(first_cells(&page), "~~.");
    expect_listed(&page, &["Two Steps; Yours"], &["Trial"]);
}

#[test]
fn a_hundred_steps_on_the_largest_level_survive_reloads_at_either_end_and_after_saving() {
    let mut level = Level {
        name: "Vast".into(),
        ..Level::default()
    };
    level.resize(Size {
        columns: 100,
        rows: 100,
    });
    let picture = |tile: u16| (TileNumber::wrapping(tile), [[tile as u8; 4]; 1024].into());
    level.pictures = BTreeMap::from_iter((96..120).map(picture)).into();
    let page = workshop();
    let file = WorkshopFile::new(vec![level.clone()]).to_bytes();
    import(&page, &[("vast.json", &file)]);
    page.wait_for_text("#level-name", "Vast");
    page.key("E");
    page.find(".toolbox").wait_until_shown();
    page.keys(&[["Right", "Space"].repeat(50), ["Down", "Space"].repeat(50)].concat());
    let painted = exported(&page);

    reload_when_stored(&page);
    page.keys(&["Ctrl+Z"; 100]);
    reload_when_stored(&page);
    assert!(exported(&page) == level);
    assert_eq!(stored_keys(&page, DRAFTS).len(), 0);
    page.keys(&["Ctrl+Y"; 100]);
    assert!(exported(&page) == painted);
    save(&page);
    reload_when_stored(&page);
    page.keys(&["Ctrl+Z"; 100]);
    assert!(exported(&page) == level);
    page.find(".grip").wait_for_text("Changes not saved");
}

#[test]
fn deleting_the_level_being_edited_keeps_its_changes_and_never_calls_it_saved() {
    let page = new_level();
    paint(&page, "Ice", &["A1"]);
    save(&page);
    paint(&page, "Ice", &["B1"]);
    delete_own_level(&page, "Untitled; Yours");
    back_to_workshop(&page);
    assert_eq!(first_cells(&page), "__.");
    page.key("Ctrl+Z");
    assert_eq!(first_cells(&page), "_..");
    page.find(".grip").wait_for_text("Changes not saved");
    reload_when_stored(&page);
    page.find(".grip").wait_for_text("Changes not saved");
    save(&page);
    expect_listed(&page, &["Untitled; Yours"], &[]);
}

#[test]
fn a_level_that_another_tab_deletes_stays_as_a_draft() {
    let page = new_level();
    paint(&page, "Ice", &["A1"]);
    save(&page);
    page.wait_until_stored();
    let (first, _) = (page.tab(), page.new_tab());
    page.open("workshop/");
    delete_own_level(&page, "Untitled; Yours");
    page.wait_until_stored();
    page.close_tab(&first);
    page.run("dispatchEvent(new Event('focus'))");
    page.find(".grip").wait_for_text("Changes not saved");
    expect_listed(&page, &["Untitled; Unsaved draft"], &[]);
}

#[test]
fn deleting_the_collection_of_a_draft_keeps_the_draft() {
    let page = on_two_steps();
    page.key("E");
    paint(&page, "Ice", &["A1"]);
    choose_shelf(&page, "Trial");
    page.find(".shelf").button("Delete");
    page.answer("Delete", "Delete");
    back_to_workshop(&page);
    reload_when_stored(&page);
    assert_eq!(first_cells(&page), "_..");
    expect_listed(&page, &["Two Steps; Unsaved draft"], &[]);
}

#[test]
fn a_backup_from_the_workshop_is_whole_after_a_closed_connection_or_says_what_it_lacks() {
    let page = workshop();
    page.preload(NOTE_CONNECTIONS);
    page.preload(FAIL_READS);
    page.reload();
    page.menu(&["Build", "New Level"]);
    paint(&page, "Ice", &["A1"]);
    page.run("closeConnections()");
    save(&page);
    page.run("closeConnections()");
    let backup = back_up(&page);

    page.run("sessionStorage.unreadable = 'workshop/draft/'");
    page.menu(&["Files", "Back Up Everything"]);
    page.expect_message(ERROR, "No backup was made");
    drop(page);

    let page = workshop();
    import(&page, &[("backup.zip", &backup)]);
    page.expect_message(SUMMARY, "Workshop levels: 1.");
}

#[test]
fn a_draft_or_a_game_that_could_not_be_read_is_not_written_over() {
    let page = workshop();
    page.preload(FAIL_READS);
    play_and_store(&page, "W3");
    let reload_without = |prefix: &str| {
        page.wait_until_stored();
        page.run(&format!("sessionStorage.unreadable = '{prefix}'"));
        page.reload();
    };
    reload_without("game/");
    page.find(".storage-warning")
        .wait_for_text("games on this level could not be read");
    page.press("F");
    page.wait_for_score(0, 1);
    reload_without("nothing");
    open_game(&page, "Branch");
    expect_keys(&page, "W3");

    page.menu(&["Build", "New Level"]);
    paint(&page, "Ice", &["A1"]);
    reload_without(DRAFTS);
    page.find(".storage-warning")
        .wait_for_text("could not be read");
    reload_without("nothing");
    assert_eq!(first_cells(&page), "_..");
    reload_without(DRAFTS);
    page.key("E");
    paint(&page, "Ice", &["B1"]);
    reload_without("nothing");
    choose_shelf(&page, OWN);
    page.wait_for_text("#found", "2 levels");
    page.find(".card[aria-posinset='2'] .card-picture").click();
    page.wait_for_text(".grip [role=status]", "Changes not saved");
    page.wait_for_eq(|| first_cells(&page), "_..");
}

#[test]
fn both_pages_share_files_and_scores_and_one_backup_restores_the_work_of_both() {
    let page = picked_trial();
    page.win("UU");
    page.wait_for_level(2);
    page.wait_until_stored();
    page.open("workshop/");
    let set = tinted_set("", 9);
    let pack = zip_of(&[
        ("Game.BMP", set.sheet_bmp()),
        ("Mask.BMP", set.mask_bmp()),
        ("Trial.ghs", &score_file(&[(2, 0, "Wr")])),
    ]);
    import(&page, &[("Pack.zip", &pack)]);
    page.expect_message(SUMMARY, "Taken: 2");
    expect_listed(&page, &[], &["Trial"]);
    open_level(&page, "Trial", "Two Steps; Trial 1; Record tied");
    page.wait_for_text("#origin", "Trial.lvl, level 1, solved");
    page.key("N");
    page.wait_for_text("#level-name", "Corridor");
    page.press("FUUUUUU");
    page.wait_for_text("#origin", "Trial.lvl, level 2, solved");
    page.key("E");
    paint(&page, "Ice", &["A1"]);
    save(&page);
    page.wait_until_stored();
    page.open("");
    page.menu(&["Extras", "Backup", "Back Up Everything"]);
    let backup = page.download().bytes;
    drop(page);

    let page = workshop();
    import(&page, &[("backup.zip", &backup)]);
    page.expect_message(SUMMARY, "Wins: 2.");
    expect_listed(&page, &["Corridor; Yours"], &["Trial"]);
    page.open("");
    page.wait_for_text("#level-name", "Corridor");
    page.wait_for_eq(|| page.board_hash(), start_hash(&trial_levels()[1], &set));
    page.menu(&["Extras", "Scores", "Export High Scores"]);
    assert_eq!(
        page.download().bytes[..20],
        score_file(&[(2, 0, ""), (6, 1, "")])
    );
}
