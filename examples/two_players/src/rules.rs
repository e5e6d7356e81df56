//! Two players with a tank and keys each. They win when both stand on flags.

use std::ops::ControlFlow::Continue;

use lasertank::rules::*;

/// In the order of their tanks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    Right,
    Left,
}

/// The game's key: one of the original's, and who pressed it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Press(Player, Key);

impl Press {
    /// Left drives with WASD and fires with E. Right has IJKL and O.
    pub fn from_keyboard(letter: char) -> Option<Self> {
        let mut keyboards = [(Player::Left, "wdsae"), (Player::Right, "ilkjo")].into_iter();
        keyboards.find_map(|(player, letters)| {
            let arrow = Direction::ALL.get(letters.find(letter)?);
            Some(Self(player, arrow.copied().map_or(Key::Fire, Key::Arrow)))
        })
    }
}

/// The arrows, Space and the mouse steer the first tank.
impl From<Key> for Press {
    fn from(key: Key) -> Self {
        Self(Player::Right, key)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TwoPlayers;

impl Ruleset for TwoPlayers {
    type Board = GridBoard;
    type Tanks = [Tank; 2];
    type Key = Press;
    type Event = std::convert::Infallible;

    fn take_key(tick: &mut Tick<Self, impl Listener<Self>>, Press(player, key): Press) -> Flow {
        tick.drive(player as usize, key)
    }

    fn tank_on_flag(tick: &mut Tick<Self, impl Listener<Self>>, _: usize) -> Flow {
        let is_home = |tank| tick.terrain_under(tank) == Some(Terrain::Flag);
        if (0..TANKS.len()).all(is_home) {
            tick.win()
        } else {
            Continue(())
        }
    }
}

/// The characters of the tanks in a map.
pub const TANKS: [char; 2] = ['R', 'L'];

/// The start of a level.
pub fn start(map: TextMap) -> Game<TwoPlayers> {
    let tanks = TANKS.map(|symbol| Tank::new(map.find(symbol).expect("the map has both tanks")));
    Game::with_rules(TwoPlayers, map.board(&[]), tanks)
}
