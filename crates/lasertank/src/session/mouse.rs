//! Turning a click into the keys that it stands for.

use std::collections::VecDeque;

use crate::rules::{Board, Direction, Game, Key, Pos, Ruleset, Tank, Terrain, Traveller};

/// A click on the board. It concerns the first tank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Click {
    /// Drive to that cell by a shortest route over plain ground, heedless of anti-tanks. The
    /// ruleset says what counts as that, in [`Ruleset::route_terrain`].
    Drive(Pos),
    /// Face that cell, roughly, and fire.
    Fire(Pos),
}

/// Of equally short routes, the original takes the first of these at each cell.
const PREFERENCE: [Direction; 4] = [
    Direction::West,
    Direction::East,
    Direction::North,
    Direction::South,
];
const DRIVER: Traveller = Traveller::Tank(0);

impl Click {
    /// The keys that carry the click out, or `None` if there is no route.
    pub fn keys<R: Ruleset>(self, game: &Game<R>) -> Option<Vec<Key>> {
        let tank = *game.tanks().first()?;
        match self {
            Self::Drive(target) => route(game, tank, target),
            Self::Fire(target) => {
                let aim = aim(tank.pos, target);
                let turn = (aim != tank.facing).then_some(Key::Arrow(aim));
                Some(turn.into_iter().chain([Key::Fire]).collect())
            }
        }
    }
}

fn aim(from: Pos, target: Pos) -> Direction {
    let is_sideways = from.column.abs_diff(target.column) > from.row.abs_diff(target.row);
    match is_sideways {
        true if target.column > from.column => Direction::East,
        true => Direction::West,
        false if target.row > from.row => Direction::South,
        false => Direction::North,
    }
}

fn route<R: Ruleset>(game: &Game<R>, mut tank: Tank, target: Pos) -> Option<Vec<Key>> {
    let size = game.board().size();
    if !size.contains(target) || R::route_terrain(game, target)? == Terrain::Water {
        return None;
    }
    let distances = distances_to(game, target, tank.pos);
    let mut keys = Vec::new();
    for remaining in (0..distances[size.index(tank.pos)]?).rev() {
        let (heading, next) = PREFERENCE.into_iter().find_map(|heading| {
            let next = game.way_ahead(tank.pos, heading, DRIVER)?;
            (distances[size.index(next)] == Some(remaining)).then_some((heading, next))
        })?;
        if heading != tank.facing {
            keys.push(Key::Arrow(heading));
        }
        keys.push(Key::Arrow(heading));
        (tank.pos, tank.facing) = (next, heading);
    }
    Some(keys)
}

/// The moves from each cell of plain ground, and from `start`, to `target`.
fn distances_to<R: Ruleset>(game: &Game<R>, target: Pos, start: Pos) -> Vec<Option<u16>> {
    let size = game.board().size();
    let is_plain = |pos| {
        matches!(
            R::route_terrain(game, pos),
            Some(Terrain::Ground | Terrain::Bridge)
        )
    };
    let mut distances = vec![None; size.area()];
    distances[size.index(target)] = Some(0);
    let mut frontier = VecDeque::from([(target, 0)]);
    while let Some((cell, distance)) = frontier.pop_front() {
        for heading in Direction::ALL {
            if let Some(before) = size.step(cell, heading.opposite())
                && distances[size.index(before)].is_none()
                && (before == start || is_plain(before))
                && game.way_ahead(before, heading, DRIVER).is_some()
            {
                distances[size.index(before)] = Some(distance + 1);
                frontier.push_back((before, distance + 1));
            }
        }
    }
    distances
}
