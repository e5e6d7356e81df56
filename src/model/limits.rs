//! What is refused by its name or size alone.

use lasertank::formats::{Collection, FormatError, GraphicsSet};
use lasertank_shell::files::has_extension;

use super::Kind;

/// Why a file was not taken, as a sentence to follow its name.
pub struct Refusal(pub String);

impl From<FormatError> for Refusal {
    fn from(error: FormatError) -> Self {
        Self(error.to_string())
    }
}

impl From<&str> for Refusal {
    fn from(cause: &str) -> Self {
        Self(cause.to_owned())
    }
}

/// The most bytes that a file of a kind may have.
pub fn size_limit(kind: Kind) -> usize {
    match kind {
        Kind::Levels => Collection::MAX_BYTES,
        _ => GraphicsSet::MAX_BYTES,
    }
}

/// What a file of that name and size is, unless it can be refused without being read.
pub fn classify(name: &str, size: usize) -> Result<Kind, Refusal> {
    let unknown = if is_zip(name) {
        "A ZIP inside a ZIP has to be opened by itself."
    } else {
        "This is not one of LaserTank's kinds of file."
    };
    match Kind::of(name).ok_or(unknown)? {
        kind if size <= size_limit(kind) => Ok(kind),
        Kind::Levels => Err(FormatError::TooManyLevels.into()),
        kind => Err(FormatError::TooLarge {
            megabytes: size_limit(kind) >> 20,
        }
        .into()),
    }
}

pub fn is_zip(name: &str) -> bool {
    has_extension(name, "zip")
}

/// The last part of a path within a ZIP.
pub fn base_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}
