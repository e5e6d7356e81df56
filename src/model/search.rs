//! Narrowing the level list.

use lasertank::formats::{DifficultyFilter, LevelNumber};

use super::Model;

/// What the filter dialog asks for. A level must meet every condition.
#[derive(Default)]
pub struct Search {
    pub text: String,
    pub by_author: bool,
    pub only_unsolved: bool,
    pub difficulties: Option<DifficultyFilter>,
}

impl Search {
    pub fn matches(&self, model: &Model) -> Vec<LevelNumber> {
        let wanted = self.text.to_lowercase();
        let levels = model.collection.levels.iter().filter(|(number, level)| {
            let field = if self.by_author {
                &level.author
            } else {
                &level.name
            };
            (wanted.is_empty() || field.to_string().to_lowercase().contains(&wanted))
                && self
                    .difficulties
                    .is_none_or(|filter| filter.admits(level.rating))
                && !(self.only_unsolved && model.is_solved(*number))
        });
        levels.map(|(number, _)| number).collect()
    }
}
