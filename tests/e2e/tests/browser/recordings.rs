//! Recording, resuming and playback.

use lasertank::formats::{LevelNumber, Recording, Text};
use lasertank_e2e::{Button, Page};

use crate::support::*;

const PLAYBACK: &str = "Playback Game";

fn start_playback(page: &Page, number: u16, letters: &str) {
    page.menu(&["Game", "Playback Game..."]);
    page.choose_files(&[("any.lpb", &trial_recording(number, letters))]);
    page.dialog(PLAYBACK).wait_for_text("Recorded by Somebody");
    page.button("Ok");
    page.wait_for_text("#step", &format!("Step : 0 of {}", letters.len()));
}

fn resume(page: &Page, recording: &[u8]) {
    page.menu(&["Game", "Resume Recording"]);
    page.choose_files(&[("saved.lpb", recording)]);
}

#[test]
fn recording_shows_in_the_title_enables_saving_and_ends_with_the_level() {
    let page = trial(2);
    assert!(!page.menu_item(&["Game", "Save Recording"]).is_enabled());
    page.menu(&["Game", "Record Game"]);
    page.wait_for_text(".main .title", "LaserTank *** RECORDING ***");
    assert!(page.menu_item(&["Game", "Record Game"]).is_checked());
    page.key("Escape");
    page.key("S");
    page.wait_for_text(".main .title", "LaserTank");
}

#[test]
fn resuming_carries_on_recording_and_undo_reaches_back() {
    let page = trial(1);
    resume(&page, &trial_recording(2, "UUFU"));
    page.wait_for_level(2);
    page.wait_for_score(3, 1);
    page.key("U");
    page.key("U");
    page.press("RR");
    page.wait_for_score(3, 0);
    assert_eq!(saved_keys(&page), "UURR");
}

#[test]
fn a_resumed_solution_scores() {
    let page = trial(1);
    resume(&page, &trial_recording(1, "UU"));
    page.answer("Save Playback File", "No");
    page.expect_message(NEW_SCORE, "Moves : 2");
}

#[test]
fn resuming_stops_at_an_endless_ride_and_at_a_death() {
    let page = trial(1);
    resume(&page, &trial_recording(1, "LLUU"));
    page.answer(DEAD, "ReStart");
    resume(&page, &trial_recording(4, "UFF"));
    page.expect_message(ERROR, "last 2 keys");
    page.wait_for_score(1, 0);
}

#[test]
fn a_game_too_long_for_a_recording_is_never_cut() {
    let (page, letters) = (trial(2), "RRLL".repeat(65_500 / 4));
    resume(&page, &trial_recording(2, &letters));
    page.wait_for_score(32_750, 0);
    page.press("F");
    page.wait_for_score(32_750, 1);
    page.key("F6");
    page.dialog(ERROR).wait_for_text("this game has 65501");
    page.answer(ERROR, "Yes");
    assert_eq!(page.download().bytes, format!("{letters}F").as_bytes());
    page.wait_until_stored();
    page.reload();
    page.wait_for_score(32_750, 1);
    page.key("U");
    assert_eq!(saved_keys(&page), letters);
}

#[test]
fn step_plays_one_key_a_press_and_a_watched_win_does_not_score() {
    let page = trial(2);
    start_playback(&page, 1, "FUU");
    page.wait_for_level(1);
    page.press("R");
    page.click_cell("A1", Button::Right);
    page.button("Step");
    page.button("Play");
    page.button("Play");
    page.wait_for_text("#step", "Step : 2 of 3");
    page.wait_frames(10);
    page.wait_for_score(1, 1);
    page.button("Play");
    page.wait_for_text("#step", "Step : 3 of 3");
    page.answer(PLAYBACK, "Close");
    page.key("V");
    page.wait_for_rows(&[]);
    page.wait_for_level(1);
}

#[test]
fn playback_pauses_resets_and_hands_over() {
    let (page, letters) = (trial(2), "RRLL".repeat(20));
    start_playback(&page, 2, &letters);
    page.button("Slow");
    page.button("Play");
    page.wait_for("some keys", || page.text("#moves") != "0");
    page.button("Pause");
    page.button("Reset");
    page.wait_for_text("#step", "Step : 0 of 80");
    assert!(page.role("button", "Slow").is_checked());
    page.button("Fast");
    page.button("Play");
    page.wait_for_text("#step", "Step : 80 of 80");
    page.button("Close");
    page.answer(PLAYBACK, "Yes");
    page.wait_for_text(".main .title", "LaserTank *** RECORDING ***");
    page.press("F");
    page.wait_for_score(40, 1);
}

#[test]
fn cancel_before_playback_returns_to_play() {
    let page = trial(2);
    page.key("F7");
    page.choose_files(&[("any.lpb", &trial_recording(1, "UU"))]);
    page.answer(PLAYBACK, "Cancel");
    page.press("UUU");
    page.wait_for_score(3, 0);
}

#[test]
fn a_death_in_playback_shows_the_death_box() {
    let page = trial(2);
    start_playback(&page, 1, "FLL");
    page.button("Play");
    page.answer(DEAD, "Undo Last Move");
    page.wait_for_score(0, 1);
}

#[test]
fn a_recording_finds_its_level_by_name_or_says_that_there_is_none() {
    let page = trial(1);
    let mut recording = Recording::new(
        LevelNumber::FIRST,
        &trial_levels()[1],
        Text::default(),
        keys("U"),
    );
    resume(&page, &recording.to_bytes().unwrap());
    page.wait_for_level(2);
    recording.level_name = Text::new("corridor").unwrap();
    resume(&page, &recording.to_bytes().unwrap());
    page.dialog(ERROR).wait_for_text("corridor");
    page.expect_message(ERROR, "Trial.lvl");
    page.wait_for_score(1, 0);
}

#[test]
fn a_recording_opened_in_the_editor_gets_its_playback_controls() {
    let page = picked_trial();
    page.key("F9");
    page.find(".palette").wait_until_shown();
    page.drop_files(&[("a.lpb", &trial_recording(2, "UU"))]);
    page.button("Ok");
    page.find("#step").wait_for_text("0 of 2");
    page.answer("Playback Game", "Close");
    page.menu(&["Extras", "Stored Files..."]);
    page.dialog("Stored Files").wait_for_text("a.lpb");
}
