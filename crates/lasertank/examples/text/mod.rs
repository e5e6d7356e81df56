//! Prints a board, for both examples. The characters are those of [`Tile::symbol`].

use lasertank::rules::{Board, Game, Pos, Ruleset, Tile};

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
