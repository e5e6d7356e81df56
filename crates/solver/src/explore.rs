//! Finding some solution quickly: best-first width search over changes of the board.
//!
//! It skips what seems pointless, so its failure proves nothing.

use lasertank::rules::Direction;
use rustc_hash::FxHashMap;

use crate::agenda::Agenda;
use crate::cells::{AREA, Cell, Cells};
use crate::estimate::Estimator;
use crate::novelty::{Seen, Sight};
use crate::scene::{Fact, Scene, Snapshot, openings};
use crate::step::{Action, Step, Stepper};
use crate::walk::Walk;
use crate::{Plan, Progress};

/// The work of setting the search up, and of judging a scene, in ticks.
const SETTING_UP: u64 = 20_000;
const JUDGING: u64 = 150;
/// A changed cell counts as this much clutter, and chance adds less than that.
const CLUTTER_OF_FACT: u32 = 4;
/// What a move or a shot counts as instead, in a thrifty search.
const CLUTTER_OF_KEY: u32 = 8;

/// What a search gives up for what.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// Drops each push that shows no new pair of facts.
    Hasty,
    /// Keeps those, which is slower.
    Thorough,
    /// Also prefers the scenes that take fewer moves and shots.
    Thrifty,
}

struct Node {
    snapshot: Snapshot,
    hash: u64,
    tank: Cell,
    reach: Cells,
    distance: u32,
    /// Moves and shots so far.
    effort: u32,
    parent: Option<u32>,
    /// An earlier node of the same scene, with the tank elsewhere.
    twin: Option<u32>,
}

pub struct Explorer {
    pub style: Style,
    start: Scene,
    estimator: Estimator,
    nodes: Vec<Node>,
    latest_by_hash: FxHashMap<u64, u32>,
    seen: Seen,
    agenda: Agenda,
    random: fastrand::Rng,
    plan: Option<Plan>,
    snapshot_bytes: usize,
    /// Kept to spare an allocation for each scene.
    recent: Vec<Fact>,
}

impl Explorer {
    /// The work done so far is its seed, so that each search finds other solutions.
    pub fn new(start: &Scene, style: Style, stepper: &mut Stepper) -> Self {
        let mut explorer = Self {
            style,
            start: start.clone(),
            estimator: Estimator::new(start),
            nodes: Vec::new(),
            latest_by_hash: FxHashMap::default(),
            seen: Seen::new(),
            agenda: Agenda::default(),
            random: fastrand::Rng::with_seed(stepper.work),
            plan: None,
            snapshot_bytes: 0,
            recent: Vec::new(),
        };
        stepper.work += SETTING_UP;
        for key in openings(start) {
            if let Step::Rests(tank) | Step::Changes(tank) = stepper.open(start, key) {
                explorer.add(start, None, tank, 0, stepper);
            }
        }
        explorer
    }

    pub fn bytes(&self) -> usize {
        const INDEX_ENTRIES: usize = 48;
        Seen::BYTES
            + self.snapshot_bytes
            + self.nodes.capacity() * (size_of::<Node>() + INDEX_ENTRIES)
    }

    pub fn advance(&mut self, stepper: &mut Stepper) -> Progress<Plan> {
        if let Some(plan) = self.plan.take() {
            return Progress::Found(plan);
        }
        match self.agenda.pop() {
            Some(node) => self.expand(node, stepper),
            None => return Progress::Exhausted,
        }
        Progress::Working
    }

    fn expand(&mut self, parent: u32, stepper: &mut Stepper) {
        let Node {
            ref snapshot,
            tank,
            effort,
            ..
        } = self.nodes[parent as usize];
        let mut scene = self.start.clone();
        scene.restore(snapshot, &self.start);

        let (mut walk, mut drives, mut efforts) = (Walk::new(&scene, tank), Vec::new(), [0; AREA]);
        while !walk.is_over() {
            walk.edge
                .iter()
                .for_each(|cell| efforts[cell.index()] = effort + walk.moves + 1);
            walk.advance(stepper, |from, action| drives.push((from, action)));
        }
        // Gives the cells from which the same action need not be tried.
        let mut attempt =
            |from: Cell, action| match stepper.act(&scene, from, action, &mut Cells::default()) {
                Step::Changes(tank) => {
                    self.add(&scene, Some(parent), tank, efforts[from.index()], stepper)
                }
                Step::Wins => {
                    self.plan = Some(self.plan_to(parent));
                    Cells::ALL
                }
                Step::Rests(_) => Cells::ALL,
                Step::Fails | Step::GoesOn => Cells::NONE,
            };
        for (from, action) in drives {
            attempt(from, action);
        }
        for heading in Direction::ALL {
            for target in scene.map.targets(walk.reach, heading).iter() {
                let mut untried = walk.reach & scene.map.line_of_fire(target, heading).collect();
                while let Some(from) = untried.iter().min_by_key(|cell| efforts[cell.index()]) {
                    untried -= attempt(from, Action::fire(heading)) | from.into();
                }
            }
        }
    }

    /// Adds the stepper's game, which came from a scene. Gives the tank's cells that this covers.
    fn add(
        &mut self,
        from: &Scene,
        parent: Option<u32>,
        tank: Cell,
        effort: u32,
        stepper: &mut Stepper,
    ) -> Cells {
        let change = from.change_to(&stepper.game);
        let hash = from.hash ^ change.hash;
        let twin = self.latest_by_hash.get(&hash).copied();
        let twins = std::iter::successors(twin, |&node| self.nodes[node as usize].twin);
        if let Some(reach) = twins
            .map(|node| self.nodes[node as usize].reach)
            .find(|reach| reach.contains(tank))
        {
            return reach;
        }

        let snapshot = from.snapshot_after(&change, &stepper.game, &self.start);
        self.recent.clear();
        self.recent.extend(
            change
                .cells
                .iter()
                .map(|cell| Fact::of(&stepper.game, cell)),
        );
        if let (Style::Hasty, Some(parent), [_, _]) = (self.style, parent, &self.recent[..])
            && !self.seen.has_new_pair(
                self.nodes[parent as usize].distance,
                &self.recent,
                &snapshot.facts,
            )
        {
            stepper.work += JUDGING / 10;
            return Cells::ALL;
        }

        let mut scene = from.clone();
        scene.apply(&change, &stepper.game, &self.start);
        (stepper.visited, stepper.work) = (Cells::NONE, stepper.work + JUDGING);
        let mut walk = Walk::new(&scene, tank);
        while !walk.is_over() {
            walk.advance(stepper, |_, _| {});
        }
        let (node, reach, mut distance) = (self.nodes.len() as u32, walk.reach, 0);
        if let Some(estimate) = self.estimator.estimate(&scene.map, reach) {
            distance = estimate.distance;
            let news = self.seen.note(&Sight {
                distance,
                places: reach | stepper.visited,
                targets: scene.map.within_shot(reach),
                facts: &snapshot.facts,
                recent: &self.recent,
            });
            let clutter = match self.style {
                Style::Thrifty => effort * CLUTTER_OF_KEY,
                Style::Hasty | Style::Thorough => snapshot.facts.len() as u32 * CLUTTER_OF_FACT,
            };
            self.agenda.push(
                node,
                &estimate,
                &news,
                reach,
                clutter + self.random.u32(..CLUTTER_OF_FACT),
            );
        }
        self.snapshot_bytes += snapshot.heap_bytes();
        self.latest_by_hash.insert(hash, node);
        self.nodes.push(Node {
            snapshot,
            hash,
            tank,
            reach,
            distance,
            effort,
            parent,
            twin,
        });
        if walk.has_won {
            self.plan = Some(self.plan_to(node));
        }
        reach
    }

    fn plan_to(&self, last: u32) -> Plan {
        let way_back = std::iter::successors(Some(last), |&node| self.nodes[node as usize].parent);
        way_back
            .map(|node| self.nodes[node as usize].hash)
            .collect()
    }
}
