//! The engine against games recorded tick by tick from the original's logic.

use lasertank::formats::Level;
use lasertank::rules::Game;
use lasertank_corpus::conformance;

fn start(level: &Level) -> Game {
    Game::new(&level.layout())
}

#[test]
fn the_quirk_traces_match() {
    conformance::check_quirks(start);
}

#[test]
fn a_sample_of_the_random_traces_matches() {
    conformance::check_random_sample(start);
}

#[test]
#[ignore = "needs the corpus"]
fn every_trace_matches() {
    conformance::check_corpus(start);
}

#[test]
#[ignore = "needs the corpus"]
fn every_tick_of_the_circling_beam_ends() {
    conformance::check_circling_beam(start);
}
