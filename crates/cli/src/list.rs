//! `lasertank list`.

use crate::{Status, files, terminal};
use anyhow::Result;
use lasertank::formats::{Difficulty, Level, LevelNumber, ScoreEntry};
use serde_json::json;
use std::path::PathBuf;

/// List a collection's levels, with the world records of a .ghs file beside it
#[derive(clap::Args)]
pub struct List {
    /// The level file
    #[arg(value_name = "LEVELS.lvl")]
    levels: PathBuf,
    /// Print one JSON object a level, with its hint
    #[arg(long)]
    json: bool,
}

struct Row<'a> {
    number: LevelNumber,
    level: &'a Level,
    record: Option<ScoreEntry>,
}

impl List {
    pub fn run(self) -> Result<Status> {
        let levels = files::load_levels(&self.levels)?;
        let (records, status) = files::load_records(&self.levels);
        let rows = levels.iter().map(|(number, level)| Row {
            number,
            level,
            record: records.as_ref().and_then(|records| records.get(number)),
        });
        if self.json {
            terminal::print_lines(rows.map(Row::json))?;
        } else {
            terminal::print_lines(rows.map(Row::text))?;
        }
        Ok(status)
    }
}

impl Row<'_> {
    fn difficulty(&self) -> Option<&'static str> {
        self.level.rating.difficulty().map(Difficulty::name)
    }

    fn text(self) -> String {
        let difficulty = self.difficulty().unwrap_or_default();
        let record = self.record.map_or_else(String::new, |record| {
            format!(
                "{} ({})",
                terminal::score(record.score),
                record.initials.to_string().trim()
            )
        });
        let Level { name, author, .. } = self.level;
        let line = format!(
            "{:5}  {name:30}  {author:30}  {difficulty:6}  {record}",
            self.number
        );
        line.trim_end_matches(' ').to_owned()
    }

    fn json(self) -> serde_json::Value {
        json!({
            "level": self.number.get(),
            "name": self.level.name.to_string(),
            "author": self.level.author.to_string(),
            "difficulty": self.difficulty(),
            "hint": self.level.hint_text(),
            "record": self.record.map(|record| json!({
                "moves": record.score.moves,
                "shots": record.score.shots,
                "initials": record.initials.to_string(),
            })),
        })
    }
}
