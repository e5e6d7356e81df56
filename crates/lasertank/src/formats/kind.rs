//! Recognising a file that was given in place of another.
//!
//! Levels, recordings and scores have no signature, so nearly anything would read as one of them.

use super::{FormatError, Level, cells, collection, graphics, recording};
use crate::rules::Key;
use std::fmt;

/// How much of a file must be free of control bytes for it to count as text.
const TEXT_SAMPLE: usize = 1024;

/// What a file is, as an error message names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// A `.lvl` file.
    Levels,
    /// A `.lpb` file.
    Recording,
    /// A `.hs` or `.ghs` file.
    Scores,
    /// A `.ltg` file.
    Graphics,
    /// A BMP file.
    Bitmap,
    /// A WAV file.
    Sound,
    /// A ZIP file.
    Archive,
    /// HTML or XML: what a failed download leaves.
    WebPage,
    /// Any other text.
    Text,
}

impl FileKind {
    /// Fails if the bytes are plainly a file of another kind.
    pub(super) fn refuse_others(self, bytes: &[u8]) -> Result<(), FormatError> {
        match Self::of(bytes) {
            Some(found) if found != self => Err(FormatError::WrongKind {
                found,
                wanted: self,
            }),
            _ => Ok(()),
        }
    }

    /// What the bytes plainly are, if their content tells.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        Some(match bytes {
            [] => return None,
            _ if graphics::has_signature(bytes) => Self::Graphics,
            [b'P', b'K', 3, 4, ..] => Self::Archive,
            // After the file's size come reserved zeros, the pixels' offset and the header's size.
            [
                b'B',
                b'M',
                _,
                _,
                _,
                _,
                0,
                0,
                0,
                0,
                _,
                _,
                0,
                0,
                12..=124,
                0,
                0,
                0,
                ..,
            ] => Self::Bitmap,
            _ if is_sound(bytes) => Self::Sound,
            _ if is_text(bytes) && starts_with_tag(bytes) => Self::WebPage,
            _ if is_text(bytes) => Self::Text,
            _ if is_recording(bytes) => Self::Recording,
            _ if is_levels(bytes) => Self::Levels,
            _ => return None,
        })
    }
}

fn is_sound(bytes: &[u8]) -> bool {
    bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WAVE")
}

fn is_text(bytes: &[u8]) -> bool {
    let mut sample = bytes.iter().take(TEXT_SAMPLE);
    sample.all(|byte| !byte.is_ascii_control() || byte.is_ascii_whitespace())
}

/// Looks past white space and a byte order mark.
fn starts_with_tag(text: &[u8]) -> bool {
    text.iter().find(|byte| byte.is_ascii_graphic()) == Some(&b'<')
}

fn is_recording(bytes: &[u8]) -> bool {
    let is_play = |&code: &u8| !matches!(Key::from_code(code), Key::Wait(_));
    recording::exact_keys(bytes).is_some_and(|keys| keys.first().is_some_and(is_play))
}

fn is_levels(bytes: &[u8]) -> bool {
    bytes.len().is_multiple_of(Level::BYTES)
        && bytes.first_chunk().is_some_and(cells::have_tank)
        && collection::check_content(bytes).is_ok()
}

impl fmt::Display for FileKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Levels => "level file",
            Self::Recording => "recording",
            Self::Scores => "score file",
            Self::Graphics => "graphics set",
            Self::Bitmap => "BMP picture",
            Self::Sound => "WAV sound",
            Self::Archive => "ZIP archive",
            Self::WebPage => "web page",
            Self::Text => "text file",
        })
    }
}
