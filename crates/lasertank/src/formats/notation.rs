//! Keys as text, such as `R11 U F5`.

use std::fmt;
use std::str::FromStr;

use crate::rules::Key;

/// What is wrong with keys written as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotationError {
    /// A character that is no key, or a number that follows none.
    #[error("Character {place}, “{}”, is not a key. The keys are U, D, L, R, F and W.", found.escape_debug())]
    NotAKey {
        /// Counted from 1.
        place: usize,
        /// The character.
        found: char,
    },
    /// More than [`KeyText::MAX_KEYS`].
    #[error("There are more than 1,000,000 keys.")]
    TooMany,
}

/// Keys in runs: a letter, and how often if more than once. `U`, `D`, `L` and `R` are the arrows,
/// `F` fires and `W` waits. Reading ignores letter case, white space and commas.
///
/// ```
/// use lasertank::formats::KeyText;
///
/// let text: KeyText = "rrr, U f2 F".parse()?;
/// assert_eq!((text.keys().count(), text.to_string()), (7, "R3 U F3".to_owned()));
/// # Ok::<(), lasertank::formats::NotationError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KeyText(Vec<(Key, usize)>);

const WAIT: char = 'W';

impl KeyText {
    /// The most keys that a text may stand for.
    pub const MAX_KEYS: usize = 1_000_000;

    /// The keys, one by one.
    pub fn keys(&self) -> impl Iterator<Item = Key> {
        self.0
            .iter()
            .flat_map(|&(key, count)| std::iter::repeat_n(key, count))
    }

    /// All waits become one kind.
    fn push(&mut self, key: Key, count: usize) {
        let key = if matches!(key, Key::Wait(_)) {
            Key::PAGE_UP
        } else {
            key
        };
        match self.0.last_mut() {
            Some((last, run)) if *last == key => *run += count,
            _ if count > 0 => self.0.push((key, count)),
            _ => {}
        }
    }
}

impl FromIterator<Key> for KeyText {
    fn from_iter<I: IntoIterator<Item = Key>>(keys: I) -> Self {
        let mut text = Self::default();
        keys.into_iter().for_each(|key| text.push(key, 1));
        text
    }
}

impl FromStr for KeyText {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let (mut runs, mut total) = (Self::default(), 0usize);
        let mut letters = (1..)
            .zip(text.trim_start_matches('\u{feff}').chars())
            .peekable();
        while let Some((place, found)) = letters.next() {
            let key = match found.to_ascii_uppercase() {
                gap if gap.is_whitespace() || gap == ',' => continue,
                WAIT => Key::PAGE_UP,
                letter => {
                    Key::from_letter(letter).ok_or(NotationError::NotAKey { place, found })?
                }
            };
            let digits = std::iter::from_fn(|| {
                letters
                    .next_if(|(_, next)| next.is_ascii_digit())?
                    .1
                    .to_digit(10)
            });
            let count = digits
                .map(|digit| digit as usize)
                .reduce(|count, digit| count.saturating_mul(10).saturating_add(digit));
            total = total.saturating_add(count.unwrap_or(1));
            if total > Self::MAX_KEYS {
                return Err(NotationError::TooMany);
            }
            runs.push(key, count.unwrap_or(1));
        }
        Ok(runs)
    }
}

impl fmt::Display for KeyText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, &(key, count)) in self.0.iter().enumerate() {
            let letter = if matches!(key, Key::Wait(_)) {
                WAIT
            } else {
                key.letter()
            };
            write!(f, "{}{letter}", if place == 0 { "" } else { " " })?;
            if count > 1 {
                write!(f, "{count}")?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_reads_back_as_it_was_written() {
        let text: KeyText = "R11 U F5 W2 L".parse().unwrap();
        assert_eq!(
            text.keys().collect::<KeyText>().to_string(),
            "R11 U F5 W2 L"
        );
        assert_eq!(
            [Key::HOME, Key::PAGE_UP]
                .into_iter()
                .collect::<KeyText>()
                .to_string(),
            "W2"
        );
        assert_eq!("u0\r\n".parse(), Ok(KeyText::default()));
    }

    #[test]
    fn mistakes_are_placed_and_huge_counts_refused() {
        let error = |text: &str| text.parse::<KeyText>().unwrap_err();
        assert_eq!(
            error("R2 X"),
            NotationError::NotAKey {
                place: 4,
                found: 'X'
            }
        );
        assert_eq!(
            error("R 2"),
            NotationError::NotAKey {
                place: 3,
                found: '2'
            }
        );
        assert_eq!(
            [error("R999999 U2"), error(&format!("F{}", "9".repeat(40)))],
            [NotationError::TooMany; 2]
        );
    }
}
