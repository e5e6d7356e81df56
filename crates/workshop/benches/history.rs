//! The memory and time that a long game on the largest board takes. It fails above the memory limit.

use std::alloc::System;
use std::time::{Duration, Instant};

use cap::Cap;
use lasertank::editor::Document;
use lasertank::formats::KeyText;
use lasertank::rules::{Key, Pos, Size, Tile};
use lasertank::session::Tape;
use lasertank_workshop::level::{Brush, Extra, Level, tiles};
use lasertank_workshop::rules::{Habits, Workshop};

#[global_allocator]
static HEAP: Cap<System> = Cap::new(System, usize::MAX);

const LIMIT_MB: f64 = 50.0;
const TURNS: u32 = 10_000;
const UNDOS: u32 = 100;
const SIDE: u8 = 100;
const ROAMERS: usize = 200;
/// The column of the wall between the tank and the roamers. Hunters search outwards from the tank,
/// so its side is the larger.
const WALL: u8 = 80;

/// The tank patrols the first column. Each row has regrowing bricks, bricks and a block to push.
fn level() -> Level {
    let mut level = Level::default();
    level.resize(Size {
        columns: SIDE,
        rows: SIDE,
    });
    level.paint(Pos::new(0, 0), Brush::Tank);
    let row_of_pen = [
        (1, Brush::Extra(Extra::RegrowingBricks)),
        (2, Brush::Tile(Tile::Bricks)),
        (3, Brush::Tile(Tile::Block)),
        (WALL, Brush::Block(level.default_block(tiles::WALL))),
    ];
    for row in 0..SIDE {
        for (column, brush) in row_of_pen {
            level.paint(Pos::new(column, row), brush);
        }
    }
    let field = level.size().cells().filter(|pos| pos.column > WALL);
    let kinds = [Habits::HUNTER, Habits::WANDERER].into_iter().cycle();
    for (pos, habits) in field.step_by(9).zip(kinds).take(ROAMERS) {
        level.paint(pos, Brush::Roamer(habits));
    }
    level
}

/// Down the board and up again, with three shots into each row.
fn patrol() -> impl Iterator<Item = Key> {
    let legs = ["R F3 D2 ", "R F3 U2 "].map(|row| row.repeat(usize::from(SIDE) - 1));
    let round: KeyText = legs.concat().parse().expect("keys");
    Vec::from_iter(round.keys()).into_iter().cycle()
}

/// How long an action takes until the game is at rest again.
fn time(tape: &mut Tape<Workshop>, action: impl FnOnce(&mut Tape<Workshop>)) -> Duration {
    let start = Instant::now();
    action(tape);
    while tape.needs_tick() {
        tape.tick(&mut ());
    }
    start.elapsed()
}

fn main() {
    let mut tape = Tape::new(Workshop::start(&level()), Vec::new());
    let keys = patrol().take(TURNS as usize);
    let playing: Duration = keys
        .map(|key| time(&mut tape, |tape| tape.press(key, false)))
        .sum();
    let megabytes = HEAP.allocated() as f64 / 1e6;
    assert_eq!(tape.position(), TURNS as usize);
    assert_eq!(tape.game().rules().roamers.len(), ROAMERS);

    let undos = (0..UNDOS).map(|_| time(&mut tape, Tape::undo));
    let slowest_undo = undos.max().unwrap_or_default();
    assert_eq!(tape.position(), (TURNS - UNDOS) as usize);

    println!("heap after {TURNS} turns: {megabytes:.1} MB (limit {LIMIT_MB})");
    println!("mean turn: {:.1?}", playing / TURNS);
    println!("slowest of {UNDOS} undos: {slowest_undo:.1?}");
    assert!(megabytes <= LIMIT_MB, "the history is too large");
}
