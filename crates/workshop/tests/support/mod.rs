//! Small levels drawn as text.

#![allow(dead_code, reason = "each test file uses a part")]

use lasertank::editor::Document;
use lasertank::formats::KeyText;
use lasertank::rules::*;
use lasertank_workshop::level::{Brush, Extra, Level};
use lasertank_workshop::rules::*;

pub const DESTROYED: Option<Outcome> = Some(Outcome::Lost(Harm::Destroyed));
pub const DROWNED: Option<Outcome> = Some(Outcome::Lost(Harm::Drowned));
pub const SHOT: Option<Outcome> = Some(Outcome::Lost(Harm::Shot));

/// Always after the tank, a cell a turn, and turning takes it no time.
pub const CHASER: Habits = Habits {
    speed: Fixed::ONE,
    turn_speed: Fixed(20_000),
    ..Habits::HUNTER
};

/// It never moves.
pub const STATUE: Habits = Habits {
    speed: Fixed(0),
    ..CHASER
};

/// A level of exactly the picture's size. A word is a cell, and its characters are painted in turn:
/// any [`Tile::symbol`], `T` the tank, `O` a bomb, `&` regrowing bricks, `+` a shield,
/// `r` a [`CHASER`], `s` a [`STATUE`], and `X` a block with these flags.
pub fn level_with(flags: Flags, picture: &str) -> Level {
    let rows = picture
        .trim()
        .lines()
        .map(|row| row.split_whitespace().collect());
    let rows: Vec<Vec<&str>> = rows.collect();
    let size = Size {
        columns: rows[0].len() as u8,
        rows: rows.len() as u8,
    };
    // Off the board, where it is in no brush's way until it is painted.
    let mut level = Level {
        tank: Pos::new(u8::MAX, u8::MAX),
        spots: Grid::from_fn(size, |_| Default::default()),
        ..Level::default()
    };
    for (pos, word) in size.cells().zip(rows.concat()) {
        word.chars()
            .for_each(|symbol| level.paint(pos, brush(symbol, flags)));
    }
    level
}

fn brush(symbol: char, flags: Flags) -> Brush {
    match symbol {
        'T' => Brush::Tank,
        'O' => Brush::Extra(Extra::Bomb),
        '&' => Brush::Extra(Extra::RegrowingBricks),
        '+' => Brush::Extra(Extra::Shield),
        'r' => Brush::Roamer(CHASER),
        's' => Brush::Roamer(STATUE),
        'X' => Brush::Block(block(flags)),
        _ => Brush::Tile(Tile::from_symbol(symbol).unwrap()),
    }
}

pub fn level(picture: &str) -> Level {
    level_with(Flags::empty(), picture)
}

pub fn block(flags: Flags) -> Block {
    Block::new(TileNumber::wrapping(100), flags)
}

/// The cell with a name such as `C2`.
pub fn at(name: &str) -> Pos {
    name.parse().unwrap()
}

pub fn keys(text: &str) -> Vec<Key> {
    text.parse::<KeyText>().unwrap().keys().collect()
}

/// The game once it has ended, or is at rest after all the keys. The tank starts facing north.
pub fn play(level: &Level, text: &str) -> Game<Workshop> {
    let keys = keys(text);
    let mut replay = Replay::new(Workshop::start(level), &keys);
    let verdict = replay.run(10_000);
    assert!(
        matches!(verdict, Some(Verdict::Idle | Verdict::Ended(_))),
        "{verdict:?}"
    );
    replay.game().clone()
}

/// What the page is told to animate during those keys.
pub fn events(level: &Level, text: &str) -> Vec<Event> {
    struct Events(Vec<Event>);
    impl Listener<Workshop> for Events {
        fn sound(&mut self, _: Sound) {}
        fn event(&mut self, event: Event) {
            self.0.push(event);
        }
    }
    let (mut game, mut keys, mut events) = (
        Workshop::start(level),
        keys(text).into_iter(),
        Events(Vec::new()),
    );
    (0..1000).for_each(|_| game.tick(|| keys.next(), &mut events));
    events.0
}

pub fn tank(game: &Game<Workshop>) -> String {
    game.tanks()[0].pos.to_string()
}

pub fn object(game: &Game<Workshop>, cell: &str) -> Option<Object<Thing>> {
    game.board().object(at(cell))
}

pub fn has_block(game: &Game<Workshop>, cell: &str) -> bool {
    game.rules().blocks[at(cell)] != Block::NONE
}

/// The cells of the roamers that are alive.
pub fn roamers(game: &Game<Workshop>) -> Vec<String> {
    let roamers = game.rules().roamers.iter();
    roamers
        .map(|roamer| roamer.position.cell().to_string())
        .collect()
}
