//! Working with no network, and updating.

use base64::prelude::{BASE64_STANDARD, Engine};
use lasertank_e2e::{Page, Reply, site_file};
use sha2::{Digest, Sha256};

use crate::support::*;

const PAGES: [&str; 2] = ["", "workshop/"];

/// Whether the page's own requests have ended.
const QUIET: &str = "performance.getEntriesByType('resource').every((it) => it.responseEnd < performance.now() - 500)";

fn installed(folder: &str) -> Page {
    let page = Page::blank();
    page.server.mount(folder);
    page.preload("sessionStorage.loads = Number(sessionStorage.loads ?? 0) + 1");
    page.open("");
    page.wait_for_script("navigator.serviceWorker.controller");
    page
}

#[test]
fn after_one_visit_everything_works_offline_from_a_sub_folder() {
    let page = installed("/games/laser tank/");
    page.server.stop();
    page.open("index.html?level=2");
    page.wait_for_level(2);
    page.menu(&["Help", "Index"]);
    page.dialog("LaserTank Help").wait_for_text("Tunnel");
    page.key("Escape");
    page.open_files(&[("a.zip", &zip_of(&[("Trial.lvl", &trial_bytes())]))]);
    page.wait_for_text("#level-name", "Two Steps");
    page.win("UU");
    assert!(page.eval::<bool>("(await fetch('sounds/win.wav')).ok"));
}

#[test]
fn a_link_that_was_followed_once_works_offline() {
    let page = trial(2);
    page.wait_for_script("navigator.serviceWorker.controller");
    page.server.stop();
    page.open("?levels=Trial.lvl&level=4");
    page.wait_for_text("#level-name", "Ring");
}

#[test]
fn it_can_be_installed() {
    let page = Page::at("");
    let complete: bool = page.eval(
        "await (async () => {
            const address = document.querySelector('link[rel=manifest]').href;
            const { name, display, start_url, icons } = await (await fetch(address)).json();
            const widths = await Promise.all(icons.map(async ({ src }) => (await createImageBitmap(await (await fetch(new URL(src, address))).blob())).width));
            return name && display === 'standalone' && start_url === './' && widths.includes(192) && widths.includes(512);
        })()",
    );
    assert!(complete);
}

#[test]
fn the_workshop_opens_offline_without_its_slash() {
    let page = installed("/games/");
    page.server.stop();
    page.preload("window.firstQuery = location.search");
    page.open("workshop?from=here");
    assert_eq!(page.eval::<String>("location.pathname"), "/games/workshop/");
    assert_eq!(page.eval::<String>("firstQuery"), "?from=here");
}

#[test]
fn the_page_for_a_wrong_address_leads_to_the_game() {
    for folder in ["/", "/games/lasertank/"] {
        let page = Page::blank();
        page.server.mount(folder);
        let not_found = Reply::new(site_file("404.html")).status(404);
        page.server.route("no/such/page.html", not_found);
        page.goto("no/such/page.html");
        page.wait_for_text("p", "There is no page at this address.");
        page.wait_for_eq(
            || page.eval::<String>("document.links[0].href"),
            page.server.url(""),
        );
    }
}

/// The worker of a release that differs from the built one in its help, which is its name.
fn worker_of(name: &str) -> String {
    let hash = |bytes: &[u8]| BASE64_STANDARD.encode(Sha256::digest(bytes));
    String::from_utf8(site_file("service-worker.js"))
        .unwrap()
        .replace(&hash(&site_file("help.html")), &hash(name.as_bytes()))
        .replace("\"version\":\"", &format!("\"version\":\"{name}"))
}

/// Puts a worker and a help on the server, and waits until the browser has tried them.
fn upload(page: &Page, worker: &str, help: &str) {
    page.server.route("help.html", Reply::new(help));
    page.server.route("service-worker.js", Reply::new(worker));
    page.run(
        "const registration = await navigator.serviceWorker.getRegistration();
         await registration.update();
         while (registration.installing) await new Promise((done) => setTimeout(done, 20));",
    );
}

fn publish(page: &Page, name: &str) {
    upload(page, &worker_of(name), name);
    page.wait_for("the new worker", || is_waiting(page));
}

fn is_waiting(page: &Page) -> bool {
    page.eval("(await navigator.serviceWorker.getRegistration()).waiting !== null")
}

/// The name of the release that the current tab gets its files from.
fn release(page: &Page) -> String {
    let help: String = page.eval("await (await fetch('help.html')).text()");
    match help.as_bytes() == site_file("help.html") {
        true => "built".into(),
        false => help,
    }
}

/// How many pages the current tab has loaded since the last call.
fn take_loads(page: &Page) -> u32 {
    page.eval("[Number(sessionStorage.loads), sessionStorage.loads = 0][0]")
}

fn kept_releases(page: &Page) -> u32 {
    page.eval("(await caches.keys()).length")
}

/// Goes to a page that is not the site's.
fn leave(page: &Page) {
    page.server.route(
        "/elsewhere.html",
        Reply::new("<address>Elsewhere</address>"),
    );
    page.goto("/elsewhere.html");
}

#[test]
fn the_first_install_reloads_nothing_and_nor_does_a_later_start() {
    let page = installed("/");
    page.button("Play");
    assert_eq!(take_loads(&page), 1);
    for address in PAGES {
        page.open(address);
        assert_eq!(take_loads(&page), 1);
    }
}

#[test]
fn an_update_waits_for_a_reload_and_keeps_the_game() {
    let page = installed("/");
    page.button("Play");
    page.press("U");
    page.wait_for_score(1, 0);
    publish(&page, "next");
    page.press("U");
    page.wait_for_score(2, 0);
    assert_eq!(release(&page), "built");
    page.wait_until_stored();
    page.reload();
    page.wait_for_score(2, 0);
    assert_eq!(release(&page), "next");
}

/// `LASERTANK_HAND_OVERS` gives their number, which the two pages share.
#[test]
fn every_hand_over_takes_one_reload() {
    let count = std::env::var("LASERTANK_HAND_OVERS").map_or(4, |count| count.parse().unwrap());
    let page = installed("/");
    for number in 0..count {
        if number == count / 2 {
            page.open("workshop/");
        }
        let name = format!("release {number}");
        publish(&page, &name);
        take_loads(&page);
        page.reload();
        // The player's reload, and the page's own.
        assert_eq!((release(&page), take_loads(&page)), (name, 2));
        assert_eq!(kept_releases(&page), 1);
    }
}

#[test]
fn an_update_fetches_only_what_has_changed_and_is_whole_offline() {
    let page = installed("/");
    publish(&page, "skipped");
    publish(&page, "next");
    let requests = page.server.requests();
    let asked_for = |file| requests.iter().filter(|path| *path == file).count();
    assert_eq!(asked_for("/workshop_bg.wasm"), 1);
    page.server.stop();
    page.reload();
    assert_eq!(release(&page), "next");
    assert_eq!(kept_releases(&page), 1);
    page.open("workshop/");
}

#[test]
fn nothing_that_a_second_tab_does_hands_over_under_the_first() {
    for address in PAGES {
        let page = installed("/");
        page.open(address);
        let first = page.tab();
        take_loads(&page);
        publish(&page, "next");
        page.new_tab();
        page.open("");
        page.reload();
        leave(&page);
        page.go_back();
        assert_eq!(release(&page), "built");
        page.close_tab(&first);
        assert!(is_waiting(&page));
        assert_eq!((release(&page), take_loads(&page)), ("built".into(), 0));
    }
}

#[test]
fn a_visit_after_every_page_has_closed_gets_the_update() {
    let page = installed("/games/");
    publish(&page, "next");
    let first = page.tab();
    let second = page.new_tab();
    leave(&page);
    page.switch_to(&first);
    page.wait_for_script(QUIET);
    page.close_tab(&second);
    page.wait_for_script("!(await navigator.serviceWorker.getRegistration('/games/')).waiting");
    take_loads(&page);
    page.open("");
    assert_eq!(take_loads(&page), 1);
    assert_eq!(release(&page), "next");
    assert_eq!(kept_releases(&page), 1);
}

/// Only Chromium's driver can force a reload.
#[test]
fn a_page_that_was_forced_past_the_worker_gets_no_older_files() {
    let page = installed("/");
    if !page.eval::<bool>("'chrome' in window") {
        return;
    }
    page.run("document.querySelector('[role=menubar]').removeAttribute('role')");
    page.devtools("Page.reload", serde_json::json!({ "ignoreCache": true }));
    page.wait_for_page("[role=menubar]");
    page.run("window.old = (await navigator.serviceWorker.ready).active");
    upload(&page, &worker_of("next"), "next");
    page.wait_for_script("old.state === 'redundant'");
    page.wait_for_script("(await navigator.serviceWorker.ready).active.state === 'activated'");
    assert_eq!(release(&page), "next");
    page.reload();
    assert_eq!(release(&page), "next");
}

/// Drivers may turn the back/forward cache off, so this plays its part.
#[test]
fn a_page_that_comes_back_reloads_only_if_its_release_has_gone() {
    let come_back = "dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))";
    let page = installed("/");
    publish(&page, "next");
    take_loads(&page);
    page.run(come_back);
    assert_eq!((release(&page), take_loads(&page)), ("built".into(), 0));
    page.run(&format!(
        "await caches.delete((await caches.keys())[0]);
         document.querySelector('[role=menubar]').removeAttribute('role');
         setTimeout(() => {come_back})"
    ));
    page.wait_for_page("[role=menubar]");
    assert_eq!(release(&page), "next");
}

#[test]
fn a_stalled_hand_over_leaves_the_old_release_playing_even_once_it_ends() {
    const STALL: &str = "
        const skip = skipWaiting.bind(self);
        self.skipWaiting = () => fetch('gate').then((gate) => gate.text()).then(skip);";
    for address in PAGES {
        let page = installed("/");
        page.open(address);
        let server = &page.server;
        server.route("gate", Reply::new("open").stall_after(1));
        // The new release has one file under another name, as it would the second wasm file.
        server.route("sounds/won.wav", Reply::new(site_file("sounds/win.wav")));
        server.route("sounds/win.wav", Reply::new("").status(404));
        let worker = worker_of("next").replace("win.wav", "won.wav") + STALL;
        upload(&page, &worker, "next");
        page.wait_for("the new worker", || is_waiting(&page));
        take_loads(&page);
        page.reload();
        assert_eq!(release(&page), "built");

        page.run("navigator.serviceWorker.oncontrollerchange = () => window.hasChanged = true");
        // Chromium puts off the change if a request meets the old worker as it stops.
        page.wait_for_script(QUIET);
        server.release();
        page.wait_for_script("window.hasChanged");
        assert!(page.eval::<bool>("(await fetch('sounds/win.wav')).ok"));
        let first = page.tab();
        page.new_tab();
        page.open("");
        assert_eq!(release(&page), "built");
        page.close_tab(&first);
        assert_eq!((release(&page), take_loads(&page)), ("built".into(), 1));

        page.reload();
        assert_eq!(release(&page), "next");
    }
}

#[test]
fn the_worker_of_a_release_without_the_update_script_can_hand_over() {
    let page = installed("/");
    // Such a page asks for nothing. Its worker sends the message below, and has it refresh.
    page.preload("ServiceWorkerContainer.prototype.getRegistration = () => Promise.reject()");
    publish(&page, "next");
    page.wait_for_script(QUIET);
    page.run(
        "(await navigator.serviceWorker.ready).waiting.postMessage('take over');
         await new Promise((done) => navigator.serviceWorker.oncontrollerchange = done)",
    );
    page.reload();
    assert_eq!(release(&page), "next");
}

#[test]
fn a_release_that_is_only_half_there_is_not_taken() {
    let page = installed("/");
    upload(&page, &worker_of("next"), "something else");
    assert!(!is_waiting(&page));
    assert_eq!(kept_releases(&page), 1);
    // Otherwise the browser would try again, and log that at any time.
    page.server.route(
        "service-worker.js",
        Reply::new(site_file("service-worker.js")),
    );
    page.reload();
    assert_eq!(release(&page), "built");
    page.take_errors();
}
