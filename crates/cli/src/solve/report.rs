//! What `solve` says about a level.

use crate::standing::Standing;
use crate::{Status, files, printer, terminal};
use anyhow::{Error, Result};
use lasertank::formats::LevelNumber;
use lasertank::rules::Score;
use serde_json::json;
use std::path::PathBuf;

pub struct Report {
    pub level: LevelNumber,
    pub score: Option<Score>,
    pub is_proven: bool,
    pub standing: Option<Standing>,
    /// Where its recording is, if one was asked for.
    pub saved: Option<Result<PathBuf>>,
}

impl Report {
    fn result(&self) -> &'static str {
        match self.score {
            Some(_) => "solved",
            None if self.is_proven => "unsolvable",
            None => "unknown",
        }
    }

    fn is_optimal(&self) -> bool {
        self.is_proven && self.score.is_some()
    }

    fn file(&self) -> Option<String> {
        Some(files::name(self.saved.as_ref()?.as_ref().ok()?))
    }
}

impl printer::Report for Report {
    const SUBJECTS: &str = "levels";
    const GOAL: &str = "solved";

    fn has_met_goal(&self) -> bool {
        self.score.is_some()
    }

    fn status(&self) -> Status {
        self.score.map_or(Status::NotWon, |_| Status::Success)
    }

    fn error(&self) -> Option<&Error> {
        self.saved.as_ref()?.as_ref().err()
    }

    fn json(&self) -> serde_json::Value {
        json!({
            "level": self.level.get(),
            "result": self.result(),
            "optimal": self.is_optimal(),
            "moves": self.score.map(|score| score.moves),
            "shots": self.score.map(|score| score.shots),
            "record": self.standing.as_ref().map(Standing::name),
            "file": self.file(),
        })
    }

    fn text(&self) -> Vec<String> {
        let parts = [
            Some(format!("level {} {}", self.level, self.result())),
            self.score.map(terminal::score),
            self.is_optimal().then(|| "optimal".to_owned()),
            self.standing.as_ref().map(Standing::text),
            self.file().map(|file| format!("saved as {file}")),
        ];
        vec![Vec::from_iter(parts.into_iter().flatten()).join(", ")]
    }
}
