//! Finding the levels of many recordings.

use lasertank::formats::{Collection, Level, LevelNumber, Recording};
use std::collections::HashMap;
use std::sync::OnceLock;

/// [`Collection::find`], without a search through all levels for each recording whose number is
/// out of date.
pub struct Finder<'a> {
    levels: &'a Collection,
    first_by_name: OnceLock<HashMap<&'a [u8], LevelNumber>>,
}

impl<'a> Finder<'a> {
    pub fn new(levels: &'a Collection) -> Self {
        Self {
            levels,
            first_by_name: OnceLock::new(),
        }
    }

    pub fn find(&self, recording: &Recording) -> Option<(LevelNumber, &'a Level)> {
        let by_name = || self.index().get(recording.level_name.bytes()).copied();
        let number = self.levels.find_by_number(recording).or_else(by_name)?;
        Some((number, self.levels.get(number)?))
    }

    fn index(&self) -> &HashMap<&'a [u8], LevelNumber> {
        // Backwards, so that the first of a name overwrites the others.
        let levels = self.levels.iter().rev();
        self.first_by_name.get_or_init(|| {
            levels
                .map(|(number, level)| (level.name.bytes(), number))
                .collect()
        })
    }
}
