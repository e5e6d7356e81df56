//! Printing. Names and paths are other people's text, and must not steer the terminal.

use crate::Status;
use anyhow::{Context, Result};
use lasertank::formats::is_steering;
use lasertank::rules::Score;
use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};

/// Whether anything still reads the output.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reader {
    Listening,
    /// It stopped early, as `head` does. That is no error.
    Gone,
}

/// Prints each item on exactly one line.
pub fn print_lines(lines: impl IntoIterator<Item = impl Display>) -> Result<Reader> {
    let mut out = BufWriter::new(io::stdout().lock());
    let mut lines = lines.into_iter();
    let written = lines.try_for_each(|line| writeln!(out, "{}", escape(line)));
    match written.and_then(|()| out.flush()) {
        Ok(()) => Ok(Reader::Listening),
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(Reader::Gone),
        Err(error) => Err(error).context("standard output"),
    }
}

/// Prints the help, the version or a mistake in the arguments, and exits. Clap quotes a wrong
/// argument as it is, and a wildcard can make one of any file's name.
pub fn exit_with(error: &clap::Error) -> ! {
    let mut arguments = std::env::args_os();
    if error.use_stderr() && arguments.any(|word| word.to_string_lossy().contains(is_steering)) {
        for line in error.to_string().lines() {
            let _ = writeln!(io::stderr(), "{}", escape(line));
        }
        std::process::exit(error.exit_code());
    }
    error.exit()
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

/// Spells steering characters as JSON does, so that JSON stays valid and means the same.
fn escape(text: impl Display) -> String {
    let mut escaped = String::new();
    for character in text.to_string().chars() {
        if is_steering(character) {
            escaped += &format!("\\u{:04x}", u32::from(character));
        } else {
            escaped.push(character);
        }
    }
    escaped
}
