//! The symbols of a level's picture. `content/levels/README.md` lists them.

use lasertank::rules::{Corner, Direction, Tile, TunnelId};

/// Where the tank starts. Its cell is ground.
pub const TANK: char = 'T';

/// The tile that a symbol stands for.
pub fn tile(symbol: char) -> Option<Tile> {
    let direction = |symbols: &str| Some(Direction::ALL[symbols.find(symbol)?]);
    let corner = |symbols: &str| Some(Corner::ALL[symbols.find(symbol)?]);
    Some(match symbol {
        '.' | TANK => Tile::Ground,
        'F' => Tile::Flag,
        '~' => Tile::Water,
        '#' => Tile::Solid,
        'B' => Tile::Block,
        '=' => Tile::Bricks,
        '*' => Tile::Crystal,
        '_' => Tile::Ice,
        ':' => Tile::ThinIce,
        _ => direction("^>v<")
            .map(Tile::AntiTank)
            .or(direction("NESW").map(Tile::Belt))
            .or(corner("7931").map(Tile::Mirror))
            .or(corner("QPMZ").map(Tile::Rotary))
            .or_else(|| Some(Tile::Tunnel(TunnelId::ALL["abcdefgh".find(symbol)?])))?,
    })
}
