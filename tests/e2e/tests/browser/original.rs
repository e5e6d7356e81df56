//! Get the Original Game, from a manifest and a server of the test's own.

use lasertank_e2e::{Page, Server};

use crate::support::*;

fn with_manifest(files: &[(&str, &[u8], &str)]) -> (Page, Server) {
    let (page, source) = (Page::blank(), Server::start());
    page.server
        .route("original.tsv", manifest_of(&source, files));
    page.open("");
    (page, source)
}

#[test]
fn one_click_brings_levels_records_graphics_and_sounds_and_keeps_them() {
    let set = tinted_set("", 0x11);
    let (page, source) = with_manifest(&[
        ("Files/Trial.lvl", &trial_bytes(), ""),
        ("Files/Trial.ghs", &score_file(&[(2, 0, "Wr")]), ""),
        ("Game.BMP", set.sheet_bmp(), ""),
        ("Mask.BMP", set.mask_bmp(), ""),
        (
            "Sounds/DIE.WAV",
            &project_file("crates/shell/assets/sounds/win.wav"),
            "",
        ),
        ("De/Language.dat", GERMAN_PACK, "German"),
    ]);
    page.key("A");
    assert_eq!(source.requests(), [""; 0]);
    page.button("Get the Original Game");
    page.wait_for_text("#level-name", "Two Steps");
    page.wait_until_stored();
    page.reload();
    page.wait_for_eq(|| page.board_hash(), start_hash(&trial_levels()[0], &set));
    let kept = [
        "Trial.lvl Levels",
        "Trial.ghs World records",
        "Game.BMP Graphics The original's graphics",
        "DIE.WAV Sound",
    ];
    assert_eq!(stored_files(&page)[1..], kept);

    page.menu(&["Extras", "Language..."]);
    page.button("Get a Pack...");
    page.wait_for_rows(&["German"]);
    page.button("Get");
    page.role("menuitem", "Spiel").wait_until_shown();
}

#[test]
fn a_file_with_another_hash_is_refused_and_nothing_is_kept() {
    let (page, source) = with_manifest(&[
        ("Trial.lvl", &trial_bytes(), ""),
        ("Trial.ghs", &score_file(&[(2, 0, "Wr")]), ""),
    ]);
    source.route("Trial.ghs", shared(score_file(&[(1, 0, "Wr")])));
    page.menu(&["Extras", "Get the Original Game"]);
    page.expect_message(
        ERROR,
        "Trial.ghs: The file at its address is not the expected one",
    );
    assert_eq!(stored_files(&page).len(), 1);
}

/// The paths that were asked for, after the first `skipped` requests.
fn asked_for(source: &Server, skipped: usize) -> Vec<String> {
    source.requests().split_off(skipped)
}

#[test]
fn what_has_arrived_is_not_fetched_again_after_a_failure_cancel_or_a_reload() {
    let (levels, records) = (trial_bytes(), score_file(&[(2, 0, "Wr")]));
    let recordings = [1, 2].map(|number| trial_recording(number, "UU"));
    let (page, source) = with_manifest(&[
        ("Trial.lvl", &levels, ""),
        ("Trial.ghs", &records, ""),
        ("Trial_0001.lpb", &recordings[0], ""),
        ("Trial_0002.lpb", &recordings[1], ""),
    ]);
    let waiting = || {
        page.eval::<usize>(
            "await new Promise((resolve) => indexedDB.open('lasertank-downloads').onsuccess = ({ target }) => {
                const count = target.result.transaction('records').objectStore('records').count();
                count.onsuccess = () => resolve(count.result);
                target.result.close();
            })",
        )
    };
    source.route("Trial.lvl", shared(b"".as_slice()).status(404));
    page.button("Get the Original Game");
    page.dialog(ERROR)
        .wait_for_text("Trial.lvl: The server has no file");
    source.route("Trial.lvl", shared(levels.clone()).stall_after(10));
    page.answer(ERROR, "Try Again");
    page.wait_for_eq(|| asked_for(&source, 4), ["/Trial.lvl"]);
    page.answer("Downloading", "Cancel");
    assert_eq!(waiting(), 3);

    page.reload();
    source.route("Trial.lvl", shared(levels));
    page.button("Get the Original Game");
    // No question and no summary come first.
    page.wait_for_text("#level-name", "Two Steps");
    assert_eq!(asked_for(&source, 5), ["/Trial.lvl"]);
    assert_eq!((stored_files(&page).len(), waiting()), (5, 0));
}

#[test]
fn a_slow_file_does_not_hold_up_the_others() {
    let records = score_file(&[(2, 0, "Wr")]);
    let (page, source) = with_manifest(&[
        ("Trial.lvl", &trial_bytes(), ""),
        ("Trial.ghs", &records, ""),
    ]);
    source.route("Trial.lvl", shared(trial_bytes()).stall_after(10));
    page.button("Get the Original Game");
    page.wait_for_eq(|| source.requests().len(), 2);
    page.dialog("Downloading").wait_for_text("1 of ");
    source.release();
    page.wait_for_text("#level-name", "Two Steps");
}

#[test]
fn the_page_contacts_no_other_site_by_itself() {
    let page = Page::at("?level=1");
    page.press("UF");
    page.wait_for_score(1, 1);
    page.wait_for_script("navigator.serviceWorker.controller");
    let origins: Vec<String> = page.eval("[...new Set(performance.getEntriesByType('resource').map((entry) => new URL(entry.name).origin + '/'))]");
    assert_eq!(origins, [page.server.url("/")]);
}

#[test]
#[ignore = "needs the corpus"]
fn the_shipped_manifest_has_the_hashes_of_the_original_files() {
    let shipped = String::from_utf8(project_file("www/original.tsv")).unwrap();
    let listed = String::from_utf8(lasertank_corpus::read("corpus/original/manifest.tsv")).unwrap();
    assert_eq!(shipped.lines().count(), listed.lines().count());
    assert!(
        listed
            .lines()
            .skip(1)
            .all(|row| shipped.contains(&format!("/{row}")))
    );
}
