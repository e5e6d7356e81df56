//! A solution as its changes of the board, with the driving between them left open.

use lasertank::rules::{Key, Score};

use crate::Plan;
use crate::cells::{Cell, Cells};
use crate::scene::{Scene, openings};
use crate::solution::Solution;
use crate::step::{Action, Step, Stepper};
use crate::walk::Walk;

/// An action that changes the scene, or wins.
#[derive(Clone, Copy)]
pub struct Deed {
    pub from: Cell,
    action: Action,
    /// What a shot lands on first.
    target: Option<Cell>,
    /// The hash of its change.
    effect: u64,
    /// Whether any cell will do that gives the same effect.
    pub is_loose: bool,
}

/// The position before a deed.
#[derive(Clone)]
pub struct Stage {
    pub scene: Scene,
    pub tank: Cell,
    pub score: Score,
}

pub enum Done {
    Changed(Deed),
    Won(Deed),
}

pub struct Route {
    pub deeds: Vec<Deed>,
    /// One before each deed, and one before the drive to the flag.
    pub stages: Vec<Stage>,
    pub score: Score,
}

impl Route {
    /// `None` if the solution has a ride too long to be tried again and again.
    pub fn of(start: &Scene, solution: &Solution, stepper: &mut Stepper) -> Option<Self> {
        let keys = &solution.keys;
        let opening = keys.first().copied().filter(|_| openings(start) != [None]);
        let (Step::Rests(tank) | Step::Changes(tank)) = stepper.open(start, opening) else {
            return None;
        };
        let mut stage = Stage {
            scene: start.clone(),
            tank,
            score: stepper.game.score(),
        };
        stage
            .scene
            .apply(&start.change_to(&stepper.game), &stepper.game, start);
        let (mut facing, mut deeds, mut stages) =
            (stepper.game.tank().facing, Vec::new(), vec![stage.clone()]);
        for &key in &keys[usize::from(opening.is_some())..] {
            let action = match key {
                Key::Fire => Action::fire(facing),
                Key::Arrow(way) if std::mem::replace(&mut facing, way) == way => Action::drive(way),
                _ => continue,
            };
            match stepper.act(&stage.scene, stage.tank, action, &mut Cells::default()) {
                Step::Rests(tank) => {
                    (stage.tank, stage.score) = (tank, action.added_to(stage.score))
                }
                Step::Wins if !action.fires => break,
                Step::Changes(_) | Step::Wins => {
                    deeds.push(stage.take(stage.tank, action, stepper, start));
                    stages.push(stage.clone());
                }
                Step::Fails | Step::GoesOn => return None,
            }
        }
        Some(Self {
            deeds,
            stages,
            score: solution.score,
        })
    }

    pub fn plan(&self) -> Plan {
        self.stages.iter().map(|stage| stage.scene.hash).collect()
    }

    pub fn bytes(&self) -> usize {
        self.stages.capacity() * (size_of::<Stage>() + size_of::<Deed>())
    }
}

impl Stage {
    /// Goes to the nearest cell from which a deed has its effect, and does it.
    pub fn perform(&mut self, deed: &Deed, stepper: &mut Stepper, start: &Scene) -> Option<Done> {
        let map = &self.scene.map;
        let mut places = match deed.target {
            Some(target) if map.open.contains(target) => return None,
            Some(target) => map.line_of_fire(target, deed.action.facing()).collect(),
            None => Cells::from(deed.from),
        };
        if !deed.is_loose && places.contains(deed.from) {
            places = deed.from.into();
        }
        let mut walk = Walk::new(&self.scene, self.tank);
        while walk.edge.any() && (places - (walk.reach - walk.edge)).any() {
            for from in (walk.edge & places).iter() {
                let step = stepper.act(&self.scene, from, deed.action, &mut Cells::default());
                if step == Step::Wins
                    || matches!(step, Step::Changes(_))
                        && self.scene.change_to(&stepper.game).hash == deed.effect
                {
                    self.score.moves += walk.moves;
                    let deed = self.take(from, deed.action, stepper, start);
                    return Some(if step == Step::Wins {
                        Done::Won(deed)
                    } else {
                        Done::Changed(deed)
                    });
                }
            }
            walk.advance(stepper, |_, _| {});
        }
        None
    }

    /// Moves on to the stepper's game, to which an action has just led.
    fn take(&mut self, from: Cell, action: Action, stepper: &mut Stepper, start: &Scene) -> Deed {
        let change = self.scene.change_to(&stepper.game);
        let target = self
            .scene
            .map
            .target(from, action.facing())
            .filter(|_| action.fires);
        self.scene.apply(&change, &stepper.game, start);
        (self.tank, self.score) = (
            Cell::at(stepper.game.tank().pos),
            action.added_to(self.score),
        );
        stepper.work += 25;
        Deed {
            from,
            action,
            target,
            effect: change.hash,
            is_loose: false,
        }
    }

    /// The score on driving to a flag from here.
    pub fn finish(&self, stepper: &mut Stepper) -> Option<Score> {
        let mut walk = Walk::new(&self.scene, self.tank);
        while !walk.is_over() {
            walk.advance(stepper, |_, _| {});
        }
        walk.has_won.then_some(Score {
            moves: self.score.moves + walk.moves,
            ..self.score
        })
    }
}
