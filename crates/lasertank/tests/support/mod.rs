//! Small boards drawn as text.

#![allow(dead_code, reason = "each test file uses a part")]

use lasertank::rules::{Corner::*, Direction::*, *};

/// A level from rows of cells, starting at A1. The rest of the board is ground.
///
/// `T` tank, `F` flag, `~` water, `#` solid, `B` block, `%` bricks, `C` crystal, `_` ice,
/// `=` thin ice, `0` to `7` tunnels, `^ > v <` anti-tanks, `n e s w` belts,
/// `NW NE SE SW` mirrors and `nw ne se sw` rotary mirrors.
pub fn layout(picture: &str) -> Layout {
    let mut layout = Layout::default();
    for (row, line) in (0..).zip(picture.trim().lines()) {
        for (column, word) in (0..).zip(line.split_whitespace()) {
            match word {
                "T" => layout.tank = Pos::new(column, row),
                _ => layout[Pos::new(column, row)] = tile(word),
            }
        }
    }
    layout
}

fn tile(word: &str) -> Tile {
    let among = |words: [&str; 4]| words.iter().position(|&other| other == word);
    let (directions, corners) = (
        [North, East, South, West],
        [NorthWest, NorthEast, SouthEast, SouthWest],
    );
    let turned = (among(["^", ">", "v", "<"]).map(|turn| Tile::AntiTank(directions[turn])))
        .or(among(["n", "e", "s", "w"]).map(|turn| Tile::Belt(directions[turn])))
        .or(among(["NW", "NE", "SE", "SW"]).map(|turn| Tile::Mirror(corners[turn])))
        .or(among(["nw", "ne", "se", "sw"]).map(|turn| Tile::Rotary(corners[turn])));
    turned.unwrap_or_else(|| match word {
        "." => Tile::Ground,
        "F" => Tile::Flag,
        "~" => Tile::Water,
        "#" => Tile::Solid,
        "B" => Tile::Block,
        "%" => Tile::Bricks,
        "C" => Tile::Crystal,
        "_" => Tile::Ice,
        "=" => Tile::ThinIce,
        number => Tile::Tunnel(TunnelId::new(number.parse().unwrap()).unwrap()),
    })
}

pub fn game(picture: &str) -> Game {
    Game::new(&layout(picture))
}

pub fn keys(letters: &str) -> Vec<Key> {
    let letters = letters.chars().filter(|&letter| letter != ' ');
    letters
        .map(|letter| Key::from_letter(letter).unwrap())
        .collect()
}

/// The cell with a name such as `C2`.
pub fn at(name: &str) -> Pos {
    name.parse().unwrap()
}

/// The game once it has ended, or is at rest after all the keys.
pub fn play(start: Game, letters: &str) -> Game {
    let keys = keys(letters);
    let mut replay = Replay::new(start, &keys);
    assert!(matches!(
        replay.run(1000),
        Some(Verdict::Idle | Verdict::Ended(_))
    ));
    *replay.game()
}

/// The game after exactly that many ticks, with all the keys queued.
pub fn after_ticks(mut game: Game, letters: &str, ticks: usize) -> Game {
    let mut keys = keys(letters).into_iter();
    (0..ticks).for_each(|_| game.tick(|| keys.next(), &mut ()));
    game
}

pub fn object(game: &Game, cell: &str) -> Option<Object> {
    game.board().object(at(cell))
}

pub fn terrain(game: &Game, cell: &str) -> Terrain {
    game.board().terrain(at(cell))
}
