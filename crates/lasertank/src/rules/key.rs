//! The only input that changes a game.

use super::Direction;

/// One key press.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    /// Turns the tank that way, or drives it if it already faces that way.
    Arrow(Direction),
    /// Fires the laser.
    Fire,
    /// Does nothing, but gives the anti-tanks their turn.
    Wait(WaitKey),
}

/// Which of the many keys that do nothing was pressed. Recordings keep them apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WaitKey(u8);

/// Keys are numbered as Windows numbers them, in recordings too.
#[allow(missing_docs, reason = "each is the key of its name")]
pub mod code {
    pub const SPACE: u8 = 32;
    pub const PAGE_UP: u8 = 33;
    pub const PAGE_DOWN: u8 = 34;
    pub const END: u8 = 35;
    pub const HOME: u8 = 36;
    pub const LEFT: u8 = 37;
    pub const UP: u8 = 38;
    pub const RIGHT: u8 = 39;
    pub const DOWN: u8 = 40;
}

impl Key {
    /// Page Up, a wait.
    pub const PAGE_UP: Self = Self::from_code(code::PAGE_UP);
    /// Home, another.
    pub const HOME: Self = Self::from_code(code::HOME);

    /// The key that a recording's byte stands for. Every byte is one.
    pub const fn from_code(code: u8) -> Self {
        match code {
            code::SPACE => Self::Fire,
            code::UP => Self::Arrow(Direction::North),
            code::RIGHT => Self::Arrow(Direction::East),
            code::DOWN => Self::Arrow(Direction::South),
            code::LEFT => Self::Arrow(Direction::West),
            other => Self::Wait(WaitKey(other)),
        }
    }

    /// The byte that a recording holds for this key.
    pub const fn code(self) -> u8 {
        match self {
            Self::Fire => code::SPACE,
            Self::Arrow(Direction::North) => code::UP,
            Self::Arrow(Direction::East) => code::RIGHT,
            Self::Arrow(Direction::South) => code::DOWN,
            Self::Arrow(Direction::West) => code::LEFT,
            Self::Wait(WaitKey(code)) => code,
        }
    }

    /// `U`, `R`, `D` or `L` for an arrow, `F` for fire and `.` for a wait.
    pub const fn letter(self) -> char {
        match self {
            Self::Arrow(direction) => ['U', 'R', 'D', 'L'][direction as usize],
            Self::Fire => 'F',
            Self::Wait(_) => '.',
        }
    }

    /// The key with that [`letter`](Self::letter).
    pub fn from_letter(letter: char) -> Option<Self> {
        let arrows = Direction::ALL.map(Self::Arrow).into_iter();
        arrows
            .chain([Self::Fire, Self::PAGE_UP])
            .find(|key| key.letter() == letter)
    }
}
