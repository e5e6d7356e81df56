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

/// For a level that has a recording stored.
fn resume_another(page: &Page, recording: &[u8]) {
    page.menu(&["Game", "Resume Recording"]);
    page.answer("Resume Recording", "From Disk...");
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
    resume_another(&page, &trial_recording(4, "UFF"));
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
    resume_another(&page, &recording.to_bytes().unwrap());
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

fn recording_by(player: &str, number: u16, letters: &str) -> Vec<u8> {
    let mut recording = Recording::read(&trial_recording(number, letters)).unwrap();
    recording.player = Text::new(player).unwrap();
    recording.to_bytes().unwrap()
}

#[test]
fn imported_wins_become_scores_only_for_the_player_who_is_chosen() {
    const OFFER: &str = "Are These Your Wins?";
    let page = trial(1);
    let zip = zip_of(&[
        ("1.lpb", &recording_by("MB  -Matt", 1, "FUU")),
        ("3.lpb", &recording_by("MB  -Matt", 3, "U")),
        ("best.lpb", &recording_by("Ann", 1, "UU")),
        ("endless.lpb", &recording_by("Bob", 4, "UFF")),
    ]);
    let open_and_choose = |keys: &[&str]| {
        page.drop_files(&[("Mine.zip", &zip)]);
        page.dialog(OFFER).wait_for_text("MB");
        page.wait_for_rows(&[
            "None of them",
            "MB -Matt Wins: 2, new bests: 2",
            "Ann Wins: 1, new bests: 1",
        ]);
        page.keys(keys);
        page.answer("Files Opened", "Ok");
    };
    open_and_choose(&["Enter"]);
    open_and_choose(&["Down", "Enter"]);
    page.key("V");
    page.wait_for("Matt's scores", || {
        let rows = page.rows();
        rows.iter().filter(|row| row.contains("MB")).count() == 2
    });
}

#[test]
fn playback_and_resume_offer_what_is_stored_before_the_disk() {
    let page = trial(1);
    page.drop_files(&[
        ("start.lpb", &recording_by("Ann", 1, "FU")),
        (
            "cpu.lpb",
            &recording_by("LaserTank Solver (computer)", 1, "UU"),
        ),
        (
            "half.lpb",
            &recording_by("LaserTank Solver (computer)", 2, "UUUUU"),
        ),
    ]);
    page.answer("Files Opened", "Ok");
    page.key("F7");
    page.dialog(PLAYBACK).wait_for_text("The solver");
    page.button("Watch");
    page.wait_for_text("#step", "Step : 0 of 2");
    page.answer(PLAYBACK, "Close");

    page.key("F8");
    page.answer("Resume Recording", "Resume");
    page.wait_for_score(1, 1);
    page.key("R");
    page.key("F7");
    page.answer(PLAYBACK, "From Disk...");
    page.choose_files(&[("any.lpb", &trial_recording(2, "U"))]);
    page.dialog(PLAYBACK).button("Ok");
    page.wait_for_text("#step", "Step : 0 of 1");
    page.answer(PLAYBACK, "Close");

    // Finishing the solver's route sets no score, so no dialog is in the way of the next list.
    page.key("F8");
    page.dialog("Resume Recording").wait_for_text("half");
    page.key("Down");
    page.answer("Resume Recording", "Resume");
    page.wait_for_score(5, 0);
    page.press("U");
    page.wait_for_score(6, 0);
    page.key("V");
    page.wait_for_rows(&[]);
}

#[test]
fn a_recording_plays_on_the_level_of_its_name_that_it_wins() {
    let (page, mut levels) = (trial(1), trial_levels());
    levels[1].name = levels[0].name.clone();
    page.open_files(&[("Twins.lvl", &collection_bytes(&levels))]);
    page.wait_until_stored();
    page.drop_files(&[("Trial_0001.lpb", &trial_recording(1, "UUUUUU"))]);
    page.dialog(PLAYBACK).button("Ok");
    page.wait_for_level(2);
}
