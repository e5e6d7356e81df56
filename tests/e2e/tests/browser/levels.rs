//! Moving between levels.

use lasertank::formats::Recording;
use lasertank_e2e::Page;

use crate::support::*;

const LIST: &str = "Pick Level to Load";
const FINALE: &str = "You Won ! ! !";

#[test]
fn the_list_loads_by_click_by_highlight_and_by_number() {
    let page = trial(2);
    page.button("Load Level");
    page.wait_for_rows(&[
        "1 Two Steps Tests",
        "2 Corridor Étude",
        "3 <b>Bold</b> &amp; Tests",
        "4 Ring Tests",
        "5 Last Step Tests",
    ]);
    page.find("[aria-selected=true]").wait_for_text("Corridor");
    page.find("#row-4").click();
    page.wait_for_level(5);

    page.menu(&["Game", "Load Level..."]);
    page.dialog(LIST).wait_until_shown();
    ["Home", "Down", "Down", "Enter"]
        .iter()
        .for_each(|key| page.key(key));
    page.wait_for_level(3);

    page.go_to_level(4);
    page.key("L");
    page.role("textbox", "or Direct Level Number Entry")
        .fill("x9y9");
    assert_eq!(page.find("dialog input").value(), "99");
    page.key("Enter");
    page.dialog(LIST).wait_for_text("There is no level 99.");
    page.answer(LIST, "Cancel");
    page.wait_for_level(4);
}

#[test]
fn a_long_list_scrolls_to_the_current_level_and_draws_few_rows() {
    let page = Page::at("");
    let levels: Vec<_> = (1..=5000)
        .map(|number| level(&format!("Number {number}"), None, &[]))
        .collect();
    page.open_files(&[("Long.lvl", &collection_bytes(&levels))]);
    page.wait_for_text("#level-name", "Number 1");
    page.go_to_level(4321);
    page.key("L");
    page.find("[aria-selected=true]")
        .wait_for_text("Number 4321");
    assert!(page.rows().len() < 60);
    page.key("PageDown");
    page.find("#row-4331").click();
    page.wait_for_level(4332);
}

#[test]
fn the_filter_searches_titles_authors_difficulty_and_unsolved_levels() {
    let page = trial(1);
    page.win("UU");
    page.wait_for_level(2);
    page.key("L");
    let filter = |text: &str, clicks: &[(&str, &str)], expected: &[&str]| {
        page.dialog(LIST).button("Filter");
        page.role("textbox", "Enter Search String").fill(text);
        clicks
            .iter()
            .for_each(|(role, name)| page.role(role, name).click());
        page.answer("Filter Level Data", "Ok");
        page.wait_for_eq(
            || {
                page.rows()
                    .iter()
                    .map(|row| row[..1].to_owned())
                    .collect::<Vec<_>>()
            },
            expected,
        );
    };
    filter("sTEP", &[], &["1", "5"]);
    filter("étu", &[("radio", "Author")], &["2"]);
    filter(
        "",
        &[("checkbox", "Filter by Difficulty"), ("button", "Easy")],
        &["3", "4"],
    );
    filter("step", &[("checkbox", "Only Unsolved Levels")], &["5"]);
    page.key("Enter");
    page.wait_for_level(5);
}

#[test]
fn the_difficulty_filter_starts_full_and_steers_skip_and_previous() {
    let page = trial(1);
    page.menu(&["Options", "Change Difficulty..."]);
    for name in ["Kids", "Easy", "Medium", "Hard", "Deadly"] {
        assert!(page.role("button", name).is_checked());
        page.button(name);
    }
    page.wait_for("Ok to be disabled", || {
        !page.role("button", "Ok").is_enabled()
    });
    page.button("All");
    page.button("Hard");
    page.answer("Game Difficulty", "Ok");
    page.menu(&["Game", "Skip Level"]);
    page.wait_for_level(3);
    page.button("Level >>");
    page.wait_for_level(4);
    page.button("<< Level");
    page.wait_for_level(3);
    page.menu(&["Game", "Previous Level"]);
    page.wait_for_level(1);
    page.go_to_level(5);
    page.key("S");
    page.expect_message(FINALE, "Difficulty Set = KEMD");
}

#[test]
fn completed_levels_can_be_skipped() {
    let page = trial(3);
    page.win("U");
    page.wait_for_level(4);
    page.menu(&["Options", "Skip Completed Levels"]);
    page.key("P");
    page.wait_for_level(2);
    page.key("S");
    page.wait_for_level(4);
}

#[test]
fn backspace_goes_back_through_the_history() {
    let page = trial(1);
    assert!(!page.menu_item(&["Game", "Last Level Played"]).is_enabled());
    page.key("Escape");
    page.go_to_level(5);
    page.go_to_level(2);
    page.key("Backspace");
    page.wait_for_level(5);
    page.menu(&["Game", "Last Level Played"]);
    page.wait_for_level(1);
}

#[test]
fn a_level_without_a_hint_says_so() {
    let page = trial(2);
    page.menu(&["Help", "Hint"]);
    page.expect_message("LaserTank Hint", "no hint");
}

#[test]
fn skipping_past_the_end_leaves_the_game_as_it_is() {
    let page = trial(5);
    page.press("F");
    page.wait_for_score(0, 1);
    page.key("S");
    page.expect_message(FINALE, "Completed 0 of 5 levels");
    page.win("U");
    page.expect_message(FINALE, "Completed 1 of 5 levels");
    page.wait_for_level(5);
}

#[test]
fn cancel_in_the_warning_changes_nothing() {
    let page = trial(2);
    page.press("U");
    page.wait_for_score(1, 0);
    page.key("P");
    page.answer(WARNING, "Cancel");
    page.open_files(&[("Other.lvl", &trial_bytes()[576 * 3..])]);
    page.answer(WARNING, "Cancel");
    page.press("UUUUU");
    page.dialog(NEW_SCORE).wait_for_text("Level Number : 2");
    page.answer(NEW_SCORE, "Ok");
    page.wait_for_text("#level-name", "<b>Bold</b> &amp;");
}

#[test]
fn yes_saves_the_level_played_and_a_cancelled_save_stays() {
    let page = trial(2);
    page.press("U");
    page.wait_for_score(1, 0);
    page.key("S");
    page.answer(WARNING, "Yes");
    page.answer("Recording Game", "Cancel");
    page.key("S");
    page.answer(WARNING, "Yes");
    page.answer("Recording Game", "Ok");
    let saved = page.download();
    let recording = Recording::read(&saved.bytes).unwrap();
    assert_eq!(
        (saved.name.as_str(), recording.level_number),
        ("Trial_0002.lpb", 2)
    );
    assert_eq!(
        (recording.level_name.to_string().as_str(), recording.keys),
        ("Corridor", keys("U"))
    );
    page.wait_for_level(3);
}

#[test]
fn warnings_can_be_disabled() {
    let page = trial(2);
    page.menu(&["Options", "Disable Warnings"]);
    page.press("U");
    page.wait_for_score(1, 0);
    page.key("S");
    page.wait_for_level(3);
}

#[test]
fn new_loads_the_remembered_level_or_else_the_first() {
    let page = picked_trial();
    page.go_to_level(4);
    page.menu(&["Game", "Exit"]);
    page.find(".opening").wait_until_shown();
    page.menu(&["Game", "New"]);
    page.wait_for_level(4);
    page.menu(&["Options", "Remember Last Level"]);
    page.button("New");
    page.wait_for_level(1);
}
