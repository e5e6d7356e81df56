//! Printing. Names and paths are other people's text, and must not steer the terminal.

use crate::Status;
use anyhow::{Context, Result};
use lasertank::rules::Score;
use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};

/// Prints each item on exactly one line. A reader that stops early, like `head`, is no error.
pub fn print_lines(lines: impl IntoIterator<Item = impl Display>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let mut lines = lines.into_iter();
    let written = lines.try_for_each(|line| writeln!(out, "{}", escape(line)));
    match written.and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("standard output"),
    }
}

/// Reports bad input on standard error.
pub fn complain(error: &anyhow::Error) -> Status {
    warn(format_args!("{error:#}"));
    Status::BadInput
}

/// Prints a line on standard error.
pub fn warn(message: impl Display) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(io::stderr(), "lasertank: {}", escape(message));
}

/// Such as `1 move` or `2 moves`.
pub fn count(number: u64, noun: &str) -> String {
    let plural = if number == 1 { "" } else { "s" };
    format!("{number} {noun}{plural}")
}

/// Such as `4 moves, 1 shot`.
pub fn score(Score { moves, shots }: Score) -> String {
    format!(
        "{}, {}",
        count(moves.into(), "move"),
        count(shots.into(), "shot")
    )
}

/// Spells control characters as JSON does, so that JSON stays valid and means the same.
fn escape(text: impl Display) -> String {
    let mut escaped = String::new();
    for character in text.to_string().chars() {
        if character.is_control() {
            escaped += &format!("\\u{:04x}", u32::from(character));
        } else {
            escaped.push(character);
        }
    }
    escaped
}
