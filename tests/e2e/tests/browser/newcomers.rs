//! Lessons, solutions, and what to play next.

use lasertank_e2e::Page;

use crate::support::*;

const FINALE: &str = "You Won ! ! !";
const SHOW_SOLUTION: [&str; 2] = ["Extras", "Show Solution"];

#[test]
fn only_a_phone_shows_the_lesson_and_only_on_a_built_in_level() {
    let page = Page::at("?level=2");
    page.wait_for_level(2);
    assert!(!page.find(".lesson").is_shown());
    page.set_viewport(375, 553, 1.0);
    page.find(".lesson").wait_for_text("Tanks cannot swim.");
    assert!(!page.text(".lesson").contains("straight road"));
    page.open_files(&[("Trial.lvl", &trial_bytes())]);
    page.find(".lesson").wait_until_gone();
    assert!(!page.menu_item(&SHOW_SOLUTION).is_enabled());
}

#[test]
fn a_solution_does_not_score_and_the_game_outlasts_it_and_a_reload() {
    let page = Page::at("?level=1");
    page.wait_for_level(1);
    page.press("FU");
    page.wait_for_score(1, 1);
    page.menu(&SHOW_SOLUTION);
    page.button("Fast");
    page.wait_for_text("#step", "Step : 25 of 25");
    page.answer("Playback Game", "Close");
    page.wait_for_score(1, 1);
    assert!(
        !page
            .menu_item(&["Extras", "Scores", "Save Best Recording"])
            .is_enabled()
    );
    page.keys(&["Escape", "Escape", "Escape"]);

    page.menu(&SHOW_SOLUTION);
    page.wait_for_text("#shots", "0");
    page.wait_until_stored();
    page.reload();
    page.wait_for_score(1, 1);
    page.key("U");
    page.wait_for_score(0, 1);
}

#[test]
fn the_end_of_a_collection_offers_what_to_play_next() {
    let page = picked_trial();
    page.win("UU");
    page.wait_for_level(2);
    page.go_to_level(5);
    page.win("U");
    page.answer(FINALE, "Unsolved: Level 2");
    page.wait_for_level(2);

    page.go_to_level(5);
    page.key("S");
    page.answer(FINALE, "Play FirstSteps.lvl");
    page.wait_for_text("#level-name", "Roll Out");

    page.go_to_level(30);
    page.key("S");
    page.answer(FINALE, "Play Trial.lvl");
    page.wait_for_text("#level-name", "Corridor");

    page.go_to_level(5);
    page.key("S");
    page.button("Browse Levels");
    page.wait_for_page(".browser");
}

#[test]
fn the_opening_screen_leads_to_the_level_browser() {
    let page = Page::at("");
    page.button("Browse Levels");
    page.wait_for_page(".browser");
}
