//! Games recorded tick by tick from the original's logic.

use std::io::Read;

use lasertank::formats::Level;
use lasertank::rules::Key;

/// One game of a trace file.
pub struct Case<'a> {
    /// What the file calls it.
    pub name: &'a str,
    /// The level's cell bytes, in file order.
    pub cells: [u8; 256],
    /// One letter a key: `U`, `R`, `D`, `L`, `F`, or `.` for a wait.
    pub keys: &'a str,
    /// One line a tick, then the `end` line.
    pub lines: Vec<&'a str>,
}

/// The text of a gzipped trace file.
pub fn unpack(gzipped: &[u8]) -> String {
    let mut text = String::new();
    flate2::read::GzDecoder::new(gzipped)
        .read_to_string(&mut text)
        .expect("a trace is gzipped text");
    text
}

/// The cases of a trace file's text.
pub fn cases(text: &str) -> impl Iterator<Item = Case<'_>> {
    text.split("\n\n")
        .filter(|block| !block.trim().is_empty())
        .map(case)
}

fn case(block: &str) -> Case<'_> {
    let mut lines = block.lines();
    let mut field = |label: &str| {
        let line = lines.next().and_then(|line| line.strip_prefix(label));
        line.unwrap_or_else(|| panic!("a case has no {label} line"))
            .trim()
    };
    let (name, board, keys) = (field("case"), field("board"), field("keys"));
    let cell = |index: usize| u8::from_str_radix(&board[2 * index..][..2], 16).expect("hex");
    Case {
        name,
        cells: std::array::from_fn(cell),
        keys,
        lines: lines.collect(),
    }
}

/// The games that the corpus's recordings play: real levels, with people's keys.
pub fn players_games() -> Vec<(Level, Vec<Key>)> {
    let text = unpack(&crate::read("traces/recordings.trace.gz"));
    let game = |case: Case| {
        let keys = case.keys.chars().filter_map(Key::from_letter).collect();
        (Level::from_cells(case.cells), keys)
    };
    cases(&text).map(game).collect()
}
