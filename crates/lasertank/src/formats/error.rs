//! What can be wrong with a file, in words for a player.

use super::{FileKind, LevelNumber, MEGABYTE};
use std::fmt;

/// Why a file cannot be read or written. It prints as a sentence to follow the file's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(
    missing_docs,
    reason = "each message says what its case and fields mean"
)]
pub enum FormatError {
    #[error("The file is empty.")]
    Empty,
    #[error("The file is cut off: it has only {present} of at least {needed} bytes.")]
    CutOff { present: usize, needed: usize },
    #[error("The file is larger than the limit of {megabytes} MB.")]
    TooLarge { megabytes: usize },
    #[error("This is a {found}, not a {wanted}.")]
    WrongKind { found: FileKind, wanted: FileKind },
    #[error("This is not a level file: it does not start with a board.")]
    NotLevels,
    #[error("This is not a LaserTank level file: its levels have no readable names.")]
    ForeignLevels,
    #[error("This is not a recording: it holds no keys of a game.")]
    NotRecording,
    #[error("This is not a score file: it does not hold moves, shots and initials.")]
    NotScores,
    #[error("A level file can hold at most 65,535 levels.")]
    TooManyLevels,
    #[error("There is no level {number}: the last is level {last}.")]
    NoSuchLevel {
        number: LevelNumber,
        last: LevelNumber,
    },
    #[error("The recording is cut off: it has only {present} of its {count} keys.")]
    KeysMissing { present: usize, count: usize },
    #[error("A recording can hold at most 65,500 keys, and this game has {0}.")]
    TooManyKeys(usize),
    #[error("A score file can hold only 1 to 65,535 moves and at most 65,535 shots.")]
    ScoreOutOfRange,
    #[error("This is not a graphics set: it lacks the LTG1 signature.")]
    NotGraphics,
    #[error("This is not a language pack: it does not start with the main menu.")]
    NotLanguage,
    #[error("The graphics set is cut off or damaged: its mask lies outside the file.")]
    MaskOutsideFile,
    #[error("The {picture} {cause}.")]
    Bitmap {
        picture: Picture,
        cause: BitmapError,
    },
}

/// One of a graphics set's two pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Picture {
    /// The sprites: `Game.BMP` in a loose pair.
    Sheet,
    /// Their mask: `Mask.BMP` in a loose pair.
    Mask,
}

/// What is wrong with a [`Picture`]. It prints as the words that follow the picture's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(
    missing_docs,
    reason = "each message says what its case and fields mean"
)]
pub enum BitmapError {
    #[error("is not a BMP picture")]
    NotBmp,
    #[error("is cut off or damaged")]
    Damaged,
    #[error("is {width} × {height} pixels, and must be at least 320 × 192")]
    TooSmall { width: usize, height: usize },
    #[error("claims to be {width} × {height} pixels, and may be at most 4096 a side")]
    TooLarge { width: usize, height: usize },
}

impl FormatError {
    pub(super) fn cut_off(bytes: &[u8], needed: usize) -> Self {
        match bytes.len() {
            0 => Self::Empty,
            present => Self::CutOff { present, needed },
        }
    }

    pub(super) fn check_size(size: usize, limit: usize) -> Result<(), Self> {
        if size > limit {
            let megabytes = limit / MEGABYTE;
            return Err(Self::TooLarge { megabytes });
        }
        Ok(())
    }
}

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Sheet => "sprite sheet",
            Self::Mask => "mask",
        })
    }
}
