//! A list of levels, such as `1,6,10-20`.

use anyhow::{Error, Result, ensure};
use lasertank::formats::{Collection, FormatError, Level, LevelNumber};
use std::ops::RangeInclusive;
use std::str::FromStr;

#[derive(Clone)]
pub struct Selection(Vec<RangeInclusive<LevelNumber>>);

impl FromStr for Selection {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let range = |part: &str| {
            let (first, last) = part.split_once('-').unwrap_or((part, part));
            let range = first.trim().parse::<LevelNumber>()?..=last.trim().parse()?;
            ensure!(!range.is_empty(), "{part} runs backwards");
            Ok(range)
        };
        text.split(',').map(range).collect::<Result<_>>().map(Self)
    }
}

impl Selection {
    /// The chosen levels, or all of them, each once and in the file's order.
    pub fn pick<'a>(
        chosen: Option<&Self>,
        levels: &'a Collection,
    ) -> Result<Vec<(LevelNumber, &'a Level)>, FormatError> {
        let Some(Self(ranges)) = chosen else {
            return Ok(levels.iter().collect());
        };
        let last = levels.last_number();
        if let Some(number) = ranges
            .iter()
            .map(|range| *range.end())
            .find(|&end| end > last)
        {
            return Err(FormatError::NoSuchLevel { number, last });
        }
        Ok(levels
            .iter()
            .filter(|(number, _)| ranges.iter().any(|range| range.contains(number)))
            .collect())
    }
}
