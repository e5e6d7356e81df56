//! The Workshop's tape, from the keyboard.

use crate::workshop::{expect_keys, play_text, workshop};

#[test]
fn home_and_end_wind_the_tape_and_keep_its_keys() {
    let page = workshop();
    play_text(&page, "U R4");
    page.wait_for_text("#turns", "5");
    page.key("Home");
    page.wait_for_text("#turns", "0");
    page.key("End");
    page.wait_for_text("#turns", "5");
    expect_keys(&page, "U R4");
}
