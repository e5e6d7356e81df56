//! The Workshop's tape, from the keyboard.

use crate::workshop::{expect_keys, on_two_steps, play_text, workshop};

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

#[test]
fn an_endless_ride_stops_and_says_so() {
    let page = on_two_steps();
    page.keys(&["N"; 3]);
    page.wait_for_text("#level-name", "Ring");
    play_text(&page, "U R5");
    page.wait_for_text("#outcome", "An endless ride.");
    page.find(".games").wait_for_text("Endless");
    page.find(".outcome").button("Undo");
    page.wait_for_text("#turns", "0");
}
