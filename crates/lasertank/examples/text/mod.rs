//! Boards as text, for both examples. The characters are those of [`Tile::symbol`].

use std::hash::Hash;

use lasertank::rules::{Board, Game, GridBoard, Pos, Ruleset, Size, Tile};

/// The character of a cell.
pub fn symbol(map: &[&str], pos: Pos) -> char {
    map[usize::from(pos.row)].as_bytes()[usize::from(pos.column)].into()
}

/// The board of a map. A character that is no classic tile gives plain ground.
pub fn board<X: Copy + Eq + Hash>(map: &[&str]) -> GridBoard<X> {
    let (columns, rows) = (map[0].len() as u8, map.len() as u8);
    let tile = |pos| Tile::from_symbol(symbol(map, pos)).unwrap_or_default();
    GridBoard::new(Size { columns, rows }, tile)
}

/// Prints a game, with `own` for the cells in which the example has something to show.
pub fn print<R: Ruleset>(game: &Game<R>, own: impl Fn(Pos) -> Option<char>) {
    let board = game.board();
    let classic = |pos| {
        let mut tiles = ('!'..='~').filter_map(Tile::from_symbol);
        let tile = tiles.find(|tile| match board.object(pos) {
            None => tile.object::<()>().is_none() && tile.terrain() == board.terrain(pos),
            object => tile.object() == object,
        });
        // Bridges and wrecks have no tile.
        tile.map_or('+', Tile::symbol)
    };
    for row in 0..board.size().rows {
        let cells = (0..board.size().columns).map(|column| Pos::new(column, row));
        let symbols = cells.map(|pos| own(pos).unwrap_or_else(|| classic(pos)));
        println!("{}", String::from_iter(symbols));
    }
    println!();
}
