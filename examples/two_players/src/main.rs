//! The page of Two Players. Play it with `./dev serve --config examples/two_players`.

mod rules;

use lasertank::draw::{Art, Picture};
use lasertank::rules::{Board, Game, Pos, Terrain, TextMap};
use lasertank_shell::player::Player;

use rules::{Press, TwoPlayers};

/// Each player clears the other's way twice, by firing through the crystals.
const LEVEL: TextMap = TextMap::new(
    "#F#######F#
     >....*....#
     #.#3.*.B.~#
     #.#.#####.#
     #....*....<
     #.#######.#
     #~.B.*....#
     #.#######.#
     #.L..#..R.#",
);

/// The right player's: square, with one barrel.
const BLUE_TANK: Picture = Picture::text(
    "......####......
     ......#ww#......
     ####..#ww#..####
     #tt####ww####tt#
     ####++#ww#++####
     #tt#+o#ww#oo#tt#
     ####+######o####
     #tt#+#++++#o#tt#
     ####+#+ooo#o####
     #tt#+#+ooo#o#tt#
     ####+#+ooo#o####
     #tt#+######o#tt#
     ####+ooooooo####
     #tt##########tt#
     ####........####
     ................",
    &[
        ('#', 0),
        ('t', 0x8890a0),
        ('w', 0xffffff),
        ('+', 0x9cd0ff),
        ('o', 0x2a78f0),
    ],
);

/// The left player's has another shape too, for those who cannot tell the colours apart.
const ORANGE_TANK: Picture = Picture::text(
    "....###..###....
     ....#w#..#w#....
     ....#w#..#w#....
     .##.#w####w#.##.
     #tt##w#++#w##tt#
     #tt##w#oo#w##tt#
     .##++######oo##.
     ..#+o#++++#oo#..
     ..#+#++oooo#o#..
     ..#+#+ooooo#o#..
     .##+o#oooo#oo##.
     #tt#oo####oo#tt#
     #tt#oooooooo#tt#
     .##.#oooooo#.##.
     .....######.....
     ................",
    &[
        ('#', 0),
        ('t', 0x8890a0),
        ('w', 0xffffff),
        ('+', 0xffd9a0),
        ('o', 0xff8214),
    ],
);

struct Pictures;

impl Art<TwoPlayers> for Pictures {
    fn tank(&self, _: &Game<TwoPlayers>, tank: usize) -> Option<Picture> {
        [BLUE_TANK, ORANGE_TANK].get(tank).copied()
    }
}

fn tanks_home(game: &Game<TwoPlayers>) -> String {
    let is_flag = |pos: Pos| game.board().terrain(pos) == Terrain::Flag;
    let home = game.tanks().iter().filter(|tank| is_flag(tank.pos));
    format!("On flags: {} of 2", home.count())
}

fn main() {
    Player::new(rules::start(LEVEL))
        .art(Pictures)
        .keys(Press::from_keyboard)
        .status(tanks_home)
        .help("Help each other to the flags. Orange: W A S D, and E fires. Blue: arrows and Space.")
        .show();
}
