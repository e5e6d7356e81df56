//! Shortening a solution by leaving out its changes of the board, and by reordering them.

use lasertank::rules::{Key, Score};

use crate::cells::{Cell, Cells};
use crate::scene::{Scene, openings};
use crate::step::{Action, Step, Stepper};
use crate::walk::Walk;
use crate::{Plan, Progress};

/// It gives up after this many variations in a row that gain nothing.
const FAILURES_FOR_EACH_DEED: usize = 50;

/// An action that changes the scene, or wins.
#[derive(Clone, Copy)]
struct Deed {
    from: Cell,
    action: Action,
    /// What a shot lands on first.
    target: Option<Cell>,
    /// The hash of its change.
    effect: u64,
    /// Whether any cell will do that gives the same effect.
    is_loose: bool,
}

/// The position before a deed.
#[derive(Clone)]
struct Stage {
    scene: Scene,
    tank: Cell,
    score: Score,
}

enum Done {
    Changed(Deed),
    Won(Deed),
}

pub struct Rearranger {
    start: Scene,
    deeds: Vec<Deed>,
    /// One before each deed, and one before the drive to the flag.
    stages: Vec<Stage>,
    score: Score,
    random: fastrand::Rng,
    /// Each deed is left out in turn, from the last, before chance takes over.
    undropped: usize,
    failures: usize,
}

impl Rearranger {
    /// `None` if the solution has a ride too long to be tried again and again.
    pub fn new(start: &Scene, keys: &[Key], score: Score, stepper: &mut Stepper) -> Option<Self> {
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
        let random = fastrand::Rng::with_seed(stepper.work);
        Some(Self {
            start: start.clone(),
            undropped: deeds.len(),
            deeds,
            stages,
            score,
            random,
            failures: 0,
        })
    }

    pub fn plan(&self) -> Plan {
        self.stages.iter().map(|stage| stage.scene.hash).collect()
    }

    /// Tries one variation. It gives its plan once many in a row have gained nothing.
    pub fn advance(&mut self, stepper: &mut Stepper) -> Progress<Plan> {
        let count = self.deeds.len();
        if count == 0 || self.failures > count * FAILURES_FOR_EACH_DEED {
            return Progress::Found(self.plan());
        }
        self.failures += 1;
        let mut deeds = self.deeds.clone();
        let is_sweeping = self.undropped > 0;
        self.undropped = self.undropped.min(count).saturating_sub(1);
        let first = if is_sweeping {
            self.undropped
        } else {
            self.random.usize(..count)
        };
        let middle = if is_sweeping {
            first + 1
        } else {
            self.run_from(first)
        };
        let last = (!is_sweeping && middle < count && self.random.u8(..4) > 0)
            .then(|| self.run_from(middle));
        for seam in [first, middle, last.unwrap_or(middle)] {
            if let Some(deed) = deeds.get_mut(seam) {
                deed.is_loose = self.random.u8(..4) > 0;
            }
        }
        match last {
            Some(last) => deeds[first..last].rotate_left(middle - first),
            None => drop(deeds.drain(first..middle)),
        }
        self.adopt_if_no_worse(&deeds, first, last, stepper);
        Progress::Working
    }

    /// The end of a run of deeds, mostly a short one.
    fn run_from(&mut self, first: usize) -> usize {
        let longest = (self.deeds.len() - first).min(1 << self.random.u32(..7));
        first + self.random.usize(1..=longest)
    }

    /// The deeds are as before up to `first`. If they were only reordered, they are from `rejoin` on
    /// too; otherwise those that no longer work are left out.
    fn adopt_if_no_worse(
        &mut self,
        deeds: &[Deed],
        first: usize,
        rejoin: Option<usize>,
        stepper: &mut Stepper,
    ) -> Option<()> {
        let (mut stage, mut done, mut stages) =
            (self.stages[first].clone(), Vec::new(), Vec::new());
        let mut has_won = false;
        for (index, deed) in deeds.iter().enumerate().skip(first) {
            let old = &self.stages[index];
            let is_behind = rejoin.is_some_and(|rejoin| index >= rejoin)
                && old.tank == stage.tank
                && old.score < stage.score;
            if is_behind || stage.score > self.score {
                return None;
            }
            match stage.perform(deed, stepper, &self.start) {
                Some(Done::Changed(deed)) => done.push(deed),
                Some(Done::Won(deed)) => {
                    done.push(deed);
                    has_won = true;
                }
                None if rejoin.is_some() => return None,
                None => continue,
            }
            stages.push(stage.clone());
            if has_won {
                break;
            }
        }
        let score = if has_won {
            stage.score
        } else {
            stage.finish(stepper)?
        };
        if score < self.score {
            self.failures = 0;
        }
        (score <= self.score).then(|| {
            self.score = score;
            self.deeds.splice(first.., done);
            self.stages.splice(first + 1.., stages);
        })
    }
}

impl Stage {
    /// Goes to the nearest cell from which a deed has its effect, and does it.
    fn perform(&mut self, deed: &Deed, stepper: &mut Stepper, start: &Scene) -> Option<Done> {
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
    fn finish(&self, stepper: &mut Stepper) -> Option<Score> {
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
