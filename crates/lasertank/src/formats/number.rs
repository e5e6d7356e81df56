//! A level's place in its collection.

use std::{fmt, num::NonZeroU16, str::FromStr};

/// A level's number as players count: from 1 to 65,535.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LevelNumber(NonZeroU16);

/// The text is not a [`LevelNumber`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("A level number is a whole number from 1 to 65,535.")]
pub struct ParseLevelNumberError;

impl LevelNumber {
    /// Level 1.
    pub const FIRST: Self = Self(NonZeroU16::MIN);
    /// The highest number that a recording can name.
    pub const MAX: Self = Self(NonZeroU16::MAX);

    /// That number, unless it is 0.
    pub fn new(number: u16) -> Option<Self> {
        NonZeroU16::new(number).map(Self)
    }

    /// Counted from 1.
    pub const fn get(self) -> u16 {
        self.0.get()
    }

    /// Counted from 0.
    pub const fn index(self) -> usize {
        self.get() as usize - 1
    }

    /// The number with that [`index`](Self::index).
    pub fn from_index(index: usize) -> Option<Self> {
        let index = u16::try_from(index).ok()?;
        Self::FIRST.0.checked_add(index).map(Self)
    }
}

impl fmt::Display for LevelNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for LevelNumber {
    type Err = ParseLevelNumberError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Self).map_err(|_| ParseLevelNumberError)
    }
}
