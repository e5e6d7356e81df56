//! Personal bests and world records.

use lasertank::formats::{Recording, ScoreTable};
use lasertank::rules::Tile;
use lasertank_e2e::Page;

use crate::support::*;

fn import(page: &Page, name: &str, bytes: &[u8]) {
    page.menu(&["Extras", "Scores", "Import Scores..."]);
    page.choose_files(&[(name, bytes)]);
    page.expect_message("Files Opened", "Imported for Trial.lvl");
}

fn expect_scores(page: &Page, rows: &[&str]) {
    page.menu(&["Game", "View High Scores"]);
    page.wait_for_rows(rows);
    page.answer("High Scores", "Ok");
}

#[test]
fn only_a_better_score_asks_for_initials_and_they_keep_their_case() {
    let page = trial(1);
    page.press("FUU");
    page.dialog(NEW_SCORE).wait_for_text("- No Data -");
    page.role("textbox", "Initials").fill("abcdef");
    page.key("Enter");
    page.wait_for_level(2);

    page.key("P");
    page.wait_for_level(1);
    page.press("FUU");
    page.wait_for_level(2);

    page.key("P");
    page.wait_for_level(1);
    page.press("UU");
    page.dialog(NEW_SCORE)
        .wait_for_text("Old High Score > M:2 S: 1 I: abcd");
    page.role("textbox", "Initials").fill("Ж");
    page.find(".complaint").wait_for_text("Ж");
    page.role("textbox", "Initials").fill("ABCD");
    page.key("Escape");
    page.wait_for_level(2);
    expect_scores(&page, &["1 Two Steps 2 0 ABCD"]);
}

#[test]
fn the_world_list_marks_beaten_records_and_loads_levels() {
    let page = trial(1);
    import(
        &page,
        "TRIAL.GHS",
        &score_file(&[(2, 1, "Wr"), (6, 0, "Wr"), (1, 0, "Wr")]),
    );
    page.press("UU");
    page.expect_message(NEW_SCORE, "new world record");
    page.wait_for_level(2);
    page.press("UUUUUU");
    page.expect_message(NEW_SCORE, "Global HS : M: 6 S: 0 I: Wr");
    page.wait_for_level(3);
    page.menu(&["Game", "Global High Score List"]);
    let all = [
        "1** Two Steps 2 1 Wr> 2 0",
        "2 Corridor 6 0 Wr 6 0",
        "3 <b>Bold</b> &amp; 1 0 Wr",
    ];
    page.wait_for_rows(&all);
    page.button("Beat");
    page.wait_for_rows(&all[..1]);
    page.button("All");
    page.wait_for_rows(&all);
    page.find("#row-1").click();
    page.wait_for_level(2);
    page.key("V");
    page.dialog("High Scores").wait_until_shown();
    page.key("Up");
    page.key("Enter");
    page.wait_for_level(1);
}

#[test]
fn importing_keeps_the_better_score_and_exporting_gives_both() {
    let page = trial(1);
    page.win("UU");
    page.wait_for_level(2);
    import(
        &page,
        "Trial (1).hs",
        &score_file(&[(9, 9, "Old"), (0, 4, "Old"), (1, 0, "Old")]),
    );
    expect_scores(
        &page,
        &[
            "1 Two Steps 2 0",
            "2 Corridor",
            "3 <b>Bold</b> &amp; 1 0 Old",
        ],
    );
    page.menu(&["Extras", "Scores", "Export High Scores"]);
    let exported = page.download();
    assert_eq!(
        (exported.name.as_str(), exported.bytes),
        (
            "Trial.hs",
            score_file(&[(2, 0, ""), (0, 0, ""), (1, 0, "Old")])
        )
    );
}

#[test]
fn scores_that_come_before_their_levels_wait_for_them() {
    let page = Page::at("");
    page.open_files(&[("Trial.hs", &score_file(&[(5, 1, "Me")]))]);
    page.answer("Import Scores", "No");
    page.expect_message("Files Opened", "Kept until Trial.lvl");
    page.open_files(&[("trial.LVL", &trial_bytes())]);
    page.wait_for_level(1);
    expect_scores(&page, &["1 Two Steps 5 1 Me"]);
}

#[test]
fn an_updated_collection_keeps_the_scores_of_unchanged_boards() {
    let page = picked_trial();
    page.win("UU");
    page.wait_for_level(2);
    page.win("UUUUUU");
    page.wait_for_level(3);
    let mut updated = trial_levels();
    updated[0].name = lasertank::formats::Text::new("Renamed").unwrap();
    updated[1] = level("Corridor", None, &[("H9", Tile::Flag)]);
    updated.swap(0, 1);
    page.open_files(&[("Trial.lvl", &collection_bytes(&updated))]);
    page.answer("Replace Levels?", "Replace");
    page.expect_message("Files Opened", "Levels added: 1. Removed: 1.");
    page.wait_for_level(3);
    expect_scores(&page, &["1 Corridor", "2 Renamed 2 0"]);
}

#[test]
fn the_keys_of_a_best_score_can_be_saved_later_although_nothing_was_recording() {
    let page = picked_trial();
    assert!(
        !page
            .menu_item(&["Extras", "Scores", "Save Best Recording"])
            .is_enabled()
    );
    page.key("Escape");
    page.press("RUUU");
    page.role("textbox", "Initials").fill("MB");
    page.answer(NEW_SCORE, "Ok");
    page.wait_for_level(2);
    page.wait_until_stored();
    page.reload();
    page.key("P");
    page.wait_for_level(1);
    page.menu(&["Extras", "Scores", "Save Best Recording"]);
    page.role("textbox", "Please Enter Your Name").fill("Matt");
    page.key("Enter");
    let recording = Recording::read(&page.download().bytes).unwrap();
    assert_eq!(
        (recording.player.to_string().as_str(), recording.keys),
        ("MB  -Matt", keys("RUUU"))
    );
}

#[test]
fn the_same_play_gives_the_bytes_that_the_original_wrote() {
    let page = Page::at("");
    page.menu(&["Options", "AutoRecord"]);
    page.open_files(&[("sample.lvl", &written_by_original("sample.lvl"))]);
    page.wait_for_level(1);
    page.press("FLFLL");
    page.wait_for_score(2, 2);
    page.menu(&["Game", "Save Recording"]);
    page.role("textbox", "Please Enter Your Name")
        .fill("Sample Player");
    page.key("Enter");
    assert_eq!(
        page.download().bytes,
        written_by_original("sample_partial.lpb")
    );

    let expect_recording = |name: &str| {
        page.answer("Save Playback File", "Yes");
        let saved = page.download();
        assert_eq!(
            (saved.name.as_str(), saved.bytes),
            (name, written_by_original(name))
        );
    };
    page.press("LL");
    expect_recording("sample_0001.lpb");
    page.role("textbox", "Initials").fill("ABCD");
    page.answer(NEW_SCORE, "Ok");
    page.wait_for_level(2);
    page.key("S");
    page.wait_for_level(3);
    page.press("UU");
    expect_recording("sample_0003.lpb");
    page.answer(NEW_SCORE, "Ok");
    page.answer("You Won ! ! !", "Ok");

    page.menu(&["Extras", "Scores", "Export High Scores"]);
    let (exported, mut expected) = (page.download().bytes, written_by_original("sample.hs"));
    assert_eq!(ScoreTable::read(&expected).unwrap().len(), 3);
    // The unsolved second record holds leftovers of the first.
    expected[10..20].fill(0);
    assert_eq!(exported, expected);
}
