//! Menus by keyboard, dialogs in general, help, printing and sound.

use lasertank_e2e::Page;

use crate::support::*;

#[track_caller]
fn expect_focus(page: &Page, name: &str) {
    page.wait_for_eq(
        || page.eval::<Option<String>>("document.activeElement.ariaLabel"),
        Some(name.to_owned()),
    );
}

#[test]
fn menus_work_by_keyboard_alone() {
    let page = trial(2);
    let steps = [
        ("F10", "Game"),
        ("Right", "Move"),
        ("Down", "ReStart"),
        ("Up", "RePlay"),
        ("Right", "Animation"),
        ("S", "Small"),
        ("Left", "Size"),
        ("Right", "Small"),
        ("End", "Large"),
        ("Enter", "Board"),
        ("Alt+G", "New"),
        ("Escape", "Board"),
    ];
    for (key, focused) in steps {
        page.key(key);
        expect_focus(&page, focused);
    }
    assert_eq!(page.find("#objects").bounds().width, 640.0);
    page.wait_for_score(0, 0);
    page.key("Alt+G");
    expect_focus(&page, "New");
    page.key("S");
    page.wait_for_level(3);
}

#[test]
fn escape_closes_every_dialog_and_returns_the_keyboard() {
    let page = trial(2);
    let level_list = (["Game", "Load Level..."], "Pick Level to Load");
    for (path, title) in [level_list].into_iter().chain(MENU_DIALOGS) {
        page.menu(&path);
        page.wait_for("the focus in the dialog", || {
            page.dialog(title)
                .eval("element.contains(document.activeElement)")
        });
        page.key("Escape");
        page.dialog(title).wait_until_gone();
        expect_focus(&page, "Board");
    }
    page.key("Shift+P");
    page.choose_files(&[("any.lpb", &trial_recording(2, "UU"))]);
    page.button("Ok");
    page.find("#step").wait_until_shown();
    page.key("Escape");
    page.press("F");
    page.wait_for_score(0, 1);
}

#[test]
fn a_highlighted_deadly_level_and_the_coordinates_are_legible() {
    let page = Page::at("");
    page.open_files(&[(
        "Deadly.lvl",
        &level("Deadly", Some(lasertank::formats::Difficulty::Deadly), &[]).to_bytes(),
    )]);
    page.wait_for_level(1);
    page.key("L");
    for (text, ground) in [
        ("[aria-selected=true]", "[aria-selected=true]"),
        (".coordinates", ".main"),
    ] {
        let contrast: f64 = page.find(text).eval(&format!(
            "(() => {{
                const luminance = (colour) => {{
                    const pen = document.createElement('canvas').getContext('2d');
                    pen.fillStyle = colour;
                    pen.fillRect(0, 0, 1, 1);
                    const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map((part) => ((part / 255 + 0.055) / 1.055) ** 2.4);
                    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
                }};
                const ratio = luminance(getComputedStyle(element).color) / luminance(getComputedStyle(document.querySelector('{ground}')).backgroundColor);
                return Math.max(ratio, 1 / ratio);
            }})()"
        ));
        assert!(contrast >= 4.5, "{text}: {contrast}");
    }
}

#[test]
fn second_keys_stand_in_for_those_that_browsers_want() {
    let page = trial(2);
    page.press("UU");
    page.wait_for_score(2, 0);
    for key in ["C", "R", "Shift+V", "Shift+R"] {
        page.key(key);
    }
    page.wait_for_text(".main .title", "LaserTank *** RECORDING ***");
    page.wait_for_score(2, 0);
    for (key, title) in [
        ("Shift+S", "Recording Game"),
        ("Shift+H", "Quick Help"),
        ("Shift+N", WARNING),
    ] {
        page.key(key);
        page.dialog(title).wait_until_shown();
        page.key("Escape");
    }
    page.key("Shift+C");
    page.cancel_picker();
}

#[test]
fn the_clock_stops_for_the_level_list_but_runs_behind_the_scores() {
    let page = trial(4);
    page.key("A");
    page.press("U");
    page.wait_for_score(1, 0);
    page.key("L");
    page.dialog("Pick Level to Load").wait_until_shown();
    page.wait_frames(2);
    let stopped = page.board_hash();
    for _ in 0..4 {
        page.wait_frames(4);
        assert_eq!(page.board_hash(), stopped);
    }
    page.key("Escape");
    page.key("V");
    page.dialog("High Scores").wait_until_shown();
    let before = page.board_hash();
    page.wait_for("the ride to go on", || page.board_hash() != before);
}

#[test]
fn help_has_its_topics_pictures_and_shortcuts_and_about_gives_credit() {
    let page = Page::at("");
    page.menu(&["Help", "Index"]);
    page.find("[data-shortcuts=game]")
        .wait_for_text("F5 or Shift+R");
    assert_eq!(
        page.find(".help [data-picture] canvas").texts().len(),
        page.find(".help [data-picture]").texts().len()
    );
    page.find("a[href='#tricks']").click();
    page.wait_for("the tricks", || {
        (page.find("#tricks").bounds().top - page.find(".help").bounds().top).abs() < 10.0
    });
    page.answer("LaserTank Help", "Close");
    page.menu(&["Help", "Revisions (History)"]);
    page.wait_for("the revisions", || {
        page.find("#revisions").bounds().top < page.find(".help").bounds().bottom - 50.0
    });
    page.key("Escape");
    page.menu(&["Help", "About"]);
    page.dialog("About LaserTank")
        .wait_for_text("By Jim Kindley");
    page.expect_message("About LaserTank", "Its players");
}

#[test]
fn the_printed_page_has_the_board_with_its_name_and_score() {
    let page = trial(2);
    page.press("UF");
    page.wait_for_score(1, 1);
    page.run("window.print = () => dispatchEvent(new Event('beforeprint'))");
    page.menu(&["Game", "Print GameBoard"]);
    page.wait_for_eq(
        || page.eval::<String>("document.querySelector('#print').textContent"),
        "LaserTank Level #2\n(Corridor)Moves: 1    Shots: 1",
    );
    assert_eq!(
        page.eval::<u32>("document.querySelector('#print canvas').width"),
        512
    );
}

/// Notes the length of each effect that starts, and every stop.
pub const LISTEN: &str = "
    window.heard = [];
    window.decoded = 0;
    const { start, stop } = { start: AudioBufferSourceNode.prototype.start, stop: AudioScheduledSourceNode.prototype.stop };
    AudioBufferSourceNode.prototype.start = function () { heard.push(Math.round(this.buffer.duration * 1000)); start.call(this); };
    AudioScheduledSourceNode.prototype.stop = function () { heard.push('stop'); stop.call(this); };
    const decode = BaseAudioContext.prototype.decodeAudioData;
    BaseAudioContext.prototype.decodeAudioData = function (bytes) { return decode.call(this, bytes).finally(() => decoded++); };";

#[test]
fn sounds_play_one_at_a_time_and_can_be_switched_off() {
    let page = Page::blank();
    page.preload(LISTEN);
    page.open("?level=1");
    page.wait_for_script("decoded === 16");
    page.press("UR");
    page.wait_for_script("heard.length === 3 && heard[1] === 'stop' && heard[0] !== heard[2]");
    page.menu(&["Options", "Sound"]);
    page.press("F");
    page.wait_for_score(1, 1);
    assert_eq!(page.eval::<u32>("heard.length"), 3);
}

#[test]
fn a_menu_keeps_the_keyboard_after_a_click_between_its_items() {
    let page = trial(1);
    page.menu_item(&["Game", "Exit"]).hover();
    page.find("[role=menu] hr").click();
    page.key("Escape");
    page.find("[role=menu]").wait_until_gone();
}
