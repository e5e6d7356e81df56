//! The engine against games recorded tick by tick from the original's logic.

use std::fmt::Write;

use lasertank::formats::Level;
use lasertank::rules::*;
use lasertank_corpus::trace::{self, Case};

/// A trace stops as `running` after this many ticks without a key.
const PATIENCE: u32 = 300;

fn cell_text(board: &ClassicBoard, pos: Pos) -> String {
    let corner = |corner: Corner| ["NW", "NE", "SE", "SW"][corner as usize];
    let terrain = match board.terrain(pos) {
        Terrain::Belt(direction) => format!("belt{}", direction.letter()),
        Terrain::Tunnel(id) => format!("tunnel{}", id.number()),
        plain => format!("{plain:?}").to_lowercase(),
    };
    let object = match board.object(pos) {
        None => return terrain,
        Some(Object::AntiTank(facing)) => format!("antitank{}", facing.letter()),
        Some(Object::Wreck(facing)) => format!("wreck{}", facing.letter()),
        Some(Object::Mirror(facing)) => format!("mirror{}", corner(facing)),
        Some(Object::Rotary(facing)) => format!("rotary{}", corner(facing)),
        Some(plain) => format!("{plain:?}").to_lowercase(),
    };
    format!(
        "{terrain}+{object}{}",
        if board.is_waiting(pos) { "*" } else { "" }
    )
}

fn tick_line(before: &Game, after: &Game, key: Option<Key>, sounds: &[Sound]) -> String {
    let mut line = format!("{}{}", after.tank().pos, after.tank().facing.letter());
    if let Some(key) = key {
        write!(line, " key={}", key.letter()).unwrap();
    }
    if let (Some(beam), None) = (after.beam(), after.outcome()) {
        let colour = format!("{:?}", beam.colour).to_lowercase();
        write!(line, " {colour}={}{}", beam.pos, beam.heading.letter()).unwrap();
    }
    let (old, new) = (before.board(), after.board());
    if old != new {
        let cell = |board: &ClassicBoard, pos| {
            (board.terrain(pos), board.object(pos), board.is_waiting(pos))
        };
        for pos in Size::CLASSIC
            .cells()
            .filter(|&pos| cell(old, pos) != cell(new, pos))
        {
            write!(line, " {pos}={}", cell_text(new, pos)).unwrap();
        }
    }
    let heard = sounds.iter().filter(|&&sound| sound != Sound::Die);
    let names: Vec<_> = heard.map(|sound| sound.name()).collect();
    if !names.is_empty() {
        write!(line, " sound={}", names.join(",")).unwrap();
    }
    line
}

fn play(case: &Case) -> Vec<String> {
    let mut game = Game::new(&Level::from_cells(case.cells).layout());
    let mut keys = case
        .keys
        .chars()
        .map(|letter| Key::from_letter(letter).unwrap())
        .peekable();
    let mut lines = Vec::new();
    let mut ticks_without_key = 0;
    let outcome = loop {
        let (before, mut taken, mut sounds) = (game, None, Vec::new());
        game.tick(
            || keys.next().inspect(|&key| taken = Some(key)),
            &mut sounds,
        );
        lines.push(tick_line(&before, &game, taken, &sounds));
        ticks_without_key = if taken.is_some() {
            0
        } else {
            ticks_without_key + 1
        };
        if let Some(outcome) = game.outcome() {
            break outcome.name();
        } else if game.is_at_rest() && keys.peek().is_none() {
            break "idle";
        } else if ticks_without_key == PATIENCE {
            break "running";
        }
    };
    let (Score { moves, shots }, ticks) = (game.score(), lines.len());
    lines.push(format!(
        "end {outcome} moves={moves} shots={shots} ticks={ticks}"
    ));
    lines
}

/// Compares every line of every case, and returns the number of cases.
fn check(gzipped: &[u8]) -> usize {
    let check_case = |case: &Case| {
        let played = play(case);
        for (tick, (ours, theirs)) in played.iter().zip(&case.lines).enumerate() {
            assert_eq!(ours, theirs, "{}, tick {}", case.name, tick + 1);
        }
        assert_eq!(played.len(), case.lines.len(), "{}", case.name);
    };
    trace::cases(&trace::unpack(gzipped))
        .inspect(check_case)
        .count()
}

#[test]
fn the_quirk_traces_match() {
    assert_eq!(check(include_bytes!("data/quirks.trace.gz")), 440);
}

#[test]
fn a_sample_of_the_random_traces_matches() {
    assert_eq!(check(include_bytes!("data/random-sample.trace.gz")), 250);
}

#[test]
#[ignore = "needs the corpus"]
fn every_trace_matches() {
    let files = ["quirks", "random", "tutorials", "recordings", "collections"];
    let check_file = |name| check(&lasertank_corpus::read(format!("traces/{name}.trace.gz")));
    assert_eq!(files.map(check_file).iter().sum::<usize>(), 36_593);
}

#[test]
#[ignore = "needs the corpus"]
fn every_tick_of_the_circling_beam_ends() {
    let text = String::from_utf8(lasertank_corpus::read("traces/circling-beam.txt")).unwrap();
    let lines = play(&trace::cases(&text).next().unwrap());
    assert!(lines.last().unwrap().starts_with("end running"));
}
