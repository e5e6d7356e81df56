//! Boards for the tests.

use lasertank::rules::{Layout, Pos, Size, Tile};

/// Rows of [`Tile::from_symbol`] and `T`, in the top left corner of a solid board.
pub fn layout(picture: &str) -> Layout {
    let mut layout = Layout::default();
    Size::CLASSIC
        .cells()
        .for_each(|pos| layout[pos] = Tile::Solid);
    for (row, symbols) in (0..).zip(picture.split_whitespace()) {
        for (column, symbol) in (0..).zip(symbols.chars()) {
            let pos = Pos::new(column, row);
            if symbol == 'T' {
                layout.tank = pos;
            }
            layout[pos] = Tile::from_symbol(if symbol == 'T' { '.' } else { symbol }).unwrap();
        }
    }
    layout
}
