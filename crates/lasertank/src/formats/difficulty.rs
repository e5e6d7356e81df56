//! How hard a level is said to be.

/// The five grades, easiest first. `difficulty as usize` is its place in [`Self::ALL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "each is the grade of its name")]
pub enum Difficulty {
    Kids,
    Easy,
    Medium,
    Hard,
    Deadly,
}

impl Difficulty {
    /// All five, easiest first.
    pub const ALL: [Self; 5] = [
        Self::Kids,
        Self::Easy,
        Self::Medium,
        Self::Hard,
        Self::Deadly,
    ];

    /// The original's English label.
    pub const fn name(self) -> &'static str {
        ["Kids", "Easy", "Medium", "Hard", "Deadly"][self as usize]
    }

    const fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// A level's difficulty field, whatever it holds. The default is unrated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rating(pub u16);

impl Rating {
    /// Its grade, if it is exactly one of the five.
    pub fn difficulty(self) -> Option<Difficulty> {
        let mut grades = Difficulty::ALL.into_iter();
        grades.find(|&grade| self == grade.into())
    }
}

impl From<Difficulty> for Rating {
    fn from(difficulty: Difficulty) -> Self {
        Self(difficulty.bit().into())
    }
}

/// The grades that a player wants to be given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DifficultyFilter(u8);

impl DifficultyFilter {
    /// Every grade.
    pub const ALL: Self = Self((1 << Difficulty::ALL.len()) - 1);
    /// No grade: only unrated levels pass.
    pub const NONE: Self = Self(0);

    /// Whether a level passes: it is unrated, or shares a bit with the filter.
    pub fn admits(self, rating: Rating) -> bool {
        rating == Rating::default() || rating.0 & u16::from(self.0) != 0
    }

    /// Whether that grade is wanted.
    pub const fn contains(self, difficulty: Difficulty) -> bool {
        self.0 & difficulty.bit() != 0
    }

    /// The same filter with that grade wanted or not.
    #[must_use]
    pub const fn with(self, difficulty: Difficulty, wanted: bool) -> Self {
        if wanted {
            Self(self.0 | difficulty.bit())
        } else {
            Self(self.0 & !difficulty.bit())
        }
    }

    /// One bit a grade, from 1 for Kids to 16 for Deadly.
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// The filter with those [`bits`](Self::bits). Bits that stand for no grade are dropped.
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits & Self::ALL.0)
    }
}

impl Default for DifficultyFilter {
    fn default() -> Self {
        Self::ALL
    }
}
