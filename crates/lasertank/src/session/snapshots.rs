//! A bounded cache of whole games, so that going back replays only a few ticks.

use super::history::{Line, Position};
use crate::rules::{Game, Ruleset};

const CAPACITY: usize = 256;
const TICKS_APART: u32 = 256;

pub(super) struct Snapshots<R: Ruleset> {
    /// At most one for a line, in the order of the lines.
    kept: Vec<(Position, Game<R>)>,
    ticks_since_last: u32,
}

impl<R: Ruleset> Snapshots<R> {
    pub fn new() -> Self {
        Self {
            kept: Vec::new(),
            ticks_since_last: 0,
        }
    }

    /// Call after each tick. Now and then it keeps the game.
    #[inline]
    pub fn offer(&mut self, position: Position, game: &Game<R>) {
        self.ticks_since_last = self.ticks_since_last.saturating_add(R::tick_cost(game));
        if self.ticks_since_last >= TICKS_APART {
            self.ticks_since_last = 0;
            self.keep(position, game);
        }
    }

    fn keep(&mut self, position: Position, game: &Game<R>) {
        if self.kept.len() == CAPACITY {
            self.drop_least_useful(position.line);
        }
        let snapshot = (position, game.clone());
        match self.place_of(position.line) {
            Ok(place) => self.kept[place] = snapshot,
            Err(place) => self.kept.insert(place, snapshot),
        }
    }

    /// Drops the one that leaves the smallest gap for its distance from the present, so that
    /// snapshots lie close together nearby and ever further apart towards the start.
    fn drop_least_useful(&mut self, present: Line) {
        let line = |place: usize| self.kept[place].0.line;
        let loss = |&place: &usize| {
            (line(place - 1).distance(line(place + 1)) << 24) / (line(place).distance(present) + 1)
        };
        let place = (1..CAPACITY - 1).min_by_key(loss);
        self.kept.remove(place.unwrap_or_default());
    }

    pub fn on(&self, line: Line) -> Option<&(Position, Game<R>)> {
        self.kept.get(self.place_of(line).ok()?)
    }

    fn place_of(&self, line: Line) -> Result<usize, usize> {
        self.kept
            .binary_search_by_key(&line, |(position, _)| position.line)
    }
}
