//! Listing the actions that may change a scene, without playing the shots.

use lasertank::rules::Direction;

use crate::cells::{AREA, Cell};
use crate::policy::{Impact, Patterns, Surroundings};
use crate::scene::Scene;
use crate::step::{Action, Stepper};
use crate::walk::Walk;

/// The work of a survey apart from its drives, and of each shot in it, in ticks.
const SURVEYING: u64 = 150;
const AIMING: u64 = 5;

/// An action that may change a scene.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub from: Cell,
    pub action: Action,
    /// Its heading where it takes effect, after any mirrors.
    pub last_heading: Direction,
    /// The moves that it takes to get to `from`.
    pub moves: u8,
}

/// Tells of each candidate of a scene. A shot is from the nearest cell in line.
pub fn survey(
    scene: &Scene,
    tank: Cell,
    surroundings: &Surroundings,
    stepper: &mut Stepper,
    mut tell: impl FnMut(Candidate, Patterns),
) {
    let mut found = |from, action, impact: Impact, moves| {
        let candidate = Candidate {
            from,
            action,
            last_heading: impact.heading,
            moves,
        };
        tell(candidate, surroundings.patterns(impact, moves));
    };
    stepper.work += SURVEYING;
    let (map, mut walk, mut moves) = (&scene.map, Walk::new(scene, tank), [0; AREA]);
    while !walk.is_over() {
        // No cell is further away than there are other cells.
        let so_far = walk.moves as u8;
        (walk.edge.iter()).for_each(|cell| moves[cell.index()] = so_far);
        walk.advance(stepper, |from, action| {
            found(
                from,
                action,
                Impact::of_drive(from, action.facing()),
                so_far,
            );
        });
    }
    for heading in Direction::ALL {
        for target in map.targets(walk.reach, heading).iter() {
            let in_line = map.line_of_fire(target, heading);
            let places = in_line.filter(|&cell| walk.reach.contains(cell));
            if let Some(impact) = Impact::of_shot(map, target, heading)
                && impact.has_effect(map)
                && let Some(from) = places.min_by_key(|cell| moves[cell.index()])
            {
                stepper.work += AIMING;
                found(from, Action::fire(heading), impact, moves[from.index()]);
            }
        }
    }
}
