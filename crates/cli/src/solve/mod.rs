//! `lasertank solve`.

mod report;
mod selection;

use crate::{Status, files, terminal};
use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use lasertank::formats::{Level, LevelNumber, Recording};
use lasertank_solver::{Options, Solver};
use rayon::prelude::*;
use report::Report;
use selection::Selection;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::time::{Duration, Instant};

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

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

impl Solve {
    pub fn run(self) -> Result<Status> {
        let collection = files::load_levels(&self.file)?;
        let (records, mut status) = files::load_records(&self.file);
        let levels = Selection::pick(self.levels.as_ref(), &collection)
            .with_context(|| files::name(&self.file))?;
        if let Some(folder) = &self.out {
            fs::create_dir_all(folder).with_context(|| files::name(folder))?;
        }
        ctrlc::set_handler(|| IS_INTERRUPTED.store(true, Ordering::Relaxed))?;

        let megabytes = self.memory as usize;
        let jobs = self
            .jobs
            .map_or_else(std::thread::available_parallelism, Ok)?
            .get();
        let jobs = jobs.min(levels.len()).min(megabytes / LEAST_MEGABYTES);
        let options = Options {
            seeks_proof: self.optimal,
            memory: (megabytes / jobs).saturating_mul(1 << 20),
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs).build()?;
        let bar = ProgressBar::new(levels.len() as u64)
            .with_style(ProgressStyle::with_template(
                "{wide_bar} {pos}/{len} levels, {msg} solved, {elapsed}",
            )?)
            .with_message("0");
        bar.enable_steady_tick(Duration::from_millis(250));

        let (sender, reports) = mpsc::channel();
        let mut solved = 0;
        pool.in_place_scope(|scope| {
            scope.spawn(|_| {
                let begun = levels
                    .iter()
                    .enumerate()
                    .take_while(|_| !IS_INTERRUPTED.load(Ordering::Relaxed));
                begun
                    .par_bridge()
                    .for_each_with(sender, |sender, (place, &(number, level))| {
                        _ = sender.send((place, self.solve(number, level, options)));
                    });
            });
            // Reports wait here, so that they come out in the levels' order.
            let (mut waiting, mut next) = (BTreeMap::new(), 0);
            for (place, report) in reports {
                solved += usize::from(report.score.is_some());
                bar.set_message(solved.to_string());
                bar.inc(1);
                waiting.insert(place, report);
                while let Some(report) = waiting.remove(&next) {
                    status = status.max(bar.suspend(|| report.print(records.as_ref(), self.json)));
                    next += 1;
                }
            }
        });
        bar.finish_and_clear();
        if IS_INTERRUPTED.load(Ordering::Relaxed) {
            terminal::warn("Interrupted. Levels that were not begun are left out.");
        }
        if !self.json && levels.len() > 1 {
            terminal::print_lines([format!("{solved} of {} levels solved", levels.len())])?;
        }
        Ok(if solved < levels.len() {
            status.max(Status::NotWon)
        } else {
            status
        })
    }

    fn solve(&self, number: LevelNumber, level: &Level, options: Options) -> Report {
        let (start, mut solver) = (Instant::now(), Solver::new(&level.layout(), options));
        while !solver.is_finished()
            && start.elapsed() < self.seconds
            && !IS_INTERRUPTED.load(Ordering::Relaxed)
        {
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
    let (bytes, stem) = (
        recording.to_bytes()?,
        wanted.file_stem().unwrap_or_default().to_string_lossy(),
    );
    let (mut path, mut copy) = (wanted.to_owned(), 1);
    loop {
        match File::create_new(&path) {
            Ok(mut file) => {
                break file
                    .write_all(&bytes)
                    .inspect_err(|_| _ = fs::remove_file(&path))?;
            }
            Err(error) if error.kind() != ErrorKind::AlreadyExists => return Err(error.into()),
            Err(_)
                if path.is_file()
                    && files::read(&path, bytes.len()).is_ok_and(|old| old == bytes) =>
            {
                break;
            }
            Err(_) => copy += 1,
        }
        path.set_file_name(format!("{stem} ({copy}).lpb"));
    }
    Ok(path)
}
