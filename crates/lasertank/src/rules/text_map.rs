//! A level written in a program's source.

use std::hash::Hash;

use super::{Board, GridBoard, Object, Pos, Size, Tile};

/// A level with an ASCII character for each cell, and white space between its rows. The
/// characters are those of [`Tile::symbol`], and any others that a game gives a meaning.
///
/// Make it a `const`, so that a mistake in it stops the build.
///
/// ```
/// use lasertank::rules::{Board, Object, Pos, TextMap};
///
/// const LEVEL: TextMap = TextMap::new(
///     "T.$
///      =~F",
/// );
///
/// let board = LEVEL.board(&[('$', "coin")]);
/// assert_eq!(board.object(Pos::new(2, 0)), Some(Object::Custom("coin")));
/// assert_eq!(board.object(Pos::new(0, 1)), Some(Object::Bricks));
/// assert_eq!(LEVEL.find('F'), Some(Pos::new(2, 1)));
/// assert_eq!(LEVEL.find('?'), None);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct TextMap<'a> {
    text: &'a str,
    size: Size,
}

impl<'a> TextMap<'a> {
    /// # Panics
    ///
    /// If there are no rows, they differ in length, or a side has more than 255 cells.
    pub const fn new(text: &'a str) -> Self {
        let (columns, rows) = measure_rows(text);
        let fits = columns <= u8::MAX as usize && rows <= u8::MAX as usize;
        assert!(fits, "a board has at most 255 cells a side");
        let size = Size {
            columns: columns as u8,
            rows: rows as u8,
        };
        Self { text, size }
    }

    /// Every cell with its character, row by row.
    pub fn cells(self) -> impl Iterator<Item = (Pos, char)> {
        let symbols = self.text.split_ascii_whitespace().flat_map(str::chars);
        self.size.cells().zip(symbols)
    }

    /// The first cell with a character, such as the one that marks a tank.
    pub const fn find(self, symbol: char) -> Option<Pos> {
        let columns = self.size.columns as usize;
        let (mut text, mut index) = (self.text.as_bytes(), 0);
        while let [first, rest @ ..] = text.trim_ascii_start() {
            if *first as char == symbol {
                return Some(Pos::new((index % columns) as u8, (index / columns) as u8));
            }
            (text, index) = (rest, index + 1);
        }
        None
    }

    /// The board, with the custom objects that `own` lists by character. These stand on ground.
    /// A character that is neither one of them nor a tile is bare ground.
    pub fn board<X: Copy + Eq + Hash>(self, own: &[(char, X)]) -> GridBoard<X> {
        let mut board = GridBoard::new(self.size, |_| Tile::Ground);
        for (pos, symbol) in self.cells() {
            if let Some(&(_, custom)) = own.iter().find(|(listed, _)| *listed == symbol) {
                board.set_object(pos, Some(Object::Custom(custom)));
            } else if let Some(tile) = Tile::from_symbol(symbol) {
                board.set_terrain(pos, tile.terrain());
                board.set_object(pos, tile.object());
            }
        }
        board
    }
}

/// The width and height of rows of ASCII characters. Panics unless they make a rectangle.
pub(crate) const fn measure_rows(text: &str) -> (usize, usize) {
    assert!(text.is_ascii(), "the characters must be ASCII");
    let (mut rest, mut width, mut height) = (text.as_bytes().trim_ascii(), 0, 0);
    assert!(!rest.is_empty(), "there are no rows");
    while !rest.is_empty() {
        let mut length = 0;
        while length < rest.len() && !rest[length].is_ascii_whitespace() {
            length += 1;
        }
        assert!(height == 0 || length == width, "the rows differ in length");
        (width, height) = (length, height + 1);
        rest = rest.split_at(length).1.trim_ascii_start();
    }
    (width, height)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Terrain;

    #[test]
    fn a_games_own_character_wins_over_a_tiles() {
        let board = TextMap::new("F~").board(&[('~', 7)]);
        let cell = |pos| (board.terrain(pos), board.object(pos));
        assert_eq!(cell(Pos::new(0, 0)), (Terrain::Flag, None));
        let own = (Terrain::Ground, Some(Object::Custom(7)));
        assert_eq!(cell(Pos::new(1, 0)), own);
    }

    #[test]
    fn only_a_rectangle_of_up_to_255_cells_a_side_is_a_map() {
        let is_map = |text: &str| std::panic::catch_unwind(|| TextMap::new(text)).is_ok();
        assert!(is_map(&".".repeat(255)) && is_map(&".\r\n".repeat(255)));
        for text in ["", ".. .", "é", &".".repeat(256), &". ".repeat(256)] {
            assert!(!is_map(text), "{text}");
        }
    }
}
