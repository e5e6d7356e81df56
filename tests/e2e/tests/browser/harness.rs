//! The harness itself, on a small page of its own, so that other tests can trust it.

use lasertank_e2e::{Button, Page, Reply};

fn practice() -> Page {
    let page = Page::blank();
    page.server.mount("/sub/folder/");
    page.server
        .route("index.html", Reply::new(include_str!("harness.html")));
    page.open("?level=1");
    page
}

#[test]
fn keys_arrive_with_their_modifiers_and_repeats() {
    let page = practice();
    page.press("UL F.");
    page.key("Ctrl+G");
    page.key("F5");
    page.key_down("Down");
    page.key_down("Down");
    page.key_up("Down");
    page.wait_for_text("#log", "38 37 32 33 ^17 ^71 116 40 40*");
}

#[test]
fn menus_dialogs_and_buttons_are_found_by_name() {
    let page = practice();
    let question = page.dialog("Question");
    assert!(!question.is_shown());
    page.menu(&["Game", "Ask..."]);
    question.role("textbox", "Name").fill("Zoë B");
    page.button("Ok");
    question.wait_until_gone();
    page.button("Ok");
    page.wait_for_text("#log", "Zoë B page");
}

#[test]
fn pointers_reach_cells_on_a_phone_sized_screen() {
    let page = practice();
    page.set_viewport(360, 740, 3.0);
    page.wait_for_eq(
        || page.eval::<[u32; 3]>("[innerWidth, innerHeight, devicePixelRatio]"),
        [360, 740, 3],
    );
    page.click_cell("H15", Button::Left);
    page.click_cell("A1", Button::Right);
    page.touch(&[page.cell("P16")]);
    page.wait_for_text("#log", "mouse0@7,14 mouse2@0,0 touch0@15,15");
}

#[test]
fn only_a_double_click_presses_twice_within_half_a_second() {
    let page = practice();
    page.run("window.presses = []; onmousedown = (press) => presses.push(press)");
    let board = page.find("#objects");
    board.click();
    board.click();
    page.click_cell("A1", Button::Left);
    board.double_click();
    page.wait_for_script("presses.length === 5");
    assert!(page.eval::<f64>("presses[1].timeStamp - presses[0].timeStamp") > 500.0);
    assert_eq!(page.eval::<u8>("presses[4].detail"), 2);
}

#[test]
fn the_board_hash_is_of_the_objects_over_the_base() {
    let of_abcdef = "bef57ec7f53a6d40beb640a780a639c83bc29ac8a9816f1fc6c5c6dcd93c4721";
    assert_eq!(practice().board_hash(), of_abcdef);
}

#[test]
fn files_go_in_and_come_out() {
    let page = practice();
    page.button("Open");
    page.pick_files(&[page.file("a.lvl", "a"), page.file("b.ltg", "bb")]);
    page.button("Open");
    page.pick_files(&[page.file("c.lpb", "")]);
    page.button("Open");
    page.cancel_picker();
    page.drop_files(&[("d.hs", b"ddd")]);
    page.wait_for_text("#log", "a.lvl:1 b.ltg:2 c.lpb:0 cancelled d.hs:3");
    for _ in 0..2 {
        page.role("link", "Save").click();
        let download = page.download();
        assert_eq!(
            (&*download.name, download.bytes),
            ("my game.lpb", vec![0, 255])
        );
    }
}

#[test]
fn storage_lasts_through_reloads_and_tabs_but_not_into_another_test() {
    let page = practice();
    page.preload("localStorage.visits = Number(localStorage.visits ?? 0) + 1");
    page.reload();
    let first = page.tab();
    page.new_tab();
    page.open("");
    page.close_tab(&first);
    page.wait_for_script("localStorage.visits === '2'");
    drop(page);
    assert_eq!(practice().eval::<u32>("localStorage.length"), 0);
}

#[test]
fn the_server_can_refuse_stall_and_go_offline() {
    let page = practice();
    assert_eq!(page.eval::<u16>("(await fetch('missing.lvl')).status"), 404);
    page.server.route(
        "a b.lvl",
        Reply::new("whole".repeat(1000)).stall_after(2000),
    );
    page.run("window.reading = (await fetch('a b.lvl?x')).text()");
    page.server.release();
    assert_eq!(page.eval::<usize>("(await reading).length"), 5000);
    assert!(
        page.server
            .requests()
            .contains(&"/sub/folder/a b.lvl".into())
    );
    page.server.stop();
    assert!(page.eval::<bool>("fetch('.').then(() => false, () => true)"));
    page.server.resume();
    page.reload();
}

#[test]
fn a_reload_goes_through_the_service_worker() {
    let page = practice();
    let worker = "onfetch = (event) => event.respondWith(caches.match(event.request))";
    page.server.route("worker.js", Reply::new(worker));
    page.run(
        "await (await caches.open('site')).add(location.href);
        await navigator.serviceWorker.register('worker.js');
        await navigator.serviceWorker.ready",
    );
    page.server.stop();
    page.reload();
    assert_eq!(page.eval::<String>("location.search"), "?level=1");
}

#[test]
fn errors_in_the_page_are_collected() {
    let page = practice();
    page.preload("addEventListener('load', () => { Promise.reject('broken promise') })");
    page.reload();
    page.wait_for_eq(
        || page.take_errors(),
        ["Unhandled rejection: broken promise"],
    );
}

#[test]
#[should_panic(expected = "left uncaught")]
fn an_uncaught_error_fails_the_test() {
    let page = practice();
    page.run("objects.setAttribute('onclick', 'throw new Error(`left uncaught`)')");
    page.click_cell("A1", Button::Left);
}
