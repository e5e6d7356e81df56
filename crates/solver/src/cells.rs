//! Cells of the classic board, and sets of them.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use lasertank::rules::{Direction, Pos, Size};

pub const AREA: usize = Size::CLASSIC.area();
const SIDE: u8 = Size::CLASSIC.columns;
const WEST_EDGE: u64 = 0x0001_0001_0001_0001;
const EAST_EDGE: u64 = WEST_EDGE << (SIDE - 1);

/// A cell, by its place in [`Cells`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

impl Cell {
    pub fn at(pos: Pos) -> Self {
        Self(interleaved(pos.row) * SIDE + pos.column)
    }

    pub fn pos(self) -> Pos {
        Pos::new(self.0 % SIDE, interleaved(self.0 / SIDE))
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn step(self, direction: Direction) -> Option<Self> {
        Size::CLASSIC.step(self.pos(), direction).map(Self::at)
    }

    /// The cells beyond it, up to the board's edge.
    pub fn ray(self, direction: Direction) -> impl Iterator<Item = Self> {
        std::iter::successors(self.step(direction), move |cell| cell.step(direction))
    }
}

/// Rows 0, 4, 8 and 12 come first, then 1, 5, 9 and 13, and so on. It is its own inverse.
const fn interleaved(row: u8) -> u8 {
    row % 4 * 4 + row / 4
}

/// One bit a cell. A word has every fourth row, so that a step north or south mostly swaps words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cells([u64; 4]);

impl Cells {
    pub const NONE: Self = Self([0; 4]);
    pub const ALL: Self = Self([!0; 4]);

    pub fn contains(&self, cell: Cell) -> bool {
        self.0[cell.index() / 64] >> (cell.index() % 64) & 1 != 0
    }

    pub fn set(&mut self, cell: Cell, is_in: bool) {
        let (word, bit) = (&mut self.0[cell.index() / 64], cell.index() % 64);
        *word = *word & !(1 << bit) | u64::from(is_in) << bit;
    }

    pub fn insert(&mut self, cell: Cell) {
        self.set(cell, true);
    }

    pub fn any(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] != 0
    }

    pub fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// Each cell moved one step. What leaves the board is gone.
    #[inline(always)]
    pub fn shifted(self, direction: Direction) -> Self {
        let [a, b, c, d] = self.0;
        Self(match direction {
            Direction::East => self.0.map(|word| word << 1 & !WEST_EDGE),
            Direction::West => self.0.map(|word| word >> 1 & !EAST_EDGE),
            Direction::North => [b, c, d, a >> SIDE],
            Direction::South => [d << SIDE, a, b, c],
        })
    }

    /// The cells from which a step in that direction leads into the set.
    #[inline(always)]
    pub fn before(self, direction: Direction) -> Self {
        self.shifted(direction.opposite())
    }

    #[inline(always)]
    pub fn neighbours(self) -> Self {
        Self::each_way(|direction| self.shifted(direction))
    }

    /// The union of what the four directions give. Spelt out, so that each is compiled apart.
    #[inline(always)]
    pub fn each_way(mut cells: impl FnMut(Direction) -> Self) -> Self {
        cells(Direction::North)
            | cells(Direction::East)
            | cells(Direction::South)
            | cells(Direction::West)
    }

    /// The set and all that repeated steps lead to.
    #[inline(always)]
    pub fn grown(mut self, step: impl Fn(Self) -> Self) -> Self {
        let mut edge = self;
        while edge.any() {
            edge = step(edge) - self;
            self |= edge;
        }
        self
    }

    pub fn iter(mut self) -> impl Iterator<Item = Cell> {
        let mut index = 0;
        std::iter::from_fn(move || {
            while *self.0.get(index)? == 0 {
                index += 1;
            }
            let bit = self.0[index].trailing_zeros() as u8;
            self.0[index] &= self.0[index] - 1;
            Some(Cell(index as u8 * 64 + bit))
        })
    }
}

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::NONE;
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

impl From<Cell> for Cells {
    fn from(cell: Cell) -> Self {
        Self::from_iter([cell])
    }
}

macro_rules! set_operator {
    ($name:ident $method:ident, $assign:ident $assign_method:ident, $combine:expr) => {
        impl $name for Cells {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let combine: fn(u64, u64) -> u64 = $combine;
                Self(std::array::from_fn(|word| {
                    combine(self.0[word], other.0[word])
                }))
            }
        }

        impl $assign for Cells {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

set_operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
set_operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
set_operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);
