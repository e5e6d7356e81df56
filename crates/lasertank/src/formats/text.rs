//! Text fields: a fixed size, Windows-1252, ended by a zero.

use std::fmt;
use yore::code_pages::CP1252;

/// A text field of `N` bytes. It keeps whatever follows its zero, but nothing looks there.
#[derive(Clone)]
pub struct Text<const N: usize>(pub(super) [u8; N]);

/// Why some text does not fit a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TextError {
    /// It has too many characters.
    #[error("There is room for only {limit} characters.")]
    TooLong {
        /// The most that the field takes.
        limit: usize,
    },
    /// Windows-1252 lacks this character, or it is the zero that ends a field.
    #[error("LaserTank files cannot hold the character “{0}”.")]
    Unencodable(char),
}

impl<const N: usize> Text<N> {
    /// The most characters that [`new`](Self::new) takes: one byte is left for the zero.
    pub const LIMIT: usize = N - 1;

    /// A field that holds exactly `text`, with zeros after it.
    pub fn new(text: &str) -> Result<Self, TextError> {
        let mut field = [0; N];
        let mut room = field[..Self::LIMIT].iter_mut();
        for character in text.chars() {
            let byte = encode(character).ok_or(TextError::Unencodable(character))?;
            *room
                .next()
                .ok_or(TextError::TooLong { limit: Self::LIMIT })? = byte;
        }
        Ok(Self(field))
    }

    /// The encoded text, up to the zero.
    pub fn bytes(&self) -> &[u8] {
        self.0.split(|&byte| byte == 0).next().unwrap_or_default()
    }

    /// Whether it has no characters.
    pub fn is_empty(&self) -> bool {
        self.bytes().is_empty()
    }

    /// Its characters, one for each byte.
    pub fn chars(&self) -> impl Iterator<Item = char> {
        self.bytes().iter().map(|&byte| CP1252.decode_byte(byte))
    }

    /// The text with every line break as a plain `\n`. Files hold CR LF, and a few a lone LF.
    pub fn multiline(&self) -> String {
        let mut text = String::new();
        let mut chars = self.chars().peekable();
        while let Some(character) = chars.next() {
            if character != '\r' || chars.peek() != Some(&'\n') {
                text.push(character);
            }
        }
        text
    }
}

/// The first character of `text` that no field can hold.
pub fn first_unencodable(text: &str) -> Option<char> {
    text.chars().find(|&character| encode(character).is_none())
}

/// Whether no player can have typed or pasted this byte into a field of one line. Byte 127 is not
/// one of them: Ctrl+Backspace types it in the original.
pub(super) fn is_untypeable(byte: u8) -> bool {
    matches!(byte, 1..b' ') && byte != b'\t'
}

fn encode(character: char) -> Option<u8> {
    CP1252.encode_char(character).filter(|&byte| byte != 0)
}

impl<const N: usize> Default for Text<N> {
    fn default() -> Self {
        Self([0; N])
    }
}

impl<const N: usize> PartialEq for Text<N> {
    fn eq(&self, other: &Self) -> bool {
        self.bytes() == other.bytes()
    }
}

impl<const N: usize> Eq for Text<N> {}

impl<const N: usize> fmt::Display for Text<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.chars().collect::<String>())
    }
}

impl<const N: usize> fmt::Debug for Text<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.to_string(), f)
    }
}
