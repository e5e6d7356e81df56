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
        self.ticks_since_last += 1;
        if self.ticks_since_last >= TICKS_APART {
            self.ticks_since_last = 0;
            self.keep(position, game);
        }
    }

    fn keep(&mut self, position: Position, game: &Game<R>) {
        if self.kept.len() == CAPACITY {
            self.thin_older_half();
        }
        let snapshot = (position, game.clone());
        match self.place_of(position.line) {
            Ok(place) => self.kept[place] = snapshot,
            Err(place) => self.kept.insert(place, snapshot),
        }
    }

    fn thin_older_half(&mut self) {
        let mut place = 0;
        self.kept.retain(|_| {
            place += 1;
            place > CAPACITY / 2 || place % 2 == 0
        });
    }

    pub fn on(&self, line: Line) -> Option<&(Position, Game<R>)> {
        self.kept.get(self.place_of(line).ok()?)
    }

    fn place_of(&self, line: Line) -> Result<usize, usize> {
        self.kept
            .binary_search_by_key(&line, |(position, _)| position.line)
    }
}
