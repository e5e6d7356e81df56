//! Two players with a tank and keys each. They win when both stand on flags.
//!
//! This plays a solution in the terminal. The rules are those of the repository's page in
//! `examples/two_players`. Run it with `cargo run -p lasertank --example two_players`.

#[path = "rules/two_players.rs"]
mod rules;
mod text;

use lasertank::rules::*;
use lasertank::session::Session;

use rules::{Press, TANKS, TwoPlayers};

/// `L` and `R` are the players' tanks. Each has to clear the other's way.
const MAP: &str = "
    F###F
    ~B...
    .###.
    ...*=
    L###R";
const SOLUTION: [&str; 5] = ["w", "de", "iiijo", "wwww", "ii"];

fn start(map: &str) -> Session<TwoPlayers> {
    Session::new(rules::start(TextMap::new(map)))
}

fn play(session: &mut Session<TwoPlayers>, typed: &str) {
    for press in typed.chars().filter_map(Press::from_keyboard) {
        session.press(press);
    }
    while session.needs_tick() {
        session.tick(&mut ()).expect("only a click can fail");
    }
}

fn show(caption: &str, game: &Game<TwoPlayers>) {
    println!("{caption}");
    text::print(game, |pos| game.tank_at(pos).map(|tank| TANKS[tank]));
}

fn main() {
    let mut session = start(MAP);
    show("Start", session.game());
    for typed in SOLUTION {
        play(&mut session, typed);
        show(typed, session.game());
    }
    println!("{}", session.game().outcome().map_or("idle", Outcome::name));
}

#[test]
fn the_solution_wins() {
    let mut session = start(MAP);
    play(&mut session, &SOLUTION.concat());
    assert_eq!(session.game().outcome(), Some(Outcome::Won));
}

#[test]
fn both_must_stand_on_flags_at_once() {
    for (typed, is_won) in [
        ("w", false),
        ("i", false),
        ("wwi", false),
        ("wi", true),
        ("iw", true),
    ] {
        let mut session = start(".. FF LR");
        play(&mut session, typed);
        assert_eq!(
            session.game().outcome(),
            is_won.then_some(Outcome::Won),
            "{typed}"
        );
    }
}

#[test]
fn tanks_stop_and_can_shoot_each_other() {
    let mut session = start("L.R");
    play(&mut session, "ddd");
    assert_eq!(session.game().tanks()[1].pos, Pos::new(1, 0));
    play(&mut session, "e");
    assert_eq!(session.game().outcome(), Some(Outcome::Lost(Harm::Shot)));
}

#[test]
fn undo_takes_back_the_last_move_whoever_made_it() {
    let mut session = start(".. LR");
    play(&mut session, "wi");
    session.undo();
    let rows = session.game().tanks().iter().map(|tank| tank.pos.row);
    assert_eq!(Vec::from_iter(rows), [1, 0]);
}
