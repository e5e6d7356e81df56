//! Turning a plan into keys, and making them shorter until nothing helps.

use lasertank::rules::Score;

use crate::cheapest::{Cheapest, Corridor};
use crate::rearrange::Rearranger;
use crate::scene::Scene;
use crate::solution::Solution;
use crate::step::Stepper;
use crate::{Plan, Progress};

enum Tool {
    Reroute(Box<Cheapest>),
    Rearrange(Box<Rearranger>),
}

/// It takes turns between rearranging and the best route through a corridor, which widens for as
/// long as that gains nothing.
pub struct Polisher {
    tool: Tool,
    plan: Plan,
    radius: u8,
    widest: u8,
    score: Option<Score>,
}

impl Polisher {
    pub fn new(start: &Scene, plan: Plan, widest: u8, stepper: &mut Stepper) -> Self {
        Self {
            tool: reroute(start, &plan, 0, stepper),
            plan,
            radius: 0,
            widest,
            score: None,
        }
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn score(&self) -> Option<Score> {
        self.score
    }

    pub fn bytes(&self) -> usize {
        match &self.tool {
            Tool::Reroute(search) => search.bytes(),
            Tool::Rearrange(_) => self.plan.len() * size_of::<Scene>() * 2,
        }
    }

    /// Gives each solution that is better than its last.
    pub fn advance(&mut self, start: &Scene, stepper: &mut Stepper) -> Progress<Solution> {
        match &mut self.tool {
            Tool::Rearrange(rearranger) => {
                if let Progress::Found(plan) = rearranger.advance(stepper) {
                    (self.tool, self.radius) = (reroute(start, &plan, 0, stepper), 0);
                    self.plan = plan;
                }
            }
            Tool::Reroute(search) => match search.advance(self.score, stepper) {
                Progress::Working => {}
                Progress::Exhausted if self.radius == self.widest => return Progress::Exhausted,
                Progress::Exhausted => {
                    self.radius += 1;
                    self.tool = reroute(start, &self.plan, self.radius, stepper);
                }
                Progress::Found(keys) => {
                    let Some(solution) = Solution::replayed(start.game, keys) else {
                        return Progress::Exhausted;
                    };
                    self.score = Some(solution.score);
                    if let Some(rearranger) =
                        Rearranger::new(start, &solution.keys, solution.score, stepper)
                    {
                        self.plan = rearranger.plan();
                        self.tool = Tool::Rearrange(Box::new(rearranger));
                    }
                    return Progress::Found(solution);
                }
            },
        }
        Progress::Working
    }
}

fn reroute(start: &Scene, plan: &Plan, radius: u8, stepper: &mut Stepper) -> Tool {
    Tool::Reroute(Box::new(Cheapest::new(
        start,
        Some(Corridor {
            plan: plan.clone(),
            radius,
        }),
        stepper,
    )))
}
