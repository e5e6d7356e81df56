//! Shortening a route by a beam search through the scenes that are like its own.
//!
//! Each scene is filed under the stage of the route that it is most like. The stages are searched
//! in order, each for a fixed number of scenes, so the work grows only with the route's length,
//! and an object can stay displaced along any stretch of it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use lasertank::rules::{Direction, Score};
use rustc_hash::FxHashMap;

use crate::cells::{AREA, Cell, Cells};
use crate::likeness::{Comparison, Drift, Likeness};
use crate::route::Route;
use crate::scene::{Scene, Snapshot};
use crate::step::{Action, Step, Stepper};
use crate::walk::Walk;
use crate::{Plan, Progress};

/// What a move counts as in a rank.
const RANK_OF_MOVE: u32 = 8;
/// The work of taking up a scene, and of filing one, in ticks.
const TAKING_UP: u64 = 150;
const FILING: u64 = 15;
const UNREACHED: Score = Score {
    moves: u32::MAX,
    shots: u32::MAX,
};

/// A scene that has been searched.
struct Node {
    snapshot: Snapshot,
    hash: u64,
    drift: Drift,
    parent: Option<u32>,
}

/// An action in a searched scene, and where it is expected to lead.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    /// Zero for the route's own scenes, which are always searched.
    rank: u32,
    score: Score,
    hash: u64,
    tank: Cell,
    parent: u32,
    from: Cell,
    action: Action,
}

/// The scene being searched.
struct Parent<'a> {
    node: u32,
    scene: &'a Scene,
    comparison: Comparison,
}

pub struct Vicinity {
    start: Scene,
    likeness: Likeness,
    /// How many scenes are searched for each stage.
    width: usize,
    /// By stage.
    candidates: Vec<BinaryHeap<Reverse<Candidate>>>,
    stage: usize,
    searched: usize,
    /// The best score on each cell of the scenes searched for this stage.
    scores: FxHashMap<u64, Box<[Score; AREA]>>,
    nodes: Vec<Node>,
    to_beat: Score,
    /// The last scene of the best win.
    winner: Option<u32>,
    random: fastrand::Rng,
    snapshot_bytes: usize,
}

impl Vicinity {
    pub fn new(start: &Scene, route: &Route, width: usize, stepper: &mut Stepper) -> Self {
        let mut random = fastrand::Rng::with_seed(stepper.work);
        let mut search = Self {
            start: start.clone(),
            likeness: Likeness::new(route, &mut random, stepper),
            width,
            candidates: route.stages.iter().map(|_| BinaryHeap::new()).collect(),
            stage: 0,
            searched: 0,
            scores: FxHashMap::default(),
            nodes: Vec::new(),
            to_beat: route.score,
            winner: None,
            random,
            snapshot_bytes: 0,
        };
        let first = &route.stages[0];
        search.search(
            &first.scene,
            first.tank,
            first.score,
            Drift::NONE,
            None,
            stepper,
        );
        search
    }

    pub fn bytes(&self) -> usize {
        let candidates: usize = self.candidates.iter().map(BinaryHeap::capacity).sum();
        self.likeness.bytes()
            + self.snapshot_bytes
            + self.nodes.capacity() * size_of::<Node>()
            + self.scores.len() * size_of::<[Score; AREA]>()
            + candidates * size_of::<Candidate>()
    }

    /// At its end it gives the scenes of a better win, if it has found one.
    pub fn advance(&mut self, stepper: &mut Stepper) -> Progress<Plan> {
        let Some(candidates) = self.candidates.get_mut(self.stage) else {
            return self.winner.map_or(Progress::Exhausted, |last| {
                Progress::Found(self.plan_to(last))
            });
        };
        stepper.work += 3;
        match candidates.pop() {
            Some(Reverse(next)) if next.rank == 0 || self.searched < self.width => {
                self.take_up(&next, stepper)
            }
            _ => {
                *candidates = BinaryHeap::new();
                self.scores.clear();
                self.searched = 0;
                self.stage += 1;
            }
        }
        Progress::Working
    }

    fn is_promising(&self, hash: u64, tank: Cell, score: Score) -> bool {
        score < self.to_beat
            && self
                .scores
                .get(&hash)
                .is_none_or(|scores| score < scores[tank.index()])
    }

    fn take_up(&mut self, candidate: &Candidate, stepper: &mut Stepper) {
        let &Candidate {
            score,
            parent,
            from,
            action,
            ..
        } = candidate;
        if !self.is_promising(candidate.hash, candidate.tank, score) {
            return;
        }
        let (node, mut scene) = (&self.nodes[parent as usize], self.start.clone());
        scene.restore(&node.snapshot, &self.start);
        if let Step::Changes(tank) = stepper.act(&scene, from, action, &mut Cells::default()) {
            let change = scene.change_to(&stepper.game);
            let drift = node.drift.after(&change, &scene.game, &stepper.game);
            scene.apply(&change, &stepper.game, &self.start);
            self.searched += usize::from(candidate.rank > 0);
            self.search(&scene, tank, score, drift, Some(parent), stepper);
        }
    }

    /// Files each change that the tank can make from the cells that it reaches sooner than before.
    fn search(
        &mut self,
        scene: &Scene,
        tank: Cell,
        score: Score,
        drift: Drift,
        parent: Option<u32>,
        stepper: &mut Stepper,
    ) {
        stepper.work += TAKING_UP;
        let snapshot =
            scene.snapshot_after(&scene.change_to(&scene.game), &scene.game, &self.start);
        self.snapshot_bytes += snapshot.heap_bytes();
        let node = self.nodes.len() as u32;
        self.nodes.push(Node {
            snapshot,
            hash: scene.hash,
            drift,
            parent,
        });

        let mut scores = self
            .scores
            .remove(&scene.hash)
            .unwrap_or_else(|| Box::new([UNREACHED; AREA]));
        let (mut walk, mut drives, mut improved) =
            (Walk::new(scene, tank), Vec::new(), Cells::NONE);
        let after_walk = |walk: &Walk| Score {
            moves: score.moves + walk.moves,
            ..score
        };
        while !walk.is_over() && after_walk(&walk) < self.to_beat {
            let score = after_walk(&walk);
            for cell in walk.edge.iter() {
                let is_sooner = score < scores[cell.index()];
                walk.edge.set(cell, is_sooner);
                scores[cell.index()] = score.min(scores[cell.index()]);
            }
            improved |= walk.edge;
            walk.advance(stepper, |from, action| drives.push((from, action)));
        }
        if walk.has_won {
            self.note_win(node, after_walk(&walk));
        }

        let comparison = self.likeness.compare(&scene.game, self.stage);
        let parent = Parent {
            node,
            scene,
            comparison,
        };
        for (from, action) in drives {
            self.attempt(&parent, &[from], action, &scores, stepper);
        }
        let mut places = Vec::new();
        for heading in Direction::ALL {
            for target in scene.map.targets(improved, heading).iter() {
                places.clear();
                places.extend(
                    scene
                        .map
                        .line_of_fire(target, heading)
                        .filter(|&cell| improved.contains(cell)),
                );
                places.sort_by_key(|cell| scores[cell.index()]);
                let mut untried = &places[..];
                while !untried.is_empty() {
                    let covered =
                        self.attempt(&parent, untried, Action::fire(heading), &scores, stepper);
                    untried = &untried[covered..];
                }
            }
        }
        self.scores.insert(scene.hash, scores);
    }

    /// Plays an action from the first of some places, and says for how many it stands. A shot that
    /// leaves the tank where it is is expected to do the same from the other places.
    fn attempt(
        &mut self,
        parent: &Parent,
        places: &[Cell],
        action: Action,
        scores: &[Score; AREA],
        stepper: &mut Stepper,
    ) -> usize {
        let (first, before) = (places[0], &parent.scene.game);
        let tank = match stepper.act(parent.scene, first, action, &mut Cells::default()) {
            Step::Changes(tank) => tank,
            Step::Rests(_) => return places.len(),
            Step::Fails | Step::GoesOn => return 1,
            Step::Wins => {
                self.note_win(parent.node, action.added_to(scores[first.index()]));
                return places.len();
            }
        };
        stepper.work += FILING;
        let places = if tank == first { places } else { &places[..1] };
        let change = parent.scene.change_to(&stepper.game);
        let hash = parent.scene.hash ^ change.hash;
        let drift = self.nodes[parent.node as usize]
            .drift
            .after(&change, before, &stepper.game);
        let nearest =
            self.likeness
                .nearest(&parent.comparison, &change, before, &stepper.game, drift);
        for (index, &from) in places.iter().enumerate() {
            // A place that is no sooner reached than by way of another can be driven to afterwards.
            let moves = |cell: Cell| scores[cell.index()].moves;
            let is_on_way =
                |&other: &Cell| moves(other) + cells_between(other, from) == moves(from);
            let (tank, score) = (
                if index == 0 { tank } else { from },
                action.added_to(scores[from.index()]),
            );
            if nearest.distance > 0 && places[..index].iter().any(is_on_way)
                || !self.is_promising(hash, tank, score)
            {
                continue;
            }
            let rank = match nearest.distance {
                0 => 0,
                distance => {
                    distance + score.moves * RANK_OF_MOVE + self.random.u32(..RANK_OF_MOVE / 2)
                }
            };
            let candidate = Candidate {
                rank,
                score,
                hash,
                tank,
                parent: parent.node,
                from,
                action,
            };
            self.candidates[nearest.stage].push(Reverse(candidate));
        }
        places.len()
    }

    fn note_win(&mut self, node: u32, score: Score) {
        if score < self.to_beat {
            self.to_beat = score;
            self.winner = Some(node);
        }
    }

    fn plan_to(&self, last: u32) -> Plan {
        let way_back = std::iter::successors(Some(last), |&node| self.nodes[node as usize].parent);
        way_back
            .map(|node| self.nodes[node as usize].hash)
            .collect()
    }
}

fn cells_between(one: Cell, other: Cell) -> u32 {
    let (one, other) = (one.pos(), other.pos());
    u32::from(one.column.abs_diff(other.column) + one.row.abs_diff(other.row))
}
