//! The collection that is open.

use std::cell::OnceCell;

use lasertank::formats::{BoardId, Collection, Level, LevelNumber};

use super::scores::ByBoard;
use super::{FileId, StoredFile};

const BUILT_IN: &[u8] = include_bytes!("../../www/builtin/FirstSteps.lvl");

pub struct OpenCollection {
    pub file: StoredFile,
    pub id: FileId,
    pub levels: Collection,
    /// Hashed when first needed, so that opening costs nothing.
    boards: Vec<OnceCell<BoardId>>,
}

impl OpenCollection {
    pub fn new(file: StoredFile, levels: Collection) -> Self {
        Self::with_id(file.id(), file, levels)
    }

    fn with_id(id: FileId, file: StoredFile, levels: Collection) -> Self {
        Self {
            file,
            id,
            boards: vec![OnceCell::new(); levels.len()],
            levels,
        }
    }

    pub fn built_in() -> Self {
        let levels = Collection::read(BUILT_IN).ok();
        Self::with_id(
            FileId::built_in(),
            StoredFile::built_in(),
            levels.expect("the built-in levels are valid"),
        )
    }

    /// What a level's scores are kept under.
    pub fn board(&self, number: LevelNumber) -> Option<BoardId> {
        let level = self.levels.get(number)?;
        Some(*self.boards[number.index()].get_or_init(|| level.board_id()))
    }

    pub fn numbers(&self) -> impl DoubleEndedIterator<Item = LevelNumber> {
        self.levels.iter().map(|(number, _)| number)
    }

    /// Whether more than half of its boards are among those levels.
    pub fn is_edition_of(&self, levels: &Collection) -> bool {
        let mut theirs = ByBoard::default();
        levels
            .iter()
            .for_each(|(_, level)| theirs.offer(level.board_id(), None));
        let shared = self
            .numbers()
            .filter(|&number| self.board(number).is_some_and(|board| theirs.lists(board)));
        2 * shared.count() > self.levels.len()
    }

    /// Where a level's board now is, if it is no longer under its old number.
    pub fn relocate(&self, number: LevelNumber, level: &Level) -> LevelNumber {
        let has_board = |number| {
            self.levels
                .get(number)
                .is_some_and(|other| other.cells() == level.cells())
        };
        std::iter::once(number)
            .chain(self.numbers())
            .find(|&number| has_board(number))
            .unwrap_or(number)
    }
}
