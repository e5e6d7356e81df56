//! Input goes only where it was aimed.

use lasertank::rules::key_code;
use lasertank_e2e::{Page, Point};

use crate::editor::{EDITOR, open_editor};
use crate::support::*;
use crate::workshop::point_of;
use crate::workshop_editor::{exported, new_level, paint};

/// Sends pointer events that no driver can: several fingers, or a modified click.
fn point(page: &Page, kind: &str, at: Point, details: &str) {
    let Point { x, y } = at;
    page.run(&format!(
        "Element.prototype.setPointerCapture = () => {{}};
         document.elementFromPoint({x}, {y}).dispatchEvent(new PointerEvent('pointer{kind}',
             {{ bubbles: true, cancelable: true, clientX: {x}, clientY: {y}, {details} }}))"
    ));
}

fn finger(page: &Page, kind: &str, number: u8, at: Point) {
    let (is_first, buttons) = (number == 1, u8::from(kind != "up"));
    let details = format!(
        "pointerType: 'touch', pointerId: {number}, isPrimary: {is_first}, buttons: {buttons}"
    );
    point(page, kind, at, &details);
}

/// One repeat of a held key, which WebKit's driver cannot make.
fn repeat_key(page: &Page, key: &str, code: u8) {
    page.run(&format!(
        "document.activeElement.dispatchEvent(new KeyboardEvent('keydown',
             {{ key: '{key}', keyCode: {code}, repeat: true, bubbles: true }}))"
    ));
}

#[test]
fn the_second_click_on_a_level_neither_drives_nor_answers() {
    let page = trial(1);
    page.key("L");
    page.find("#row-1").double_click();
    page.wait_for_level(2);
    page.press("F");
    page.wait_for_score(0, 1);
    assert_eq!(saved_keys(&page), "F");

    page.key("L");
    page.find("#row-4").double_click();
    page.dialog(WARNING).wait_until_shown();
    page.wait_frames(10);
    assert!(page.dialog(WARNING).is_shown());
}

#[test]
fn a_fingers_second_tap_is_ignored_on_a_level_and_counts_on_the_pad() {
    let page = trial(1);
    page.set_viewport(390, 664, 1.0);
    page.key("L");
    let row = page.find("#row-1").centre();
    let beside = |at: Point, by: f64| Point { x: at.x + by, ..at };
    page.tap_quickly(&[row, beside(row, 25.0)]);
    page.wait_for_level(2);
    let edge = page.find(".pad-left").point(0.9, 0.5);
    page.tap_quickly(&[edge, beside(edge, 25.0), edge]);
    page.press("F");
    page.wait_for_score(0, 1);
    assert_eq!(saved_keys(&page), "LDLF");
}

#[test]
fn typed_initials_go_into_their_field_even_while_ok_has_the_focus() {
    let page = trial(1);
    page.press("UU");
    page.dialog(NEW_SCORE).wait_until_shown();
    page.type_text("JOE");
    assert_eq!(page.role("textbox", "Initials").value(), "JOE");
    page.key("Enter");
    page.wait_for_level(2);
    page.press("UUUUUU");
    page.wait_for("the focus", || page.role("button", "Ok").has_focus());
    page.type_text("OZ");
    assert_eq!(page.role("textbox", "Initials").value(), "OZ");
    page.key("Enter");
    page.wait_for_level(3);
    page.press("U");
    page.dialog(NEW_SCORE).wait_until_shown();
    page.key("Space");
    page.wait_for_level(4);
}

#[test]
fn a_held_key_that_answers_a_dialog_runs_no_command() {
    let page = trial(2);
    page.press("U");
    page.wait_for_score(1, 0);
    page.key("S");
    page.dialog(WARNING).wait_until_shown();
    page.key_down("N");
    page.wait_for_level(3);
    repeat_key(&page, "n", b'N');
    page.key_up("N");
    assert!(page.menu_item(&["Options", "Sound"]).is_checked());
}

#[test]
fn a_held_key_ends_with_its_level() {
    let page = trial(1);
    page.win("UU");
    page.wait_for_level(2);
    page.key("P");
    page.wait_for_level(1);
    page.press("U");
    page.key_down("Up");
    page.wait_for_level(2);
    repeat_key(&page, "ArrowUp", key_code::UP);
    page.wait_frames(10);
    page.key_up("Up");
    page.press("F");
    page.wait_for_score(0, 1);
}

#[test]
fn enter_closes_the_scores_unless_a_row_was_chosen() {
    let page = trial(1);
    page.win("UU");
    page.wait_for_level(2);
    page.key("V");
    page.wait_for_rows(&["1 Two Steps 2 0"]);
    page.key("Enter");
    page.dialog("High Scores").wait_until_gone();
    page.press("UUU");
    page.wait_for_score(3, 0);
    page.wait_for_level(2);
}

#[test]
fn a_number_typed_after_filtering_loads_that_level() {
    let page = trial(1);
    page.key("L");
    page.dialog("Pick Level to Load").button("Filter");
    page.role("textbox", "Enter Search String").fill("Step");
    page.key("Enter");
    page.wait_for_rows(&["1 Two Steps Tests", "5 Last Step Tests"]);
    page.type_text("3");
    page.key("Enter");
    page.wait_for_level(3);
}

#[test]
fn a_stroke_ends_when_the_editor_closes() {
    let page = trial(2);
    open_editor(&page);
    let corner = page.cell("A1");
    page.mouse_down(corner);
    page.key("F9");
    page.dialog(EDITOR).wait_until_shown();
    page.mouse_up(corner);
    page.answer(EDITOR, "No");
    page.find(".palette").wait_until_gone();
    open_editor(&page);
    page.wait_frames(3);
    let before = page.board_hash();
    page.move_mouse(page.cell("C3"));
    page.move_mouse(page.cell("E5"));
    page.wait_frames(3);
    assert_eq!(page.board_hash(), before);
}

#[test]
fn option_and_a_letter_types_into_a_field() {
    let page = trial(1);
    open_editor(&page);
    page.role("textbox", "Author").click();
    let is_left_to_the_field: bool = page.eval("document.activeElement.dispatchEvent(new KeyboardEvent('keydown', { key: 'ç', code: 'KeyC', keyCode: 67, altKey: true, bubbles: true, cancelable: true }))");
    assert!(is_left_to_the_field);
    page.wait_frames(3);
    assert!(page.find(".palette").is_shown());
}

#[test]
fn a_click_with_control_fires() {
    let page = trial(2);
    let click = "pointerType: 'mouse', isPrimary: true, ctrlKey: true";
    point(&page, "down", page.cell("H12"), click);
    point(&page, "up", page.cell("H12"), click);
    page.wait_for_score(0, 1);
}

#[test]
fn a_touch_screen_may_pick_any_file() {
    for (fingers, is_filtered) in [(0, true), (5, false)] {
        let page = trial(1);
        page.run(&format!(
            "Object.defineProperty(navigator, 'maxTouchPoints', {{ value: {fingers} }})"
        ));
        page.menu(&["Game", "Playback Game..."]);
        page.choose_files(&[("any.lpb", &trial_recording(1, "UU"))]);
        let has_filter: bool = page.eval("!!document.querySelector('input[type=file]').accept");
        assert_eq!(has_filter, is_filtered);
    }
}

#[test]
fn a_swipe_is_an_arrow_and_a_long_press_fires() {
    let page = trial(2);
    finger(&page, "down", 1, page.cell("C12"));
    finger(&page, "move", 1, page.cell("C8"));
    finger(&page, "up", 1, page.cell("C8"));
    page.wait_for_score(1, 0);
    finger(&page, "down", 1, page.cell("A15"));
    page.wait_for_score(1, 1);
    finger(&page, "up", 1, page.cell("A15"));
    assert_eq!(saved_keys(&page), "ULF");
}

#[test]
fn a_pinch_in_the_workshop_editor_only_zooms() {
    let page = new_level();
    paint(&page, "Ice", &["A1"]);
    let painted = exported(&page);
    page.key("Ctrl+Z");
    let (first, second) = (point_of(&page, "F6"), point_of(&page, "H8"));
    let further = point_of(&page, "J10");
    finger(&page, "down", 1, first);
    finger(&page, "down", 2, second);
    finger(&page, "move", 2, further);
    finger(&page, "up", 2, further);
    finger(&page, "up", 1, first);
    page.key("Ctrl+Y");
    assert_eq!(exported(&page), painted);
}

#[test]
fn a_workshop_control_that_was_clicked_leaves_the_keys_to_the_board() {
    let page = new_level();
    let empty = exported(&page);
    page.find(".palette").button("Ice");
    page.button("Flag overlay");
    page.keys(&["Up", "Space"]);
    assert!(page.find(".flag-overlay").is_shown());
    assert_ne!(exported(&page), empty);
}

#[test]
fn a_workshop_list_that_was_left_unchanged_keeps_the_keys_only_if_reached_by_key() {
    let page = crate::workshop::workshop();
    crate::workshop::import(&page, &[("Trial.lvl", &trial_bytes())]);
    page.wait_for_text("#level-name", "Two Steps");
    let speed = page.find("select");
    // Drivers cannot all close the list that a real click opens.
    point(&page, "down", speed.centre(), "pointerType: 'mouse'");
    page.run("document.querySelector('select').focus()");
    page.press("U");
    page.wait_for_text("#moves", "1");
    assert_eq!(speed.value(), "Normal speed");
    page.run("document.querySelector('select').focus()");
    page.press("U");
    page.wait_for("another speed", || speed.value() != "Normal speed");
}

#[test]
fn a_double_click_confirms_in_a_chooser_even_if_the_browser_counts_no_clicks() {
    let page = trial(1);
    page.run("Object.defineProperty(UIEvent.prototype, 'detail', { get: () => 1 })");
    page.open_files(&[("Language.dat", GERMAN_PACK)]);
    page.find("[aria-selected=true]").double_click();
    page.wait_for_eq(|| page.find("[role=menuitem]").text(), "Spiel");
    page.press("F");
    page.wait_for_score(0, 1);
}

#[test]
fn the_browser_leaves_a_real_swipe_to_the_game() {
    let page = trial(2);
    page.set_viewport(390, 664, 3.0);
    page.touch(&[page.cell("C12"), page.cell("C8"), page.cell("C4")]);
    page.wait_for_score(1, 0);
}
