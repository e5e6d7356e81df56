//! Addresses: Open from URL, the link parameters, and what can go wrong.

use lasertank_e2e::{Page, Reply, Server};

use crate::support::*;

fn open_address(page: &Page, address: &str) {
    page.menu(&["Extras", "Open from URL..."]);
    page.role("textbox", "Address").fill(address);
    page.answer("Open from URL", "Ok");
}

#[test]
fn files_and_zips_come_from_another_site() {
    let (page, other) = (Page::at(""), Server::start());
    other.route("get", shared(trial_bytes()));
    other.route(
        "more.zip",
        shared(zip_of(&[("More.lvl", &trial_bytes()[576..])])),
    );
    open_address(&page, &other.url("get?id=7"));
    page.wait_for_text("#level-name", "Two Steps");
    open_address(&page, &other.url("more.zip"));
    page.wait_for_text("#level-name", "Corridor");
    page.open(&format!("?levels={}&level=3", other.url("more.zip")));
    page.wait_for_text("#level-name", "Ring");
}

#[test]
fn each_failure_has_its_own_message_and_a_way_forward() {
    let (page, other, gone) = (trial(2), Server::start(), Server::start());
    gone.stop();
    other.route("missing.lvl", shared("").status(404));
    other.route("busy.lvl", shared("").status(503));
    other.route("private.lvl", Reply::new(trial_bytes()));
    other.route(
        "page.lvl",
        shared("<!DOCTYPE html><html><body>Click here</body></html>"),
    );
    other.route("huge.ltg", shared(vec![0; 17 << 20]));
    let failures = [
        (other.url("missing.lvl"), "Check the address"),
        (other.url("busy.lvl"), "error 503"),
        (other.url("private.lvl"), "(CORS). Download the file"),
        (gone.url("any.lvl"), "could not be reached"),
        (other.url("page.lvl"), "download link"),
        (other.url("huge.ltg"), "limit of 16 MB"),
    ];
    for (address, advice) in failures {
        open_address(&page, &address);
        page.dialog(ERROR)
            .wait_for_text(address.rsplit('/').next().unwrap());
        page.expect_message(ERROR, advice);
    }
    page.wait_for_level(2);

    open_address(&page, &other.url("missing.lvl"));
    page.dialog(ERROR).wait_until_shown();
    other.route("missing.lvl", shared(trial_bytes()));
    page.button("Try Again");
    page.wait_for_level(1);
}

#[test]
fn a_download_shows_progress_can_be_cancelled_and_gives_up_when_it_stalls() {
    let page = Page::blank();
    page.preload("const wait = setTimeout; window.setTimeout = (run, ms) => wait(run, window.isImpatient && ms === 15000 ? 200 : ms)");
    page.server.route(
        "slow.lvl",
        Reply::new(trial_bytes().repeat(50)).stall_after(100_000),
    );
    page.open("");
    open_address(&page, "slow.lvl");
    page.wait_for_script("document.querySelector('progress')?.position > 0.3");
    page.answer("Downloading", "Cancel");
    assert_eq!(stored_files(&page).len(), 1);
    page.run("window.isImpatient = true");
    // Chromium holds a second request for an address until the first has let go of it.
    open_address(&page, "slow.lvl?again");
    page.expect_message(ERROR, "stalled");
}

#[test]
fn only_web_addresses_without_credentials_are_fetched() {
    let page = Page::at("?levels=javascript:alert(1)");
    page.expect_message(ERROR, "not a web address");
    page.menu(&["Extras", "Open from URL..."]);
    page.role("textbox", "Address")
        .fill(&page.server.url("a.lvl").replace("//", "//me:secret@"));
    page.find(".complaint").wait_for_text("password");
    assert!(!page.role("button", "Ok").is_enabled());
    assert!(!page.server.requests().iter().any(|path| path == "/a.lvl"));
}

#[test]
fn a_link_overwrites_nothing_and_reloading_it_keeps_the_attempt() {
    let page = picked_trial();
    page.press("U");
    page.wait_for_score(1, 0);
    page.wait_until_stored();
    let mut newer = trial_levels();
    newer.swap(0, 1);
    page.server
        .route("Trial.lvl", Reply::new(collection_bytes(&newer)));
    page.server
        .route("set.ltg", Reply::new(tinted_set("Linked", 9).to_bytes()));
    page.open("?levels=Trial.lvl&graphics=set.ltg");
    page.wait_for_text("#level-name", "Corridor");
    page.press("UUU");
    page.wait_for_score(3, 0);
    page.wait_until_stored();
    page.reload();
    page.wait_for_score(3, 0);
    assert_eq!(
        stored_files(&page)[1..],
        [
            "Trial.lvl Levels",
            "Trial.lvl (2) Levels",
            "set.ltg Graphics Linked"
        ]
    );

    page.open("");
    page.wait_for_text("#level-name", "Two Steps");
    page.wait_for_score(1, 0);
    page.key("Ctrl+G");
    assert!(page.role("button", "Internal Graphics").is_checked());
}

#[test]
fn a_reload_tries_a_failed_link_again_and_keeps_the_game_begun_meanwhile() {
    let page = Page::at("?levels=Trial.lvl");
    page.expect_message(ERROR, "Trial.lvl");
    page.button("Play");
    page.press("U");
    page.wait_for_score(1, 0);
    page.wait_until_stored();
    page.reload();
    page.expect_message(ERROR, "Trial.lvl");
    page.wait_for_score(1, 0);
    page.wait_until_stored();

    page.server.route("Trial.lvl", Reply::new(trial_bytes()));
    page.reload();
    page.wait_for_text("#level-name", "Two Steps");
    page.wait_until_stored();
    page.menu(&["Extras", "Unfinished Games..."]);
    page.answer("Unfinished Games", "Open");
    page.wait_for_score(1, 0);
}

#[test]
fn a_reload_tries_a_links_missing_recording_again_and_keeps_the_attempt() {
    let page = Page::blank();
    page.server.route("Trial.lvl", Reply::new(trial_bytes()));
    page.open("?levels=Trial.lvl&recording=win.lpb");
    page.expect_message(ERROR, "win.lpb");
    page.wait_for_level(1);
    page.press("U");
    page.wait_for_score(1, 0);
    page.wait_until_stored();
    page.reload();
    page.expect_message(ERROR, "win.lpb");
    page.wait_for_score(1, 0);
    page.server
        .route("win.lpb", Reply::new(trial_recording(2, "UUUUUU")));
    page.reload();
    page.wait_for_text("#step", "Step : 0 of 6");
}

#[test]
fn a_recording_link_opens_paused_playback_that_scores_nothing() {
    let page = Page::blank();
    page.server.route("Trial.lvl", Reply::new(trial_bytes()));
    page.server
        .route("win.lpb", Reply::new(trial_recording(2, "UUUUUU")));
    page.open("?levels=Trial.lvl&recording=win.lpb");
    page.wait_for_text("#step", "Step : 0 of 6");
    page.reload();
    page.wait_for_text("#step", "Step : 0 of 6");
    page.button("Play");
    page.wait_for_score(6, 0);
    page.answer("Playback Game", "Close");
    page.key("V");
    page.wait_for_rows(&[]);
}

#[test]
fn copy_link_shares_a_level_that_has_an_address() {
    let page = trial(2);
    page.key("S");
    page.wait_for_level(3);
    page.run("Clipboard.prototype.writeText = async (text) => { window.copied = text }");
    page.menu(&["Extras", "Copy Link"]);
    let link = page.role("textbox", "Link").value();
    assert_eq!(page.eval::<String>("copied"), link);
    page.new_tab();
    page.open(&link[link.find('?').unwrap()..]);
    page.wait_for_text("#level-name", "<b>Bold</b> &amp;");
}

#[test]
fn a_zip_link_is_copied_with_its_recording_and_works_out_of_reach_after_a_visit() {
    let (page, other) = (Page::blank(), Server::start());
    let (set, win) = (tinted_set("Linked", 9), trial_recording(2, "UUUUUU"));
    let zip = zip_of(&[
        ("Trial.lvl", &trial_bytes()),
        ("set.ltg", &set.to_bytes()),
        ("win.lpb", &win),
    ]);
    other.route("all.zip", shared(zip).header("Cache-Control", "no-store"));
    let zip = other.url("all.zip");
    page.open(&format!("?levels={zip}&graphics={zip}&recording={zip}"));
    page.answer("Playback Game", "Close");
    page.menu(&["Extras", "Copy Link"]);
    let link = page.role("textbox", "Link").value();
    assert_eq!(link.matches("all.zip").count(), 3, "{link}");
    page.wait_until_stored();

    other.stop();
    page.new_tab();
    page.open(&link[link.find('?').unwrap()..]);
    page.wait_for_text("#step", "Step : 0 of 6");
}

#[test]
fn a_link_followed_again_returns_to_its_level_while_a_reload_stays() {
    let page = trial(2);
    page.key("S");
    page.wait_for_level(3);
    page.wait_until_stored();
    page.reload();
    page.wait_for_level(3);
    page.open("?levels=Trial.lvl&level=2");
    page.wait_for_level(2);
}

#[test]
fn a_link_changes_neither_the_players_place_nor_their_graphics() {
    let page = picked_trial();
    page.go_to_level(4);
    page.open_files(&[("Own.ltg", &tinted_set("Own", 3).to_bytes())]);
    page.wait_until_stored();
    page.server
        .route("set.ltg", Reply::new(tinted_set("Linked", 9).to_bytes()));
    page.open("?level=2&graphics=set.ltg");
    page.wait_for_level(2);
    page.menu(&["Extras", "Stored Files..."]);
    page.find("#row-3").wait_for_text("set.ltg");
    page.find("#row-3").click();
    page.dialog("Stored Files").button("Delete");
    page.answer("Delete File", "Delete");
    page.wait_for_eq(|| page.rows().len(), 3);
    page.wait_until_stored();
    for _in_this_tab_and_a_new_one in 0..2 {
        page.open("");
        page.wait_for_text("#level-name", "Ring");
        page.key("Ctrl+G");
        page.dialog("Select Graphics Set")
            .wait_for_text("A Painter");
        page.new_tab();
    }
}

#[test]
fn each_collection_remembers_its_level() {
    let page = picked_trial();
    page.go_to_level(4);
    page.open_files(&[("Other.lvl", &trial_bytes()[576..])]);
    page.wait_for_text("#level-name", "Corridor");
    page.wait_until_stored();
    page.reload();
    page.menu(&["Extras", "Stored Files..."]);
    page.find("#row-2").click();
    page.answer("Stored Files", "Use");
    page.wait_for_text("#level-name", "Ring");
}

#[test]
fn a_win_on_a_linked_level_leaves_the_players_place_in_that_collection_alone() {
    let page = picked_trial();
    page.go_to_level(4);
    page.wait_until_stored();
    page.server.route("Trial.lvl", Reply::new(trial_bytes()));
    page.open("?levels=Trial.lvl&level=1");
    page.wait_for_level(1);
    page.win("UU");
    page.wait_for_level(2);
    page.button("New");
    page.wait_for_level(4);
}
