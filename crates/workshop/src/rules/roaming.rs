//! The roamers' turn.

use std::cell::OnceCell;
use std::collections::VecDeque;
use std::ops::ControlFlow::Continue;

use lasertank::rules::{
    Board, Direction, Flow, Game, Harm, Listener, Pos, Ruleset, Sound, Terrain, Tick,
};

use super::dice::Dice;
use super::{Body, Event, Fixed, Roamer, Workshop};

/// Moves each roamer once, in the level's order.
pub(super) fn advance(tick: &mut Tick<Workshop, impl Listener<Workshop>>) -> Flow {
    let mut roamers = std::mem::take(&mut tick.game.rules_mut().roamers);
    let mut turn = Turn {
        game: tick.game,
        dice: tick.game.rules().dice,
        distances: OnceCell::new(),
        has_caught_tank: false,
    };
    let drowned: Vec<Roamer> = roamers
        .extract_if(.., |roamer| !turn.survives(roamer))
        .collect();
    let (dice, has_caught_tank) = (turn.dice, turn.has_caught_tank);
    let rules = tick.game.rules_mut();
    (rules.roamers, rules.dice) = (roamers, dice);
    for roamer in drowned {
        tick.sound(Sound::Sink);
        tick.emit(Event::RoamerDied(roamer.position.cell()));
    }
    if has_caught_tank {
        Workshop::harm(tick, 0, Harm::Destroyed)
    } else {
        Continue(())
    }
}

struct Turn<'a> {
    game: &'a Game<Workshop>,
    dice: Dice,
    /// Each cell's steps to the tank, worked out when the first roamer wants to know.
    distances: OnceCell<Vec<u16>>,
    has_caught_tank: bool,
}

const UNREACHABLE: u16 = u16::MAX;

impl Turn<'_> {
    fn survives(&mut self, roamer: &mut Roamer) -> bool {
        let (mut steps, mut turning) = (roamer.habits.speed.0, roamer.habits.turn_speed.0);
        loop {
            let cell = roamer.position.cell();
            if self.game.board().terrain(cell) == Terrain::Water {
                return false;
            }
            self.has_caught_tank |= self.game.tank_at(cell).is_some();
            match (steps > 0).then(|| self.goal(roamer)).flatten() {
                Some(goal) if roamer.turn(&mut turning) => roamer.walk(goal, &mut steps),
                _ => return true,
            }
        }
    }

    fn goal(&mut self, roamer: &mut Roamer) -> Option<Pos> {
        let cell = roamer.position.cell();
        match roamer.goal {
            // Its way has closed since it set out, so it goes back.
            Some(goal) if goal != cell && self.step(cell, roamer.heading).is_none() => {
                (roamer.goal, roamer.heading) = (Some(cell), roamer.heading.opposite());
            }
            Some(_) => {}
            None if self.dice.chance(roamer.habits.laziness) => {}
            None => {
                let hunted = self
                    .dice
                    .chance(roamer.habits.intelligence)
                    .then(|| self.towards_tank(roamer))
                    .flatten();
                roamer.heading = hunted.or_else(|| self.wander(roamer))?;
                roamer.goal = self.step(cell, roamer.heading);
            }
        }
        roamer.goal
    }

    fn step(&self, from: Pos, heading: Direction) -> Option<Pos> {
        let ahead = self.game.board().size().step(from, heading)?;
        self.lets_in(ahead, heading).then_some(ahead)
    }

    fn lets_in(&self, cell: Pos, heading: Direction) -> bool {
        self.game.board().is_open(cell)
            && !self.game.rules().blocks[cell].keeps_out(Body::Roamer, Some(heading))
    }

    /// A wanderer keeps out of water.
    fn wander(&mut self, roamer: &Roamer) -> Option<Direction> {
        let is_dry = |heading: &Direction| {
            self.step(roamer.position.cell(), *heading)
                .is_some_and(|ahead| self.game.board().terrain(ahead) != Terrain::Water)
        };
        let ways: Vec<Direction> = Direction::ALL.into_iter().filter(is_dry).collect();
        let others: Vec<Direction> = ways
            .iter()
            .copied()
            .filter(|&way| way != roamer.heading)
            .collect();
        let changing = Fixed(Fixed::ONE.0 * Fixed::ONE.0 / roamer.habits.predictability.0.max(1));
        if ways.contains(&roamer.heading) && (others.is_empty() || !self.dice.chance(changing)) {
            return Some(roamer.heading);
        }
        others
            .get(self.dice.below(others.len() as u32) as usize)
            .copied()
    }

    /// A hunter is blind to water. Of equal ways it keeps its heading, or else turns clockwise.
    fn towards_tank(&self, roamer: &Roamer) -> Option<Direction> {
        let (distances, size) = (
            self.distances.get_or_init(|| self.distances_to_tank()),
            self.game.board().size(),
        );
        let ways = std::iter::successors(Some(roamer.heading), |way| Some(way.clockwise()))
            .take(Direction::ALL.len());
        let ways = ways.filter_map(|way| {
            Some((
                way,
                distances[size.index(self.step(roamer.position.cell(), way)?)],
            ))
        });
        ways.filter(|&(_, distance)| distance != UNREACHABLE)
            .min_by_key(|&(_, distance)| distance)
            .map(|(way, _)| way)
    }

    fn distances_to_tank(&self) -> Vec<u16> {
        let (size, tank) = (self.game.board().size(), self.game.tanks()[0].pos);
        let mut distances = vec![UNREACHABLE; size.area()];
        distances[size.index(tank)] = 0;
        let mut frontier = VecDeque::from([tank]);
        while let Some(cell) = frontier.pop_front() {
            for heading in Direction::ALL {
                if let Some(before) = size.step(cell, heading.opposite())
                    && distances[size.index(before)] == UNREACHABLE
                    && self.lets_in(cell, heading)
                {
                    distances[size.index(before)] = distances[size.index(cell)] + 1;
                    frontier.push_back(before);
                }
            }
        }
        distances
    }
}
