//! The open level and its games as the classic page and the original's files take them.

use lasertank::formats::{self, LevelNumber, Recording, Text};
use lasertank_store::games::{Board, Game};
use lasertank_store::handover::Handover;

use super::Model;
use crate::level::Obstacles;

const LONGEST_STEM: usize = 60;

impl Model {
    /// The name of an exported file of the level, without its extension.
    pub fn file_stem(&self) -> String {
        match self.level().name.trim() {
            "" => "Level".into(),
            name => name.chars().take(LONGEST_STEM).collect(),
        }
    }

    /// What goes along to the classic page. That is nothing unless the level has come from there,
    /// or from a collection.
    pub fn handover(&self) -> Result<Option<Handover>, Obstacles> {
        let Some(original) = self.draft.original.record() else {
            return Ok(None);
        };
        let classic = self.draft.original.classic.as_ref();
        Ok(Some(Handover {
            level: match self.draft.is_unsaved() {
                true => self.level().to_classic()?,
                false => original.clone(),
            },
            original,
            place: classic.map(|classic| (classic.file.id(), classic.number)),
            game: Some(self.play.game_so_far()),
            is_editing: self.is_editing,
        }))
    }

    /// A game as an `.lpb` without a player, and that file's name. While the board is unchanged,
    /// it is for the level's collection. Otherwise it goes with Export as .lvl.
    pub fn recording(&self, game: &Game) -> Result<(String, Recording), Obstacles> {
        let board = self.draft.original.board_of(self.level());
        let is_unchanged = |level: &formats::Level| board == Board::Classic(level.board_id());
        let (collection, number, level) = match &self.draft.original.classic {
            Some(it) if is_unchanged(&it.level) => {
                (it.file.name.clone(), it.number, it.level.clone())
            }
            _ => {
                let collection = format!("{}.lvl", self.file_stem());
                (collection, LevelNumber::FIRST, self.level().to_classic()?)
            }
        };
        Ok((
            Recording::file_name(&collection, number),
            Recording::new(number, &level, Text::default(), game.keys()),
        ))
    }
}
