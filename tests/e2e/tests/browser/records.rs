//! Send New Records.

use std::io::{Cursor, Read};

use lasertank::formats::Recording;

use crate::support::*;

const TITLE: &str = "Send New Records";
pub const SEND: [&str; 3] = ["Extras", "Scores", "Send New Records..."];

fn only_recording(zip: &[u8]) -> (String, Vec<u8>) {
    let mut zip = zip::ZipArchive::new(Cursor::new(zip)).unwrap();
    assert_eq!(zip.len(), 1);
    let (mut entry, mut bytes) = (zip.by_index(0).unwrap(), Vec::new());
    entry.read_to_end(&mut bytes).unwrap();
    (entry.name().unwrap().into_owned(), bytes)
}

#[test]
fn new_records_are_signed_sent_once_and_can_be_had_again() {
    let page = picked_trial();
    page.menu(&SEND);
    page.dialog(TITLE).wait_for_text("no world records to beat");
    page.answer(TITLE, "Close");
    page.win("UU");
    page.wait_for_level(2);
    page.win("UUUUUU");
    page.wait_for_level(3);
    page.open_files(&[("Trial.ghs", &score_file(&[(3, 1, "OLD"), (6, 0, "TIE")]))]);
    page.expect_message("Files Opened", "Trial.ghs");

    page.menu(&SEND);
    page.role("textbox", "Initials").fill("AB");
    assert!(!page.role("button", "Ok").is_enabled());
    page.role("textbox", "Name").fill("Ann");
    page.answer("Your Name", "Ok");
    page.wait_for_rows(&["Trial_0001.lpb Yours: 2/0 Two Steps Record: 3/1 OLD"]);
    page.button("Download");
    let first = page.download();
    let (month, year): (u8, u16) =
        page.eval("[new Date().getMonth() + 1, new Date().getFullYear()]");
    assert_eq!(first.name, format!("AB-{month:02}-{:02}.zip", year % 100));
    let (name, bytes) = only_recording(&first.bytes);
    assert_eq!(
        (&*name, &*recorded_letters(&bytes)),
        ("Trial_0001.lpb", "UU")
    );
    assert_eq!(
        Recording::read(&bytes).unwrap().player.to_string(),
        "AB  -Ann"
    );
    page.expect_message(TITLE, "Now mail");

    page.press("U");
    assert_eq!(page.dialog(NEW_SCORE).find("input").value(), "AB");
    page.answer(NEW_SCORE, "Ok");
    page.wait_for_level(4);
    page.wait_until_stored();
    page.reload();
    page.wait_for_level(4);
    page.menu(&SEND);
    page.dialog(TITLE).wait_for_text("nothing new");
    page.button("Earlier ZIPs...");
    page.button("Download Again");
    assert_eq!(only_recording(&page.download().bytes), (name, bytes));

    page.menu(&SEND);
    page.button("Earlier ZIPs...");
    page.button("Not Sent");
    page.dialog(TITLE).wait_for_text("Trial_0001.lpb");
}
