//! Opening files from disk and through links, good and bad.

use lasertank_e2e::{Page, Reply};

use crate::support::*;

const WEB_PAGE: &[u8] = b"<!DOCTYPE html><html><body>404 Not Found</body></html>";

#[test]
fn a_bad_file_is_named_with_its_cause_and_the_game_stays() {
    let page = trial(2);
    page.press("UU");
    page.wait_for_score(2, 0);
    let set = built_in_set();
    let mut huge = set.to_bytes();
    huge[324 + 18..][..8].copy_from_slice(&[60_000u32.to_le_bytes(); 2].concat());
    let recording = trial_recording(2, "UUUUUU");
    let bad: [(&str, &[u8], &str); 8] = [
        ("Empty.lvl", b"", "empty"),
        ("Page.lvl", &WEB_PAGE.repeat(20), "web page"),
        ("Set.LVL", &set.to_bytes(), "graphics set"),
        ("Cut.lpb", &recording[..recording.len() - 2], "cut off"),
        ("Huge.ltg", &huge, "60000"),
        ("Page.ghs", WEB_PAGE, "web page"),
        ("Language.dat", WEB_PAGE, "not a language pack"),
        ("notes.txt", b"hello", "not one of"),
    ];
    for (name, bytes, cause) in bad {
        page.open_files(&[(name, bytes)]);
        page.dialog(ERROR).wait_for_text(name);
        page.expect_message(ERROR, cause);
    }
    page.press("U");
    page.wait_for_score(3, 0);
    page.menu(&["Extras", "Stored Files..."]);
    page.wait_for_rows(&["FirstSteps.lvl Levels built in", "Trial.lvl Levels"]);
}

#[test]
fn a_partial_last_level_is_reported_and_the_rest_load() {
    let page = Page::at("");
    page.open_files(&[("Cut.LVL", &trial_bytes()[..576 * 2 + 100])]);
    page.expect_message("Files Opened", "100 bytes");
    page.wait_for_text("#level-name", "Two Steps");
}

#[test]
fn cancelling_the_picker_changes_nothing() {
    let page = trial(2);
    page.key("O");
    page.cancel_picker();
    page.press("U");
    page.wait_for_score(1, 0);
}

#[test]
fn names_and_hints_stay_text() {
    let page = trial(3);
    assert_eq!(page.text("#level-name"), "<b>Bold</b> &amp;");
    page.open_files(&[("<img src=x>.lvl", &trial_bytes())]);
    page.wait_for_level(1);
    page.button("Hint");
    assert_eq!(
        page.dialog("LaserTank Hint").find("p").text(),
        "Up,\nand  <i>up</i>."
    );
    page.key("Escape");
    page.key("L");
    page.find(".file-box").wait_for_text("<img src=x>.lvl");
}

#[test]
fn a_link_loads_levels_and_graphics_from_relative_addresses() {
    let (page, set) = (Page::blank(), tinted_set("Linked", 0x55));
    page.server.mount("/games/tank/");
    page.server
        .route("/games/my levels.lvl", Reply::new(trial_bytes()));
    page.server
        .route("sets/one.ltg", Reply::new(set.to_bytes()));
    page.open("?levels=../my%20levels.lvl&level=2&graphics=sets/one.ltg");
    page.wait_for_text("#level-name", "Corridor");
    page.key("A");
    page.wait_for_eq(|| page.board_hash(), start_hash(&trial_levels()[1], &set));
}

#[test]
fn a_level_number_alone_plays_the_built_in_collection() {
    let page = picked_trial();
    page.wait_until_stored();
    page.open("?level=3");
    page.wait_for_text(
        "#level-name",
        &built_in_levels().iter().nth(2).unwrap().1.name.to_string(),
    );
    page.open("?level=999");
    page.expect_message(ERROR, "no level 999");
    page.wait_for_level(1);
}

#[test]
fn stored_files_can_be_switched_exported_and_deleted() {
    let page = picked_trial();
    let choose = |row: &str, button: &str| {
        page.find("[role=listbox]").wait_for_text(row);
        let place = page
            .rows()
            .iter()
            .position(|text| text.starts_with(row))
            .unwrap();
        page.find(&format!("#row-{place}")).click();
        page.dialog("Stored Files").button(button);
    };
    page.menu(&["Extras", "Stored Files..."]);
    choose("Trial.lvl", "Export");
    let exported = page.download();
    assert_eq!(
        (exported.name.as_str(), exported.bytes),
        ("Trial.lvl", trial_bytes())
    );
    choose("FirstSteps.lvl", "Use");
    page.wait_for_text("#author", "LaserTank contributors");
    page.menu(&["Extras", "Stored Files..."]);
    choose("Trial.lvl", "Delete");
    page.answer("Delete File", "Delete");
    page.wait_for_rows(&["FirstSteps.lvl Levels built in"]);
}

#[test]
fn unrelated_levels_of_the_same_name_are_both_kept() {
    let page = picked_trial();
    page.open_files(&[("Trial.lvl", &level("Another", None, &[]).to_bytes())]);
    page.wait_for_text("#level-name", "Another");
    page.menu(&["Extras", "Stored Files..."]);
    page.wait_for_rows(&[
        "FirstSteps.lvl Levels built in",
        "Trial.lvl Levels",
        "Trial.lvl (2) Levels",
    ]);
}
