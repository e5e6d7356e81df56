//! The solver in the Workshop: Check Level, Shorten, and the questions about a position.

use lasertank::formats::{Collection, Level};
use lasertank::rules::{Pos, Tile};
use lasertank_e2e::{Page, Reply};

use crate::support::*;
use crate::workshop::{import, stored_keys, workshop};

const TITLE: &str = "Check Level";

fn editing(files: &[(&str, &[u8])], name: &str) -> Page {
    let page = workshop();
    import(&page, files);
    page.wait_for_text("#level-name", name);
    page.key("E");
    page.find(".toolbox").wait_until_shown();
    page
}

fn board_file(tiles: impl IntoIterator<Item = (Pos, Tile)>) -> Vec<u8> {
    let mut level = Level::default();
    let mut layout = level.layout();
    tiles.into_iter().for_each(|(pos, tile)| layout[pos] = tile);
    level.set_layout(&layout);
    level.name = lasertank::formats::Text::new("Board").unwrap();
    Collection::new(level).to_bytes()
}

fn editing_board(tiles: impl IntoIterator<Item = (Pos, Tile)>) -> Page {
    editing(&[("Board.lvl", &board_file(tiles))], "Board")
}

/// Opens a level with bricks between the tank and the flag.
pub fn open_bricks(page: &Page) {
    let tiles = [(cell("H14"), Tile::Bricks), (cell("H13"), Tile::Flag)];
    import(page, &[("Board.lvl", &board_file(tiles))]);
    page.wait_for_text("#level-name", "Board");
}

/// A win of that level that goes round them.
pub const DETOUR: &str = "RRUUUULL";

#[test]
fn it_finds_the_shortcut_past_a_recording_and_shows_its_route() {
    let page = editing(
        &[
            ("Trial.lvl", &trial_bytes()),
            ("a.lpb", &trial_recording(2, "UUFUUUU")),
        ],
        "Corridor",
    );
    page.button("Check Level...");
    page.dialog(TITLE)
        .wait_for_text("Solvable in 6 moves and 0 shots. No solution is better.");
    page.dialog(TITLE)
        .wait_for_text("Shortcut found: the best recording takes 6 moves and 1 shot.");
    page.answer(TITLE, "Watch Route");
    page.wait_for_text("#outcome", "Solved!");
    page.find("#origin").wait_for_text("The solver's route");
    page.menu(&["Files", "Export Keys as .lpb"]);
    let saved = lasertank::formats::Recording::read(&page.download().bytes).unwrap();
    assert!(saved.player.to_string().contains("Solver"));

    page.key("U");
    page.press("U");
    page.wait_for_text("#outcome", "Solved!");
    page.wait_until_stored();
    page.reload();
    page.find("#origin").wait_for_text("The solver's route");
    page.press("F");
    page.wait_for_text("#origin", "Trial.lvl, level 2");
    assert_eq!(stored_keys(&page, "score/"), [""; 0]);
}

#[test]
fn it_names_untouched_objects_and_proves_a_level_unsolvable() {
    let page = editing_board([(cell("H14"), Tile::Flag), (cell("A1"), Tile::Bricks)]);
    page.button("Check Level...");
    page.dialog(TITLE).wait_for_text("shoots through: A1.");
    page.answer(TITLE, "Close");
    page.button("Erase");
    page.click_at(
        crate::workshop::point_of(&page, "H14"),
        lasertank_e2e::Button::Left,
    );
    page.button("Check Level...");
    page.dialog(TITLE).wait_for_text("Unsolvable");
}

#[test]
fn a_long_check_shows_progress_and_can_be_stopped() {
    let page = editing_board((2..14).map(|column| (Pos::new(column, 5), Tile::Block)));
    page.button("Check Level...");
    page.wait_for_script("document.querySelector('progress')?.value > 0");
    page.button("Stop");
    page.dialog(TITLE).wait_for_text("There may still be one.");
    assert!(!page.role("button", "Watch Route").is_enabled());
}

#[test]
fn a_level_with_new_things_is_not_checked() {
    let page = workshop();
    page.menu(&["Build", "Check Level..."]);
    page.expect_message(TITLE, "Only classic levels");
}

#[test]
fn a_solver_that_cannot_be_loaded_says_so() {
    let page = editing_board([(cell("H14"), Tile::Flag)]);
    page.run("window.Worker = class extends Worker { constructor() { super('missing.js') } }");
    page.server.route("missing.js", Reply::new("").status(404));
    page.button("Check Level...");
    page.dialog(TITLE).wait_for_text("could not be loaded");
    assert!(!page.role("button", "Stop").is_enabled());
}

#[test]
fn a_shortened_win_is_no_score_until_it_is_played_by_hand() {
    let page = workshop();
    open_bricks(&page);
    page.press(DETOUR);
    page.wait_for_text("#outcome", "Solved!");
    page.find(".outcome button:nth-of-type(3)").click();
    page.dialog("Shorten")
        .wait_for_text("from 5 moves and 0 shots to 3 moves and 1 shot. No win is better.");
    page.button("Show Saving 1");
    page.find("#advice").wait_for_text("2 moves fewer");
    page.wait_for_text("#moves", "0");
    page.button("Watch the shorter way, in green");
    page.wait_for_text("#outcome", "Solved!");
    page.find(".games").wait_for_text("Solver's route");
    page.wait_for_text("#best", "Your best: 5 / 0");
    page.button("Try It from the old way, in red");
    page.wait_for_text("#moves", "0");
    page.press("FUUU");
    page.wait_for_text("#best", "Your best: 3 / 1");
}

#[test]
fn a_nudge_comes_although_one_worker_fails_and_no_worker_outlives_its_dialog() {
    const QUESTION: &str = "Can This Still Be Won?";
    let page = workshop();
    open_bricks(&page);
    page.server.route("missing.js", Reply::new("").status(404));
    page.run(
        "Object.defineProperty(navigator, 'hardwareConcurrency', { value: 3 });
        window.running = 0;
        window.Worker = class extends Worker {
            constructor(script, options) { super(running++ ? script : 'missing.js', options) }
            terminate() { running--; super.terminate() }
        }",
    );
    page.press("U");
    page.wait_for_text("#moves", "1");
    page.button(QUESTION);
    page.dialog(QUESTION)
        .wait_for_text("Yes, with another 2 moves and 1 shot.");
    page.answer(QUESTION, "Close");
    page.wait_for_script("running === 0");
    page.button("Nudge");
    page.wait_for_text("#advice", "Destroy the bricks at H14.");
    page.wait_for_script("running === 0");
    page.press("FUU");
    page.wait_for_text("#best", "Your best: 3 / 1");
}
