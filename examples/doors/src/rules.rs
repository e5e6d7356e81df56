//! New objects: coloured doors, and keys that open one door each.

use std::ops::ControlFlow::Continue;

use lasertank::rules::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Colour {
    Red,
    Yellow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Thing {
    Key(Colour),
    Door(Colour),
}

/// The characters of the new objects in a map.
pub const SYMBOLS: [(char, Thing); 4] = [
    ('r', Thing::Key(Colour::Red)),
    ('R', Thing::Door(Colour::Red)),
    ('y', Thing::Key(Colour::Yellow)),
    ('Y', Thing::Door(Colour::Yellow)),
];

/// The ruleset is its own state. That is part of the game, so undo restores it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Doors {
    pub pocket: Vec<Colour>,
}

impl Ruleset for Doors {
    type Board = GridBoard<Thing>;
    type Tanks = [Tank; 1];
    type Key = Key;
    type Event = std::convert::Infallible;

    fn take_key(tick: &mut Tick<Self, impl Listener<Self>>, key: Key) -> Flow {
        tick.drive(0, key)
    }

    /// To beams, blocks and anti-tanks, a custom object stays a solid.
    fn blocks(game: &Game<Self>, pos: Pos, who: Traveller, _: Option<Direction>) -> bool {
        match (who, game.board().object(pos)) {
            (Traveller::Tank(_), Some(Object::Custom(thing))) => match thing {
                Thing::Key(_) => false,
                Thing::Door(colour) => !game.rules().pocket.contains(&colour),
            },
            _ => game.classic_blocks(pos, who),
        }
    }

    fn tank_entered(tick: &mut Tick<Self, impl Listener<Self>>, tank: usize) -> Flow {
        let pos = tick.game.tanks()[tank].pos;
        if let Some(Object::Custom(thing)) = tick.game.board().object(pos) {
            let pocket = &mut tick.game.rules_mut().pocket;
            match thing {
                Thing::Key(colour) => pocket.push(colour),
                Thing::Door(colour) => {
                    let used = pocket.iter().position(|&held| held == colour);
                    pocket.remove(used.expect("`blocks` lets no tank in without the key"));
                }
            }
            tick.game.board_mut().set_object(pos, None);
            tick.sound(Sound::Rotate);
        }
        Continue(())
    }
}

/// The start of a level, with the tank on its `T`.
pub fn start(map: TextMap) -> Game<Doors> {
    let tank = Tank::new(map.find('T').expect("the map has a tank"));
    Game::with_rules(Doors::default(), map.board(&SYMBOLS), [tank])
}
