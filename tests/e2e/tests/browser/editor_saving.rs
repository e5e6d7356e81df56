//! Saving edited levels into collections.

use lasertank::formats::Collection;
use lasertank::rules::Tile;
use lasertank_e2e::Page;

use crate::editor::{EDITOR, SLOT, editing, exported, open_editor};
use crate::support::*;

fn change_one_level_and_find_the_rest_unchanged(file: &[u8]) {
    let page = Page::at("");
    page.open_files(&[("Large.lvl", file)]);
    page.wait_for_level(1);
    page.go_to_level(727);
    open_editor(&page);
    page.role("textbox", "Level Name").fill("Changed");
    page.key("Ctrl+S");
    let saved = exported(&page);
    assert_eq!(saved.len(), file.len());
    let differs = |index: &usize| saved[576 * index..][..576] != file[576 * index..][..576];
    assert_eq!((0..2030).filter(differs).collect::<Vec<_>>(), [726]);
    assert_eq!(&saved[576 * 726 + 256..][..9], b"Changed\0\0");
}

#[test]
fn saving_one_level_of_2030_with_leftovers_keeps_the_others_byte_for_byte() {
    let mut file = level("Same", None, &[("A1", Tile::Flag)])
        .to_bytes()
        .repeat(2030);
    (0..2030).for_each(|index| {
        file[576 * index + 270..][..2].copy_from_slice(&(index as u16).to_le_bytes())
    });
    change_one_level_and_find_the_rest_unchanged(&file);
}

#[test]
#[ignore = "needs the corpus"]
fn saving_one_of_the_original_2030_levels_keeps_the_others_byte_for_byte() {
    change_one_level_and_find_the_rest_unchanged(&lasertank_corpus::read(
        "corpus/collections/LaserTank.lvl",
    ));
}

#[test]
fn scores_follow_the_collection_that_the_editor_loaded() {
    let page = editing(Page::at("?level=1"));
    page.menu(&["Editor", "Load Level..."]);
    page.button("Open File...");
    page.choose_files(&[("Trial.lvl", &trial_bytes())]);
    page.dialog("Pick Level to Load").find("#row-3").click();
    page.wait_for_eq(|| page.role("textbox", "Level Name").value(), "Ring");
    page.key("F9");
    page.wait_for_level(4);
    page.key("S");
    page.wait_for_level(5);
    page.win("U");
    page.answer("You Won ! ! !", "Ok");
    page.menu(&["Extras", "Scores", "Export High Scores"]);
    let scores = page.download();
    assert_eq!((scores.name.as_str(), scores.bytes.len()), ("Trial.hs", 50));
}

#[test]
fn save_as_proposes_adding_and_asks_before_replacing() {
    let page = editing(trial(1));
    page.key("Shift+C");
    page.role("textbox", "Level Name").fill("No Flag");
    let save_as = |number: &str| {
        page.menu(&["Editor", "Save As..."]);
        page.answer("Save As", "Ok");
        assert_eq!(page.role("textbox", "Level Number").value(), "6");
        page.role("textbox", "Level Number").fill(number);
    };
    save_as("7");
    page.dialog(SLOT).wait_for_text("The highest number is 6");
    page.answer(SLOT, "Cancel");
    save_as("0");
    page.answer(SLOT, "Ok");
    assert!(!page.find(".export-notice").is_shown());
    save_as("2");
    page.button("Ok");
    page.dialog(SLOT)
        .wait_for_text("Replace level 2, \"Corridor\"");
    page.button("Replace");
    page.expect_message(EDITOR, "no flag");
    let names: Vec<_> = Collection::read(&exported(&page))
        .unwrap()
        .iter()
        .map(|(_, level)| level.name.to_string())
        .collect();
    assert_eq!(
        (names.len(), &names[..2]),
        (5, &["Two Steps".to_owned(), "No Flag".to_owned()][..])
    );
}

#[test]
fn opening_a_file_of_the_same_name_never_overwrites_edits_unasked() {
    let page = editing(picked_trial());
    page.role("textbox", "Level Name").fill("Edited");
    page.key("Ctrl+S");
    page.find(".export-notice").wait_until_shown();
    page.key("F9");
    page.open_files(&[("TRIAL.lvl", &trial_bytes())]);
    page.answer("Replace Levels?", "Keep Both");
    page.wait_for_text("#level-name", "Two Steps");
    page.menu(&["Extras", "Stored Files..."]);
    page.wait_for_rows(&[
        "FirstSteps.lvl Levels built in",
        "Trial.lvl Levels edits not exported",
        "TRIAL.lvl (2) Levels",
    ]);
}

#[test]
fn two_tabs_keep_their_drafts_and_never_overwrite_each_others_levels() {
    let page = editing(picked_trial());
    page.role("textbox", "Level Name").fill("First tab");
    page.wait_until_stored();
    let (first, second) = (page.tab(), page.new_tab());
    page.open("");
    page.role("textbox", "Level Name").fill("Second tab");
    page.key("Ctrl+S");
    page.find(".export-notice").wait_until_shown();

    page.switch_to(&first);
    page.reload();
    page.wait_for_eq(|| page.role("textbox", "Level Name").value(), "First tab");
    page.key("Ctrl+S");
    page.answer(SLOT, "Add Mine as a New Level");
    page.wait_until_stored();
    page.switch_to(&second);
    let names: Vec<_> = Collection::read(&exported(&page))
        .unwrap()
        .iter()
        .map(|(_, level)| level.name.to_string())
        .collect();
    assert_eq!([&names[0], &names[5]], ["Second tab", "First tab"]);
}

#[test]
fn edited_levels_are_not_replaced_unasked_after_an_export_either() {
    let page = editing(picked_trial());
    page.role("textbox", "Level Name").fill("Edited");
    page.key("Ctrl+S");
    exported(&page);
    page.key("F9");
    page.open_files(&[("Trial.lvl", &trial_bytes())]);
    page.answer("Replace Levels?", "Keep Both");
    page.wait_for_text("#level-name", "Two Steps");
    page.go_to_level(2);
    page.press("U");
    page.wait_for_score(1, 0);
    page.open_files(&[("Trial.lvl", &trial_bytes())]);
    page.answer(WARNING, "No");
    page.wait_for_score(0, 0);
    assert_eq!(stored_files(&page).len(), 3);
}

#[test]
fn a_save_that_storage_refused_and_another_tabs_later_save_both_survive() {
    use crate::storage::{BREAK_WRITES, MEND_WRITES};
    let page = editing(picked_trial());
    page.wait_until_stored();
    let (first, second) = (page.tab(), page.new_tab());
    page.open("");
    page.run(BREAK_WRITES);
    page.role("textbox", "Level Name").fill("Refused");
    page.key("Ctrl+S");
    page.find(".export-notice").wait_until_shown();
    page.switch_to(&first);
    page.role("textbox", "Level Name").fill("Stored");
    page.key("Ctrl+S");
    page.find(".export-notice").wait_until_shown();
    page.switch_to(&second);
    page.run(MEND_WRITES);
    page.role("textbox", "Author").fill("Again");
    page.key("Ctrl+S");
    page.dialog(SLOT).wait_for_text("It is now \"Stored\"");
    page.answer(SLOT, "Add Mine as a New Level");
    page.wait_for_eq(|| stored_files(&page).len(), 3);
}

#[test]
fn a_draft_saved_on_the_way_to_its_own_collection_or_recording_is_in_what_opens() {
    for file in [
        ("Trial.lvl", trial_bytes()),
        ("a.lpb", trial_recording(1, "U")),
    ] {
        let page = picked_trial();
        page.key("F9");
        page.role("textbox", "Author").fill("Changed");
        page.key("F9");
        page.answer("LaserTank Editor", "No");
        page.drop_files(&[(file.0, &file.1)]);
        page.answer("LaserTank Editor", "Yes");
        if file.0 == "a.lpb" {
            page.button("Ok");
            page.answer("Playback Game", "Close");
        }
        page.key("H");
        page.dialog("LaserTank Hint").wait_until_shown();
        assert_eq!(page.text("#author"), "Changed");
        assert!(page.find(".export-notice").is_shown());
    }
}

fn level_names(file: &[u8]) -> Vec<String> {
    let levels = Collection::read(file).unwrap();
    levels.iter().map(|(_, it)| it.name.to_string()).collect()
}

#[test]
fn exporting_asks_to_save_and_gives_what_is_on_screen_either_way() {
    let page = editing(picked_trial());
    for (name, answer, stored) in [("Unsaved", "No", "Two Steps"), ("Saved", "Yes", "Saved")] {
        page.role("textbox", "Level Name").fill(name);
        page.menu(&["Extras", "Export Levels"]);
        page.answer(EDITOR, answer);
        let exported = page.download();
        assert_eq!(exported.name, "Trial.lvl");
        assert_eq!(level_names(&exported.bytes)[..2], [name, "Corridor"]);
        page.menu(&["Extras", "Stored Files..."]);
        page.find("#row-1").click();
        page.dialog("Stored Files").button("Export");
        assert_eq!(level_names(&page.download().bytes)[0], stored);
        page.answer("Stored Files", "Close");
    }
    page.key("Shift+C");
    page.role("textbox", "Level Name").fill("Homeless");
    page.menu(&["Extras", "Export Levels"]);
    page.answer(EDITOR, "No");
    let exported = page.download();
    assert_eq!(exported.name, "Homeless.lvl");
    assert_eq!(level_names(&exported.bytes), ["Homeless"]);
}

#[test]
fn the_export_notice_stays_until_every_collection_is_exported() {
    let page = editing(picked_trial());
    page.role("textbox", "Level Name").fill("Edited");
    page.key("Ctrl+S");
    page.find(".export-notice").wait_for_text("Trial.lvl");
    page.menu(&["Editor", "Save As..."]);
    page.button("New Collection...");
    page.answer("New Collection", "Ok");
    page.find(".export-notice").wait_for_text("MyLevels.lvl");
    page.menu(&["Editor", "Clear Field"]);
    for name in ["MyLevels.lvl", "Trial.lvl"] {
        page.find(".export-notice").wait_for_text(name);
        page.find(".export-notice").click();
        assert_eq!(page.download().name, name);
    }
    page.find(".export-notice").wait_until_gone();
}

#[test]
fn a_draft_outlives_the_deletion_of_its_collection() {
    let page = editing(picked_trial());
    page.role("textbox", "Level Name").fill("Rescued");
    page.menu(&["Extras", "Stored Files..."]);
    page.find("#row-1").click();
    page.dialog("Stored Files").button("Delete");
    page.answer("Delete File", "Delete");
    page.answer(EDITOR, "Yes");
    page.wait_for_rows(&["FirstSteps.lvl"]);
    page.button("New Collection...");
    page.answer("New Collection", "Ok");
    page.dialog("Stored Files").wait_for_text("MyLevels.lvl");
    page.dialog("Stored Files").button("Export");
    assert_eq!(level_names(&page.download().bytes), ["Rescued"]);
}

#[test]
fn exit_asks_about_a_level_that_clear_field_swept_away() {
    let page = editing(picked_trial());
    page.role("textbox", "Level Name").fill("Swept");
    page.menu(&["Editor", "Clear Field"]);
    page.menu(&["Editor", "Exit"]);
    page.dialog(EDITOR).wait_until_shown();
    assert_eq!(page.role("textbox", "Level Name").value(), "Swept");
    page.answer(EDITOR, "Yes");
    page.button("Play");
    page.wait_for_text("#level-name", "Swept");
}
