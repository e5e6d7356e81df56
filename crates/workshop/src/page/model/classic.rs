//! The open level and its games as the classic page and the original's files take them.

use lasertank::formats::{self, LevelNumber, Recording, Text};
use lasertank_store::files::FileId;
use lasertank_store::games::{Board, Game};
use lasertank_store::handover::Handover;
use lasertank_store::workshop::{Document, Folder};

use super::Model;
use super::source::{Original, Source};
use crate::level::{Level, Obstacles};

const LONGEST_STEM: usize = 60;

/// A level as the classic page has it, and its place in a collection.
#[derive(Clone)]
pub struct ClassicSource {
    record: formats::Level,
    place: Option<(FileId, LevelNumber)>,
}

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
        let Some(source) = self.classic_source() else {
            return Ok(None);
        };
        Ok(Some(Handover {
            level: match Level::from_classic(&source.record) == *self.level() {
                true => source.record.clone(),
                false => self.level().to_classic()?,
            },
            original: source.record,
            place: source.place,
            game: Some(self.play.game_so_far()),
            is_editing: self.is_editing,
            draft: None,
        }))
    }

    /// The record of the open draft, if the classic page's `level` has all that is in it.
    pub fn draft_within(&mut self, level: &formats::Level) -> Option<Document> {
        let is_within = self.draft.is_unsaved() && Level::from_classic(level) == *self.level();
        Some(Document {
            folder: Folder::Drafts,
            id: self.draft.hold.draft_id().filter(|_| is_within)?,
            bytes: self.draft.record().into(),
        })
    }

    fn classic_source(&self) -> Option<ClassicSource> {
        let original = &self.draft.original;
        let place = (original.classic.as_ref()).map(|classic| (classic.file.id(), classic.number));
        let source = original
            .record()
            .map(|record| ClassicSource { record, place });
        source.or(self.source_before_saving.clone())
    }

    /// Takes the open level for the player's saved one. It can still go back to where it came from.
    pub fn note_saved(&mut self, id: String, level: Level) {
        self.source_before_saving = self.classic_source();
        self.draft.rebase(Original::new(Source::Own(id), level));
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
