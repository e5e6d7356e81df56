//! Printing reports in their tasks' order, under a progress bar.

use crate::Status;
use crate::terminal::{self, Reader};
use anyhow::{Error, Result};
use indicatif::{ProgressBar, ProgressStyle};
use std::collections::BTreeMap;
use std::time::Duration;

/// What a command says about one search.
pub trait Report {
    /// What is worked on, such as `levels`.
    const SUBJECTS: &str;
    /// What should become of them, such as `solved`.
    const GOAL: &str;

    fn has_met_goal(&self) -> bool;
    fn status(&self) -> Status;
    /// It goes to standard error.
    fn error(&self) -> Option<&Error>;
    fn text(&self) -> Vec<String>;
    fn json(&self) -> serde_json::Value;
}

pub struct Printer<R> {
    tasks: usize,
    as_json: bool,
    bar: ProgressBar,
    /// The reports that came before their turn, by place.
    waiting: BTreeMap<usize, R>,
    next_place: usize,
    goals_met: usize,
    reader: Reader,
    status: Status,
}

impl<R: Report> Printer<R> {
    pub fn new(tasks: usize, as_json: bool) -> Result<Self> {
        let template = format!(
            "{{wide_bar}} {{pos}}/{{len}} {}, {{msg}} {}, {{elapsed}}",
            R::SUBJECTS,
            R::GOAL
        );
        let bar = ProgressBar::new(tasks as u64)
            .with_style(ProgressStyle::with_template(&template)?)
            .with_message("0");
        bar.enable_steady_tick(Duration::from_millis(250));
        Ok(Self {
            tasks,
            as_json,
            bar,
            waiting: BTreeMap::new(),
            next_place: 0,
            goals_met: 0,
            reader: Reader::Listening,
            status: Status::Success,
        })
    }

    /// Prints the report once all those before its place are printed.
    pub fn take(&mut self, place: usize, report: R) {
        self.goals_met += usize::from(report.has_met_goal());
        self.bar.set_message(self.goals_met.to_string());
        self.bar.inc(1);
        self.waiting.insert(place, report);
        while let Some(report) = self.waiting.remove(&self.next_place) {
            self.bar.clone().suspend(|| {
                self.print(if self.as_json {
                    vec![report.json().to_string()]
                } else {
                    report.text()
                });
                if let Some(error) = report.error() {
                    self.status = terminal::complain(error);
                }
            });
            self.status = self.status.max(report.status());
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
            terminal::warn(format_args!(
                "Interrupted. Any {} that were not begun are left out.",
                R::SUBJECTS
            ));
        }
        if !self.as_json && self.tasks > 1 {
            let (met, tasks) = (self.goals_met, self.tasks);
            self.print(vec![format!(
                "{met} of {tasks} {} {}",
                R::SUBJECTS,
                R::GOAL
            )]);
        }
        if self.next_place < self.tasks {
            self.status.max(Status::NotWon)
        } else {
            self.status
        }
    }

    fn print(&mut self, lines: Vec<String>) {
        if self.is_heard() {
            self.reader = terminal::print_lines(lines).unwrap_or_else(|error| {
                self.status = terminal::complain(&error);
                Reader::Gone
            });
        }
    }
}
