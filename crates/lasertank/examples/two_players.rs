//! Two players with a tank and keys each. They win when both stand on flags.
//!
//! Run it with `cargo run -p lasertank --example two_players`.

mod text;

use std::ops::ControlFlow::Continue;

use lasertank::rules::*;
use lasertank::session::Session;

/// `L` and `R` are the players' tanks. Each has to clear the other's way.
const MAP: [&str; 5] = ["F###F", "~B...", ".###.", "...*=", "L###R"];
const SOLUTION: [&str; 5] = ["w", "de", "iiijo", "wwww", "ii"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Player {
    Left,
    Right,
}

/// The game's key: one of the original's, and who pressed it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Press(Player, Key);

impl Press {
    /// Left drives with WASD and fires with E. Right has IJKL and O.
    fn from_keyboard(letter: char) -> Option<Self> {
        let mut keyboards = [(Player::Left, "wdsae"), (Player::Right, "ilkjo")].into_iter();
        keyboards.find_map(|(player, letters)| {
            let arrow = Direction::ALL.get(letters.find(letter)?);
            Some(Self(player, arrow.copied().map_or(Key::Fire, Key::Arrow)))
        })
    }
}

/// The mouse steers the first tank.
impl From<Key> for Press {
    fn from(key: Key) -> Self {
        Self(Player::Left, key)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct TwoPlayers;

impl Ruleset for TwoPlayers {
    type Board = GridBoard;
    type Tanks = [Tank; 2];
    type Key = Press;
    type Event = std::convert::Infallible;

    fn take_key(tick: &mut Tick<Self, impl Listener<Self>>, Press(player, key): Press) -> Flow {
        tick.drive(player as usize, key)
    }

    fn tank_on_flag(tick: &mut Tick<Self, impl Listener<Self>>, _: usize) -> Flow {
        let is_home = |tank| tick.terrain_under(tank) == Some(Terrain::Flag);
        if (0..TANKS.len()).all(is_home) {
            tick.win()
        } else {
            Continue(())
        }
    }
}

const TANKS: [char; 2] = ['L', 'R'];

fn start(map: &[&str]) -> Session<TwoPlayers> {
    let board = text::board(map);
    let tanks = TANKS.map(|symbol| {
        let mut cells = board.size().cells();
        let pos = cells.find(|&pos| text::symbol(map, pos) == symbol);
        Tank::new(pos.expect("the map has both tanks"))
    });
    Session::new(Game::with_rules(TwoPlayers, board, tanks))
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
    let mut session = start(&MAP);
    show("Start", session.game());
    for typed in SOLUTION {
        play(&mut session, typed);
        show(typed, session.game());
    }
    println!("{}", session.game().outcome().map_or("idle", Outcome::name));
}

#[test]
fn the_solution_wins() {
    let mut session = start(&MAP);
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
        let mut session = start(&["..", "FF", "LR"]);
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
    let mut session = start(&["L.R"]);
    play(&mut session, "ddd");
    assert_eq!(session.game().tanks()[0].pos, Pos::new(1, 0));
    play(&mut session, "e");
    assert_eq!(session.game().outcome(), Some(Outcome::Lost(Harm::Shot)));
}

#[test]
fn undo_takes_back_the_last_move_whoever_made_it() {
    let mut session = start(&["..", "LR"]);
    play(&mut session, "wi");
    session.undo();
    let rows = session.game().tanks().iter().map(|tank| tank.pos.row);
    assert_eq!(Vec::from_iter(rows), [0, 1]);
}
