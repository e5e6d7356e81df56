//! What `verify` says about a recording.

use crate::standing::Standing;
use crate::{Status, files, terminal};
use anyhow::Result;
use lasertank::formats::{Level, LevelNumber};
use lasertank::rules::{Game, Key, Outcome, Replay, Score, Tank, Verdict};
use serde_json::json;
use std::path::PathBuf;

pub struct Report {
    pub path: PathBuf,
    pub result: Result<Played>,
}

pub struct Played {
    pub level: LevelNumber,
    /// `None` if the ticks ran out first.
    pub verdict: Option<Verdict>,
    pub score: Score,
    pub ticks: u64,
    pub tank: Tank,
    /// The keys that the game never took.
    pub keys_left: usize,
    /// Only for a win, and only if there is a file of world records.
    pub standing: Option<Standing>,
}

impl Played {
    pub fn replay(number: LevelNumber, level: &Level, keys: &[Key], max_ticks: u64) -> Self {
        let mut replay = Replay::new(Game::new(&level.layout()), keys);
        let verdict = replay.run(max_ticks);
        Self {
            level: number,
            verdict,
            score: replay.game().score(),
            ticks: replay.ticks(),
            tank: replay.game().tank(),
            keys_left: replay.keys_left().len(),
            standing: None,
        }
    }

    pub fn has_won(&self) -> bool {
        self.verdict == Some(Verdict::Ended(Outcome::Won))
    }

    fn outcome(&self) -> &'static str {
        self.verdict.map_or("undecided", Verdict::name)
    }

    fn tank(&self) -> String {
        format!("{}{}", self.tank.pos, self.tank.facing.letter())
    }

    pub fn text(&self) -> String {
        let standing = self.standing.as_ref();
        format!(
            "level {} {}, {}, {}, tank {}{}",
            self.level,
            self.outcome(),
            terminal::score(self.score),
            terminal::count(self.ticks, "tick"),
            self.tank(),
            standing.map_or_else(String::new, |standing| format!(", {}", standing.text())),
        )
    }
}

impl Report {
    pub fn status(&self) -> Status {
        match &self.result {
            Ok(played) if played.has_won() => Status::Success,
            Ok(_) => Status::NotWon,
            Err(_) => Status::BadInput,
        }
    }

    /// Errors have every field too, so that a script can read all lines alike.
    pub fn json(&self) -> serde_json::Value {
        let played = self.result.as_ref().ok();
        let mut object = json!({
            "file": files::name(&self.path),
            "level": played.map(|played| played.level.get()),
            "outcome": played.map_or("error", Played::outcome),
            "moves": played.map(|played| played.score.moves),
            "shots": played.map(|played| played.score.shots),
            "ticks": played.map(|played| played.ticks),
            "tank": played.map(Played::tank),
            "record": played.and_then(|played| played.standing.as_ref()).map(Standing::name),
        });
        if let Err(error) = &self.result {
            object["message"] = format!("{error:#}").into();
        }
        object
    }
}

/// Prints a line a recording, and a total for several. Errors come last, where they are seen.
pub fn print_text(reports: &[Report]) -> Result<()> {
    let lines = reports.iter().filter_map(|report| {
        let played = report.result.as_ref().ok()?;
        Some(format!("{}: {}", report.path.display(), played.text()))
    });
    let wins = reports
        .iter()
        .filter(|report| report.status() == Status::Success);
    let total = format!("{} of {} recordings won.", wins.count(), reports.len());
    terminal::print_lines(lines.chain((reports.len() > 1).then_some(total)))?;
    for error in reports
        .iter()
        .filter_map(|report| report.result.as_ref().err())
    {
        terminal::complain(error);
    }
    Ok(())
}
