//! The screen tells the truth, and never goes silent.

use lasertank_e2e::{Button, Page, Reply, site_file, site_folder};

use crate::editor::{EDITOR, open_editor};
use crate::support::*;

const LIST: &str = "Pick Level to Load";

#[test]
fn a_level_that_the_editor_left_unchanged_scores() {
    let page = trial(1);
    open_editor(&page);
    page.key("F9");
    page.wait_for_text(".main .title", "LaserTank");
    page.win("UU");
    page.wait_for_level(2);
}

#[test]
fn changes_show_in_the_editor_and_make_a_marked_test() {
    let page = trial(1);
    open_editor(&page);
    let unchanged = page.text(".editor-status");
    assert!(unchanged.contains("Trial"), "{unchanged}");
    page.click_cell("G16", Button::Right);
    page.wait_for("the change to show", || {
        page.text(".editor-status") != unchanged
    });
    page.key("F9");
    page.answer(EDITOR, "No");
    page.wait_for_text(".main .title", "LaserTank - [Test]");
    page.wait_for_text("#level-number", "1 - Test");
}

#[test]
fn play_goes_on_while_the_help_stalls_and_it_can_be_cancelled() {
    let page = Page::blank();
    // Before the page opens, or the service worker would store the help.
    let help = Reply::new(site_file("help.html")).stall_after(10);
    page.server.route("help.html", help);
    page.server.route("Trial.lvl", Reply::new(trial_bytes()));
    page.open("?levels=Trial.lvl");
    page.wait_for_level(1);
    page.menu(&["Help", "Index"]);
    page.find(".activity").wait_for_text("Loading the help");
    page.win("UU");
    page.wait_for_level(2);
    page.find(".activity").button("Cancel");
    page.find(".activity").wait_until_gone();
}

#[test]
fn a_page_whose_code_cannot_load_says_so_and_offers_a_reload() {
    for (address, program) in [("", "lasertank-web"), ("workshop/", "workshop")] {
        for file in [format!("{program}_bg.wasm"), format!("{program}.js")] {
            let page = Page::blank();
            // The failure would be logged, at any time.
            page.preload("console.error = () => {}; onerror = () => true");
            page.server.route(&file, Reply::new("").status(503));
            page.goto(address);
            page.find("#loading").wait_for_text("could not be loaded");
            page.server.route(&file, Reply::new(site_file(&file)));
            page.button("Reload");
            page.wait_for_page("[role=menubar]");
        }
    }
}

#[test]
fn a_slow_second_download_warns_is_tried_again_and_runs_only_the_last_command() {
    let page = Page::blank();
    page.preload(
        "const wait = setTimeout, held = { 15000: 'timeOut', 2000: 'retry' };
         window.setTimeout = (run, ms) => held[ms] ? (window[held[ms]] = run, 0) : wait(run, ms)",
    );
    stall_the_second_download(&page);
    page.open("?level=1");
    page.find(".activity").wait_for_text("not stored yet");
    page.keys(&["H", "L", "L", "L"]);
    page.run("timeOut()");
    page.find(".activity").wait_for_text("Trying again");
    page.run("retry()");
    page.wait_for("the second try", || {
        page.server.release();
        page.dialog(LIST).is_shown()
    });
    page.answer(LIST, "Cancel");
    page.press("F");
    page.wait_for_score(0, 1);
    assert!(!page.find(".activity").is_shown());
}

#[test]
fn a_returning_player_sees_the_progress_of_the_second_download() {
    let page = Page::blank();
    page.preload("delete Navigator.prototype.serviceWorker");
    page.open("?level=1");
    page.press("F");
    page.wait_for_score(0, 1);
    page.wait_for_script("sessionStorage['lasertank-desk?level=1']");
    page.wait_until_stored();
    stall_the_second_download(&page);
    page.goto("");
    page.find(".activity progress").wait_until_shown();
    page.wait_for("the start", || {
        page.server.release();
        page.find(".board").is_shown()
    });
    page.wait_for_score(0, 1);
}

#[test]
fn a_solver_that_cannot_load_says_so() {
    let page = Page::blank();
    // Its install would fail on the missing file, and log that.
    page.preload("delete Navigator.prototype.serviceWorker");
    for file in std::fs::read_dir(site_folder()).unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        if name.starts_with("checker") && name.ends_with(".wasm") {
            page.server.route(&name, Reply::new("").status(404));
        }
    }
    page.goto("workshop/");
    page.wait_for_page("#level-name");
    page.menu(&["Build", "New Level"]);
    page.button("Check Level...");
    page.wait_for("the cause", || !page.text("dialog .complaint").is_empty());
    assert!(!page.find("dialog b").is_shown(), "a verdict is shown");
    page.wait_frames(30);
    page.screenshot("solver-missing");
}

#[test]
fn a_link_on_a_slow_line_shows_progress() {
    let page = Page::blank();
    page.server
        .route("Trial.lvl", Reply::new(trial_bytes()).stall_after(10));
    page.goto("?levels=Trial.lvl");
    page.find("progress").wait_until_shown();
    page.wait_for("the request", || {
        page.server.requests().contains(&"/Trial.lvl".to_owned())
    });
    page.dialog("Downloading").wait_for_text("Trial.lvl");
    page.server.release();
    page.wait_for_level(1);
}

#[test]
fn a_level_that_does_not_exist_and_an_empty_list_are_explained() {
    let page = trial(1);
    page.key("L");
    let number = page.role("textbox", "or Direct Level Number Entry");
    for typed in ["0", "6"] {
        number.fill(typed);
        page.find(".complaint").wait_for_text(&format!(
            "There is no level {typed}. The levels are 1 to 5."
        ));
    }
    page.dialog(LIST).button("Filter");
    page.role("textbox", "Enter Search String").fill("nothing");
    page.key("Enter");
    page.find(".list-note").wait_for_text("No level matches");
    page.screenshot("no-match");
    page.answer(LIST, "Cancel");
    page.key("G");
    page.find(".list-note").wait_for_text(".ghs");
}

#[test]
fn enter_on_the_opening_screen_plays() {
    let page = Page::at("");
    page.key("Enter");
    page.wait_for_level(1);
}

#[test]
fn a_western_language_is_proposed_for_a_pack() {
    let page = trial(1);
    page.open_files(&[("Language.dat", b"00,--,--,&D\xe9but\r\n")]);
    page.find("[aria-selected=true]").wait_for_text("Début");
}
