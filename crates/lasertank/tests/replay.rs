//! How games end, and how a replay tells that they never will.

mod support;

use lasertank::rules::*;
use support::*;

fn verdict(picture: &str, letters: &str) -> Option<Verdict> {
    Replay::new(game(picture), &keys(letters)).run(10_000)
}

#[test]
fn each_way_to_end_has_its_verdict() {
    let lost = |harm| Some(Verdict::Ended(Outcome::Lost(harm)));
    assert_eq!(verdict("T F", "RR"), Some(Verdict::Ended(Outcome::Won)));
    assert_eq!(verdict("T ~", "RR"), lost(Harm::Drowned));
    assert_eq!(verdict("T 0", "RR"), lost(Harm::Vanished));
    assert_eq!(verdict("T . <", "."), lost(Harm::Shot));
    assert_eq!(verdict("T . <", ""), Some(Verdict::Idle));
}

#[test]
fn a_ring_of_belts_is_endless_even_with_keys_left() {
    assert_eq!(verdict("T e s\n. n w", "RRUU"), Some(Verdict::Endless));
}

#[test]
fn keys_that_repeat_a_state_are_not_endless() {
    let lap = "T e e e e e e e e e e e e e e s\nn w w w w w w w w w w w w w w w";
    assert_eq!(verdict(lap, &"R".repeat(100)), Some(Verdict::Idle));
}

#[test]
fn slices_add_up_to_the_whole() {
    let keys = keys("RRF");
    let (mut whole, mut sliced) = (
        Replay::new(game("T _ _ _"), &keys),
        Replay::new(game("T _ _ _"), &keys),
    );
    let verdict = whole.run(100);
    assert_eq!(
        std::iter::repeat_with(|| sliced.run(1)).find(Option::is_some),
        Some(verdict)
    );
    assert_eq!(
        (sliced.game(), sliced.ticks()),
        (whole.game(), whole.ticks())
    );
}

#[test]
fn counters_count_past_sixteen_bits() {
    let keys = vec![Key::Fire; 70_000];
    let mut replay = Replay::new(game("T"), &keys);
    assert_eq!(replay.run(u64::MAX), Some(Verdict::Idle));
    assert_eq!(replay.game().score().shots, 70_000);
}

#[test]
fn bumping_the_edge_leaves_thin_ice_whole() {
    let mut start = layout("=");
    start.tank = at("A1");
    assert_eq!(
        terrain(&play(Game::new(&start), "UU"), "A1"),
        Terrain::ThinIce
    );
}

#[test]
fn a_classic_game_is_a_small_plain_value() {
    fn is_plain(_: impl Copy + Eq + std::hash::Hash) {}
    is_plain(game("T"));
    assert!(size_of::<Game>() <= 768, "{} bytes", size_of::<Game>());
}

#[test]
fn a_tank_on_a_flag_does_not_outweigh_one_that_vanishes() {
    #[derive(Clone, PartialEq, Eq, Hash)]
    struct Pair;
    impl Ruleset for Pair {
        type Board = ClassicBoard;
        type Tanks = [Tank; 2];
        type Key = Key;
        type Event = ();

        fn take_key(tick: &mut Tick<Self, impl Listener<Self>>, key: Key) -> Flow {
            tick.drive(0, key)?;
            tick.drive(1, key)
        }
    }
    let mut game = Game::with_rules(
        Pair,
        ClassicBoard::new(&layout("0 F")),
        ["A2", "B2"].map(|cell| Tank::new(at(cell))),
    );
    game.tick(|| keys("U").pop(), &mut ());
    assert_eq!(game.outcome(), Some(Outcome::Lost(Harm::Vanished)));
}
