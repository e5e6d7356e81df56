//! `lasertank solve`.

mod printer;
mod report;
mod selection;

use crate::{Status, files, threads};
use anyhow::{Context, Result};
use lasertank::formats::{Level, LevelNumber, Recording};
use lasertank_solver::{Options, Solver};
use printer::Printer;
use rayon::prelude::*;
use report::Report;
use selection::Selection;
use std::fs;
use std::io::ErrorKind;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

/// Set by Ctrl+C, and when the results can no longer be printed.
static MUST_STOP: AtomicBool = AtomicBool::new(false);

/// Below this, a search has no room beside its fixed tables.
const LEAST_MEGABYTES: usize = 16;

/// Solve levels, and compare each solution with the world record of a .ghs file beside them
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Solve {
    /// The level file
    #[arg(value_name = "LEVELS.lvl")]
    file: PathBuf,
    /// Which levels, such as 1,6,10-20 [default: all]
    #[arg(long, value_name = "LIST")]
    levels: Option<Selection>,
    /// The time for each level
    #[arg(long, value_name = "S", default_value = "10", value_parser = parse_seconds)]
    seconds: Duration,
    /// How many levels to work on at once [default: one for each core]
    #[arg(long, value_name = "J")]
    jobs: Option<NonZeroUsize>,
    /// The memory that all jobs share
    #[arg(long, value_name = "MB", default_value_t = 2048, value_parser = clap::value_parser!(u32).range(LEAST_MEGABYTES as i64..))]
    memory: u32,
    /// Spend most of the time on proving the best score
    #[arg(long)]
    optimal: bool,
    /// Save each solution as a recording in this folder. No file is ever replaced
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// Print one JSON object a level
    #[arg(long)]
    json: bool,
}

const AFTER_HELP: &str = "\
Results:
  solved      A solution was found and replayed. It is optimal if none can be better
  unsolvable  An exhaustive search found no solution
  unknown     The time or the memory ran out first

Ctrl+C stops the search, and keeps what has been found.

Exit status: 0 if every level is solved, 1 if one is not, 2 for bad input.";

fn parse_seconds(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

fn stop() {
    MUST_STOP.store(true, Ordering::Relaxed);
}

fn must_stop() -> bool {
    MUST_STOP.load(Ordering::Relaxed)
}

impl Solve {
    pub fn run(self) -> Result<Status> {
        let collection = files::load_levels(&self.file)?;
        let (records, status) = files::load_records(&self.file);
        let levels = Selection::pick(self.levels.as_ref(), &collection)
            .with_context(|| files::name(&self.file))?;
        if let Some(folder) = &self.out {
            fs::create_dir_all(folder).with_context(|| files::name(folder))?;
        }
        ctrlc::set_handler(stop)?;

        let (jobs, options) = self.share_out(levels.len())?;
        let pool = threads::pool(jobs)?;
        let mut printer = Printer::new(levels.len(), records, self.json)?;
        let (sender, reports) = mpsc::channel();
        pool.in_place_scope(|scope| {
            scope.spawn(|_| self.solve_all(&levels, options, sender));
            for (place, report) in reports {
                printer.take(place, report);
                if !printer.is_heard() {
                    stop();
                }
            }
        });
        Ok(printer.finish(must_stop()).max(status))
    }

    /// How many jobs there is work and memory for, and what each may use.
    fn share_out(&self, levels: usize) -> Result<(usize, Options)> {
        let megabytes = self.memory as usize;
        let wanted = self
            .jobs
            .map_or_else(std::thread::available_parallelism, Ok)?;
        let jobs = wanted.get().min(levels).min(megabytes / LEAST_MEGABYTES);
        let options = Options {
            seeks_proof: self.optimal,
            memory: (megabytes / jobs).saturating_mul(1 << 20),
        };
        Ok((jobs, options))
    }

    /// Begins the levels in order, and sends each report with its level's place among them.
    fn solve_all(
        &self,
        levels: &[(LevelNumber, &Level)],
        options: Options,
        reports: Sender<(usize, Report)>,
    ) {
        let begun = levels.iter().enumerate().take_while(|_| !must_stop());
        begun.par_bridge().for_each(|(place, &(number, level))| {
            _ = reports.send((place, self.solve(number, level, options)));
        });
    }

    fn solve(&self, number: LevelNumber, level: &Level, options: Options) -> Report {
        let (start, mut solver) = (Instant::now(), Solver::new(&level.layout(), options));
        while !solver.is_finished() && start.elapsed() < self.seconds && !must_stop() {
            solver.advance();
        }
        let saved = self
            .out
            .as_deref()
            .zip(solver.solution())
            .map(|(folder, solution)| {
                let collection = self.file.file_name().unwrap_or_default().to_string_lossy();
                let path = folder.join(Recording::file_name(&collection, number));
                save(&solution.recording(number, level), &path).with_context(|| files::name(&path))
            });
        Report {
            level: number,
            score: solver.solution().map(|solution| solution.score),
            is_proven: solver.is_proven(),
            saved,
        }
    }
}

/// Saves under the first of `NAME.lpb`, `NAME (2).lpb` and so on that is free or has these bytes.
fn save(recording: &Recording, wanted: &Path) -> Result<PathBuf> {
    let bytes = recording.to_bytes()?;
    let stem = wanted.file_stem().unwrap_or_default().to_string_lossy();
    let has_these_bytes = |path: &Path| {
        path.is_file() && files::read(path, bytes.len()).is_ok_and(|old| old == bytes)
    };
    let (mut path, mut copy) = (wanted.to_owned(), 1);
    loop {
        match files::create(&path, &bytes) {
            Err(error) if error.kind() != ErrorKind::AlreadyExists => return Err(error.into()),
            Err(_) if !has_these_bytes(&path) => copy += 1,
            _ => return Ok(path),
        }
        path.set_file_name(format!("{stem} ({copy}).lpb"));
    }
}
