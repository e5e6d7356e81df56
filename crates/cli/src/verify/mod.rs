//! `lasertank verify`.

mod report;

use crate::finder::Finder;
use crate::standing::Standing;
use crate::{Status, files, recordings, terminal, threads};
use anyhow::{Context, Result};
use lasertank::formats::{Recording, ScoreTable};
use rayon::prelude::*;
pub use report::Played;
use report::Report;
use std::path::{Path, PathBuf};

/// Far beyond the rides of real levels, which reach ten million ticks.
pub const DEFAULT_MAX_TICKS: u64 = 1_000_000_000;

/// Replay recordings, and compare each win with the world record of a .ghs file beside the levels
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Verify {
    /// The level file that the recordings were played on
    #[arg(value_name = "LEVELS.lvl")]
    levels: PathBuf,
    /// Recordings, or folders to search for .lpb files at any depth
    #[arg(value_name = "RECORDING.lpb|FOLDER", required = true)]
    recordings: Vec<PathBuf>,
    /// Give up on a recording after this many ticks
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_TICKS)]
    max_ticks: u64,
    /// Print one JSON object a recording
    #[arg(long)]
    json: bool,
}

const AFTER_HELP: &str = "\
Outcomes:
  won        The tank reached a flag
  shot       A beam hit the tank
  drowned    The tank went into water
  vanished   The tank entered a tunnel with no exit
  idle       The keys ran out with the game at rest
  endless    The game repeats itself and will never take another key
  undecided  The game was still moving at --max-ticks
  error      The file is bad, or its level is not in the collection

Exit status: 0 if every recording wins, 1 if one does not, 2 for bad input.";

impl Verify {
    pub fn run(self) -> Result<Status> {
        let levels = files::load_levels(&self.levels)?;
        let (records, records_status) = files::load_records(&self.levels);
        let finder = Finder::new(&levels);
        let found = recordings::expand_all(&self.recordings);
        let check = |recordings::Found { path, readable }| Report {
            result: readable.and_then(|()| self.play(&path, &finder, records.as_ref())),
            path,
        };
        let pool = threads::pool(threads::ALL_CORES)?;
        let reports: Vec<_> = pool.install(|| found.into_par_iter().map(check).collect());
        if self.json {
            terminal::print_lines(reports.iter().map(Report::json))?;
        } else {
            report::print_text(&reports)?;
        }
        Ok(reports
            .iter()
            .map(Report::status)
            .fold(records_status, Status::max))
    }

    fn play(&self, path: &Path, finder: &Finder, records: Option<&ScoreTable>) -> Result<Played> {
        let recording = files::load(path, Recording::MAX_BYTES, Recording::read)?;
        let found = finder.find(&recording);
        let (number, level) =
            found.with_context(|| files::no_level_for(&recording, path, &self.levels))?;
        let mut played = Played::replay(number, level, &recording.keys, self.max_ticks);
        let records = records.filter(|_| played.has_won());
        played.standing = records.map(|records| Standing::of(played.score, records.get(number)));
        Ok(played)
    }
}
