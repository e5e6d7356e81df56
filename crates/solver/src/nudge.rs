//! The least that helps a player on: the next thing that a solution moves.

use std::fmt;

use lasertank::rules::{BeamColour, Board, Direction, Game, Key, Object, Pos};

use crate::Solution;

/// The first change that a solution makes to the board. It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nudge {
    /// A beam pushes, turns or destroys an object.
    Hit {
        /// What is hit.
        object: Object,
        /// Where it stands.
        pos: Pos,
        /// The way that the beam flies when it lands.
        heading: Direction,
        /// Whether the beam is the tank's, or one that the tank draws from an anti-tank.
        colour: BeamColour,
    },
    /// The tank breaks the thin ice on this cell.
    BreakIce(Pos),
    /// Nothing has to change: the tank can get to the flag on this cell.
    DriveToFlag(Pos),
}

impl Nudge {
    /// The cell to point at.
    pub fn pos(self) -> Pos {
        match self {
            Self::Hit { pos, .. } | Self::BreakIce(pos) | Self::DriveToFlag(pos) => pos,
        }
    }
}

impl Solution {
    /// What to do next in `start`, the position that this solution continues.
    pub fn nudge(&self, start: &Game) -> Nudge {
        let (mut game, mut keys) = (*start, self.keys.iter().copied());
        while game.outcome().is_none() && (game.is_moving() || keys.len() > 0) {
            let before = game;
            let key = if game.is_at_rest() { keys.next() } else { None };
            game.tick(|| key, &mut ());
            if let Some(nudge) = change(&before, &game, key) {
                return nudge;
            }
        }
        Nudge::DriveToFlag(game.tank().pos)
    }
}

/// What one tick did to a board on which nothing slid.
fn change(before: &Game, after: &Game, key: Option<Key>) -> Option<Nudge> {
    let (from, heading, colour) = match before.beam() {
        Some(beam) => (beam.pos, beam.heading, beam.colour),
        None => (before.tank().pos, before.tank().facing, BeamColour::Green),
    };
    let changed = Vec::from_iter(after.board().differences(before.board()));
    let has_beam = before.beam().is_some() || key == Some(Key::Fire);
    if let Some(pos) = before.board().size().step(from, heading)
        && let Some(object) = before.board().object(pos)
        && has_beam
        && changed.contains(&pos)
    {
        return Some(Nudge::Hit {
            object,
            pos,
            heading,
            colour,
        });
    }
    changed.first().copied().map(Nudge::BreakIce)
}

impl fmt::Display for Nudge {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::DriveToFlag(pos) => write!(out, "The tank can get to the flag at {pos}."),
            Self::BreakIce(pos) => write!(out, "Cross the thin ice at {pos}."),
            Self::Hit {
                object,
                pos,
                heading,
                colour,
            } => {
                let way = [" up", " right", " down", " left"][heading as usize];
                let (verb, name, way) = match object {
                    Object::AntiTank(facing) if facing == heading.opposite() => {
                        ("Destroy", "anti-tank", "")
                    }
                    Object::AntiTank(_) => ("Push", "anti-tank", way),
                    Object::Mirror(_) => ("Push", "mirror", way),
                    Object::Rotary(_) => ("Turn", "rotary mirror", ""),
                    Object::Bricks => ("Destroy", "bricks", ""),
                    _ => ("Push", "block", way),
                };
                let means = match colour {
                    BeamColour::Green => "",
                    BeamColour::Red => ", with an anti-tank's shot",
                };
                write!(out, "{verb} the {name} at {pos}{way}{means}.")
            }
        }
    }
}
