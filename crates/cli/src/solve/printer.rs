//! Printing reports in the levels' order, under a progress bar.

use super::report::Report;
use crate::Status;
use crate::terminal::{self, Reader};
use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use lasertank::formats::ScoreTable;
use std::collections::BTreeMap;
use std::time::Duration;

const BAR: &str = "{wide_bar} {pos}/{len} levels, {msg} solved, {elapsed}";

pub struct Printer {
    levels: usize,
    records: Option<ScoreTable>,
    as_json: bool,
    bar: ProgressBar,
    /// The reports that came before their turn, by place.
    waiting: BTreeMap<usize, Report>,
    next_place: usize,
    solved: usize,
    reader: Reader,
    status: Status,
}

impl Printer {
    pub fn new(levels: usize, records: Option<ScoreTable>, as_json: bool) -> Result<Self> {
        let bar = ProgressBar::new(levels as u64)
            .with_style(ProgressStyle::with_template(BAR)?)
            .with_message("0");
        bar.enable_steady_tick(Duration::from_millis(250));
        Ok(Self {
            levels,
            records,
            as_json,
            bar,
            waiting: BTreeMap::new(),
            next_place: 0,
            solved: 0,
            reader: Reader::Listening,
            status: Status::Success,
        })
    }

    /// Prints the report once all those before its place are printed.
    pub fn take(&mut self, place: usize, report: Report) {
        self.solved += usize::from(report.score.is_some());
        self.bar.set_message(self.solved.to_string());
        self.bar.inc(1);
        self.waiting.insert(place, report);
        while let Some(report) = self.waiting.remove(&self.next_place) {
            self.bar.clone().suspend(|| {
                self.print(report.line(self.records.as_ref(), self.as_json));
                if let Some(Err(error)) = &report.saved {
                    self.status = terminal::complain(error);
                }
            });
            self.next_place += 1;
        }
    }

    /// Whether the output still goes somewhere.
    pub fn is_heard(&self) -> bool {
        self.reader == Reader::Listening
    }

    /// Prints the total.
    pub fn finish(mut self, was_stopped: bool) -> Status {
        self.bar.finish_and_clear();
        if was_stopped && self.is_heard() {
            terminal::warn("Interrupted. Levels that were not begun are left out.");
        }
        if !self.as_json && self.levels > 1 {
            self.print(format!("{} of {} levels solved", self.solved, self.levels));
        }
        if self.solved < self.levels {
            self.status.max(Status::NotWon)
        } else {
            self.status
        }
    }

    fn print(&mut self, line: String) {
        if self.is_heard() {
            self.reader = terminal::print_lines([line]).unwrap_or_else(|error| {
                self.status = terminal::complain(&error);
                Reader::Gone
            });
        }
    }
}
