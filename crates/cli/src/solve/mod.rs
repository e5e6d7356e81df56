//! `lasertank solve`.

mod report;
mod selection;

use crate::jobs::{Limits, Share};
use crate::standing::Standing;
use crate::{Status, files};
use anyhow::{Context, Result};
use lasertank::formats::{Level, LevelNumber, Recording, ScoreTable};
use report::Report;
use selection::Selection;
use std::fs;
use std::path::PathBuf;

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
    #[command(flatten)]
    limits: Limits,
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

impl Solve {
    pub fn run(self) -> Result<Status> {
        let collection = files::load_levels(&self.file)?;
        let (records, status) = files::load_records(&self.file);
        let levels = Selection::pick(self.levels.as_ref(), &collection)
            .with_context(|| files::name(&self.file))?;
        if let Some(folder) = &self.out {
            fs::create_dir_all(folder).with_context(|| files::name(folder))?;
        }
        let solved = self
            .limits
            .run(levels, self.json, |(number, level), share| {
                self.solve(number, level, records.as_ref(), &share)
            })?;
        Ok(solved.max(status))
    }

    fn solve(
        &self,
        number: LevelNumber,
        level: &Level,
        records: Option<&ScoreTable>,
        share: &Share,
    ) -> Report {
        let team = share.search(&level.layout(), self.optimal, |solver| solver);
        let solution = team.solution();
        let saved = self
            .out
            .as_deref()
            .zip(solution.as_ref())
            .map(|(folder, solution)| {
                let collection = self.file.file_name().unwrap_or_default().to_string_lossy();
                let path = folder.join(Recording::file_name(&collection, number));
                files::save(&solution.recording(number, level), &path)
            });
        let score = solution.map(|solution| solution.score);
        Report {
            level: number,
            score,
            is_proven: team.is_proven(),
            standing: score
                .zip(records)
                .map(|(score, records)| Standing::of(score, records.get(number))),
            saved,
        }
    }
}
