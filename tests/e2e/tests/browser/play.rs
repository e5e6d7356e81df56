//! Playing a level: keys, mouse, buttons and what the canvases show.

use lasertank::draw::{CellSize, Frame};
use lasertank::formats::Recording;
use lasertank::rules::Game;
use lasertank_e2e::{Button, Page};

use crate::support::*;

#[test]
#[ignore = "needs the corpus"]
fn real_files_from_the_picker_give_the_original_pixels_and_a_level_can_be_won() {
    let corpus = |path: &str| lasertank_corpus::path(format!("corpus/{path}"));
    let expected = std::fs::read_to_string(corpus("tilesets/expected.tsv")).unwrap();
    let expected = expected
        .lines()
        .find(|row| row.starts_with("Emboss.ltg\t"))
        .unwrap();

    let page = Page::at("");
    page.menu(&["Options", "Animation"]);
    page.menu(&["Game", "Open Data File..."]);
    page.pick_files(&[
        corpus("tilesets/test-card.lvl"),
        corpus("tilesets/Emboss.ltg"),
    ]);
    page.answer("Files Opened", "Ok");
    page.wait_for_eq(|| page.board_hash(), expected.rsplit('\t').next().unwrap());

    page.key("O");
    page.pick_files(&[corpus(
        "recordings/Game-Objects-in-LT/Game-Objects-in-LT.LVL",
    )]);
    let solution = std::fs::read(corpus(
        "recordings/Game-Objects-in-LT/Game-Objects-in-LT_0001.lpb",
    ))
    .unwrap();
    page.wait_for_text(
        "#level-name",
        Recording::read(&solution)
            .unwrap()
            .level_name
            .to_string()
            .trim(),
    );
    page.press(&recorded_letters(&solution));
    page.dialog(NEW_SCORE).wait_for_text("Moves : 30");
    page.answer(NEW_SCORE, "Ok");
    page.wait_for_level(2);
}

#[test]
fn a_newcomer_presses_play_and_wins_the_first_built_in_level() {
    let page = Page::at("");
    assert_eq!(page.find(".opening li canvas").texts().len(), 16);
    assert!(!page.role("button", "Restart").is_enabled());
    page.button("Play");
    page.wait_for_text("#level-number", "1 - Kids");
    page.win(&recorded_letters(&project_file(
        "content/recordings/FirstSteps_0001.lpb",
    )));
    page.wait_for_level(2);
}

/// Notes the colours that appear on `#objects` at each of some points.
const WATCH_PIXELS: &str = "
    window.seen = new Set();
    const put = CanvasRenderingContext2D.prototype.putImageData;
    CanvasRenderingContext2D.prototype.putImageData = function (image, ...rest) {
        put.call(this, image, ...rest);
        if (this.canvas.id !== 'objects') return;
        for (const [name, x, y] of [['A16', 16, 495], ['H13', 239, 400]])
            seen.add(name + ' ' + this.getImageData(x, y, 1, 1).data.join());
    };";

#[test]
fn the_crosshair_and_the_beam_are_drawn_and_go_again() {
    let page = Page::blank();
    page.preload(WATCH_PIXELS);
    page.open("");
    page.key("A");
    page.open_files(&[("Trial.lvl", &trial_bytes())]);
    page.wait_for_script("seen.has('A16 255,0,0,255')");
    page.press("F");
    page.wait_for_script("seen.has('H13 0,255,0,255')");
    page.wait_for_eq(
        || page.board_hash(),
        start_hash(&trial_levels()[0], &built_in_set()),
    );
}

#[test]
fn the_board_runs_through_its_frames_until_animation_is_off() {
    let page = trial(1);
    let game = Game::new(&trial_levels()[0].layout());
    let hashes = Frame::ALL.map(|frame| hash_of(&game, &built_in_set(), CellSize::Medium, frame));
    for hash in &hashes[1..] {
        page.wait_for_eq(|| page.board_hash(), hash.as_str());
    }
    page.menu(&["Options", "Animation"]);
    for _ in 0..3 {
        page.wait_frames(15);
        assert_eq!(page.board_hash(), hashes[0]);
    }
}

#[test]
fn each_size_has_the_original_measurements_and_pixels_and_the_game_goes_on() {
    let page = trial(2);
    page.key("A");
    page.press("F");
    let game = Game::new(&trial_levels()[1].layout());
    for (name, size, window) in [
        ("Small", CellSize::Small, (609.0, 463.0)),
        ("Large", CellSize::Large, (870.0, 719.0)),
        ("Medium", CellSize::Medium, (740.0, 591.0)),
    ] {
        page.menu(&["Options", "Size", name]);
        page.wait_for_eq(
            || page.board_hash(),
            hash_of(&game, &built_in_set(), size, Frame::default()),
        );
        let (frame, board) = (page.find(".main").bounds(), page.find("#objects").bounds());
        assert_eq!((frame.width, frame.height), window);
        assert_eq!(
            (board.left - frame.left, board.top - frame.top, board.width),
            (20.0, 58.0, 16.0 * size.pixels() as f64)
        );
    }
    page.wait_for_score(0, 1);
    page.menu(&["Extras", "Display", "Fit Window"]);
    page.wait_for("a larger window", || {
        page.find(".main").bounds().height > 780.0
    });
}

#[test]
fn keys_typed_ahead_are_all_played_and_waits_are_recorded() {
    let page = trial(2);
    page.press("FUU.RRF");
    page.wait_for_score(3, 2);
    assert_eq!(saved_keys(&page), "FUU.RRF");
}

#[test]
fn repeats_of_a_held_key_do_not_pile_up() {
    let page = trial(2);
    page.run(
        "for (let n = 0; n < 30; n++)
             document.activeElement.dispatchEvent(new KeyboardEvent('keydown', { keyCode: 32, repeat: n > 0, bubbles: true }))",
    );
    page.press("U");
    page.wait_for_score(1, 1);
}

#[test]
fn undo_and_restart_work_from_keys_menus_and_buttons() {
    let page = trial(2);
    assert!(!page.role("button", "Undo").is_enabled());
    page.press("UUUU");
    page.wait_for_score(4, 0);
    page.key("U");
    page.menu(&["Move", "Undo Last Move/Shot"]);
    page.wait_for_score(2, 0);
    for restart in [&|| page.key("R"), &|| page.button("Restart"), &|| {
        page.menu(&["Move", "ReStart"])
    }] as [&dyn Fn(); 3]
    {
        restart();
        page.wait_for_score(0, 0);
        page.button("Undo");
        page.wait_for_score(2, 0);
    }
    page.press("F");
    page.wait_for_score(2, 1);
}

#[test]
fn a_saved_position_comes_back_with_its_keys_until_a_level_loads() {
    let page = trial(2);
    page.press("UU");
    page.wait_for_score(2, 0);
    assert!(!page.role("button", "Restore Position").is_enabled());
    page.menu(&["Move", "Save Position"]);
    page.key("R");
    page.press("RRR");
    page.wait_for_score(2, 0);
    page.menu(&["Move", "Restore Position"]);
    assert_eq!(saved_keys(&page), "UU");
    page.press("U");
    page.wait_for_score(3, 0);
    page.key("Ctrl+C");
    page.key("R");
    page.key("Ctrl+V");
    page.wait_for_score(3, 0);
    page.key("S");
    page.answer(WARNING, "No");
    page.wait_for("no saved position", || {
        !page.role("button", "Restore Position").is_enabled()
    });
}

#[test]
fn replay_starts_over_and_ends_where_the_player_was() {
    let page = trial(2);
    page.press("FUUU");
    page.wait_for_score(3, 1);
    page.run("window.shown = new Set(); new MutationObserver(() => shown.add(moves.textContent)).observe(moves, { childList: true })");
    page.menu(&["Move", "RePlay"]);
    page.wait_for_script("[...shown].join() === '0,1,2,3'");
}

#[test]
fn the_death_box_undoes_on_enter_and_restarts_on_escape() {
    let page = trial(1);
    page.press("FLL");
    page.dialog(DEAD).wait_until_shown();
    page.key("Enter");
    page.wait_for_score(0, 1);
    page.press("L");
    page.dialog(DEAD).wait_until_shown();
    page.key("Escape");
    page.wait_for_score(0, 0);
    page.key("U");
    page.wait_for_score(0, 1);
    page.press("L");
    page.answer(DEAD, "Undo Last Move");
    page.press("L");
    page.answer(DEAD, "ReStart");
    page.wait_for_score(0, 0);
}

#[test]
fn undo_ends_an_endless_ride() {
    let page = trial(4);
    page.press("UF");
    page.wait_for_score(1, 0);
    page.key("U");
    page.press("F");
    page.wait_for_score(0, 1);
}

#[test]
fn clicks_drive_and_fire_and_are_recorded_as_keys() {
    let page = trial(2);
    page.click_cell("F15", Button::Left);
    page.click_cell("P14", Button::Right);
    page.wait_for_score(3, 1);
    assert_eq!(saved_keys(&page), "LLLUURF");
}

#[test]
fn a_level_is_playable_before_the_rest_of_the_code_has_arrived() {
    let page = Page::blank();
    stall_the_second_download(&page);
    page.open("");
    page.button("Play");
    page.press("UUF");
    page.click_cell("H13", Button::Right);
    page.wait_for_score(2, 2);
    for key in ["U", "Ctrl+C", "R", "Ctrl+V", "F4", "A", "N", "F5"] {
        page.key(key);
    }
    page.menu(&["Options", "Size", "Small"]);
    page.set_viewport(390, 844, 1.0);
    page.wait_for_score(2, 1);
    page.key("H");
    page.server.release();
    page.dialog("LaserTank Hint").wait_until_shown();
}
