//! Derived games, built as their authors would build them and won in a browser. They have a test
//! program of their own, so that no other test competes with the compiler.

mod project;

use std::fs;

use lasertank::formats::KeyText;
use lasertank::rules::Key;
use lasertank_e2e::{Page, Reply, project_path};

use project::{EXAMPLES, files_in};

/// Opens a game, which is built first if need be.
fn open(game: &str) -> Page {
    let site = project::site(game);
    let page = Page::blank();
    for file in files_in(&site) {
        let name = file.strip_prefix(&site).unwrap().display();
        let reply = Reply::new(fs::read(&file).unwrap());
        page.server.route(&format!("{game}/{name}"), reply);
    }
    page.goto(&format!("{game}/index.html"));
    page.wait_for_page("#moves");
    page
}

/// Presses keys such as `U3 F`, and waits until the game has made that many moves in all.
#[track_caller]
fn play(page: &Page, keys: &str, moves: u32) {
    let keys: KeyText = keys.parse().unwrap();
    page.press(&String::from_iter(keys.keys().map(Key::letter)));
    page.wait_for_text("#moves", &moves.to_string());
}

/// Waits until the middle of a cell has a colour, on a board of that many columns.
#[track_caller]
fn wait_for_colour(page: &Page, (column, row): (u8, u8), columns: u8, colour: u32) {
    page.wait_for_script(&format!(
        "(() => {{
            const canvas = document.querySelector('#objects'), side = canvas.width / {columns};
            const [x, y] = [{column}, {row}].map((place) => (place + 0.5) * side);
            const [r, g, b] = canvas.getContext('2d').getImageData(x, y, 1, 1).data;
            return (r << 16 | g << 8 | b) === {colour};
        }})()"
    ));
}

#[track_caller]
fn wait_for_win(page: &Page) {
    page.find("[role=status]").wait_for_text("You won");
}

#[test]
fn the_guide_leads_to_a_game_that_is_won_by_keys() {
    let page = open("guide");
    page.find("body").wait_for_text("Coins left: 3");
    wait_for_colour(&page, (0, 0), 7, 0xd09400);
    // The flag does nothing yet.
    play(&page, "R4", 3);
    play(&page, "R3 U5", 10);
    page.find("body").wait_for_text("Coins left: 2");
    page.button("Undo");
    page.find("body").wait_for_text("Coins left: 3");
    play(&page, "U D3 L F L2 D2 L2 U F U3 D3 L4 U3", 26);
    page.find("body").wait_for_text("Coins left: 0");
    play(&page, "D5 R4", 33);
    wait_for_win(&page);
}

#[test]
fn doors_is_won_by_keys() {
    let page = open("doors");
    wait_for_colour(&page, (0, 0), 11, 0xf7cb15);
    wait_for_colour(&page, (10, 0), 11, 0xdd2a1e);
    play(&page, "U3 R F R2 D2 R2 U F2 R3 U2 L F D2 L3 U F4 U6 R3", 21);
    play(&page, "L3 D6 L7 D2 L2 U2 L2 U2", 39);
    page.find("body").wait_for_text("2 red, 0 yellow");
    play(&page, "R2 U3 R3 U F L3 U4 L2", 50);
    page.find("body").wait_for_text("1 red, 1 yellow");
    play(&page, "R2 D6 R5 U6", 65);
    wait_for_win(&page);
}

#[test]
fn two_players_is_won_by_both_sets_of_keys() {
    let page = open("two_players");
    wait_for_colour(&page, (2, 8), 11, 0xff8214);
    wait_for_colour(&page, (8, 8), 11, 0x2a78f0);
    let play_left = |letters: &str| page.keys(&Vec::from_iter(letters.chars().map(String::from)));
    play(&page, "R2 U3 L F2", 3);
    play_left("aawwwwwdeddwee");
    play(&page, "U6 L F U2", 16);
    page.find("body").wait_for_text("On flags: 1 of 2");
    play_left("aaawwwww");
    wait_for_win(&page);
}

#[test]
fn each_example_has_under_150_lines_beyond_its_rules() {
    for game in EXAMPLES {
        let folder = project_path("examples").join(game);
        let mut files = files_in(&folder.join("src"));
        files.retain(|file| !file.ends_with("rules.rs"));
        files.extend(["Cargo.toml", "index.html"].map(|name| folder.join(name)));
        let count = |file| fs::read_to_string(file).unwrap().lines().count();
        let lines: usize = files.iter().map(count).sum();
        assert!(lines < 150, "{game} has {lines}");
    }
}
