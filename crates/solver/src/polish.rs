//! Turning a plan into keys, and making them shorter until nothing helps.

use lasertank::rules::Score;

use crate::cheapest::Cheapest;
use crate::rearrange::Rearranger;
use crate::route::Route;
use crate::scene::Scene;
use crate::solution::Solution;
use crate::step::Stepper;
use crate::vicinity::Vicinity;
use crate::{Plan, Progress};

/// The limits of the scenes for each stage in a search of a route's vicinity.
const NARROWEST: usize = 4;
const WIDEST_IF_BRIEF: usize = 6;
const WIDEST: usize = 1 << 20;

/// How long a polisher goes on without a gain.
#[derive(Clone, Copy)]
pub enum Effort {
    /// Long enough to tell whether a solution is worth more.
    Brief,
    Unlimited,
}

enum Tool {
    /// Finds the best keys through the scenes of a plan.
    Reroute(Box<Cheapest>),
    Rearrange(Rearranger),
    Search(Box<Vicinity>),
}

/// It takes turns between rearranging a route and searching its vicinity, which widens for as long
/// as that gains nothing. Each gain goes through a search for the best keys.
pub struct Polisher {
    tool: Tool,
    effort: Effort,
    /// `None` before the first solution, and for one that has a very long ride.
    route: Option<Route>,
    width: usize,
    /// That of the last solution that it gave.
    score: Option<Score>,
}

impl Polisher {
    pub fn new(start: &Scene, plan: Plan, effort: Effort, stepper: &mut Stepper) -> Self {
        Self {
            tool: reroute(start, plan, stepper),
            effort,
            route: None,
            width: NARROWEST,
            score: None,
        }
    }

    pub fn score(&self) -> Option<Score> {
        self.score
    }

    pub fn bytes(&self) -> usize {
        let route = self.route.as_ref().map_or(0, Route::bytes);
        route
            + match &self.tool {
                Tool::Reroute(search) => search.bytes(),
                Tool::Rearrange(_) => route,
                Tool::Search(search) => search.bytes(),
            }
    }

    /// Gives each solution that is better than its last.
    pub fn advance(&mut self, start: &Scene, stepper: &mut Stepper) -> Progress<Solution> {
        match (&mut self.tool, &mut self.route) {
            (Tool::Reroute(search), _) => match search.advance(self.score, stepper) {
                Progress::Working => {}
                Progress::Exhausted => return self.widen(stepper),
                Progress::Found(keys) => {
                    let Some(solution) = Solution::replayed(start.game, keys) else {
                        return Progress::Exhausted;
                    };
                    self.score = Some(solution.score);
                    self.route = Route::of(start, &solution, stepper);
                    self.width = (self.width * 2 / 3).max(NARROWEST);
                    self.rearrange(stepper);
                    return Progress::Found(solution);
                }
            },
            (_, None) => return Progress::Exhausted,
            (Tool::Rearrange(rearranger), Some(route)) => {
                if rearranger.advance(route, start, stepper).is_break() {
                    self.tool = if Some(route.score) < self.score {
                        reroute(start, route.plan(), stepper)
                    } else {
                        Tool::Search(Box::new(Vicinity::new(start, route, self.width, stepper)))
                    };
                }
            }
            (Tool::Search(search), Some(_)) => match search.advance(stepper) {
                Progress::Working => {}
                Progress::Found(plan) => self.tool = reroute(start, plan, stepper),
                Progress::Exhausted => return self.widen(stepper),
            },
        }
        Progress::Working
    }

    fn widen(&mut self, stepper: &Stepper) -> Progress<Solution> {
        self.width += self.width / 2;
        let widest = match self.effort {
            Effort::Brief => WIDEST_IF_BRIEF,
            Effort::Unlimited => WIDEST,
        };
        if self.route.is_none() || self.width > widest {
            return Progress::Exhausted;
        }
        self.rearrange(stepper);
        Progress::Working
    }

    fn rearrange(&mut self, stepper: &Stepper) {
        self.tool = Tool::Rearrange(Rearranger::new(self.width, stepper));
    }
}

fn reroute(start: &Scene, plan: Plan, stepper: &mut Stepper) -> Tool {
    Tool::Reroute(Box::new(Cheapest::new(start, Some(plan), stepper)))
}
