//! Names and texts from files stay text: in both pages, in downloads and in backups.

use std::io::Cursor;

use lasertank::formats::{LevelNumber, Recording, Text};
use lasertank_e2e::Page;
use lasertank_workshop::level::{Level, Replay, WorkshopFile};

use crate::support::*;
use crate::workshop::workshop;

/// As much of [`AWKWARD_NAME`] as the original's files can hold.
const MARKUP: &str = "<img src=x>&lt;../a\\b\u{7}";

/// Notes what the page calls its downloads, before the browser tidies that up.
const NOTE_NAMES: &str = "window.names = [];
    const { click } = HTMLAnchorElement.prototype;
    HTMLAnchorElement.prototype.click = function () { names.push(this.download); click.call(this) }";

fn is_plain(name: &str) -> bool {
    let is_awkward = |letter: char| letter.is_control() || "/\\<>\u{202e}".contains(letter);
    !name.contains(is_awkward) && !["", ".", ".."].contains(&name)
}

#[track_caller]
fn expect_plain_download(page: &Page, extension: &str) -> Vec<u8> {
    let bytes = page.download().bytes;
    let name: String = page.eval("names.pop()");
    assert!(is_plain(&name) && name.ends_with(extension), "{name:?}");
    bytes
}

/// The markup shows as it is written, and has made no element.
#[track_caller]
fn expect_text(page: &Page, css: &str) {
    page.find(css).wait_for_text("img src=x");
    assert_eq!(page.eval::<u32>("document.images.length"), 0);
}

fn awkward_collection() -> Vec<u8> {
    let mut level = trial_levels().remove(0);
    (level.name, level.author) = (Text::new(MARKUP).unwrap(), Text::new(MARKUP).unwrap());
    level.hint = Text::new(MARKUP).unwrap();
    collection_bytes(&[level, trial_levels().remove(1)])
}

fn with_awkward_collection(page: Page) -> Page {
    page.run(NOTE_NAMES);
    page.drop_files(&[(&format!("{AWKWARD_NAME}.lvl"), &awkward_collection())]);
    expect_text(&page, "#level-name");
    page
}

#[test]
fn the_classic_page_shows_markup_from_every_kind_of_file_as_text() {
    let page = with_awkward_collection(Page::at(""));
    expect_text(&page, "#author");
    let visit = |key| {
        page.key(key);
        expect_text(&page, "dialog[open]");
        page.key("Escape");
        page.find("dialog[open]").wait_until_gone();
    };
    ["H", "L"].into_iter().for_each(visit);
    page.drop_files(&[("Set.ltg", &tinted_set(MARKUP, 1).to_bytes())]);
    visit("Ctrl+G");

    let recording = Recording::new(
        LevelNumber::FIRST,
        &trial_levels()[1],
        Text::new(MARKUP).unwrap(),
        keys("U"),
    );
    page.drop_files(&[("a.lpb", &recording.to_bytes().unwrap())]);
    expect_text(&page, "dialog[open]");
    page.key("Escape");

    let pack = zip_of(&[("De/Language.dat", b"00,--,--,<img src=x>\r\n")]);
    page.drop_files(&[("pack.zip", &pack)]);
    expect_text(&page, "[role=menubar]");
}

#[test]
fn the_classic_page_gives_downloads_and_backup_entries_plain_names() {
    let page = with_awkward_collection(Page::at(""));
    page.win("UU");
    page.wait_for_level(2);
    page.key("P");
    page.wait_for_level(1);
    page.menu(&["Extras", "Scores", "Save Best Recording"]);
    page.answer("Recording Game", "Ok");
    expect_plain_download(&page, "_0001.lpb");
    page.menu(&["Extras", "Export Levels"]);
    expect_plain_download(&page, ".lvl");
    page.menu(&["Extras", "Scores", "Export High Scores"]);
    expect_plain_download(&page, ".hs");
    page.menu(&["Extras", "Backup", "Back Up Everything"]);
    let backup = zip::ZipArchive::new(Cursor::new(expect_plain_download(&page, ".zip"))).unwrap();
    let paths = Vec::from_iter(backup.file_names().map(|path| path.unwrap().to_string()));
    assert!(paths.len() >= 4, "{paths:?}");
    for path in paths {
        assert!(
            is_plain(path.strip_prefix("Levels/").unwrap_or(&path)),
            "{path:?}"
        );
    }
}

#[test]
fn the_workshop_shows_markup_as_text_and_gives_downloads_plain_names() {
    let page = with_awkward_collection(workshop());
    expect_text(&page, "#origin");
    page.press("U");
    page.wait_for_score(1, 0);
    crate::workshop::export_keys(&page);
    expect_plain_download(&page, ".lpb");
    page.menu(&["Files", "Export as .lvl"]);
    expect_plain_download(&page, ".lvl");
    let replay = Replay {
        name: AWKWARD_NAME.into(),
        keys: "U".parse().unwrap(),
    };
    let level = Level {
        name: AWKWARD_NAME.into(),
        author: AWKWARD_NAME.into(),
        rule: AWKWARD_NAME.into(),
        replays: vec![replay].into(),
        ..Level::default()
    };
    page.drop_files(&[("a.json", &WorkshopFile::new(vec![level.clone()]).to_bytes())]);
    for css in [".games", "#level-name", "#byline", "#rule"] {
        expect_text(&page, css);
    }
    page.menu(&["Files", "Export Level"]);
    let file = WorkshopFile::read(&expect_plain_download(&page, ".json")).unwrap();
    assert!(file.levels == [level]);
    page.key("L");
    expect_text(&page, ".card");
}

#[test]
fn a_name_cannot_turn_the_words_after_it_round() {
    for open in [workshop as fn() -> Page, || Page::at("")] {
        let page = open();
        page.drop_files(&[(&format!("{AWKWARD_NAME}.lvl"), b"")]);
        page.dialog(ERROR).wait_for_text("empty");
        assert!(!page.dialog(ERROR).text().contains('\u{202e}'));
    }
}
