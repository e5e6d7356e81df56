//! Nothing is lost: reloads, several tabs, failing storage and panics.

use lasertank_e2e::Page;

use crate::support::*;

#[test]
fn a_returning_player_lands_where_they_left_off_with_undo_and_settings() {
    let page = picked_trial();
    page.go_to_level(2);
    page.menu(&["Options", "Size", "Small"]);
    page.key("F5");
    page.press("UU");
    page.wait_for_score(2, 0);
    page.key("Ctrl+C");
    page.press("UF");
    page.wait_for_score(3, 1);
    page.key("R");
    page.wait_until_stored();

    let (old, new) = (page.tab(), page.new_tab());
    page.switch_to(&old);
    page.close_tab(&new);
    page.open("");
    page.wait_for_text("#level-name", "Corridor");
    page.wait_for_text(".main .title", "LaserTank *** RECORDING ***");
    assert_eq!(page.find("#objects").bounds().width, 384.0);
    page.key("U");
    page.wait_for_score(3, 1);
    page.key("U");
    page.wait_for_score(3, 0);
    page.button("Restore Position");
    page.wait_for_score(2, 0);
}

#[test]
fn a_reload_keeps_a_death_and_a_victory() {
    let page = picked_trial();
    page.press("FLL");
    page.dialog(DEAD).wait_until_shown();
    page.wait_until_stored();
    page.reload();
    page.answer(DEAD, "Undo Last Move");
    page.press("UUU");
    page.dialog(NEW_SCORE).wait_until_shown();
    page.wait_until_stored();
    page.reload();
    page.role("textbox", "Initials").fill("Me");
    page.answer(NEW_SCORE, "Ok");
    page.wait_for_level(2);
    page.key("V");
    page.wait_for_rows(&["1 Two Steps 2 1 Me"]);
}

#[test]
fn two_tabs_keep_their_own_attempts() {
    let page = picked_trial();
    page.go_to_level(2);
    page.press("UU");
    page.wait_for_score(2, 0);
    page.wait_until_stored();
    let (first, second) = (page.tab(), page.new_tab());
    page.open("");
    page.wait_for_score(2, 0);
    page.press("FF");
    page.wait_for_score(2, 2);
    page.wait_until_stored();

    page.switch_to(&first);
    page.reload();
    page.wait_for_score(2, 0);
    page.press("U");
    page.wait_for_score(3, 0);
    page.wait_until_stored();
    page.close_tab(&second);
    page.reload();
    page.wait_for_score(2, 2);

    page.menu(&["Extras", "Unfinished Games..."]);
    page.find("[role=option]").wait_for_text("2 Corridor");
    page.answer("Unfinished Games", "Open");
    page.wait_for_score(3, 0);
}

#[test]
fn two_tabs_keep_each_others_scores_and_settings() {
    let page = picked_trial();
    page.wait_until_stored();
    let (first, second) = (page.tab(), page.new_tab());
    // Deaf to the first tab, it goes on believing that there is no score.
    page.preload("BroadcastChannel.prototype.addEventListener = () => {}");
    page.open("");
    page.switch_to(&first);
    page.key("N");
    page.win("UU");
    page.wait_for_level(2);
    page.wait_until_stored();

    page.switch_to(&second);
    page.key("A");
    page.win("FUU");
    page.wait_for_level(2);
    page.win("UUUUUU");
    page.wait_for_level(3);
    page.wait_until_stored();

    page.switch_to(&first);
    for _before_and_after_a_reload in 0..2 {
        page.key("V");
        page.wait_for_rows(&["1 Two Steps 2 0", "2 Corridor 6 0"]);
        page.reload();
    }
    assert!(!page.menu_item(&["Options", "Sound"]).is_checked());
    assert!(!page.menu_item(&["Options", "Animation"]).is_checked());
}

fn plays_on_and_offers_the_files(page: &Page) {
    page.open_files(&[("Trial.lvl", &trial_bytes())]);
    page.wait_for_text("#level-name", "Two Steps");
    page.find(".storage-warning")
        .wait_for_text("full or switched off");
    page.win("UU");
    page.wait_for_level(2);
    page.press("U");
    page.wait_for_score(1, 0);
    page.button("Export High Scores");
    assert_eq!(page.download().bytes, score_file(&[(2, 0, "")]));
    page.button("Save This Game");
    page.answer("Recording Game", "Ok");
    assert_eq!(recorded_letters(&page.download().bytes), "U");
    page.button("Export Files...");
    page.wait_for_rows(&["FirstSteps.lvl Levels built in", "Trial.lvl Levels"]);
}

/// Its bar moves the menus up, so a click that is aimed before it has come would miss.
pub fn wait_for_warning(page: &Page) {
    page.find(".storage-warning").wait_until_shown();
    page.wait_frames(3);
}

#[test]
fn without_storage_the_game_plays_says_so_and_offers_the_files() {
    let page = Page::blank();
    page.preload(
        "IDBFactory.prototype.open = () => { throw new DOMException('denied', 'SecurityError') }",
    );
    page.open("");
    wait_for_warning(&page);
    plays_on_and_offers_the_files(&page);
}

#[test]
fn without_storage_a_level_does_not_wait_for_the_rest_of_the_code() {
    let page = Page::blank();
    page.preload(
        "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError') }",
    );
    stall_the_second_download(&page);
    page.open("?level=1");
    page.press("F");
    page.wait_for_score(0, 1);
}

#[test]
fn with_full_storage_the_game_plays_says_so_and_offers_the_files() {
    let page = Page::at("");
    // A browser that runs out of room aborts the transaction when it comes to commit.
    page.run("IDBTransaction.prototype.commit = IDBTransaction.prototype.abort");
    plays_on_and_offers_the_files(&page);
}

#[test]
fn a_panic_shows_a_message_and_a_reload_brings_the_game_back() {
    let page = trial(2);
    page.press("U");
    page.wait_for_score(1, 0);
    page.wait_until_stored();
    page.run(
        "CanvasRenderingContext2D.prototype.putImageData = () => { throw new Error('broken') }",
    );
    let shown: String = page.eval("await new Promise((shown) => { const look = () => crash.open ? shown(crash.innerText) : setTimeout(look); look() })");
    assert!(shown.contains("canvas refused"), "{shown}");
    page.goto("help.html");
    assert!(
        page.take_errors()
            .iter()
            .any(|error| error.contains("panicked"))
    );
    page.open("");
    page.wait_for_score(1, 0);
}

/// Refuses to store the values for which `isRefused(key)` holds, which is all of them at first.
pub const BREAK_WRITES: &str = "window.isRefused = () => true;
    for (const verb of ['put', 'add']) {
        const write = IDBObjectStore.prototype[verb];
        IDBObjectStore.prototype[verb] = function (value, key) {
            if (isRefused(key)) throw new DOMException('full', 'QuotaExceededError');
            return write.call(this, value, key);
        };
    }";
pub const MEND_WRITES: &str = "window.isRefused = () => false";

#[test]
fn what_could_not_be_stored_is_stored_once_there_is_room() {
    let page = Page::at("");
    page.run(BREAK_WRITES);
    page.open_files(&[("Trial.lvl", &trial_bytes())]);
    page.wait_for_level(1);
    page.win("UU");
    page.wait_for_level(2);
    page.run(MEND_WRITES);
    page.press("U");
    page.find(".storage-warning").wait_until_gone();
    page.reload();
    page.key("V");
    page.wait_for_rows(&["1 Two Steps 2 0"]);
}

#[test]
fn a_score_that_could_not_be_stored_never_replaces_another_tabs_better_one() {
    let page = picked_trial();
    page.wait_until_stored();
    let (first, second) = (page.tab(), page.new_tab());
    page.open("");
    page.run(BREAK_WRITES);
    page.press("FUU");
    page.dialog(NEW_SCORE).wait_until_shown();
    page.switch_to(&first);
    page.win("UU");
    page.wait_until_stored();
    page.switch_to(&second);
    page.run(MEND_WRITES);
    page.answer(NEW_SCORE, "Ok");
    page.wait_for_level(2);
    page.wait_until_stored();
    page.reload();
    page.key("V");
    page.wait_for_rows(&["1 Two Steps 2 0"]);
}

#[test]
fn an_attempt_whose_collection_is_gone_keeps_that_name() {
    let page = Page::at("");
    page.run(BREAK_WRITES);
    page.open_files(&[("Trial.lvl", &trial_bytes())]);
    page.wait_for_level(1);
    // Only small records fit.
    page.run("window.isRefused = (key) => key.startsWith('file/')");
    page.go_to_level(2);
    page.press("U");
    page.wait_for_score(1, 0);
    page.wait_until_stored();
    page.reload();
    page.expect_message(ERROR, "Trial.lvl: It is no longer stored");
    ["F5", "F6"].iter().for_each(|key| page.key(key));
    page.answer("Recording Game", "Ok");
    assert_eq!(page.download().name, "Trial_0002.lpb");
}

#[test]
fn a_tab_that_opened_a_copy_keeps_it_when_the_first_moves_on() {
    let page = picked_trial();
    page.press("U");
    page.wait_for_score(1, 0);
    page.wait_until_stored();
    let (first, second) = (page.tab(), page.new_tab());
    page.open("");
    page.wait_until_stored();
    page.switch_to(&first);
    page.key("S");
    page.answer(WARNING, "No");
    page.wait_for_level(2);
    page.wait_until_stored();
    page.switch_to(&second);
    page.reload();
    page.wait_for_score(1, 0);
}

#[test]
fn reloads_keep_the_attempt_where_the_browser_has_no_locks() {
    let page = Page::blank();
    page.preload("delete Navigator.prototype.locks");
    page.open("?level=1");
    page.press("U");
    for _ in 0..3 {
        page.wait_for_score(1, 0);
        page.wait_until_stored();
        page.reload();
    }
    page.wait_for_score(1, 0);
}

#[test]
fn a_win_cannot_be_taken_back_before_its_recording_is_offered() {
    let page = trial(1);
    page.key("F5");
    // Holds up the storing of the score, which comes before the offer.
    page.run(
        "const database = await new Promise((done) => indexedDB.open('lasertank').onsuccess = (event) => done(event.target.result));
         const records = database.transaction('records', 'readwrite').objectStore('records');
         const spin = () => { if (!window.isReleased) records.count().onsuccess = spin };
         spin();",
    );
    page.press("UU");
    page.wait_for_score(2, 0);
    page.key("R");
    page.run("window.isReleased = true");
    page.answer("Save Playback File", "Yes");
    page.answer("Recording Game", "Ok");
    assert_eq!(recorded_letters(&page.download().bytes), "UU");
}

#[test]
fn a_duplicated_tab_leaves_the_first_its_game() {
    let page = picked_trial();
    page.press("U");
    page.wait_for_score(1, 0);
    page.wait_until_stored();
    let (first, notes): (_, String) = (page.tab(), page.eval("JSON.stringify(sessionStorage)"));
    page.new_tab();
    page.goto("help.html");
    page.run(&format!("Object.assign(sessionStorage, {notes})"));
    page.open("");
    page.press("FF");
    page.wait_for_score(1, 2);
    page.wait_until_stored();
    page.switch_to(&first);
    page.reload();
    page.wait_for_score(1, 0);
}
