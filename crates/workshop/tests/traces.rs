//! A level that uses nothing new plays exactly as in the original.

use lasertank::formats;
use lasertank::rules::Game;
use lasertank_corpus::conformance;
use lasertank_workshop::level::Level;
use lasertank_workshop::rules::Workshop;

fn start(level: &formats::Level) -> Game<Workshop> {
    Workshop::start(&Level::from_classic(level))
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
