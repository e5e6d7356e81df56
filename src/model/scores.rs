//! Best scores and world records. They belong to boards, so they follow a level that moves.

use std::collections::BTreeMap;

use lasertank::formats::{BoardId, LevelNumber, ScoreEntry, ScoreTable, Text};
use lasertank::rules::{Key, Score};
use minicbor::{Decode, Encode};
use serde::{Deserialize, Serialize};

use super::{Kind, OpenCollection};

/// A score as it is stored. Field numbers are the stored format.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode, Serialize, Deserialize)]
pub struct Best {
    #[n(0)]
    pub moves: u32,
    #[n(1)]
    pub shots: u32,
    #[n(2)]
    pub initials: String,
}

impl Best {
    pub fn new(Score { moves, shots }: Score, initials: String) -> Self {
        Self {
            moves,
            shots,
            initials,
        }
    }

    pub fn score(&self) -> Score {
        Score {
            moves: self.moves,
            shots: self.shots,
        }
    }

    /// Whether it is better than `other`. Anything beats no score; a tie beats nothing.
    pub fn beats(&self, other: Option<&Self>) -> bool {
        other.is_none_or(|other| self.score() < other.score())
    }
}

/// A score that was played here, with the keys that earned it.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode, Serialize, Deserialize)]
pub struct PlayedScore {
    #[n(0)]
    pub best: Best,
    #[cbor(n(1), with = "minicbor::bytes")]
    #[serde(with = "hex")]
    pub key_codes: Vec<u8>,
}

impl PlayedScore {
    pub fn new(best: Best, keys: &[Key]) -> Self {
        Self {
            best,
            key_codes: keys.iter().map(|key| key.code()).collect(),
        }
    }

    pub fn keys(&self) -> Vec<Key> {
        self.key_codes.iter().copied().map(Key::from_code).collect()
    }
}

/// What has been imported from the `.hs` or `.ghs` files of one name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Encode, Decode, Serialize, Deserialize)]
pub struct ImportedScores {
    #[n(0)]
    pub rows: Vec<ImportedRow>,
    /// Whole files whose collection has not been opened yet.
    #[n(1)]
    pub waiting: Vec<WaitingFile>,
}

#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode, Serialize, Deserialize)]
#[cbor(transparent)]
pub struct WaitingFile(
    #[cbor(n(0), with = "minicbor::bytes")]
    #[serde(with = "hex")]
    pub Vec<u8>,
);

#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode, Serialize, Deserialize)]
pub struct ImportedRow {
    #[cbor(n(0), with = "minicbor::bytes")]
    #[serde(with = "hex")]
    pub board: [u8; 32],
    /// `None` where the file calls the level unsolved.
    #[n(1)]
    pub best: Option<Best>,
}

impl ImportedScores {
    /// Keeps the best row for each board. Given their collection, the waiting files' rows join
    /// in, each tied to the board at its position.
    pub fn merge(&mut self, collection: Option<&OpenCollection>) {
        let mut merged = ByBoard::default();
        merged.offer_all(self);
        if let Some(collection) = collection {
            for table in self
                .waiting
                .drain(..)
                .filter_map(|file| ScoreTable::read(&file.0).ok())
            {
                merged.offer_table(&table, collection);
            }
        }
        let row = |(board, best): (&BoardId, &Option<Best>)| ImportedRow {
            board: board.0,
            best: best.clone(),
        };
        self.rows = merged.0.iter().map(row).collect();
    }
}

/// The best of the scores offered for each board.
#[derive(Default)]
pub struct ByBoard(BTreeMap<BoardId, Option<Best>>);

impl ByBoard {
    /// The best scores of the built-in levels.
    pub fn offer_built_in_records(&mut self) {
        if let Ok(table) = ScoreTable::read(include_bytes!("../../www/builtin/FirstSteps.ghs")) {
            self.offer_table(&table, &OpenCollection::built_in());
        }
    }

    pub fn offer(&mut self, board: BoardId, best: Option<Best>) {
        let known = self.0.entry(board).or_default();
        if best.as_ref().is_some_and(|best| best.beats(known.as_ref())) {
            *known = best;
        }
    }

    pub fn offer_all(&mut self, imported: &ImportedScores) {
        for row in &imported.rows {
            self.offer(BoardId(row.board), row.best.clone());
        }
    }

    fn offer_table(&mut self, table: &ScoreTable, collection: &OpenCollection) {
        for number in collection.numbers().take(table.len()) {
            let best = table
                .get(number)
                .map(|entry| Best::new(entry.score, entry.initials.to_string()));
            collection
                .board(number)
                .inspect(|&board| self.offer(board, best));
        }
    }

    pub fn set(&mut self, board: BoardId, best: Best) {
        *self.0.entry(board).or_default() = Some(best);
    }

    pub fn get(&self, board: BoardId) -> Option<&Best> {
        self.0.get(&board)?.as_ref()
    }

    /// Whether the board has a row, be it an unsolved one.
    pub fn lists(&self, board: BoardId) -> bool {
        self.0.contains_key(&board)
    }
}

/// All scores. Imported ones are kept apart, so that they never displace played keys.
#[derive(Default)]
pub struct ScoreBook {
    pub played: ByBoard,
    pub imported: ByBoard,
    pub world: ByBoard,
}

impl ScoreBook {
    pub fn add_imported(&mut self, kind: Kind, scores: &ImportedScores) {
        let table = if kind == Kind::WorldRecords {
            &mut self.world
        } else {
            &mut self.imported
        };
        table.offer_all(scores);
    }

    pub fn personal_best(&self, board: BoardId) -> Option<&Best> {
        let played = self.played.get(board);
        self.imported
            .get(board)
            .filter(|imported| imported.beats(played))
            .or(played)
    }

    /// Whether the player has done better than a world-record list that has this board.
    pub fn beats_world(&self, board: BoardId) -> bool {
        let beats = |best: &Best| best.beats(self.world.get(board));
        self.world.lists(board) && self.personal_best(board).is_some_and(beats)
    }
}

/// A collection's scores by position, and the levels whose score the format cannot hold.
pub fn export<'a>(
    collection: &OpenCollection,
    best_of: &dyn Fn(BoardId) -> Option<&'a Best>,
) -> (ScoreTable, Vec<LevelNumber>) {
    let (mut table, mut left_out) = (ScoreTable::default(), Vec::new());
    for number in collection.numbers() {
        if let Some(best) = collection.board(number).and_then(best_of) {
            let initials = Text::new(&best.initials).unwrap_or_default();
            if table
                .set(
                    number,
                    &ScoreEntry {
                        score: best.score(),
                        initials,
                    },
                )
                .is_err()
            {
                left_out.push(number);
            }
        }
    }
    (table, left_out)
}
