//! The Workshop as a study bench: the way there and back, and a level's games.

use lasertank::formats::Recording;
use lasertank_e2e::{Button, Page};

use crate::support::*;
use crate::workshop::*;
use crate::workshop_editor::paint;

fn study(page: &Page) {
    page.menu(&["Extras", "Study This Position"]);
    page.wait_for_page(".workshop");
}

fn go_back(page: &Page) {
    page.button("Back to Classic");
    page.wait_for_page("#level-number, .palette:not(.toolbox *)");
}

/// Each game's title, score, origin and outcome. Its date is only looked for.
#[track_caller]
fn expect_games(page: &Page, expected: &[&str]) {
    let rows = "[...document.querySelectorAll('.games .cells')].map((row) => {
        const [title, score, origin, date, outcome] = [...row.querySelectorAll('span')].map((it) => it.textContent);
        return [title, score, origin, outcome].join('; ') + (/\\d:\\d/.test(date) ? '' : '; no date');
    })";
    page.wait_for_eq(|| page.eval::<Vec<String>>(rows), expected);
}

#[test]
fn a_position_goes_to_the_workshop_and_back_and_a_win_there_is_the_players() {
    let page = trial(2);
    page.press("UUF");
    page.wait_for_score(2, 1);
    study(&page);
    page.wait_for_text("#origin", "Trial.lvl, level 2");
    page.wait_for_text("#byline", "By Étude · Hard");
    expect_keys(&page, "U2 F");
    page.wait_for_score(2, 1);
    page.key("U");
    page.press("UU");
    page.wait_for_score(4, 0);
    go_back(&page);
    page.wait_for_level(2);
    page.wait_for_score(4, 0);
    page.key("U");
    page.wait_for_score(3, 0);
    page.wait_until_stored();
    page.reload();
    page.wait_for_score(3, 0);

    study(&page);
    page.press("UUU");
    page.wait_for_text("#best", "Your best: 6 / 0");
    expect_games(
        &page,
        &[
            "Your best; 6 moves, 0 shots; You; Won",
            "Attempt; 2 moves, 1 shot; You; Unfinished",
        ],
    );
    page.find(".games").button("Export");
    page.role("textbox", "Your name, for the recording")
        .fill("Ann");
    page.answer("Export Recording", "Ok");
    let saved = page.download();
    let recording = Recording::read(&saved.bytes).unwrap();
    assert_eq!(
        (&*saved.name, recording.level_number),
        ("Trial_0002.lpb", 2)
    );
    assert_eq!(recording.player.to_string(), "Ann");
    go_back(&page);
    page.wait_for_score(6, 0);
    page.key("V");
    page.find("[role=listbox]").wait_for_text("2\nCorridor\n6");
}

#[test]
fn coming_back_on_another_level_leaves_the_game_among_the_unfinished() {
    let page = picked_trial();
    page.press("F");
    page.wait_for_score(0, 1);
    study(&page);
    page.key("N");
    page.wait_for_text("#level-name", "Corridor");
    page.press("UU");
    page.wait_for_score(2, 0);
    go_back(&page);
    page.wait_for_level(2);
    page.wait_for_score(2, 0);
    page.menu(&["Extras", "Unfinished Games..."]);
    page.find("[role=option]").wait_for_text("1 Two Steps");
}

#[test]
fn the_classic_editors_draft_is_checked_in_the_workshop_and_comes_back_with_its_changes() {
    let page = picked_trial();
    page.key("F9");
    page.find(".palette").wait_until_shown();
    page.click_cell("H15", Button::Left);
    study(&page);
    page.button("Check Level...");
    page.dialog("Check Level")
        .wait_for_text("Solvable in 4 moves");
    page.answer("Check Level", "Close");
    assert_eq!(stored_keys(&page, "workshop/draft/"), [""; 0]);
    page.reload();
    paint(&page, "Water", &["I16"]);
    go_back(&page);
    page.wait_for_eq(|| stored_keys(&page, "workshop/draft/"), [""; 0]);
    page.key("Ctrl+S");
    page.menu(&["Extras", "Export Levels"]);
    let saved = lasertank::formats::Collection::read(&page.download().bytes).unwrap();
    let layout = saved.iter().next().unwrap().1.layout();
    assert_eq!(
        [layout[cell("H15")], layout[cell("I16")]],
        [lasertank::rules::Tile::Water; 2]
    );
}

#[test]
fn the_solvers_route_stays_the_solvers_on_the_classic_page_and_displaces_no_game() {
    let page = picked_trial();
    page.press("F");
    page.wait_for_score(0, 1);
    study(&page);
    page.menu(&["Build", "Check Level..."]);
    page.dialog("Check Level").wait_for_text("Solvable");
    page.answer("Check Level", "Watch Route");
    page.wait_for_text("#outcome", "Solved!");
    page.key("U");
    go_back(&page);
    page.expect_message("Not Your Game", "the solver's route");
    page.keys(&["F5", "F6"]);
    let player = Recording::read(&page.download().bytes).unwrap().player;
    assert!(player.to_string().contains("Solver"));
    page.menu(&["Extras", "Unfinished Games..."]);
    page.find("[role=option]").wait_for_text("shots: 1");
}

#[test]
fn neither_page_is_left_unasked_with_work_that_is_not_stored() {
    let page = on_two_steps();
    page.run(crate::storage::BREAK_WRITES);
    page.press("UU");
    page.wait_for_text("#outcome", "Solved!");
    page.button("Back to Classic");
    page.answer("Not Stored", "Stay Here");
    page.run(crate::storage::MEND_WRITES);
    go_back(&page);
    assert_eq!(stored_keys(&page, "score/").len(), 1);
}

#[test]
fn games_are_listed_opened_named_and_deleted() {
    let page = on_two_steps();
    let records = score_file(&[(2, 0, "ABC")]);
    import(&page, &[("Trial.ghs", &records)]);
    page.expect_message(SUMMARY, "Trial.ghs");
    page.wait_for_text("#record", "Record: 2 / 0 ABC");
    for keys in ["F U2", "L2", "R3"] {
        play_text(&page, keys);
        expect_keys(&page, keys);
    }
    page.key("U");
    page.wait_for_text("#present-key", "Key 2 of 3");
    page.menu(&["Level", "Name This Game..."]);
    page.role("textbox", "What should it be called?")
        .fill("<b>East");
    page.answer("Name This Game", "Ok");
    let mut games = vec![
        "Your best; 2 moves, 1 shot; You; Won",
        "<b>East; 1 move, 0 shots; You; Unfinished",
        "Attempt; 2 moves, 0 shots; You; Unfinished",
        "Branch; 1 move, 0 shots; You; Drowned",
    ];
    expect_games(&page, &games);
    page.wait_for_text("#origin", "Trial.lvl, level 1, solved");

    page.find("#game-3").double_click();
    page.wait_for_text("#outcome", "Drowned.");
    page.wait_for_text(".key-text mark", "L2");
    page.button("Back to Your Game");
    page.wait_for_text("#present-key", "Key 2 of 3");
    page.wait_until_stored();
    page.reload();
    expect_games(&page, &games);

    for row in [2, 0] {
        page.find(&format!("#game-{row}")).click();
        page.find(".games").button("Delete");
        page.answer("Delete", "Delete");
        games.remove(row);
    }
    page.wait_for_text("#origin", "Trial.lvl, level 1");
    page.wait_until_stored();
    page.reload();
    expect_games(&page, &[games[0], &games[1].replace("Branch", "Attempt")]);
    page.wait_for_text("#best", "Your best: none");
}

#[test]
fn a_puzzle_shows_its_rule_and_par_and_keeps_its_idea_behind_the_hint() {
    let (page, puzzle) = (workshop(), &puzzles()[0]);
    page.wait_for_text("#rule", &puzzle.rule);
    page.find("#record").wait_for_text("Par: ");
    assert!(!page.text(".panel").contains(&puzzle.hint));
    page.button("Hint");
    page.dialog("Hint").wait_for_text(&puzzle.hint);
    page.answer("Hint", "Watch Solution");
    expect_keys(&page, &puzzle.replays[0].keys.to_string());
    assert!(!page.find(".games").role("button", "Delete").is_enabled());
}

#[test]
fn another_level_clears_a_mistaken_text_and_a_draft_is_opened_or_offered() {
    let page = workshop();
    page.role("textbox", "Keys").fill("L3 x");
    page.button("Play These Keys");
    page.find(".keys .complaint").wait_for_text("Character 4");
    page.button("Edit");
    paint(&page, "Ice", &["B2"]);
    let there_and_back = || {
        for (key, index) in [("N", 1), ("P", 0)] {
            page.key(key);
            page.wait_for_eq(
                || page.eval::<String>("document.querySelector('#level-name').textContent"),
                puzzles()[index].name.clone(),
            );
        }
    };
    there_and_back();
    page.find(".grip").wait_for_text("not saved");
    page.key("E");
    expect_keys(&page, "");
    assert!(!page.find(".keys .complaint").is_shown());
    there_and_back();
    page.button("Open Draft");
    page.wait_for_text("#origin", "Changes not saved");
}
