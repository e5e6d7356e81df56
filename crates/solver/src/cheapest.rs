//! The best score: Dijkstra's search over scenes and the tank's cells.
//!
//! Without a plan to keep to it is exhaustive. Scenes are compared whole, and every ride is followed
//! until it ends or repeats.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use indexmap::IndexMap;
use lasertank::rules::{Direction, Game, Key, Replay, Score};
use rustc_hash::FxBuildHasher;

use crate::cells::{Cell, Cells};
use crate::scene::{Scene, Snapshot, openings};
use crate::step::{Action, LONG_RIDE, Roads, Step, Stepper};
use crate::{Plan, Progress};

/// How a position was reached.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Origin {
    /// A place among the openings.
    Opening(u8),
    /// An action in a settled position.
    After(u32, Action),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Arrival {
    score: Score,
    /// A scene and the tank's cell, or `None` for a win.
    position: Option<(u32, Cell)>,
    origin: Origin,
}

#[derive(Default)]
struct Visits {
    settled: Cells,
    ridden: Cells,
}

/// A ride that has to end before the search goes on.
struct Ride {
    replay: Replay<'static>,
    score: Score,
    origin: Origin,
}

pub struct Cheapest {
    start: Scene,
    plan: Option<Plan>,
    scenes: IndexMap<Snapshot, Visits, FxBuildHasher>,
    /// The scene last looked at, and its place in `scenes`.
    scene: Scene,
    place: usize,
    arrivals: BinaryHeap<Reverse<Arrival>>,
    settled: Vec<Origin>,
    rides: Vec<Ride>,
    snapshot_bytes: usize,
}

impl Cheapest {
    pub fn new(start: &Scene, plan: Option<Plan>, stepper: &mut Stepper) -> Self {
        let first = start.snapshot_after(&start.change_to(&start.game), &start.game, start);
        let mut search = Self {
            start: start.clone(),
            plan,
            scenes: IndexMap::from_iter([(first, Visits::default())]),
            scene: start.clone(),
            place: 0,
            arrivals: BinaryHeap::new(),
            settled: Vec::new(),
            rides: Vec::new(),
            snapshot_bytes: 0,
        };
        for (index, key) in (0..).zip(openings(start)) {
            let step = stepper.open(start, key);
            search.arrive(
                step,
                &stepper.game,
                stepper.game.score(),
                Origin::Opening(index),
            );
        }
        search
    }

    pub fn bytes(&self) -> usize {
        const INDEX_ENTRY: usize = 24;
        self.snapshot_bytes
            + self.scenes.capacity() * (size_of::<(Snapshot, Visits)>() + INDEX_ENTRY)
            + self.arrivals.capacity() * size_of::<Arrival>()
            + self.settled.capacity() * size_of::<Origin>()
    }

    /// `Exhausted` means that no win scores better than `to_beat`.
    pub fn advance(&mut self, to_beat: Option<Score>, stepper: &mut Stepper) -> Progress<Vec<Key>> {
        if let Some(mut ride) = self.rides.pop() {
            stepper.work += LONG_RIDE;
            match Step::of(ride.replay.run(LONG_RIDE), ride.replay.game(), &self.scene) {
                Step::GoesOn => self.rides.push(ride),
                step => self.arrive(step, ride.replay.game(), ride.score, ride.origin),
            }
            return Progress::Working;
        }
        let next = self.arrivals.pop().map(|Reverse(arrival)| arrival);
        let Some(arrival) = next.filter(|arrival| to_beat.is_none_or(|best| arrival.score < best))
        else {
            return Progress::Exhausted;
        };
        stepper.work += 4;
        match arrival.position {
            None => return Progress::Found(self.keys_to(arrival.origin)),
            Some((place, tank)) if self.scenes[place as usize].settled.contains(tank) => {}
            Some((place, tank)) => {
                self.look_at(place as usize, stepper);
                self.scenes[self.place].settled.insert(tank);
                self.settled.push(arrival.origin);
                self.expand(tank, arrival.score, stepper);
            }
        }
        Progress::Working
    }

    fn look_at(&mut self, place: usize, stepper: &mut Stepper) {
        if std::mem::replace(&mut self.place, place) != place
            && let Some((snapshot, _)) = self.scenes.get_index(place)
        {
            stepper.work += 15 + snapshot.facts.len() as u64 / 2;
            self.scene.restore(snapshot, &self.start);
        }
    }

    fn expand(&mut self, tank: Cell, score: Score, stepper: &mut Stepper) {
        let (parent, roads) = (self.settled.len() as u32 - 1, Roads::of(&self.scene));
        for heading in Direction::ALL {
            let Some(ahead) = tank.step(heading) else {
                continue;
            };
            let (drive, fire) = (Action::drive(heading), Action::fire(heading));
            if roads.quiet.contains(ahead) {
                self.queue(
                    drive.added_to(score),
                    self.place,
                    ahead,
                    Origin::After(parent, drive),
                );
            }
            let has_target = self.scene.map.target(tank, heading).is_some();
            for (action, matters) in [(drive, roads.eventful.contains(ahead)), (fire, has_target)] {
                if matters {
                    // Drives come in the order of their cost, but a later shot may cost less.
                    let ridden = if action.fires {
                        &mut Cells::default()
                    } else {
                        &mut self.scenes[self.place].ridden
                    };
                    let step = stepper.act(&self.scene, tank, action, ridden);
                    stepper.work += 8;
                    self.arrive(
                        step,
                        &stepper.game,
                        action.added_to(score),
                        Origin::After(parent, action),
                    );
                }
            }
        }
    }

    fn arrive(&mut self, step: Step, game: &Game, score: Score, origin: Origin) {
        match step {
            Step::Rests(tank) => self.queue(score, self.place, tank, origin),
            Step::Changes(tank) => {
                if let Some(place) = self.admit(game) {
                    self.queue(score, place, tank, origin);
                }
            }
            Step::Wins => self.arrivals.push(Reverse(Arrival {
                score,
                position: None,
                origin,
            })),
            Step::GoesOn => self.rides.push(Ride {
                replay: Replay::new(*game, &[]),
                score,
                origin,
            }),
            Step::Fails => {}
        }
    }

    /// The place of a game's scene, unless that lies outside the plan.
    fn admit(&mut self, game: &Game) -> Option<usize> {
        let change = self.scene.change_to(game);
        let hash = self.scene.hash ^ change.hash;
        if self.plan.as_ref().is_some_and(|plan| !plan.contains(&hash)) {
            return None;
        }
        let entry = self
            .scenes
            .entry(self.scene.snapshot_after(&change, game, &self.start));
        let place = entry.index();
        entry.or_insert_with_key(|snapshot| {
            self.snapshot_bytes += snapshot.heap_bytes();
            Visits::default()
        });
        Some(place)
    }

    fn queue(&mut self, score: Score, place: usize, tank: Cell, origin: Origin) {
        if !self.scenes[place].settled.contains(tank) {
            self.arrivals.push(Reverse(Arrival {
                score,
                position: Some((place as u32, tank)),
                origin,
            }));
        }
    }

    fn keys_to(&self, mut origin: Origin) -> Vec<Key> {
        let mut actions = Vec::new();
        let opening = loop {
            match origin {
                Origin::Opening(index) => break openings(&self.start)[usize::from(index)],
                Origin::After(parent, action) => {
                    actions.push(action);
                    origin = self.settled[parent as usize];
                }
            }
        };
        let mut facing = match opening {
            Some(Key::Arrow(direction)) => direction,
            _ => self.start.game.tank().facing,
        };
        let mut keys = Vec::from_iter(opening);
        for action in actions.into_iter().rev() {
            if std::mem::replace(&mut facing, action.facing()) != facing {
                keys.push(Key::Arrow(facing));
            }
            keys.push(action.key());
        }
        keys
    }
}
