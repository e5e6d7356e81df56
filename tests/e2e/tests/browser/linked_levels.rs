//! Links that hold their level, on both pages.

use lasertank::formats::link::Fragment;
use lasertank::formats::{Level, Recording};
use lasertank_e2e::Page;

use crate::support::*;
use crate::workshop::{expect_keys, puzzles};

const KEEP: &str = "Keep This Level";

fn link_to(level: &Level) -> String {
    Fragment::of_level(level).to_string()
}

/// As a click on a link to the open page does, this loads nothing.
fn follow(page: &Page, fragment: &str) {
    page.run(&format!("location.hash = {fragment:?}"));
}

fn shown_fragment(page: &Page) -> String {
    let link = page.role("textbox", "Link").value();
    link[link.find('#').unwrap()..].to_owned()
}

#[test]
fn a_copied_link_brings_a_local_level_and_its_game_and_the_level_can_be_kept() {
    let page = picked_trial();
    page.go_to_level(2);
    page.press("UU");
    page.wait_for_score(2, 0);
    page.run("Clipboard.prototype.writeText = async (text) => { window.copied = text }");
    page.menu(&["Extras", "Copy Link"]);
    assert_eq!(shown_fragment(&page), link_to(&trial_levels()[1]));
    page.role("checkbox", "Include the game so far").click();
    page.wait_for_script("copied.includes('&lpb=')");
    let link = shown_fragment(&page);

    page.new_tab();
    page.open(&format!("{link})."));
    page.wait_for_text("#step", "Step : 0 of 2");
    page.answer("Playback Game", "Close");
    assert_eq!(stored_files(&page).len(), 2);
    page.press("U");
    page.wait_for_score(1, 0);
    page.wait_until_stored();
    page.reload();
    page.wait_for_score(1, 0);
    page.button(KEEP);
    page.expect_message("Level Kept", "level 1 of FromLinks.lvl");
    page.wait_for_score(1, 0);
    assert!(stored_files(&page).contains(&"FromLinks.lvl Levels".to_owned()));
}

#[test]
fn a_link_in_an_open_tab_leaves_the_game_for_back_and_a_cut_off_one_changes_nothing() {
    let page = picked_trial();
    page.press("U");
    page.wait_for_score(1, 0);
    let link = link_to(&trial_levels()[2]);
    follow(&page, &link[..link.len() - 9]);
    page.expect_message(ERROR, "cut off");
    page.wait_for_score(1, 0);
    page.wait_until_stored();

    follow(&page, &link);
    page.wait_for_text("#level-name", "<b>Bold</b> &amp;");
    page.wait_until_stored();
    page.run("history.back()");
    page.wait_for_text("#level-name", "Two Steps");
    page.wait_for_score(1, 0);
}

#[test]
fn the_workshop_opens_a_links_level_and_game_and_keeps_the_level_if_asked() {
    let page = crate::workshop::workshop();
    let recording = Recording::read(&trial_recording(2, "UUR")).unwrap();
    let link = Fragment::of_level(&trial_levels()[1]).with_recording(&recording);
    follow(&page, &link.unwrap().to_string());
    page.wait_for_text("#level-name", "Corridor");
    expect_keys(&page, "U2 R");
    page.wait_until_stored();
    page.reload();
    page.wait_for_text("#origin", "From a link");
    expect_keys(&page, "U2 R");

    let linked = page.tab();
    page.new_tab();
    page.open("workshop/");
    page.wait_for_text("#level-name", &puzzles()[0].name);
    page.switch_to(&linked);
    page.button(KEEP);
    page.wait_for_text("#origin", "Saved in this browser");
    page.wait_for_script("location.hash === ''");
}

#[test]
fn in_the_workshop_back_and_forward_find_each_address_as_it_was_left() {
    let page = crate::workshop::workshop();
    let expect_draft = || {
        page.find(".toolbox").wait_until_shown();
        page.wait_for_script(
            "document.querySelector('#origin').textContent === 'Changes not saved'",
        );
    };
    page.press("FF");
    expect_keys(&page, "F2");
    page.wait_until_stored();
    follow(&page, &link_to(&trial_levels()[1]));
    page.wait_for_text("#level-name", "Corridor");
    page.key("E");
    page.find(".toolbox").wait_until_shown();
    let point = crate::workshop::point_of(&page, "C3");
    page.click_at(point, lasertank_e2e::Button::Left);
    expect_draft();
    page.wait_until_stored();

    page.run("history.back()");
    page.wait_for_text("#level-name", &puzzles()[0].name);
    expect_keys(&page, "F2");
    page.wait_until_stored();
    page.reload();
    page.wait_for_text("#level-name", &puzzles()[0].name);
    page.run("history.forward()");
    expect_draft();
    page.wait_until_stored();
    page.reload();
    expect_draft();
}
