//! The Workshop's tape: winding, watching, branching and its keys as text.

use lasertank::formats::Collection;
use lasertank_e2e::Button;

use crate::support::*;
use crate::workshop::*;

#[test]
fn home_and_end_wind_the_tape_and_keep_its_keys() {
    let page = workshop();
    play_text(&page, "U R4");
    page.wait_for_text("#turns", "5");
    page.key("Home");
    page.wait_for_text("#turns", "0");
    page.key("End");
    page.wait_for_text("#turns", "5");
    expect_keys(&page, "U R4");
}

#[test]
fn an_endless_ride_stops_and_says_so() {
    let page = on_two_steps();
    page.keys(&["N"; 3]);
    page.wait_for_text("#level-name", "Ring");
    play_text(&page, "U R5");
    page.wait_for_text("#outcome", "An endless ride.");
    page.find(".games").wait_for_text("Endless");
    page.find(".outcome").button("Undo");
    page.wait_for_text("#turns", "0");
}

#[test]
fn watching_a_solution_wins_nothing() {
    let page = workshop();
    page.role("combobox", "Speed").eval::<()>(
        "void (element.value = 'Eightfold speed', element.dispatchEvent(new Event('change')))",
    );
    open_game(&page, "Solution");
    page.wait_for_text("#outcome", "Solved!");
    page.wait_frames(5);
    assert_eq!(
        page.text("#origin"),
        format!("Puzzle 1 of {}", puzzles().len())
    );
}

#[test]
fn only_a_game_played_from_the_first_key_after_a_solution_is_a_win() {
    let page = on_two_steps();
    play_text(&page, "F U2");
    page.key("Ctrl+S");
    page.wait_for_text("#origin", "Saved in this browser, solved");
    add_to_level(&page);
    page.find(".games").wait_for_text("Solution");
    page.menu(&["Files", "Export Level"]);
    let file = page.download().bytes;
    drop(page);

    let page = workshop();
    import(&page, &[("a.json", &file)]);
    page.wait_for_text("#level-name", "Two Steps");
    open_game(&page, "Solution");
    page.wait_for_text("#outcome", "Solved!");
    page.key("U");
    page.press("U");
    page.find("#origin").wait_for_text("A solution, continued");
    page.wait_for_text("#outcome", "Solved!");
    page.wait_until_stored();
    page.reload();
    page.button("Play These Keys");
    page.wait_for_text("#outcome", "Solved!");
    page.wait_until_stored();
    assert_eq!(stored_keys(&page, "score/"), [""; 0]);
    page.key("R");
    page.press("UU");
    page.wait_for_text("#origin", "Saved in this browser, solved");
    assert_eq!(stored_keys(&page, "score/").len(), 1);
}

#[test]
fn edited_and_cleared_keys_are_stored() {
    let page = workshop();
    for keys in ["R U", "L U", ""] {
        play_text(&page, keys);
        page.wait_frames(10);
        page.reload();
        page.wait_for_eq(|| page.role("textbox", "Keys").value(), keys);
    }
}

#[test]
fn neither_watching_nor_playing_on_loses_a_game_or_a_win() {
    let (page, solution) = (workshop(), puzzles()[0].replays[0].keys.to_string());
    play_text(&page, &solution);
    page.find("#origin").wait_for_text("solved");
    play_text(&page, "W3");
    open_game(&page, "Your best");
    expect_keys(&page, &solution);
    page.key("R");
    page.key("W");
    page.wait_for("a branch", || {
        page.role("textbox", "Keys").value().ends_with('W')
    });
    page.wait_until_stored();
    page.reload();
    page.button("Back to Your Game");
    expect_keys(&page, "W3");
    page.wait_for_text("#turns", "3");
    page.find(".games").wait_for_text("Your best");
}

#[test]
fn a_classic_recording_is_scrubbed_redone_and_branched() {
    let page = studying_corridor();
    let timeline = page.find("[type=range]");
    page.click_at(timeline.point(0.57, 0.5), Button::Left);
    page.wait_for_text("#turns", "4");
    page.wait_for_score(3, 1);
    page.key("U");
    page.wait_for_score(2, 1);
    page.key("Y");
    page.button("Redo");
    page.wait_for_score(4, 1);
    page.press("RR");
    page.wait_for_eq(|| page.role("textbox", "Keys").value(), "U2 F U2 R2");
    export_keys(&page);
    let saved = page.download();
    assert_eq!(
        (saved.name.as_str(), recorded_letters(&saved.bytes).as_str()),
        ("Trial_0002.lpb", "UUFUURR")
    );
    page.reload();
    page.wait_for_text("#turns", "7");
    open_game(&page, "Somebody");
    expect_keys(&page, "U2 F U4");
}

#[test]
fn playback_runs_from_quarter_speed_to_instant() {
    let page = studying_corridor();
    for (speed, is_seen_midway) in [("Quarter speed", true), ("Instant", false)] {
        page.role("combobox", "Speed").eval::<()>(&format!(
            "void (element.value = '{speed}', element.dispatchEvent(new Event('change')))"
        ));
        page.run("window.shown = new Set(); new MutationObserver(() => shown.add(turns.textContent)).observe(turns, { childList: true })");
        page.button("Play");
        page.wait_for_text("#outcome", "Solved!");
        assert_eq!(page.eval::<bool>("shown.has('4')"), is_seen_midway);
        page.key("R");
        page.wait_for_text("#turns", "0");
    }
}

#[test]
fn typed_keys_are_played_and_a_mistake_is_pointed_out() {
    let page = studying_corridor();
    page.role("textbox", "Keys").fill("L3 x");
    page.button("Play These Keys");
    page.find(".study .complaint").wait_for_text("Character 4");
    page.role("textbox", "Keys").fill("l3 f2");
    page.button("Play These Keys");
    page.wait_for_score(2, 2);
    page.menu(&["Files", "Export as .lvl"]);
    assert_eq!(
        Collection::read(&page.download().bytes).unwrap().to_bytes(),
        trial_levels()[1].to_bytes()
    );
}
