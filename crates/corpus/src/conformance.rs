//! Holds a ruleset to the traces, line for line. Each check panics at the first difference.

use std::fmt::Write;

use lasertank::formats::Level;
use lasertank::rules::*;

use crate::trace::{self, Case};

/// Defines a test for each check, given a [`Start`].
#[macro_export]
macro_rules! conformance_tests {
    ($start:expr) => {
        #[test]
        fn the_quirk_traces_match() {
            $crate::conformance::check_quirks($start);
        }

        #[test]
        fn a_sample_of_the_random_traces_matches() {
            $crate::conformance::check_random_sample($start);
        }

        #[test]
        #[ignore = "needs the corpus"]
        fn every_trace_matches() {
            $crate::conformance::check_corpus($start);
        }

        #[test]
        #[ignore = "needs the corpus"]
        fn every_tick_of_the_circling_beam_ends() {
            $crate::conformance::check_circling_beam($start);
        }
    };
}

/// How a ruleset starts a classic level.
pub type Start<R> = fn(&Level) -> Game<R>;

/// Checks the quirk traces, which are in the repository.
pub fn check_quirks<R: Ruleset>(start: Start<R>) {
    assert_eq!(
        check(
            start,
            include_bytes!("../../lasertank/tests/data/quirks.trace.gz")
        ),
        440
    );
}

/// Checks the sample of the random traces that is in the repository.
pub fn check_random_sample<R: Ruleset>(start: Start<R>) {
    assert_eq!(
        check(
            start,
            include_bytes!("../../lasertank/tests/data/random-sample.trace.gz")
        ),
        250
    );
}

/// Checks every trace of the corpus.
pub fn check_corpus<R: Ruleset>(start: Start<R>) {
    let files = ["quirks", "random", "tutorials", "recordings", "collections"];
    let check_file = |name| check(start, &crate::read(format!("traces/{name}.trace.gz")));
    assert_eq!(files.map(check_file).iter().sum::<usize>(), 36_593);
}

/// Checks that every tick ends in the corpus's game that hangs the original.
pub fn check_circling_beam<R: Ruleset>(start: Start<R>) {
    let text = String::from_utf8(crate::read("traces/circling-beam.txt")).unwrap();
    let lines = play(start, &trace::cases(&text).next().unwrap());
    assert!(lines.last().unwrap().starts_with("end running"));
}

/// A trace stops as `running` after this many ticks without a key.
const PATIENCE: u32 = 300;

fn cell_text(board: &impl Board, pos: Pos) -> String {
    let corner = |corner: Corner| ["NW", "NE", "SE", "SW"][corner as usize];
    let terrain = match board.terrain(pos) {
        Terrain::Belt(direction) => format!("belt{}", direction.letter()),
        Terrain::Tunnel(id) => format!("tunnel{}", id.number()),
        plain => format!("{plain:?}").to_lowercase(),
    };
    let classic = |object: Object<_>| object.convert::<NoCustom>().ok().expect("a classic object");
    let object = match board.object(pos).map(classic) {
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

fn tick_line<R: Ruleset>(
    before: &Game<R>,
    after: &Game<R>,
    key: Option<Key>,
    sounds: &[Sound],
) -> String {
    let tank = after.tanks()[0];
    let mut line = format!("{}{}", tank.pos, tank.facing.letter());
    if let Some(key) = key {
        write!(line, " key={}", key.letter()).unwrap();
    }
    if let (Some(beam), None) = (after.beam(), after.outcome()) {
        let colour = format!("{:?}", beam.colour).to_lowercase();
        write!(line, " {colour}={}{}", beam.pos, beam.heading.letter()).unwrap();
    }
    let (old, new) = (before.board(), after.board());
    if old != new {
        let cell =
            |board: &R::Board, pos| (board.terrain(pos), board.object(pos), board.is_waiting(pos));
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

fn play<R: Ruleset>(start: Start<R>, case: &Case) -> Vec<String> {
    let mut game = start(&Level::from_cells(case.cells));
    let mut keys = case
        .keys
        .chars()
        .map(|letter| Key::from_letter(letter).unwrap())
        .peekable();
    let mut lines = Vec::new();
    let mut ticks_without_key = 0;
    let outcome = loop {
        let (before, mut taken, mut sounds) = (game.clone(), None, Vec::new());
        game.tick(
            || {
                keys.next()
                    .inspect(|&key| taken = Some(key))
                    .map(R::Key::from)
            },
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
fn check<R: Ruleset>(start: Start<R>, gzipped: &[u8]) -> usize {
    let check_case = |case: &Case| {
        let played = play(start, case);
        for (tick, (ours, theirs)) in played.iter().zip(&case.lines).enumerate() {
            assert_eq!(ours, theirs, "{}, tick {}", case.name, tick + 1);
        }
        assert_eq!(played.len(), case.lines.len(), "{}", case.name);
    };
    trace::cases(&trace::unpack(gzipped))
        .inspect(check_case)
        .count()
}
