//! `.hs` and `.ghs`: a player's best scores, and the world records.

use super::fields::{self, Fields};
use super::text::is_untypeable;
use super::{FileKind, FormatError, LevelNumber, MEGABYTE, Text, cells};
use crate::rules::{Score, Size};

type Record = [u8; 10];

/// One score for each level of a collection. Position is the only link between the two.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ScoreTable {
    records: Vec<Record>,
    /// The start of a record that the file ends in.
    partial: Vec<u8>,
}

/// A solved level's score, and who made it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScoreEntry {
    /// Moves and shots.
    pub score: Score,
    /// The original writes at most four characters.
    pub initials: Text<6>,
}

impl ScoreTable {
    /// The size of the largest file that [`read`](Self::read) takes.
    pub const MAX_BYTES: usize = 16 * MEGABYTE;

    /// Reads a score file. An empty one has no scores.
    pub fn read(bytes: &[u8]) -> Result<Self, FormatError> {
        let (records, partial) = bytes.as_chunks();
        // Scores can resemble anything, so a file with the right shape is never doubted.
        let is_tidy = records.iter().all(has_tidy_initials);
        if !is_tidy || !partial.is_empty() {
            FileKind::Scores.refuse_others(bytes)?;
        }
        FormatError::check_size(bytes.len(), Self::MAX_BYTES)?;
        if records.is_empty() && !partial.is_empty() {
            return Err(FormatError::cut_off(bytes, size_of::<Record>()));
        }
        // Leftovers may be anything, except after what reads as a board: that is part of a level
        // file, whose many zeros would pass for unsolved levels and empty initials.
        let start = &bytes[..bytes.len().min(Size::CLASSIC.area())];
        let mut entries = records.iter().filter_map(ScoreEntry::from_record);
        if !is_tidy && (cells::could_all_be_cells(start) || !entries.all(|it| it.is_believable())) {
            return Err(FormatError::NotScores);
        }
        Ok(Self {
            records: records.to_vec(),
            partial: partial.to_vec(),
        })
    }

    /// The file.
    pub fn to_bytes(&self) -> Vec<u8> {
        [self.records.as_flattened(), &self.partial].concat()
    }

    /// How many levels it covers, solved or not.
    pub fn len(&self) -> usize {
        self.records.len()
    }

    /// Whether it covers no level.
    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    /// That level's score, unless it is unsolved or past the end.
    pub fn get(&self, number: LevelNumber) -> Option<ScoreEntry> {
        ScoreEntry::from_record(self.records.get(number.index())?)
    }

    /// Overwrites that level's score, first adding unsolved levels up to it. A control character
    /// in the initials becomes a space, so that the file can be read again.
    pub fn set(&mut self, number: LevelNumber, entry: &ScoreEntry) -> Result<(), FormatError> {
        let record = entry.to_record().ok_or(FormatError::ScoreOutOfRange)?;
        let len = self.len().max(number.get().into());
        self.records.resize(len, Record::default());
        self.records[number.index()] = record;
        Ok(())
    }
}

/// Whether the field of initials, leftovers and all, has only typed text and ends in a zero.
fn has_tidy_initials([_, _, _, _, initials @ .., last]: &Record) -> bool {
    *last == 0 && !initials.iter().copied().any(is_untypeable)
}

/// No moves mark a level as unsolved, whatever the rest of its record holds.
impl ScoreEntry {
    fn from_record(record: &Record) -> Option<Self> {
        let mut fields = Fields::of(record);
        let (moves, shots) = (fields.u16().into(), fields.u16().into());
        (moves != 0).then(|| Self {
            score: Score { moves, shots },
            initials: fields.text(),
        })
    }

    /// Random bytes seldom have a zero, so initials with none must be plain ASCII.
    fn is_believable(&self) -> bool {
        let initials = self.initials.bytes();
        !initials.iter().copied().any(is_untypeable)
            && (self.initials.0.contains(&0) || initials.is_ascii())
    }

    fn to_record(&self) -> Option<Record> {
        let moves = u16::try_from(self.score.moves).ok()?;
        let shots = u16::try_from(self.score.shots).ok()?;
        let mut initials = self.initials.0;
        for byte in &mut initials[..self.initials.bytes().len()] {
            if is_untypeable(*byte) {
                *byte = b' ';
            }
        }
        (moves != 0).then(|| fields::join(&[&moves.to_le_bytes(), &shots.to_le_bytes(), &initials]))
    }
}
