//! New objects: coloured doors, and keys that open one door each.
//!
//! This plays a solution in the terminal. The rules are those of the repository's page in
//! `examples/doors`. Run it with `cargo run -p lasertank --example doors`.

#[path = "rules/doors.rs"]
mod rules;
mod text;

use lasertank::formats::KeyText;
use lasertank::rules::{Board, Game, Object, Outcome, TextMap};
use lasertank::session::Session;

use rules::{Doors, SYMBOLS};

/// `r` and `y` are the red and yellow keys, and `R` and `Y` their doors.
const MAP: &str = "
    T.R.#.F
    .##.#Y#
    r#y.=.#";
const SOLUTION: [&str; 5] = ["D3", "U3 R3", "R D3 L2", "R2 F R2 U2", "U R2"];

fn start(map: &str) -> Session<Doors> {
    Session::new(rules::start(TextMap::new(map)))
}

fn play(session: &mut Session<Doors>, keys: &str) {
    let keys: KeyText = keys.parse().expect("the keys are well written");
    keys.keys().for_each(|key| session.press(key));
    while session.needs_tick() {
        session.tick(&mut ()).expect("only a click can fail");
    }
}

fn show(caption: &str, game: &Game<Doors>) {
    println!("{caption}: holding {:?}", game.rules().pocket);
    text::print(game, |pos| {
        let own = SYMBOLS
            .iter()
            .find(|own| Some(Object::Custom(own.1)) == game.board().object(pos));
        game.tank_at(pos).map(|_| 'T').or(own.map(|own| own.0))
    });
}

fn main() {
    let mut session = start(MAP);
    show("Start", session.game());
    play(&mut session, SOLUTION[0]);
    show(SOLUTION[0], session.game());
    session.undo();
    show("Undo", session.game());
    for keys in ["D"].iter().chain(&SOLUTION[1..]) {
        play(&mut session, keys);
        show(keys, session.game());
    }
    println!("{}", session.game().outcome().map_or("idle", Outcome::name));
}

#[test]
fn the_solution_wins() {
    let mut session = start(MAP);
    play(&mut session, &SOLUTION.join(" "));
    assert_eq!(session.game().outcome(), Some(Outcome::Won));
}

#[test]
fn a_key_opens_one_door_of_its_own_colour() {
    for (row, stop) in [("TR.", 0), ("TyR.", 1), ("TrRR.", 2), ("TrrRR.", 5)] {
        let mut session = start(row);
        play(&mut session, "R9 F R9");
        assert_eq!(session.game().tanks()[0].pos.column, stop, "{row}");
    }
}

#[test]
fn undo_closes_the_door_and_puts_the_key_back() {
    let mut session = start("TrR.");
    let mut earlier = Vec::new();
    play(&mut session, "R");
    for pocket in [&[rules::Colour::Red][..], &[]] {
        earlier.push(session.game().clone());
        play(&mut session, "R");
        assert_eq!(session.game().rules().pocket, pocket);
    }
    for game in earlier.iter().rev() {
        session.undo();
        assert_eq!(session.game(), game);
    }
}
