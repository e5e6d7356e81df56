//! Redo, winding and branching.

mod support;

use lasertank::rules::*;
use lasertank::session::Tape;
use proptest::prelude::*;
use support::*;

const FIELD: &str = ". . B . %\n. _ _ _ .\nT . e e .";

fn settle(tape: &mut Tape) {
    (0..1000).for_each(|_| tape.tick(&mut ()));
}

#[test]
fn redo_goes_forward_by_the_steps_that_undo_went_back() {
    let mut tape = Tape::new(game(FIELD), keys("UURFL"));
    tape.wind_to(5);
    let positions = [Tape::undo, Tape::undo, Tape::redo, Tape::redo, Tape::redo].map(|step| {
        step(&mut tape);
        tape.position()
    });
    assert_eq!((positions, tape.can_redo()), ([3, 1, 2, 4, 5], false));
}

#[test]
fn the_same_key_follows_the_tape_and_another_branches() {
    let mut tape = Tape::new(game(FIELD), keys("UURF"));
    tape.press(keys("U")[0], false);
    settle(&mut tape);
    assert_eq!((tape.position(), tape.keys().len()), (1, 4));
    tape.press(Key::Fire, false);
    settle(&mut tape);
    assert_eq!(tape.keys(), keys("UF"));
}

#[test]
fn playing_stops_at_the_end_and_winding_stops_at_a_death_or_an_endless_ride() {
    let mut tape = Tape::new(game(FIELD), keys("UURF"));
    tape.play();
    settle(&mut tape);
    assert_eq!((tape.position(), tape.needs_tick()), (4, false));
    for picture in ["T ~", "T e s\n. n w"] {
        let mut tape = Tape::new(game(picture), keys("RRUU"));
        tape.wind_to(4);
        assert_eq!((tape.position(), tape.is_winding()), (2, false));
    }
}

/// `RR` puts the tank on a ring of belts.
const RING: &str = "T e s\n. n w";

fn on_the_ring(text: &str) -> Tape {
    let mut tape = Tape::new(game(RING), keys(text));
    tape.wind_to(2);
    tape
}

fn assert_stops_as_endless(mut tape: Tape) {
    settle(&mut tape);
    assert!(!tape.is_winding() && !tape.is_playing() && !tape.needs_tick());
    assert!(tape.is_endless() && !tape.can_redo());
    assert_eq!(tape.position(), 2);
}

#[test]
fn every_way_onto_an_endless_ride_stops_when_the_state_repeats() {
    let ways: [fn(&mut Tape); 5] = [
        |tape| tape.wind_to(2),
        |tape| tape.wind_to(4),
        |tape| (0..3).for_each(|_| tape.redo()),
        |tape| tape.set_keys(keys("RRDD")),
        Tape::play,
    ];
    for way in ways {
        for text in ["RR", "RRUU"] {
            for mut tape in [Tape::new(game(RING), keys(text)), on_the_ring(text)] {
                way(&mut tape);
                assert_stops_as_endless(tape);
            }
        }
    }
}

#[test]
fn an_endless_ride_by_hand_stops_too() {
    let mut tape = Tape::new(game(RING), Vec::new());
    keys("RRU")
        .into_iter()
        .for_each(|key| tape.press(key, false));
    assert_stops_as_endless(tape);
}

#[test]
fn going_back_from_an_endless_ride_keeps_the_keys_and_plays_on() {
    let mut tape = on_the_ring("RRUU");
    tape.undo();
    assert!(!tape.is_endless() && tape.can_redo());
    assert_eq!((tape.position(), tape.keys().len()), (1, 4));
    tape.set_keys(keys("RDD"));
    assert_eq!((tape.position(), tape.is_endless()), (3, false));
}

proptest! {
    #![proptest_config(lasertank_corpus::seeded(256))]

    #[test]
    fn wherever_it_is_wound_the_game_is_that_of_the_keys_before(
        moves in proptest::collection::vec((0..4, 0..400usize, proptest::collection::vec(32..=40u8, 0..400)), 1..12),
    ) {
        let mut tape = Tape::new(game(FIELD), Vec::new());
        for (kind, position, codes) in moves {
            match kind {
                0 => tape.set_keys(tape.keys().iter().take(position).copied().chain(codes.into_iter().map(Key::from_code)).collect()),
                1 => tape.undo(),
                2 => tape.redo(),
                _ => tape.wind_to(position),
            }
            let mut replay = Replay::new(game(FIELD), &tape.keys()[..tape.position()]);
            replay.run(u64::MAX);
            prop_assert_eq!(tape.game(), replay.game());
        }
    }
}
