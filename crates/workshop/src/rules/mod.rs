//! The Workshop's ruleset: hooks on the library's tick, and the state that they need.
//!
//! A turn is one key. Within it the tank acts, the anti-tanks look, bricks regrow and roamers move.

mod blasting;
mod block;
mod dice;
mod position;
mod roamer;
mod roaming;

use std::ops::ControlFlow::Continue;

use block::Body;
pub use block::{Block, Flags, TileNumber};
use dice::Dice;
use lasertank::rules::{
    Beam, BeamColour, BeamFate, Board, Direction, Flow, Game, Grid, GridBoard, Harm, Key, Listener,
    Object, Pos, Ruleset, Sound, Tank, Terrain, Tick, Traveller,
};
pub use position::{Fixed, Point, Position};
pub use roamer::{Habits, Roamer};

use sha2::{Digest, Sha256};

use crate::level::{Extra, Level};

/// The Workshop's own objects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Thing {
    /// Blows up when shot.
    Bomb,
    /// Bricks that return some turns after they are shot.
    RegrowingBricks,
}

/// What was destroyed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is the thing of its name")]
pub enum Debris {
    Block(Block),
    Bricks,
    RegrowingBricks,
}

/// Something for the page to animate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// Something crumbles.
    Blasted {
        /// Where.
        pos: Pos,
        /// What.
        debris: Debris,
        /// The way that the shot or the blast was going.
        heading: Direction,
    },
    /// Bricks have grown back.
    Regrew(Pos),
    /// A bomb has gone off.
    Exploded(Pos),
    /// A roamer is gone.
    RoamerDied(Pos),
}

/// The ruleset, and all the state that it adds to a game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Workshop {
    /// The roamers that are alive.
    pub roamers: Vec<Roamer>,
    /// The keys for which the shield still holds, the present one included.
    pub shield_turns_left: u32,
    /// Where bricks will return, and how many more keys are safe there.
    pub sprouts: Vec<(Pos, u16)>,
    /// Each cell's block.
    pub blocks: Grid<Block>,
    /// Where a shield waits to be picked up.
    pub shields: Grid<bool>,
    dice: Dice,
    regrow_turns: u16,
    shield_turns: u16,
    /// Whether the level has anything that counts turns.
    counts_turns: bool,
}

impl Workshop {
    /// The start of a level.
    pub fn start(level: &Level) -> Game<Self> {
        let (size, spots) = (level.size(), &level.spots);
        let mut board = GridBoard::new(size, |pos| spots[pos].tile);
        for pos in size.cells() {
            match spots[pos].extra {
                Some(Extra::Bomb) => board.set_object(pos, Some(Object::Custom(Thing::Bomb))),
                Some(Extra::RegrowingBricks) => {
                    board.set_object(pos, Some(Object::Custom(Thing::RegrowingBricks)))
                }
                Some(Extra::Shield) | None => {}
            }
        }
        let is_timed = |pos| {
            matches!(
                spots[pos].extra,
                Some(Extra::RegrowingBricks | Extra::Shield)
            )
        };
        let rules = Self {
            roamers: (0..)
                .zip(&level.roamers)
                .map(|(id, spawn)| Roamer::new(id, spawn.at, spawn.habits))
                .collect(),
            shield_turns_left: 0,
            sprouts: Vec::new(),
            blocks: Grid::from_fn(size, |pos| spots[pos].block),
            shields: Grid::from_fn(size, |pos| spots[pos].extra == Some(Extra::Shield)),
            dice: Dice(level.seed.into()),
            regrow_turns: level.regrow_turns,
            shield_turns: level.shield_turns,
            counts_turns: !level.roamers.is_empty() || size.cells().any(is_timed),
        };
        Game::with_rules(rules, board, [Tank::new(level.tank)])
    }

    fn has_roamer(&self, pos: Pos) -> bool {
        self.roamers
            .iter()
            .any(|roamer| roamer.position.cell() == pos)
    }

    fn reveal(&mut self, pos: Pos) {
        let block = self.blocks[pos];
        self.blocks
            .set(pos, Block::new(block.tile(), block.flags() - Flags::SECRET));
    }
}

/// Sums up a game's whole state, alike on every platform, as `Hash` does not.
pub fn state_digest(game: &Game<Workshop>) -> String {
    hex::encode(Sha256::digest(format!("{game:?}")))
}

impl Ruleset for Workshop {
    type Board = GridBoard<Thing>;
    type Tanks = [Tank; 1];
    type Key = Key;
    type Event = Event;

    fn take_key(tick: &mut Tick<Self, impl Listener<Self>>, key: Key) -> Flow {
        let Tank { pos, facing, .. } = tick.game.tanks()[0];
        let touched = tick
            .game
            .board()
            .size()
            .step(pos, facing)
            .filter(|_| key == Key::Arrow(facing));
        let rules = tick.game.rules_mut();
        rules.shield_turns_left = rules.shield_turns_left.saturating_sub(1);
        touched.inspect(|&ahead| rules.reveal(ahead));
        let older = rules.sprouts.len();
        tick.drive(0, key)?;
        // Bricks shot point-blank go before this turn is counted, which must not shorten their time.
        for (_, turns) in &mut tick.game.rules_mut().sprouts[older..] {
            *turns = turns.saturating_add(1);
        }
        Continue(())
    }

    fn blocks(
        game: &Game<Self>,
        pos: Pos,
        traveller: Traveller,
        heading: Option<Direction>,
    ) -> bool {
        let blocks = &game.rules().blocks;
        let leaves_the_run = |heading: Direction| {
            let from = game.board().size().step(pos, heading.opposite());
            !blocks[pos].runs(heading) || from.is_some_and(|from| !blocks[from].runs(heading))
        };
        game.classic_blocks(pos, traveller)
            || match traveller {
                Traveller::Tank(_) => {
                    blocks[pos].keeps_out(Body::Tank, heading)
                        || heading.is_some_and(leaves_the_run)
                }
                Traveller::Object => {
                    blocks[pos].keeps_out(Body::Object, heading) || game.rules().has_roamer(pos)
                }
            }
    }

    /// A shield's floating is left out, as it may end on the way.
    fn route_terrain(game: &Game<Self>, pos: Pos) -> Option<Terrain> {
        let block = game.rules().blocks[pos];
        match game.board().terrain(pos) {
            _ if block.has(Flags::SECRET) => None,
            Terrain::Water if block.carries_tank() => Some(Terrain::Bridge),
            terrain => Some(terrain),
        }
    }

    fn sight_ends(game: &Game<Self>, from: Pos, direction: Direction) -> Option<Pos> {
        let line =
            std::iter::successors(Some(from), |&pos| game.board().size().step(pos, direction));
        let mut in_view = line.take_while(|&pos| !game.rules().blocks[pos].stops(BeamColour::Red));
        in_view.find(|&pos| !game.board().is_open(pos))
    }

    fn beam_meets(
        tick: &mut Tick<Self, impl Listener<Self>>,
        beam: Beam,
        pos: Pos,
    ) -> Flow<BeamFate> {
        blasting::beam_meets(tick, beam, pos)
    }

    fn tank_entered(tick: &mut Tick<Self, impl Listener<Self>>, tank: usize) -> Flow {
        let pos = tick.game.tanks()[tank].pos;
        let rules = tick.game.rules_mut();
        rules.reveal(pos);
        if rules.shields[pos] {
            rules.shields.set(pos, false);
            rules.shield_turns_left = u32::from(rules.shield_turns) + 1;
            tick.sound(Sound::Rotate);
        }
        if tick.game.rules().has_roamer(pos) {
            Self::harm(tick, tank, Harm::Destroyed)
        } else {
            Continue(())
        }
    }

    fn harm(tick: &mut Tick<Self, impl Listener<Self>>, tank: usize, harm: Harm) -> Flow {
        let rules = tick.game.rules();
        let is_carried =
            harm == Harm::Drowned && rules.blocks[tick.game.tanks()[tank].pos].carries_tank();
        if is_carried || rules.shield_turns_left > 0 {
            Continue(())
        } else {
            tick.lose(harm)
        }
    }

    fn after_key(tick: &mut Tick<Self, impl Listener<Self>>, _: Key) -> Flow {
        blasting::regrow(tick)?;
        roaming::advance(tick)
    }

    fn every_key_is_a_step(game: &Game<Self>) -> bool {
        game.rules().counts_turns
    }

    /// Hunters search the whole board in each turn.
    fn tick_cost(game: &Game<Self>) -> u32 {
        if game.rules().roamers.is_empty() {
            4
        } else {
            4 + game.board().size().area() as u32 / 8
        }
    }
}
