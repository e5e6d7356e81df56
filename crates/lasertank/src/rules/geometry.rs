//! Directions and places on a board.

use std::fmt;

/// One of the four ways to face, drive or fire. North is up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Up.
    #[default]
    North,
    /// Right.
    East,
    /// Down.
    South,
    /// Left.
    West,
}

impl Direction {
    /// All four, clockwise from north. `direction as usize` is its place here.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// A quarter turn to the right.
    #[inline]
    pub const fn clockwise(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }

    /// A half turn.
    #[inline]
    pub const fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// The columns and rows that one step adds.
    #[inline]
    pub const fn offset(self) -> (i8, i8) {
        [(0, -1), (1, 0), (0, 1), (-1, 0)][self as usize]
    }

    /// `N`, `E`, `S` or `W`.
    pub const fn letter(self) -> char {
        ['N', 'E', 'S', 'W'][self as usize]
    }
}

/// The corner that a mirror's silver faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Corner {
    /// Passes a beam between the top and left sides of its cell.
    NorthWest,
    /// Passes a beam between the top and right sides.
    NorthEast,
    /// Passes a beam between the bottom and right sides.
    SouthEast,
    /// Passes a beam between the bottom and left sides.
    SouthWest,
}

impl Corner {
    /// All four, clockwise from north-west. `corner as usize` is its place here.
    pub const ALL: [Self; 4] = [
        Self::NorthWest,
        Self::NorthEast,
        Self::SouthEast,
        Self::SouthWest,
    ];

    /// A quarter turn to the right.
    #[inline]
    pub const fn clockwise(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }

    /// Where the silver sends a beam that travels along `heading`, or `None` if it hits the back.
    #[inline]
    pub fn reflect(self, heading: Direction) -> Option<Direction> {
        let second_side = Direction::ALL[self as usize];
        let first_side = second_side.opposite().clockwise();
        match heading.opposite() {
            side if side == first_side => Some(second_side),
            side if side == second_side => Some(first_side),
            _ => None,
        }
    }
}

/// A cell's place, counted from 0 at the top left. It prints as players write it: `H16`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pos {
    /// From the left.
    pub column: u8,
    /// From the top.
    pub row: u8,
}

impl Pos {
    /// The cell in that column and row.
    #[inline]
    pub const fn new(column: u8, row: u8) -> Self {
        Self { column, row }
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |index: u8| char::from(b'A' + index);
        if let Some(first) = (self.column / 26).checked_sub(1) {
            write!(f, "{}", letter(first))?;
        }
        write!(f, "{}{}", letter(self.column % 26), u32::from(self.row) + 1)
    }
}

/// The text is no cell's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("A cell is named by its column and row, such as H16.")]
pub struct ParsePosError;

impl std::str::FromStr for Pos {
    type Err = ParsePosError;

    fn from_str(name: &str) -> Result<Self, ParsePosError> {
        let row = name.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
        let mut letters = name[..name.len() - row.len()]
            .bytes()
            .map(|letter| u16::from(letter.to_ascii_uppercase() - b'A') + 1);
        let column = letters.try_fold(0u16, |column, letter| {
            column.checked_mul(26)?.checked_add(letter)
        });
        let from_zero = |number: Option<u16>| u8::try_from(number?.checked_sub(1)?).ok();
        let (column, row) = from_zero(column)
            .zip(from_zero(row.parse().ok()))
            .ok_or(ParsePosError)?;
        Ok(Self::new(column, row))
    }
}

/// A board's extent in cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    /// Its width.
    pub columns: u8,
    /// Its height.
    pub rows: u8,
}

impl Size {
    /// The original's 16 x 16.
    pub const CLASSIC: Self = Self {
        columns: 16,
        rows: 16,
    };

    /// Whether `pos` is on the board.
    #[inline]
    pub const fn contains(self, pos: Pos) -> bool {
        pos.column < self.columns && pos.row < self.rows
    }

    /// The next cell in a direction, or `None` past the edge.
    #[inline]
    pub fn step(self, pos: Pos, direction: Direction) -> Option<Pos> {
        let (across, down) = direction.offset();
        let next = Pos::new(
            pos.column.wrapping_add_signed(across),
            pos.row.wrapping_add_signed(down),
        );
        self.contains(next).then_some(next)
    }

    /// The next cell in a direction, where past one edge lies the opposite one.
    pub fn wrapping_step(self, pos: Pos, direction: Direction) -> Pos {
        let wrap = |place: u8, step: i8, count: u8| {
            (i16::from(place) + i16::from(step)).rem_euclid(count.into()) as u8
        };
        let (across, down) = direction.offset();
        Pos::new(
            wrap(pos.column, across, self.columns),
            wrap(pos.row, down, self.rows),
        )
    }

    /// How many cells there are.
    pub const fn area(self) -> usize {
        self.columns as usize * self.rows as usize
    }

    /// The place of `pos` among [`Self::cells`].
    #[inline]
    pub const fn index(self, pos: Pos) -> usize {
        pos.row as usize * self.columns as usize + pos.column as usize
    }

    /// Every cell, row by row from the top and left to right.
    pub fn cells(self) -> impl Iterator<Item = Pos> {
        (0..self.rows)
            .flat_map(move |row| (0..self.columns).map(move |column| Pos::new(column, row)))
    }
}
