//! Files inside a link: `#lvl=DATA`, and optionally `&lpb=DATA`.
//!
//! `DATA` is the bytes of the ordinary file, raw-deflated, in URL-safe Base64 without padding.
//!
//! ```
//! use lasertank::formats::Level;
//! use lasertank::formats::link::Fragment;
//!
//! let link = format!("https://example.org/{}", Fragment::of_level(&Level::default()));
//!
//! let (_, fragment) = link.split_once('#').ok_or("no fragment")?;
//! let levels = Fragment::parse(fragment).levels()?.ok_or("no level")?;
//! assert_eq!(levels.to_bytes(), Level::default().to_bytes());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use super::{Collection, FormatError, Level, Recording};
use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};
use miniz_oxide::deflate::{CompressionLevel, compress_to_vec};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use std::fmt;

const LEVELS: &str = "lvl";
const RECORDING: &str = "lpb";

/// Data that was cut off, or has text stuck to it, may end in any bits.
const BASE64: GeneralPurpose =
    GeneralPurpose::new(&URL_SAFE, NO_PAD.with_decode_allow_trailing_bits(true));

/// Why a file cannot be taken out of a link, in words for a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its case means")]
pub enum LinkError {
    #[error("The link is cut off. Copy the whole of it, or ask for it again.")]
    CutOff,
    #[error("The link is damaged. Copy it again, or ask for a new one.")]
    Damaged,
    #[error("The link holds a file that is too large: it unpacks to more than the limit.")]
    TooLarge,
    #[error("The link holds a file that cannot be read. {0}")]
    File(#[from] FormatError),
}

/// A file as a link holds it.
pub fn pack(file: &[u8]) -> String {
    let level = CompressionLevel::BestCompression as u8;
    BASE64.encode(compress_to_vec(file, level))
}

/// The file that [`pack`] was given. It stops as soon as that passes `limit` bytes.
///
/// Deflated data marks its own end, so padding or punctuation after it does no harm.
pub fn unpack(data: &str, limit: usize) -> Result<Vec<u8>, LinkError> {
    let (digits, rest) = split_digits(data);
    let deflated = BASE64.decode(digits).map_err(|_| LinkError::Damaged)?;
    // With no room to spare, a whole file could not be told from a larger one.
    match decompress_to_vec_with_limit(&deflated, limit.saturating_add(1)) {
        Ok(file) if file.len() <= limit => Ok(file),
        Ok(_) => Err(LinkError::TooLarge),
        Err(error) => Err(match error.status {
            TINFLStatus::HasMoreOutput => LinkError::TooLarge,
            TINFLStatus::FailedCannotMakeProgress if !rest.iter().any(is_digit) => {
                LinkError::CutOff
            }
            _ => LinkError::Damaged,
        }),
    }
}

fn is_digit(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_')
}

/// The Base64 at the start of `data`, and the text after that.
fn split_digits(data: &str) -> (&[u8], &[u8]) {
    let count = data.bytes().take_while(is_digit).count();
    let (digits, rest) = data.as_bytes().split_at(count);
    // One digit alone is less than a byte.
    (&digits[..count - usize::from(count % 4 == 1)], rest)
}

/// The part of a link from its `#` on, which holds files by name. It prints with the `#`, or as
/// nothing if it is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fragment(String);

impl Fragment {
    /// Takes a fragment with or without its `#`, and undoes what mail, chats and forums do to one:
    /// line breaks, `%3D`, `&amp;` and `\_`. It also takes the `+` and `/` of ordinary Base64.
    pub fn parse(text: &str) -> Self {
        let mut clean = String::new();
        let mut rest = text.as_bytes();
        while let Some((byte, after)) = split_first_decoded(rest) {
            rest = after;
            match byte {
                b'#' if clean.is_empty() => {}
                b';' if clean.ends_with("&amp") => clean.truncate(clean.len() - "amp".len()),
                b'+' => clean.push('-'),
                b'/' => clean.push('_'),
                b'\\' => {}
                _ if byte.is_ascii_graphic() => clean.push(byte.into()),
                _ => {}
            }
        }
        Self(clean)
    }

    /// A fragment that holds a level.
    pub fn of_level(level: &Level) -> Self {
        Self::default().with_file(LEVELS, &level.to_bytes())
    }

    /// Adds a recording of the level.
    pub fn with_recording(self, recording: &Recording) -> Result<Self, FormatError> {
        Ok(self.with_file(RECORDING, &recording.to_bytes()?))
    }

    /// Adds a file of any kind. Its `name` should be a few letters.
    pub fn with_file(self, name: &str, file: &[u8]) -> Self {
        let separator = if self.0.is_empty() { "" } else { "&" };
        Self([&self.0, separator, name, "=", &pack(file)].concat())
    }

    /// Whether it has a level or a recording, whole or not. This unpacks nothing.
    pub fn has_classic_files(&self) -> bool {
        self.has(LEVELS) || self.has_recording()
    }

    /// Whether it has a recording, whole or not.
    pub fn has_recording(&self) -> bool {
        self.has(RECORDING)
    }

    /// Its text, without the `#`.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether it has a file of that name, whole or not.
    pub fn has(&self, name: &str) -> bool {
        self.data(name).is_some()
    }

    /// Its level file, which as a rule has one level.
    pub fn levels(&self) -> Result<Option<Collection>, LinkError> {
        let file = self.file(LEVELS, Collection::MAX_BYTES)?;
        Ok(file.as_deref().map(Collection::read).transpose()?)
    }

    /// Its recording.
    pub fn recording(&self) -> Result<Option<Recording>, LinkError> {
        let file = self.file(RECORDING, Recording::MAX_BYTES)?;
        Ok(file.as_deref().map(Recording::read).transpose()?)
    }

    /// The file of that name, if it has at most `limit` bytes.
    pub fn file(&self, name: &str, limit: usize) -> Result<Option<Vec<u8>>, LinkError> {
        let data = self.whole_data(name)?;
        data.map(|data| unpack(data, limit)).transpose()
    }

    /// The `DATA` of that name, for a caller that can unpack it by other means.
    pub fn packed(&self, name: &str) -> Result<Option<&[u8]>, LinkError> {
        Ok(self.whole_data(name)?.map(|data| split_digits(data).0))
    }

    /// Fails if the fragment ends within the name.
    fn whole_data(&self, name: &str) -> Result<Option<&str>, LinkError> {
        let ends_within_name = || {
            let (_, last) = self.0.rsplit_once('&')?;
            let last = last.trim_end_matches('.');
            Some(!last.is_empty() && name.starts_with(last))
        };
        match self.data(name) {
            None if ends_within_name() == Some(true) => Err(LinkError::CutOff),
            data => Ok(data),
        }
    }

    fn data(&self, name: &str) -> Option<&str> {
        let mut parameters = self.0.split('&');
        parameters.find_map(|parameter| {
            let rest = parameter.strip_prefix(name)?;
            let is_bare = rest.bytes().all(|byte| byte == b'.');
            rest.strip_prefix('=').or(is_bare.then_some(""))
        })
    }
}

impl fmt::Display for Fragment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.0.is_empty() {
            f.write_str("#")?;
        }
        f.write_str(&self.0)
    }
}

/// The first byte of percent-encoded text, and the text after it.
fn split_first_decoded(text: &[u8]) -> Option<(u8, &[u8])> {
    let digit = |byte: &u8| char::from(*byte).to_digit(16);
    if let [b'%', high, low, rest @ ..] = text
        && let (Some(high), Some(low)) = (digit(high), digit(low))
    {
        return Some(((16 * high + low) as u8, rest));
    }
    text.split_first().map(|(first, rest)| (*first, rest))
}
