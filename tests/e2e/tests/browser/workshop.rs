//! The Workshop: playing, files and offline use.

use lasertank::rules::Replay;
use lasertank_e2e::{Button, Page, Point};
use lasertank_workshop::level::{Level, WorkshopFile};
use lasertank_workshop::rules::{Workshop, state_digest};

use crate::level_browser::{OWN, expect_listed, open_level};
use crate::support::*;

pub const SUMMARY: &str = "Files Opened";

pub fn workshop() -> Page {
    let page = Page::at("workshop/");
    page.wait_for_text("#level-name", &puzzles()[0].name);
    page
}

pub fn puzzles() -> Vec<Level> {
    WorkshopFile::read(&project_file("www/workshop/puzzles.json"))
        .unwrap()
        .levels
}

pub fn import(page: &Page, files: &[(&str, &[u8])]) {
    page.menu(&["Files", "Open Files..."]);
    page.choose_files(files);
    if files.len() > 1 {
        page.expect_message(SUMMARY, &format!("Taken: {}", files.len()));
    }
}

#[track_caller]
pub fn expect_keys(page: &Page, keys: &str) {
    page.wait_for_eq(|| page.role("textbox", "Keys").value(), keys);
}

/// The middle of a cell, once the view has come to rest.
pub fn point_of(page: &Page, name: &str) -> Point {
    let settled = || {
        let before = page.find("#base").bounds();
        page.wait_frames(2);
        before == page.find("#base").bounds()
    };
    page.wait_for("the view to rest", settled);
    let (board, pos) = (page.find("#base").bounds(), cell(name));
    let side = board.width / page.eval::<f64>("base.width / 32");
    Point {
        x: (board.left + (f64::from(pos.column) + 0.5) * side).floor(),
        y: (board.top + (f64::from(pos.row) + 0.5) * side).floor(),
    }
}

pub fn play_text(page: &Page, text: &str) {
    page.run(&format!(
        "document.querySelector('textarea').value = {text:?}"
    ));
    page.button("Play These Keys");
}

/// Opens the first of the level's games whose row has that text.
#[track_caller]
pub fn open_game(page: &Page, text: &str) {
    let games = page.find(".games");
    games.wait_for_text(text);
    let rows = games.find("[role=option]").texts();
    let row = rows.iter().position(|row| row.contains(text)).unwrap();
    page.find(&format!("#game-{row}")).click();
    games.button("Open");
}

/// Makes the keys so far a replay of the open level, which must be the player's own.
pub fn add_to_level(page: &Page) {
    page.menu(&["Level", "Add Game to Level..."]);
    page.answer("Name This Game", "Ok");
}

/// Exports the keys so far, and gives the player's name if that is asked for.
pub fn export_keys(page: &Page) {
    page.menu(&["Files", "Export Keys as .lpb"]);
    if page.eval("!window.hasGivenName") {
        page.role("textbox", "Your name, for the recording")
            .fill("Tester");
        page.answer("Export Recording", "Ok");
        page.run("window.hasGivenName = true");
    }
}

/// The keys in the database that begin so.
pub fn stored_keys(page: &Page, prefix: &str) -> Vec<String> {
    let mut keys: Vec<String> = page.eval("harness.storedKeys('lasertank')");
    keys.retain(|key| key.starts_with(prefix));
    keys
}

pub fn on_two_steps() -> Page {
    let page = workshop();
    import(&page, &[("Trial.lvl", &trial_bytes())]);
    page.wait_for_text("#level-name", "Two Steps");
    page
}

pub fn studying_corridor() -> Page {
    let page = workshop();
    import(
        &page,
        &[
            ("a.lpb", &trial_recording(2, "UUFUUUU")),
            ("Trial.LVL", &trial_bytes()),
        ],
    );
    page.wait_for_text("#level-name", "Corridor");
    page.wait_for_eq(|| page.role("textbox", "Keys").value(), "U2 F U4");
    page
}

#[test]
fn each_shipped_replay_ends_in_the_same_state_natively_and_in_the_browser() {
    let page = workshop();
    page.find(".disclaimer")
        .wait_for_text("only classic boards earn scores");
    for level in puzzles() {
        page.wait_for_text("#level-name", &level.name);
        let keys = Vec::from_iter(level.replays[0].keys.keys());
        let mut native = Replay::new(Workshop::start(&level), &keys);
        native.run(u64::MAX);
        play_text(&page, &level.replays[0].keys.to_string());
        page.wait_for_text("#outcome", "Solved!");
        assert_eq!(
            page.find(".board").attribute("data-final-state"),
            Some(state_digest(native.game())),
            "{}",
            level.name
        );
        page.find("#origin").wait_for_text("solved");
        page.button("Next Level");
    }
    page.find(".shelf [aria-pressed=true]")
        .wait_for_text("20 / 20");
}

#[test]
fn the_view_follows_zooms_and_pans_on_a_large_board_and_paints_only_what_it_shows() {
    let (page, mut level) = (
        workshop(),
        Level {
            name: "Vast".into(),
            ..Level::default()
        },
    );
    level.resize(lasertank::rules::Size {
        columns: 100,
        rows: 100,
    });
    import(
        &page,
        &[("vast.json", &WorkshopFile::new(vec![level]).to_bytes())],
    );
    page.wait_for_text("#level-name", "Vast");
    let is_painted =
        || page.eval::<bool>("base.getContext('2d').getImageData(3190, 3190, 1, 1).data[3] > 0");
    let is_in_view = |name| {
        let (point, view) = (point_of(&page, name), page.find(".view").bounds());
        (view.left..view.right).contains(&point.x) && (view.top..view.bottom).contains(&point.y)
    };
    assert!(is_in_view("H16") && !is_in_view("BH16") && !is_painted());
    play_text(&page, "R53");
    page.wait_for_score(52, 0);
    assert!(is_in_view("BH16") && !is_in_view("H16"));

    // The last pixel of the view's glide takes several frames, so it looks at rest before it is.
    page.wait_frames(20);
    let from = point_of(&page, "BH16");
    page.drag(
        &[
            from,
            Point {
                x: from.x - 64.0,
                y: from.y - 96.0,
            },
        ],
        Button::Left,
    );
    assert_eq!(point_of(&page, "BJ19"), from);
    page.button("Zoom In");
    page.click_at(point_of(&page, "BJ19"), Button::Left);
    page.wait_for_score(57, 0);
    page.button("Whole Board");
    assert!(is_in_view("A1") && is_in_view("CV100"));
    page.wait_for("the far corner", is_painted);
}

#[test]
fn a_damaged_oversized_or_newer_file_is_refused_and_changes_nothing() {
    let page = workshop();
    let good = String::from_utf8(WorkshopFile::new(vec![Level::default(); 2]).to_bytes()).unwrap();
    let (before, after) = good.rsplit_once("H16").unwrap();
    let bad = [
        (good[..good.len() / 2].to_owned(), "damaged"),
        (format!("{before}Z99{after}"), "no cell Z99"),
        (good.replace("\"version\": 1", "\"version\": 2"), "newer"),
        ("<html>".into(), "not a Workshop file"),
        (" ".repeat((128 << 20) + 1), "128 MB"),
    ];
    for (text, cause) in bad {
        import(&page, &[("bad.json", text.as_bytes())]);
        page.dialog(ERROR).wait_for_text("bad.json");
        page.expect_message(ERROR, cause);
    }
    expect_listed(&page, &[], &[]);
}

#[test]
fn a_backup_restores_levels_drafts_files_and_wins_into_an_empty_profile() {
    let backup = {
        let page = studying_corridor();
        play_text(&page, "U6");
        page.find("#origin").wait_for_text("solved");
        page.key("Ctrl+S");
        page.find("#origin").wait_for_text("Saved");
        page.key("E");
        page.find(".toolbox").wait_until_shown();
        page.click_at(point_of(&page, "A1"), Button::Left);
        page.find(".grip").wait_for_text("not saved");
        page.menu(&["Files", "Back Up Everything"]);
        page.download().bytes
    };
    let page = workshop();
    for news in [
        "Workshop levels: 1. Workshop drafts: 1.",
        "Nothing in it was new.",
    ] {
        import(&page, &[("backup.zip", &backup)]);
        page.expect_message(SUMMARY, news);
    }
    let own = ["Corridor; Yours; Solved", "Corridor; Unsaved draft"];
    expect_listed(&page, &own, &["Trial"]);
    open_level(&page, OWN, "Corridor; Yours");
    open_game(&page, "Your best");
    expect_keys(&page, "U6");
    // WebKit lists a database whose creation was called off, with version 0.
    let made = "(await indexedDB.databases()).filter(({ version }) => version > 0)";
    assert_eq!(
        page.eval::<Vec<String>>(&format!("{made}.map(({{ name }}) => name)")),
        ["lasertank"]
    );
}

#[test]
fn it_is_played_by_touch_offline_and_from_a_sub_folder() {
    let page = Page::blank();
    page.server.mount("/games/tank/");
    page.open("");
    page.wait_for_script("navigator.serviceWorker.controller");
    page.server.stop();
    page.menu(&["Extras", "Go to the Workshop"]);
    page.wait_for_page(".workshop");
    page.set_viewport(390, 844, 2.0);
    import(
        &page,
        &[
            ("Trial.lvl", &trial_bytes()),
            ("Set.ltg", &tinted_set("Set", 5).to_bytes()),
        ],
    );
    page.wait_for_text("#level-name", "Two Steps");
    for name in ["Wait", "Fire", "Up"] {
        page.find(".touch-pad").role("button", name).tap();
    }
    page.wait_for_text("#turns", "3");
    page.touch(&[point_of(&page, "H14")]);
    page.wait_for_text("#outcome", "Solved!");
    page.menu(&["Help", "How It Works"]);
    page.dialog("How It Works").wait_for_text("Roamers");
    page.key("Escape");
    page.menu(&["View", "Graphics..."]);
    page.wait_for_rows(&["Standard", "Set.ltg In use"]);
}

#[test]
fn on_a_phone_the_study_tools_are_in_view_after_one_tap() {
    let page = workshop();
    for (width, height) in [(390, 664), (844, 390)] {
        page.set_viewport(width, height, 2.0);
        page.role("button", "Study").tap();
        page.find(".touch-pad").wait_until_gone();
        let tools = [
            page.find("[type=range]"),
            page.role("button", "Play"),
            page.role("button", "Games"),
        ];
        let panel = page.find(".panel").bounds();
        assert!(
            tools
                .iter()
                .all(|tool| tool.bounds().bottom <= panel.bottom)
        );
        page.role("button", "Study").tap();
        page.find(".touch-pad").wait_until_shown();
    }
}

#[test]
fn the_graphics_dialog_marks_the_set_in_use_and_deletes_one() {
    let page = workshop();
    let sets =
        [("A.ltg", 5), ("B.ltg", 9)].map(|(name, tint)| (name, tinted_set("", tint).to_bytes()));
    import(
        &page,
        &sets.each_ref().map(|(name, bytes)| (*name, &bytes[..])),
    );
    page.wait_for_eq(|| stored_keys(&page, "file/").len(), 2);
    page.menu(&["View", "Graphics..."]);
    page.wait_for_rows(&["Standard", "A.ltg", "B.ltg In use"]);
    page.wait_for("the highlight", || page.find("#row-2").is_checked());
    page.button("Delete");
    page.answer("Delete", "Delete");
    page.wait_for_rows(&["Standard In use", "A.ltg"]);
    page.button("Delete");
    page.dialog("Graphics").wait_for_text("cannot be deleted");
    page.button("Ok");
    page.find("#row-1").click();
    page.answer("Graphics", "Use");
    page.wait_until_stored();
    page.reload();
    page.menu(&["View", "Graphics..."]);
    page.wait_for_rows(&["Standard", "A.ltg In use"]);
}
