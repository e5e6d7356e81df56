//! Where a click drives the tank.

mod support;

use lasertank::formats::KeyText;
use lasertank::session::Click;
use lasertank_workshop::level::Level;
use lasertank_workshop::rules::Flags;
use support::*;

/// The keys of a click on `cell`, made after the keys `before`.
fn route(level: &Level, before: &str, cell: &str) -> Option<String> {
    let keys = Click::Drive(at(cell)).keys(&play(level, before))?;
    Some(KeyText::from_iter(keys).to_string())
}

#[test]
fn a_route_crosses_water_by_rope_or_ladder_and_may_end_there() {
    let rope = level_with(Flags::ROPE, "T ~X ~X .");
    assert_eq!(route(&rope, "", "D1").as_deref(), Some("R4"));
    assert_eq!(route(&rope, "", "C1").as_deref(), Some("R3"));
    assert_eq!(route(&rope, "R2", "A1").as_deref(), Some("L2"));
    let ladder = level_with(Flags::LADDER, ".\n~X\nT");
    assert_eq!(route(&ladder, "", "A1").as_deref(), Some("U2"));
}

#[test]
fn a_route_neither_crosses_a_ladder_sideways_nor_enters_open_water() {
    let ladder = level_with(Flags::LADDER, "T ~X .\n~ ~ ~");
    for cell in ["B1", "C1", "A2"] {
        assert_eq!(route(&ladder, "", cell), None, "{cell}");
    }
}

#[test]
fn a_route_takes_a_secret_passage_for_a_wall_until_it_is_found() {
    let level = level_with(Flags::SECRET, "T X .");
    assert_eq!(route(&level, "", "B1"), None);
    assert_eq!(route(&level, "", "C1"), None);
    assert_eq!(route(&level, "R2 L2", "C1").as_deref(), Some("R3"));
}

#[test]
fn a_route_goes_the_long_way_round_a_secret_passage() {
    let level = level_with(Flags::SECRET, "T X .\n. . .");
    assert_eq!(route(&level, "", "C1").as_deref(), Some("D2 R3 U2"));
}
