//! Finding some solution quickly: best-first width search over changes of the board, in which
//! the likeliest actions of a scene are tried long before the others.
//!
//! It skips what seems pointless, so its failure proves nothing.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::agenda::{Agenda, Turn};
use crate::cells::{Cell, Cells};
use crate::estimate::{Estimate, Estimator, pushes_towards};
use crate::novelty::{Band, Seen, Sight};
use crate::policy::{self, Gain, Past, Patterns, Surroundings};
use crate::scene::{Fact, Scene, Snapshot, openings};
use crate::step::{Step, Stepper};
use crate::survey::{Candidate, survey};
use crate::walk::Walk;
use crate::{Plan, Progress};

/// The work of setting the search up, of judging a scene and of returning to one, in ticks.
const SETTING_UP: u64 = 20_000;
const JUDGING: u64 = 200;
const RETURNING: u64 = 40;
/// A changed cell counts as this much clutter, and chance adds less than that.
const CLUTTER_OF_FACT: u32 = 4;
/// What a move or a shot counts as instead, in a thrifty search.
const CLUTTER_OF_KEY: u32 = 8;
/// A turn tries the actions whose surprise is within this of the least.
const SURPRISE_IN_TURN: u8 = 1;

/// What a search gives up for what.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// Drops each push that shows no new pair of facts.
    Hasty,
    /// The same, but compares only scenes with equally many blocks left. It solves other levels.
    Wary,
    /// Keeps those pushes, which is slower.
    Thorough,
    /// Also prefers the scenes that take fewer moves and shots.
    Thrifty,
}

struct Node {
    snapshot: Snapshot,
    hash: u64,
    tank: Cell,
    reach: Cells,
    estimate: Estimate,
    /// Where its shots can land, by their last heading.
    targets: [Cells; 4],
    past: Past,
    /// Moves and shots so far.
    effort: u32,
    parent: Option<u32>,
    /// An earlier node of the same scene, with the tank elsewhere.
    twin: Option<u32>,
    /// Each with its surprise, the likeliest last. `None` until its first turn.
    untried: Option<Vec<(u8, Candidate)>>,
}

/// A node, and the action in it that has led to another.
type Origin = (u32, Candidate);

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
    heap_bytes: usize,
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
            heap_bytes: 0,
            recent: Vec::new(),
        };
        stepper.work += SETTING_UP;
        for key in openings(start) {
            if let Step::Rests(tank) | Step::Changes(tank) = stepper.open(start, key) {
                explorer.add(start, None, tank, stepper);
            }
        }
        explorer
    }

    pub fn bytes(&self) -> usize {
        const INDEX_ENTRIES: usize = 48;
        Seen::BYTES + self.heap_bytes + self.nodes.capacity() * (size_of::<Node>() + INDEX_ENTRIES)
    }

    pub fn advance(&mut self, stepper: &mut Stepper) -> Progress<Plan> {
        if let Some(plan) = self.plan.take() {
            return Progress::Found(plan);
        }
        match self.agenda.pop() {
            Some(turn) => self.take_turn(turn, stepper),
            None => return Progress::Exhausted,
        }
        Progress::Working
    }

    /// Each action that is possible along a plan, and whether it carries the plan on.
    pub fn examples(start: &Scene, plan: &Plan) -> Vec<(Patterns, bool)> {
        let stepper = &mut Stepper::new(start);
        let mut explorer = Self::new(start, Style::Thorough, stepper);
        let (mut examples, mut node) = (Vec::new(), 0);
        while explorer.plan.is_none() && (node as usize) < explorer.nodes.len() {
            let (scene, mut all) = (explorer.scene_of(node), Vec::new());
            explorer.survey(node, &scene, stepper, |it, patterns| {
                all.push((it, patterns))
            });
            for (candidate @ Candidate { from, action, .. }, patterns) in all {
                let step = stepper.act(&scene, from, action, &mut Cells::default());
                let Step::Changes(tank) = step else { continue };
                let hash = scene.hash ^ scene.change_to(&stepper.game).hash;
                let is_old = explorer
                    .latest_by_hash
                    .get(&hash)
                    .is_some_and(|&it| it <= node);
                let carries_on = plan.contains(&hash) && !is_old;
                examples.push((patterns, carries_on));
                if carries_on {
                    explorer.add(&scene, Some((node, candidate)), tank, stepper);
                }
            }
            node += 1;
        }
        examples
    }

    fn scene_of(&self, node: u32) -> Scene {
        let mut scene = self.start.clone();
        scene.restore(&self.nodes[node as usize].snapshot, &self.start);
        scene
    }

    /// Tries the likeliest of a node's untried actions, and leaves the others for a later turn.
    fn take_turn(&mut self, turn: Turn, stepper: &mut Stepper) {
        let (node, scene) = (turn.scene, self.scene_of(turn.scene));
        stepper.work += RETURNING;
        let untried = self.nodes[node as usize].untried.take();
        let mut untried = untried.unwrap_or_else(|| {
            let mut all = Vec::new();
            self.survey(node, &scene, stepper, |candidate, patterns| {
                all.push((policy::surprise(&patterns), candidate));
            });
            all.sort_by_key(|&(surprise, _)| Reverse(surprise));
            self.heap_bytes += all.capacity() * size_of::<(u8, Candidate)>();
            all
        });
        let least = untried.last().map_or(0, |&(surprise, _)| surprise);
        while let Some((_, candidate)) = untried.pop_if(|it| it.0 <= least + SURPRISE_IN_TURN) {
            self.attempt(&scene, (node, candidate), stepper);
        }
        if let Some(&(next, _)) = untried.last() {
            self.agenda.repeat(turn, next - least);
            self.nodes[node as usize].untried = Some(untried);
        }
    }

    fn survey(
        &mut self,
        node: u32,
        scene: &Scene,
        stepper: &mut Stepper,
        tell: impl FnMut(Candidate, Patterns),
    ) {
        let (node, map) = (&self.nodes[node as usize], &scene.map);
        let (towards_water, nearest_blocks) = pushes_towards(node.estimate.water, map);
        let surroundings = Surroundings {
            map,
            reach: node.reach,
            past: &node.past,
            displaced: scene.changed,
            way: self.estimator.way(map, node.reach),
            towards_water,
            nearest_blocks,
        };
        survey(scene, node.tank, &surroundings, stepper, tell);
    }

    /// Plays an action. A shot is also tried from those cells in line that it leaves out of reach.
    fn attempt(&mut self, scene: &Scene, origin @ (node, first): Origin, stepper: &mut Stepper) {
        let (map, action, heading) = (&scene.map, first.action, first.action.facing());
        let (mut next, mut untried) = (Some(first.from), self.nodes[node as usize].reach);
        while let Some(from) = next {
            untried -= match stepper.act(scene, from, action, &mut Cells::default()) {
                Step::Changes(tank) => self.add(scene, Some(origin), tank, stepper),
                Step::Wins => {
                    self.plan = Some(self.plan_to(node));
                    Cells::ALL
                }
                Step::Rests(_) => Cells::ALL,
                Step::Fails | Step::GoesOn => Cells::NONE,
            } | from.into();
            let target = (action.fires && untried.any()).then(|| map.target(from, heading));
            next = target.flatten().and_then(|target| {
                (map.line_of_fire(target, heading)).find(|&cell| untried.contains(cell))
            });
        }
    }

    /// Adds the stepper's game, which came from a scene. Gives the tank's cells that this covers.
    fn add(
        &mut self,
        from: &Scene,
        origin: Option<Origin>,
        tank: Cell,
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
        let facts = change.cells.iter().map(|it| Fact::of(&stepper.game, it));
        self.recent.extend(facts);
        let parent = origin.map(|(node, candidate)| (&self.nodes[node as usize], candidate));
        if let (Style::Hasty | Style::Wary, Some((parent, _)), [_, _]) =
            (self.style, parent, &self.recent[..])
            && !(self.seen).has_new_pair(self.band(&parent.estimate), &self.recent, &snapshot.facts)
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
        let estimate = self.estimator.estimate(&scene.map, walk.reach);
        let mut node = Node {
            snapshot,
            hash,
            tank,
            reach: walk.reach,
            estimate: estimate.unwrap_or_default(),
            targets: scene.map.within_shot(walk.reach),
            past: Past::default(),
            effort: parent.map_or(0, |(parent, it)| parent.effort + u32::from(it.moves) + 1),
            parent: origin.map(|(node, _)| node),
            twin,
            untried: None,
        };
        if let Some((parent, candidate)) = parent {
            node.past = Past {
                heading: Some(candidate.last_heading),
                changed: change.cells,
                targets: parent.targets,
                gain: node.gain_over(parent),
            };
        }
        let place = self.nodes.len() as u32;
        if estimate.is_some() {
            self.queue(place, &node, stepper.visited);
        }
        self.heap_bytes += node.snapshot.heap_bytes();
        self.latest_by_hash.insert(hash, place);
        self.nodes.push(node);
        if walk.has_won {
            self.plan = Some(self.plan_to(place));
        }
        walk.reach
    }

    fn band(&self, estimate: &Estimate) -> Band {
        let blocks = (self.style == Style::Wary).then_some(estimate.spare_blocks);
        Band::new(estimate.distance, blocks)
    }

    /// `visited` is where rides have taken the tank, dead or alive.
    fn queue(&mut self, place: u32, node: &Node, visited: Cells) {
        let facts = &node.snapshot.facts;
        let news = self.seen.note(&Sight {
            distance: node.estimate.distance,
            band: self.band(&node.estimate),
            places: node.reach | visited,
            targets: node.targets,
            facts,
            recent: &self.recent,
        });
        let clutter = match self.style {
            Style::Thrifty => node.effort * CLUTTER_OF_KEY,
            _ => facts.len() as u32 * CLUTTER_OF_FACT,
        };
        let clutter = clutter + self.random.u32(..CLUTTER_OF_FACT);
        (self.agenda).push(place, &node.estimate, &news, node.reach, clutter);
    }

    fn plan_to(&self, last: u32) -> Plan {
        let way_back = std::iter::successors(Some(last), |&node| self.nodes[node as usize].parent);
        way_back
            .map(|node| self.nodes[node as usize].hash)
            .collect()
    }
}

impl Node {
    fn gain_over(&self, parent: &Self) -> Gain {
        let (now, before) = (&self.estimate, &parent.estimate);
        match () {
            () if now.distance < before.distance => Gain::Distance,
            () if now.distance > before.distance => Gain::Loss,
            () if self.reach.len() > parent.reach.len() + 1 => Gain::Room,
            () if now.pushes < before.pushes => Gain::Pushes,
            () => Gain::Nothing,
        }
    }
}
