//! Shortening a solution by leaving out its changes of the board, and by reordering them.

use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;

use crate::route::{Deed, Done, Route, Stage};
use crate::scene::Scene;
use crate::step::Stepper;

/// An omission that makes more deeds than this fail is given up.
const MOST_SKIPPED: usize = 24;

pub struct Rearranger {
    random: fastrand::Rng,
    /// Each deed is left out in turn, from the last, before chance takes over.
    undropped: usize,
    patience: usize,
    failures: usize,
}

impl Rearranger {
    /// It gives up after `patience` variations for each deed in a row that gain nothing.
    pub fn new(patience: usize, stepper: &Stepper) -> Self {
        Self {
            random: fastrand::Rng::with_seed(stepper.work),
            undropped: usize::MAX,
            patience,
            failures: 0,
        }
    }

    /// Tries one variation, and keeps it if it is no worse.
    pub fn advance(
        &mut self,
        route: &mut Route,
        start: &Scene,
        stepper: &mut Stepper,
    ) -> ControlFlow<()> {
        let (count, score) = (route.deeds.len(), route.score);
        if self.failures >= count * self.patience {
            return Break(());
        }
        let is_sweeping = self.undropped > 0;
        self.undropped = self.undropped.min(count).saturating_sub(1);
        let variation = if is_sweeping {
            self.omission(route, self.undropped..self.undropped + 1)
        } else {
            let first = self.random.usize(..count);
            let middle = self.run_from(first, count);
            if middle < count && self.random.u8(..8) > 0 {
                self.exchange(route, first, middle)
            } else {
                self.omission(route, first..middle)
            }
        };
        variation.adopt_if_no_worse(route, start, stepper);
        self.failures = if route.score < score {
            0
        } else {
            self.failures + 1
        };
        Continue(())
    }

    fn omission(&mut self, route: &Route, run: Range<usize>) -> Variation {
        let next = route.deeds.get(run.end).map(|&deed| self.loosened(deed));
        Variation {
            replaced: run.start..run.end + usize::from(next.is_some()),
            deeds: Vec::from_iter(next),
            may_skip: true,
        }
    }

    /// Puts the run of deeds from `first` to `middle` behind the run that follows it.
    fn exchange(&mut self, route: &Route, first: usize, middle: usize) -> Variation {
        let count = route.deeds.len();
        let last = self.run_from(middle, count);
        let replaced = first..count.min(last + 1);
        let mut deeds = route.deeds[replaced.clone()].to_vec();
        for seam in [first, middle, last] {
            if let Some(deed) = deeds.get_mut(seam - first) {
                *deed = self.loosened(*deed);
            }
        }
        deeds[..last - first].rotate_left(middle - first);
        Variation {
            replaced,
            deeds,
            may_skip: false,
        }
    }

    /// A deed that follows another than before is mostly best done from the nearest place.
    fn loosened(&mut self, mut deed: Deed) -> Deed {
        deed.is_loose = self.random.u8(..4) > 0;
        deed
    }

    /// The end of a run of deeds, mostly a short one.
    fn run_from(&mut self, first: usize, count: usize) -> usize {
        let longest = (count - first).min(1 << self.random.u32(..7));
        first + self.random.usize(1..=longest)
    }
}

/// Other deeds in the place of some of a route's.
struct Variation {
    replaced: Range<usize>,
    deeds: Vec<Deed>,
    /// Whether the deeds that no longer work are left out too.
    may_skip: bool,
}

impl Variation {
    fn adopt_if_no_worse(
        &self,
        route: &mut Route,
        start: &Scene,
        stepper: &mut Stepper,
    ) -> Option<()> {
        let first = self.replaced.start;
        let mut stage = route.stages[first].clone();
        let (mut deeds, mut stages, mut skipped) = (Vec::new(), Vec::new(), 0);
        let new = self.deeds.iter().map(|deed| (deed, None));
        let old = route
            .deeds
            .iter()
            .zip((0..).map(Some))
            .skip(self.replaced.end);
        // The place from which the route stays as it is, and whether a deed has won.
        let (mut rejoined, mut has_won) = (None, false);
        stepper.work += 5;
        for (deed, place) in new.chain(old) {
            if let Some(place) = place {
                let old: &Stage = &route.stages[place];
                if old.tank == stage.tank && old.score < stage.score {
                    return None;
                }
                if old.tank == stage.tank && old.scene.hash == stage.scene.hash {
                    rejoined = Some(place);
                    break;
                }
            }
            if stage.score > route.score || skipped > MOST_SKIPPED {
                return None;
            }
            match stage.perform(deed, stepper, start) {
                Some(Done::Changed(deed)) => deeds.push(deed),
                Some(Done::Won(deed)) => {
                    deeds.push(deed);
                    has_won = true;
                }
                None if self.may_skip => {
                    skipped += 1;
                    continue;
                }
                None => return None,
            }
            stages.push(stage.clone());
            if has_won {
                break;
            }
        }
        let end = rejoined.unwrap_or(route.deeds.len());
        if rejoined.is_some() {
            let old = route.stages[end].score;
            let later = route.stages[end + 1..]
                .iter_mut()
                .map(|stage| &mut stage.score);
            for score in later.chain([&mut route.score]) {
                score.moves = score.moves - old.moves + stage.score.moves;
                score.shots = score.shots - old.shots + stage.score.shots;
            }
        } else {
            let score = if has_won {
                stage.score
            } else {
                stage.finish(stepper)?
            };
            route.score = Some(score).filter(|&score| score <= route.score)?;
        }
        route.deeds.splice(first..end, deeds);
        route.stages.splice(first + 1..=end, stages);
        Some(())
    }
}
