//! The page of Doors. Play it with `./dev serve --config examples/doors`.

mod rules;

use lasertank::draw::{Art, Picture};
use lasertank::rules::{Board, Game, Object, Pos, TextMap};
use lasertank_shell::player::Player;

use rules::{Colour, Doors, Thing};

/// There is one red door more than there are red keys.
const LEVEL: TextMap = TextMap::new(
    "y...#F#...r
     ....#Y#~~~~
     >..1#R#~~~~
     ....#.#....
     #R###.#.B..
     ......=..B.
     N#_##.#....
     r___#.R....
     #___#T#....",
);

const KEY: &str = "
    ................
    ................
    ................
    ................
    ..####..........
    .#++++#.........
    #++ooo+########.
    #+o##oo++++++++#
    #+o##oooooooooo#
    #ooooo-###o-#o-#
    .#----#..#o-#o-#
    ..####...#--#--#
    ..........##.##.
    ................
    ................
    ................";

const DOOR: &str = "
    ################
    #+++++++++++++-#
    #+oooooooooooo-#
    #+o----------o-#
    #+o-oooooooo+o-#
    #+o-ooo##ooo+o-#
    #+o-oo####oo+o-#
    #+o-oo####oo+o-#
    #+o-ooo##ooo+o-#
    #+o-ooo##ooo+o-#
    #+o-oo####oo+o-#
    #+o-oooooooo+o-#
    #+o++++++++++o-#
    #+oooooooooooo-#
    #--------------#
    ################";

/// The outline, and the light, plain and dark shades.
type Palette = &'static [(char, u32)];
const RED: Palette = &[('#', 0), ('+', 0xff8a78), ('o', 0xdd2a1e), ('-', 0x8c1410)];
const YELLOW: Palette = &[('#', 0), ('+', 0xfff6a8), ('o', 0xf7cb15), ('-', 0xa87c08)];

struct Pictures;

impl Art<Doors> for Pictures {
    fn object(&self, game: &Game<Doors>, pos: Pos) -> Option<Picture> {
        let Object::Custom(thing) = game.board().object(pos)? else {
            return None;
        };
        Some(match thing {
            Thing::Key(Colour::Red) => const { Picture::text(KEY, RED) },
            Thing::Key(Colour::Yellow) => const { Picture::text(KEY, YELLOW) },
            Thing::Door(Colour::Red) => const { Picture::text(DOOR, RED) },
            Thing::Door(Colour::Yellow) => const { Picture::text(DOOR, YELLOW) },
        })
    }
}

fn keys_held(game: &Game<Doors>) -> String {
    let pocket = &game.rules().pocket;
    let count = |colour| pocket.iter().filter(|&&held| held == colour).count();
    let [red, yellow] = [Colour::Red, Colour::Yellow].map(count);
    format!("{red} red, {yellow} yellow")
}

fn main() {
    Player::new(rules::start(LEVEL))
        .art(Pictures)
        .status(keys_held)
        .help("Reach the flag. A key opens one door of its colour. Arrows drive, Space fires.")
        .show();
}
