//! New objects: coloured doors, and keys that open one door each.
//!
//! Run it with `cargo run -p lasertank --example doors`.

mod text;

use std::ops::ControlFlow::Continue;

use lasertank::formats::KeyText;
use lasertank::rules::*;
use lasertank::session::Session;

/// `r` and `y` are the red and yellow keys, and `R` and `Y` their doors. The tank starts on A1.
const MAP: [&str; 3] = ["..R.#.F", ".##.#Y#", "r#y.=.#"];
const SOLUTION: [&str; 5] = ["D3", "U3 R3", "R D3 L2", "R2 F R2 U2", "U R2"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Colour {
    Red,
    Yellow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Thing {
    Key(Colour),
    Door(Colour),
}

const SYMBOLS: [(char, Object<Thing>); 4] = [
    ('r', Object::Custom(Thing::Key(Colour::Red))),
    ('R', Object::Custom(Thing::Door(Colour::Red))),
    ('y', Object::Custom(Thing::Key(Colour::Yellow))),
    ('Y', Object::Custom(Thing::Door(Colour::Yellow))),
];

/// The ruleset is its own state. That is part of the game, so undo restores it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Doors {
    pocket: Vec<Colour>,
}

impl Ruleset for Doors {
    type Board = GridBoard<Thing>;
    type Tanks = [Tank; 1];
    type Key = Key;
    type Event = std::convert::Infallible;

    fn take_key(tick: &mut Tick<Self, impl Listener<Self>>, key: Key) -> Flow {
        tick.drive(0, key)
    }

    /// To beams, blocks and anti-tanks, a custom object stays a solid.
    fn blocks(game: &Game<Self>, pos: Pos, who: Traveller, _: Option<Direction>) -> bool {
        match (who, game.board().object(pos)) {
            (Traveller::Tank(_), Some(Object::Custom(thing))) => match thing {
                Thing::Key(_) => false,
                Thing::Door(colour) => !game.rules().pocket.contains(&colour),
            },
            _ => game.classic_blocks(pos, who),
        }
    }

    fn tank_entered(tick: &mut Tick<Self, impl Listener<Self>>, tank: usize) -> Flow {
        let pos = tick.game.tanks()[tank].pos;
        if let Some(Object::Custom(thing)) = tick.game.board().object(pos) {
            let pocket = &mut tick.game.rules_mut().pocket;
            match thing {
                Thing::Key(colour) => pocket.push(colour),
                Thing::Door(colour) => {
                    let used = pocket.iter().position(|&held| held == colour);
                    pocket.remove(used.expect("`blocks` lets no tank in without the key"));
                }
            }
            tick.game.board_mut().set_object(pos, None);
            tick.sound(Sound::Rotate);
        }
        Continue(())
    }
}

fn start(map: &[&str]) -> Session<Doors> {
    let mut board = text::board(map);
    for pos in board.size().cells() {
        if let Some(&(_, thing)) = SYMBOLS.iter().find(|own| own.0 == text::symbol(map, pos)) {
            board.set_object(pos, Some(thing));
        }
    }
    let tanks = [Tank::new(Pos::new(0, 0))];
    Session::new(Game::with_rules(Doors::default(), board, tanks))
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
            .find(|own| Some(own.1) == game.board().object(pos));
        game.tank_at(pos).map(|_| 'T').or(own.map(|own| own.0))
    });
}

fn main() {
    let mut session = start(&MAP);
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
    let mut session = start(&MAP);
    play(&mut session, &SOLUTION.join(" "));
    assert_eq!(session.game().outcome(), Some(Outcome::Won));
}

#[test]
fn a_key_opens_one_door_of_its_own_colour() {
    for (row, stop) in [(".R.", 0), (".yR.", 1), (".rRR.", 2), (".rrRR.", 5)] {
        let mut session = start(&[row]);
        play(&mut session, "R9 F R9");
        assert_eq!(session.game().tanks()[0].pos.column, stop, "{row}");
    }
}

#[test]
fn undo_closes_the_door_and_puts_the_key_back() {
    let mut session = start(&[".rR."]);
    let mut earlier = Vec::new();
    play(&mut session, "R");
    for pocket in [&[Colour::Red][..], &[]] {
        earlier.push(session.game().clone());
        play(&mut session, "R");
        assert_eq!(session.game().rules().pocket, pocket);
    }
    for game in earlier.iter().rev() {
        session.undo();
        assert_eq!(session.game(), game);
    }
}
