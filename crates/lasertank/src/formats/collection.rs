//! `.lvl`: a run of level records.

use super::{FileKind, FormatError, Level, LevelNumber, Recording, cells, text};

/// How many levels, from the first, decide whether a file is LaserTank's.
const SAMPLE_LEVELS: usize = 32;

/// The levels of one file: at least one, and at most 65,535.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Collection {
    levels: Vec<Level>,
    /// The start of a record that the file ends in.
    partial: Vec<u8>,
}

#[expect(clippy::len_without_is_empty, reason = "it is never empty")]
impl Collection {
    /// The size of the largest file that [`read`](Self::read) takes.
    pub const MAX_BYTES: usize = (LevelNumber::MAX.get() as usize + 1) * Level::BYTES - 1;

    /// A collection of one level.
    pub fn new(first: Level) -> Self {
        Self {
            levels: vec![first],
            partial: Vec::new(),
        }
    }

    /// Reads every whole record of a level file.
    pub fn read(bytes: &[u8]) -> Result<Self, FormatError> {
        FileKind::Levels.refuse_others(bytes)?;
        if bytes.len() > Self::MAX_BYTES {
            return Err(FormatError::TooManyLevels);
        }
        check_content(bytes)?;
        let (records, partial) = bytes.as_chunks();
        Ok(Self {
            levels: records.iter().map(Level::from_bytes).collect(),
            partial: partial.to_vec(),
        })
    }

    /// The file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(self.len() * Level::BYTES + self.partial.len());
        for level in &self.levels {
            bytes.extend_from_slice(&level.to_bytes());
        }
        bytes.extend_from_slice(&self.partial);
        bytes
    }

    /// How many levels it has.
    pub fn len(&self) -> usize {
        self.levels.len()
    }

    /// The number of its last level.
    pub fn last_number(&self) -> LevelNumber {
        LevelNumber::from_index(self.len() - 1).unwrap_or(LevelNumber::MAX)
    }

    /// How many bytes follow the last whole record. Any at all mean that the file was cut off.
    pub fn partial_bytes(&self) -> usize {
        self.partial.len()
    }

    /// The level with that number.
    pub fn get(&self, number: LevelNumber) -> Option<&Level> {
        self.levels.get(number.index())
    }

    /// Every level with its number, in order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (LevelNumber, &Level)> + Clone {
        let levels = self.levels.iter().enumerate();
        levels.filter_map(|(index, level)| Some((LevelNumber::from_index(index)?, level)))
    }

    /// Overwrites a level that exists.
    pub fn replace(&mut self, number: LevelNumber, level: Level) -> Result<(), FormatError> {
        let last = self.last_number();
        let place = self.levels.get_mut(number.index());
        *place.ok_or(FormatError::NoSuchLevel { number, last })? = level;
        Ok(())
    }

    /// Adds a level after the last. A partial record stays at the end of the file.
    pub fn push(&mut self, level: Level) -> Result<LevelNumber, FormatError> {
        let number = LevelNumber::from_index(self.len()).ok_or(FormatError::TooManyLevels)?;
        self.levels.push(level);
        Ok(number)
    }

    /// Adds a level under that number, or after the last if there are too few. Later ones move up.
    pub fn insert(
        &mut self,
        number: LevelNumber,
        level: Level,
    ) -> Result<LevelNumber, FormatError> {
        let number = number.min(self.push(level)?);
        self.levels[number.index()..].rotate_right(1);
        Ok(number)
    }

    /// Takes a level out. `None` if there is no such level, or it is the only one.
    pub fn remove(&mut self, number: LevelNumber) -> Option<Level> {
        (self.len() > 1 && number.index() < self.len()).then(|| self.levels.remove(number.index()))
    }

    /// The level that a recording plays: the one with its number if the name is exactly the
    /// same, and otherwise the first with that name.
    pub fn find(&self, recording: &Recording) -> Option<LevelNumber> {
        self.find_by_number(recording).or_else(|| {
            let mut levels = self.iter();
            let (number, _) = levels.find(|(_, level)| level.name == recording.level_name)?;
            Some(number)
        })
    }

    /// The half of [`find`](Self::find) that needs no search, for a caller with an index of names.
    pub fn find_by_number(&self, recording: &Recording) -> Option<LevelNumber> {
        let number = LevelNumber::new(recording.level_number)?;
        (self.get(number)?.name == recording.level_name).then_some(number)
    }
}

/// Fails unless the file starts with a board, and most of its first records are levels.
pub(super) fn check_content(bytes: &[u8]) -> Result<(), FormatError> {
    let (records, partial) = bytes.as_chunks();
    let first = records.first().map(Level::from_bytes);
    let first = first.ok_or(FormatError::cut_off(bytes, Level::BYTES))?;
    if !cells::are_plausible(first.cells()) {
        return Err(FormatError::NotLevels);
    }
    let sample = &records[..records.len().min(SAMPLE_LEVELS)];
    let foreign = sample.iter().filter(|record| is_foreign(record)).count();
    // One odd level proves nothing, unless the file's length is wrong too.
    if 2 * foreign > sample.len() && (foreign > 1 || !partial.is_empty()) {
        return Err(FormatError::ForeignLevels);
    }
    Ok(())
}

/// Whether a record looks cut from a file with another layout, such as a run of bare boards.
///
/// A few real levels have a control byte in their name, or an unknown difficulty, and a player may
/// fill a file with copies of them. But they have a board, and words beside it.
fn is_foreign(record: &[u8; Level::BYTES]) -> bool {
    let level = Level::from_bytes(record);
    let (name, author) = (level.name.bytes(), level.author.bytes());
    let is_odd = name.iter().chain(author).copied().any(text::is_untypeable)
        || (level.rating.0 != 0 && level.rating.difficulty().is_none());
    let labels = [name, author, &level.rating.0.to_le_bytes()];
    is_odd
        && (labels.into_iter().all(cells::could_all_be_cells)
            || !cells::are_plausible(level.cells()))
}
