//! Check Level.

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

fn editing_board(tiles: impl IntoIterator<Item = (Pos, Tile)>) -> Page {
    let mut level = Level::default();
    let mut layout = level.layout();
    tiles.into_iter().for_each(|(pos, tile)| layout[pos] = tile);
    level.set_layout(&layout);
    level.name = lasertank::formats::Text::new("Board").unwrap();
    editing(
        &[("Board.lvl", &Collection::new(level).to_bytes())],
        "Board",
    )
}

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
