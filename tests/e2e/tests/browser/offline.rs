//! Working with no network, and updating.

use base64::prelude::{BASE64_STANDARD, Engine};
use lasertank_e2e::{Page, Reply, site_file};
use sha2::{Digest, Sha256};

use crate::support::*;

fn installed(folder: &str) -> Page {
    let page = Page::blank();
    page.server.mount(folder);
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

/// Publishes a release whose help is `listed`, while the server gives `served` for it.
fn publish(page: &Page, listed: &str, served: &str) {
    let hash = |bytes: &[u8]| BASE64_STANDARD.encode(Sha256::digest(bytes));
    let worker = String::from_utf8(site_file("service-worker.js")).unwrap();
    let worker = worker.replace(&hash(&site_file("help.html")), &hash(listed.as_bytes()));
    page.server.route(
        "service-worker.js",
        Reply::new(worker.replace("\"version\":\"", "\"version\":\"next")),
    );
    page.server.route("help.html", Reply::new(served));
    page.run(
        "const registration = await navigator.serviceWorker.getRegistration();
         await registration.update();
         while (registration.installing) await new Promise((done) => setTimeout(done, 20));",
    );
}

fn help(page: &Page) -> String {
    page.eval("await (await fetch('help.html')).text()")
}

#[test]
fn an_update_waits_for_a_reload_and_keeps_the_game() {
    let page = installed("/");
    page.button("Play");
    page.press("U");
    page.wait_for_score(1, 0);
    publish(&page, "next", "next");
    page.press("U");
    page.wait_for_score(2, 0);
    assert_eq!(help(&page).as_bytes(), site_file("help.html"));
    page.wait_until_stored();
    page.reload();
    page.wait_for_score(2, 0);
    assert_eq!(help(&page), "next");
}

#[test]
fn a_release_that_is_only_half_there_is_not_taken() {
    let page = installed("/");
    publish(&page, "next", "something else");
    assert!(
        page.eval::<bool>("(await navigator.serviceWorker.getRegistration()).waiting === null")
    );
    // Otherwise the browser would try again, and log that at any time.
    page.server.route(
        "service-worker.js",
        Reply::new(site_file("service-worker.js")),
    );
    page.reload();
    assert_eq!(help(&page).as_bytes(), site_file("help.html"));
    page.take_errors();
}
