//! Which scene to look at next.
//!
//! Scenes wait in groups of one rank and novelty. Near and new groups go first, but a group falls
//! behind the more turns it has had, so that no dead end takes all the time.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use crate::cells::{AREA, Cells};
use crate::estimate::Estimate;
use crate::novelty::{News, Novelty};

/// What counts against a scene, in the estimate's cells of distance.
mod handicap {
    pub const NO_NEW_PLACE: u32 = 2;
    pub const NO_NEW_FACT: u32 = 24;
    pub const NO_NEW_PAIR: u32 = 60;
    /// Once for facts and once for pairs.
    pub const SEEN_NEARER: u32 = 8;
    /// Each time that its group's turns double.
    pub const TURNS: u32 = 5;
    /// It has one more for this many cells that the tank cannot reach.
    pub const CELLS_OUT_OF_REACH: u32 = 16;
    /// For each bit by which a scene's untried actions are less likely than its first.
    pub const SURPRISE: u32 = 3;
    pub const MOST_PUSHES: u32 = 12;
}

type Label = (u32, Novelty);

/// A scene's place in the agenda.
#[derive(Clone, Copy)]
pub struct Turn {
    pub scene: u32,
    label: Label,
    order: u32,
}

#[derive(Default)]
struct Group {
    /// The order within the group, and the scene.
    waiting: BinaryHeap<Reverse<(u32, u32)>>,
    turns: u32,
}

#[derive(Default)]
pub struct Agenda {
    groups: FxHashMap<Label, Group>,
    /// The groups that are not empty, by their priority.
    queue: BinaryHeap<Reverse<(u32, Label)>>,
}

impl Agenda {
    /// Within a group the least `clutter` goes first, other things being equal.
    pub fn push(
        &mut self,
        scene: u32,
        estimate: &Estimate,
        news: &News,
        reach: Cells,
        clutter: u32,
    ) {
        let out_of_reach = AREA as u32 - reach.len();
        let staleness = match news.novelty {
            Novelty::Place => 0,
            Novelty::Fact => handicap::NO_NEW_PLACE,
            Novelty::Pair => handicap::NO_NEW_FACT,
            Novelty::None => handicap::NO_NEW_PAIR,
        };
        let rank = estimate.distance
            + estimate.pushes.min(handicap::MOST_PUSHES)
            + out_of_reach / handicap::CELLS_OUT_OF_REACH
            + staleness
            + (u32::from(!news.has_nearest_fact) + u32::from(!news.has_nearest_pair))
                * handicap::SEEN_NEARER;
        let order = clutter + 5 * estimate.pushes + out_of_reach / 2;
        self.add((rank, news.novelty), order, scene);
    }

    /// Gives a scene another turn, for actions that are that much more surprising.
    pub fn repeat(&mut self, turn: Turn, surprise: u8) {
        let (rank, novelty) = turn.label;
        let rank = rank + u32::from(surprise) * handicap::SURPRISE;
        self.add((rank, novelty), turn.order, turn.scene);
    }

    fn add(&mut self, label @ (rank, _): Label, order: u32, scene: u32) {
        let group = self.groups.entry(label).or_default();
        if group.waiting.is_empty() {
            self.queue
                .push(Reverse((priority(rank, group.turns), label)));
        }
        group.waiting.push(Reverse((order, scene)));
    }

    pub fn pop(&mut self) -> Option<Turn> {
        let Reverse((_, label @ (rank, _))) = self.queue.pop()?;
        let group = self.groups.get_mut(&label)?;
        let Reverse((order, scene)) = group.waiting.pop()?;
        group.turns += 1;
        if !group.waiting.is_empty() {
            self.queue
                .push(Reverse((priority(rank, group.turns), label)));
        }
        Some(Turn {
            scene,
            label,
            order,
        })
    }
}

/// In halves, so that it grows in finer steps than by whole doublings.
fn priority(rank: u32, turns: u32) -> u32 {
    2 * rank + (turns + 1).saturating_pow(2).ilog2() * handicap::TURNS
}
