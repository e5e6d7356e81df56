//! `lasertank shorten`.

mod report;

use crate::finder::Finder;
use crate::jobs::{Limits, Share};
use crate::recordings::{self, Found};
use crate::standing::Standing;
use crate::verify::{DEFAULT_MAX_TICKS, Played};
use crate::{Status, files};
use anyhow::{Context, Result};
use lasertank::formats::{Recording, ScoreTable, is_steering};
use lasertank::rules::Game;
use lasertank_solver::savings;
use report::{Outcome, Report, Win};
use std::fs;
use std::path::{Path, PathBuf};

/// Look for shorter versions of winning recordings, and say where they save
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Shorten {
    /// The level file that the recordings were played on
    #[arg(value_name = "LEVELS.lvl")]
    levels: PathBuf,
    /// Recordings, or folders to search for .lpb files at any depth
    #[arg(value_name = "RECORDING.lpb|FOLDER", required = true)]
    recordings: Vec<PathBuf>,
    #[command(flatten)]
    limits: Limits,
    /// Save a recording for each win in this folder, shorter or not. No file is ever replaced
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// Print one JSON object a recording
    #[arg(long)]
    json: bool,
}

const AFTER_HELP: &str = "\
Results:
  shortened  A win with fewer moves, or as many moves and fewer shots, was found and replayed
  unchanged  None was found. The recording is optimal if none can exist
  not-won    The recording does not win, so there is nothing to shorten
  error      The file is bad, or its level is not in the collection

Ctrl+C stops the search, and keeps what has been found.

Exit status: 0 if every recording wins, 1 if one does not, 2 for bad input.";

impl Shorten {
    pub fn run(self) -> Result<Status> {
        let levels = files::load_levels(&self.levels)?;
        let (records, records_status) = files::load_records(&self.levels);
        let finder = Finder::new(&levels);
        let found = recordings::expand_all(&self.recordings);
        if let Some(folder) = &self.out {
            fs::create_dir_all(folder).with_context(|| files::name(folder))?;
        }
        let status = self
            .limits
            .run(found, self.json, |Found { path, readable }, share| Report {
                outcome: readable
                    .and_then(|()| self.shorten(&path, &finder, records.as_ref(), &share)),
                path,
            })?;
        Ok(status.max(records_status))
    }

    fn shorten(
        &self,
        path: &Path,
        finder: &Finder,
        records: Option<&ScoreTable>,
        share: &Share,
    ) -> Result<Outcome> {
        let given = files::load(path, Recording::MAX_BYTES, Recording::read)?;
        let found = finder.find(&given);
        let (number, level) =
            found.with_context(|| files::no_level_for(&given, path, &self.levels))?;
        let played = Played::replay(number, level, &given.keys, DEFAULT_MAX_TICKS);
        if !played.has_won() {
            return Ok(Outcome::NotWon(played));
        }
        let layout = level.layout();
        let team = share.search(&layout, false, |mut solver| {
            solver.offer(&given.keys);
            solver.shortening()
        });
        let best = team.solution().map_or(played.score, |best| best.score);
        // Saving moves can take more turns, and a file has room for only so many keys.
        let shorter = team.solution().filter(|shorter| {
            shorter.score < played.score && shorter.recording(number, level).to_bytes().is_ok()
        });
        let score = shorter
            .as_ref()
            .map_or(played.score, |shorter| shorter.score);
        let saved = self.out.as_ref().map(|folder| {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            let wanted = folder.join(format!("{}.lpb", stem.replace(is_steering, "_")));
            match &shorter {
                Some(shorter) => files::save(&shorter.recording(number, level), &wanted),
                None => files::save(&given, &wanted),
            }
        });
        Ok(Outcome::Won(Win {
            level: number,
            given: played.score,
            score,
            is_optimal: team.is_proven() && score == best,
            standing: records.map(|records| Standing::of(score, records.get(number))),
            savings: shorter.map_or_else(Vec::new, |shorter| {
                savings(&Game::new(&layout), &given.keys, &shorter.keys)
            }),
            saved,
        }))
    }
}
