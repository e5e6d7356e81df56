//! What `solve` says about a level.

use crate::standing::Standing;
use crate::{files, terminal};
use anyhow::Result;
use lasertank::formats::{LevelNumber, ScoreTable};
use lasertank::rules::Score;
use serde_json::json;
use std::path::PathBuf;

pub struct Report {
    pub level: LevelNumber,
    pub score: Option<Score>,
    pub is_proven: bool,
    /// Where its recording is, if one was asked for.
    pub saved: Option<Result<PathBuf>>,
}

impl Report {
    pub fn line(&self, records: Option<&ScoreTable>, as_json: bool) -> String {
        let standing = self
            .score
            .zip(records)
            .map(|(score, records)| Standing::of(score, records.get(self.level)));
        if as_json {
            self.json(standing).to_string()
        } else {
            self.text(standing)
        }
    }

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

    fn json(&self, standing: Option<Standing>) -> serde_json::Value {
        json!({
            "level": self.level.get(),
            "result": self.result(),
            "optimal": self.is_optimal(),
            "moves": self.score.map(|score| score.moves),
            "shots": self.score.map(|score| score.shots),
            "record": standing.as_ref().map(Standing::name),
            "file": self.file(),
        })
    }

    fn text(&self, standing: Option<Standing>) -> String {
        let parts = [
            Some(format!("level {} {}", self.level, self.result())),
            self.score.map(terminal::score),
            self.is_optimal().then(|| "optimal".to_owned()),
            standing.as_ref().map(Standing::text),
            self.file().map(|file| format!("saved as {file}")),
        ];
        Vec::from_iter(parts.into_iter().flatten()).join(", ")
    }
}
