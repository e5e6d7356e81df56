//! The catalogue, from a list and a server of the test's own, and `./dev mirror`.

use std::fs;
use std::path::Path;
use std::process::Command;

use lasertank::formats::{Collection, GraphicsSet};
use lasertank_e2e::{Page, Reply, Server};
use sha2::{Digest, Sha256};

use crate::support::*;

const CHOOSER: &str = "Get More Graphics";

/// A `catalogue.tsv` of these files, which `source` then serves.
fn list_of(source: &Server, files: &[(&str, &[u8])]) -> String {
    let mut list = "address\tbytes\tsha256\tname\tcredit\tlevels\treplaces\n".to_owned();
    for (name, bytes) in files {
        source.route(name, shared(*bytes));
        let about = match name.rsplit_once('.') {
            Some((stem, "lvl")) => {
                let levels = Collection::read(bytes).unwrap().len();
                format!("{stem}\tBy Ann\t{levels}")
            }
            Some((stem, "ltg")) => format!("{stem}\tBy Bob"),
            _ => String::new(),
        };
        let (address, hash) = (source.url(name), hex::encode(Sha256::digest(bytes)));
        let address = address.replace(' ', "%20");
        list += &format!("{address}\t{}\t{hash}\t{about}\n", bytes.len());
    }
    list
}

/// Gives the site a catalogue of these files, before the page needs it. Each `.lvl` is a collection
/// "By Ann", with the `.ghs` and `.lpb` files that follow it. Each `.ltg` is a set "By Bob". Both are
/// named after their files. The returned server has the files for as long as it lives.
pub fn serve_catalogue(page: &Page, files: &[(&str, &[u8])]) -> Server {
    let source = Server::start();
    let list = Reply::new(list_of(&source, files));
    page.server.route("catalogue.tsv", list);
    source
}

fn wait_for_sets(page: &Page, sets: &[&str]) {
    let without_size = |row: &String| row.rsplitn(3, ' ').last().unwrap().to_owned();
    page.dialog(CHOOSER).wait_until_shown();
    page.wait_for_eq(
        || Vec::from_iter(page.rows().iter().map(without_size)),
        sets,
    );
}

fn use_set(page: &Page, row: usize) {
    page.find(&format!("dialog [role=option]:nth-child({row})"))
        .click();
    page.answer(CHOOSER, "Use");
}

fn wait_for_set(page: &Page, set: &GraphicsSet) {
    page.wait_for_eq(|| page.board_hash(), start_hash(&trial_levels()[0], set));
}

#[test]
fn graphics_sets_are_fetched_one_by_one_on_either_page() {
    let (red, blue) = (tinted_set("Red", 0x11), tinted_set("Blue", 0x22));
    let page = trial(1);
    let files = [
        ("Red.ltg", &*red.to_bytes()),
        ("Sky Blue.ltg", &*blue.to_bytes()),
    ];
    let source = serve_catalogue(&page, &files);
    page.menu(&["Options", "Change Graphics ..."]);
    assert!(!page.server.requests().contains(&"/catalogue.tsv".into()));
    page.button("Get More...");
    wait_for_sets(&page, &["Red By Bob", "Sky Blue By Bob"]);
    assert_eq!(source.requests(), [""; 0]);
    use_set(&page, 2);
    page.dialog("Select Graphics Set")
        .wait_for_text("Sky Blue.ltg");
    wait_for_set(&page, &blue);
    page.wait_until_stored();

    page.open("workshop/");
    page.menu(&["View", "Graphics..."]);
    page.button("Get More...");
    wait_for_sets(&page, &["Red By Bob", "Sky Blue Stored By Bob"]);
    use_set(&page, 1);
    page.menu(&["View", "Graphics..."]);
    page.wait_for_rows(&["Standard", "Sky Blue.ltg", "Red.ltg In use"]);
    page.button("Get More...");
    wait_for_sets(&page, &["Red Stored By Bob", "Sky Blue Stored By Bob"]);
    use_set(&page, 2);
    page.menu(&["View", "Graphics..."]);
    page.wait_for_rows(&["Standard", "Sky Blue.ltg In use", "Red.ltg"]);
    assert_eq!(source.requests(), ["/Sky Blue.ltg", "/Red.ltg"]);
}

#[test]
fn the_list_is_the_hosts_latest_and_is_there_offline() {
    let (page, set) = (Page::at(""), tinted_set("Red", 0x11).to_bytes());
    page.wait_for_script("navigator.serviceWorker.controller");
    let expect_listed = |name: &str| {
        page.reload();
        page.menu(&["Options", "Change Graphics ..."]);
        page.button("Get More...");
        wait_for_sets(&page, &[&format!("{name} By Bob")]);
    };
    for name in ["First", "Rewritten"] {
        serve_catalogue(&page, &[(&format!("{name}.ltg"), &set)]);
        expect_listed(name);
    }
    page.wait_for_script(
        "(await (await caches.match('catalogue.tsv'))?.text())?.includes('Rewritten')",
    );
    page.server.stop();
    expect_listed("Rewritten");
}

fn mirror(site: &Path) -> bool {
    let mut dev = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../dev"));
    let output = dev.arg("mirror").arg(site).env("no_proxy", "127.0.0.1");
    output.output().unwrap().status.success()
}

#[test]
fn a_mirrored_site_needs_no_other_host() {
    let (source, site) = (Server::start(), tempfile::tempdir().unwrap());
    let (site, set) = (site.path(), tinted_set("Red", 0x11));
    let read_lists =
        || ["original.tsv", "catalogue.tsv"].map(|it| fs::read_to_string(site.join(it)).unwrap());
    let levels = trial_bytes();
    let hash = hex::encode_upper(Sha256::digest(&levels));
    let original = format!(
        "heading\r\n{}\t{}\t{hash}\r\n\r\n",
        source.url("Trial.lvl"),
        levels.len()
    );
    source.route("Trial.lvl", shared(levels));
    let catalogue = list_of(&source, &[("Dark Red.ltg", &set.to_bytes())]);
    fs::write(site.join("original.tsv"), original).unwrap();
    fs::write(site.join("catalogue.tsv"), &catalogue).unwrap();

    source.route("Dark Red.ltg", shared(b"another file".as_slice()));
    assert!(!mirror(site));
    assert_eq!(read_lists()[1], catalogue);
    source.route("Dark Red.ltg", shared(set.to_bytes()));
    assert!(mirror(site));
    let lists = read_lists();
    assert!(mirror(site));
    assert_eq!(read_lists(), lists);
    assert_eq!(
        source.requests(),
        ["/Trial.lvl", "/Dark Red.ltg", "/Dark Red.ltg"]
    );
    drop(source);

    let page = Page::blank();
    page.server.mount("/games/tank/");
    for entry in walkdir::WalkDir::new(site).into_iter().flatten() {
        if let Ok(bytes) = fs::read(entry.path()) {
            let path = entry.path().strip_prefix(site).unwrap();
            page.server.route(path.to_str().unwrap(), Reply::new(bytes));
        }
    }
    page.open("");
    page.button("Get the Original Game");
    page.wait_for_text("#level-name", "Two Steps");
    page.menu(&["Options", "Change Graphics ..."]);
    page.button("Get More...");
    page.answer(CHOOSER, "Use");
    wait_for_set(&page, &set);
}
