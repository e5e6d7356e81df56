//! A win beside the world record.

use crate::terminal;
use lasertank::formats::ScoreEntry;
use lasertank::rules::Score;
use std::cmp::Ordering;

/// How a win compares with the world record.
pub enum Standing {
    /// Nobody had solved the level.
    First,
    Beaten(Score),
    Tied,
    Worse(Score),
}

impl Standing {
    pub fn of(score: Score, record: Option<ScoreEntry>) -> Self {
        record.map_or(Self::First, |record| match score.cmp(&record.score) {
            Ordering::Less => Self::Beaten(record.score),
            Ordering::Equal => Self::Tied,
            Ordering::Greater => Self::Worse(record.score),
        })
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::First | Self::Beaten(_) => "beaten",
            Self::Tied => "tied",
            Self::Worse(_) => "worse",
        }
    }

    pub fn text(&self) -> String {
        match *self {
            Self::First => "record beaten (the level was unsolved)".to_owned(),
            Self::Beaten(record) => format!("record beaten ({})", terminal::score(record)),
            Self::Tied => "record tied".to_owned(),
            Self::Worse(record) => format!("worse than the record ({})", terminal::score(record)),
        }
    }
}
