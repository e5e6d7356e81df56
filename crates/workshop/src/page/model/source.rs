//! Where a level comes from, and what its games are kept under.

use std::sync::LazyLock;

use lasertank::formats::link::Fragment;
use lasertank::formats::{self, LevelNumber};
use lasertank_store::collection::OpenCollection;
use lasertank_store::files::{FileId, FileIndex, StoredFile};
use lasertank_store::games::Board;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::level::{Level, WorkshopFile};

/// The built-in levels.
pub static PUZZLES: LazyLock<Vec<Level>> = LazyLock::new(|| {
    WorkshopFile::read(include_bytes!("../../../../../www/workshop/puzzles.json"))
        .expect("the built-in puzzles are valid")
        .levels
});

/// Where a level comes from. Its names are the stored format.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    /// An index into [`PUZZLES`].
    Puzzle(usize),
    /// One of the player's, by its id.
    Own(String),
    /// A stored `.lvl`, and an index into it. Levels move, so a stored one needs [`Original::find`].
    Collection(FileId, usize),
    /// The same as version 1 wrote it, with only the file's name. See [`last_copy`].
    Classic(String, usize),
    /// A level that the classic page has sent and no stored collection has, as its record in hex.
    HandedOver(String),
    /// A level that a link has brought, as a fragment that holds it alone.
    Linked(String),
    /// Nowhere: a blank level, or one whose source has been deleted.
    #[default]
    New,
}

/// The collection that version 1 knew by a name. It was stored after any namesakes.
pub fn last_copy(collections: &FileIndex, name: &str) -> Option<FileId> {
    let is_named = |file: &&StoredFile| file.name.to_lowercase() == name.to_lowercase();
    let namesakes = collections.all().iter().filter(is_named);
    namesakes.max_by_key(|file| file.copy).map(StoredFile::id)
}

/// A level as its source has it.
#[derive(Default)]
pub struct Original {
    pub source: Source,
    pub level: Level,
    pub classic: Option<ClassicLevel>,
}

/// A level as its `.lvl` has it.
pub struct ClassicLevel {
    pub file: StoredFile,
    pub number: LevelNumber,
    pub level: formats::Level,
}

impl Original {
    pub fn new(source: Source, level: Level) -> Self {
        Self {
            source,
            level,
            classic: None,
        }
    }

    pub fn puzzle(index: usize) -> Option<Self> {
        Some(Self::new(
            Source::Puzzle(index),
            PUZZLES.get(index)?.clone(),
        ))
    }

    pub fn in_collection(collection: &OpenCollection, index: usize) -> Option<Self> {
        let number = LevelNumber::from_index(index)?;
        let level = collection.levels.get(number)?;
        Some(Self {
            source: Source::Collection(collection.id.clone(), index),
            level: Level::from_classic(level),
            classic: Some(ClassicLevel {
                file: collection.file.clone(),
                number,
                level: level.clone(),
            }),
        })
    }

    /// The level whose digest is `base`, wherever it has moved from `index`.
    pub fn find(collection: &OpenCollection, index: usize, base: &str) -> Option<Self> {
        let mut indices = Vec::from_iter(0..collection.levels.len());
        indices.sort_by_key(|it| it.abs_diff(index));
        let mut nearest_first = indices
            .into_iter()
            .filter_map(|it| Self::in_collection(collection, it));
        nearest_first.find(|it| hex::encode(digest(&it.level)) == base)
    }

    /// Itself under the number that it now has in a collection. If it has been edited there, it is
    /// known by its name or its board.
    pub fn relocated(&self, collection: &OpenCollection) -> Option<Self> {
        let ClassicLevel { number, level, .. } = self.classic.as_ref()?;
        let is_edition =
            |now: &formats::Level| now.name == level.name || now.cells() == level.cells();
        let edited = || {
            collection
                .levels
                .get(*number)
                .filter(|it| is_edition(it))
                .map(|_| *number)
        };
        let number = collection.number_of(*number, level).or_else(edited)?;
        Some(Self {
            source: Source::Collection(collection.id.clone(), number.index()),
            level: self.level.clone(),
            classic: Some(ClassicLevel {
                file: collection.file.clone(),
                number,
                level: level.clone(),
            }),
        })
    }

    pub fn handed_over(level: &formats::Level) -> Self {
        let source = Source::HandedOver(hex::encode(level.to_bytes()));
        Self::new(source, Level::from_classic(level))
    }

    /// The level as the classic page has it, if it is from there, a link or a collection.
    pub fn record(&self) -> Option<formats::Level> {
        match &self.source {
            Source::HandedOver(record) => read_record(record),
            Source::Linked(fragment) => {
                let levels = Fragment::parse(fragment).levels().ok()??;
                levels.get(LevelNumber::FIRST).cloned()
            }
            _ => Some(self.classic.as_ref()?.level.clone()),
        }
    }

    /// The stored `.lvl` that it is from, if any.
    pub fn collection(&self) -> Option<FileId> {
        self.classic.as_ref().map(|classic| classic.file.id())
    }

    /// The board of a level that was made from it. While the cells are unchanged, so is the id,
    /// even if the file has bytes that the editor would write otherwise.
    pub fn board_of(&self, level: &Level) -> Board {
        let classic_id = level.classic_board().ok().and_then(|layout| {
            let mut stored = self.record().unwrap_or_default();
            stored.set_layout(&layout);
            (stored.layout() == layout).then(|| stored.board_id())
        });
        classic_id.map_or_else(|| fingerprint(level), Board::Classic)
    }
}

/// The level of a [`Source::HandedOver`].
pub fn read_record(record: &str) -> Option<formats::Level> {
    let bytes = hex::decode(record).ok()?;
    Some(formats::Level::from_bytes(bytes[..].try_into().ok()?))
}

/// Where the player is. Its field names are the stored format.
#[derive(Serialize, Deserialize)]
pub struct Place {
    pub source: Source,
    /// The digest, in hex, of the source's level. Earlier releases have none.
    #[serde(default)]
    pub base: String,
    /// The record of the open level's unsaved changes and undo steps.
    pub draft_id: Option<String>,
    pub is_editing: bool,
}

/// Plain data as it is stored.
pub fn json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("it is plain data")
}

/// The level in a saved level's record.
pub fn read_level(bytes: &[u8]) -> Option<Level> {
    WorkshopFile::read(bytes).ok()?.levels.pop()
}

/// The inverse of [`read_level`].
pub fn level_bytes(level: &Level) -> Vec<u8> {
    WorkshopFile::new(vec![level.clone()]).to_bytes()
}

/// Changes with anything in a level.
pub fn digest(level: &Level) -> [u8; 16] {
    let hash = Sha256::digest(json(level));
    std::array::from_fn(|index| hash[index])
}

/// Changes with whatever changes how a level plays. It is the board of a level that is not classic,
/// and version 1 kept the games on classic levels under it too.
pub fn fingerprint(level: &Level) -> Board {
    Board::Workshop(digest(&Level {
        spots: level.spots.clone(),
        tank: level.tank,
        roamers: level.roamers.clone(),
        seed: level.seed,
        regrow_turns: level.regrow_turns,
        shield_turns: level.shield_turns,
        ..Level::default()
    }))
}
