//! Sharing the time between finding, shortening and proving.

use lasertank::rules::{Game, Key, Layout, Score};

use crate::cheapest::Cheapest;
use crate::explore::{Explorer, Style};
use crate::polish::{Effort, Polisher};
use crate::scene::Scene;
use crate::solution::Solution;
use crate::step::Stepper;
use crate::{Plan, Progress};

/// The work of one [`Solver::advance`], in ticks: about a millisecond.
const SLICE: u64 = 60_000;

/// How far apart the members of a team begin to count their work, which seeds their searches.
const WORK_BETWEEN_MEMBERS: u64 = 1 << 44;

/// How a [`Solver`] uses what it is given.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// Whether most of the time goes to the proof, instead of to finding and shortening.
    pub seeks_proof: bool,
    /// Roughly the most bytes that it holds. A search that outgrows its part is given up.
    pub memory: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            seeks_proof: false,
            memory: 1 << 30,
        }
    }
}

/// Finding one more solution, and giving it a first polish.
enum Attempt {
    Exploring(Box<Explorer>),
    Polishing(Polisher),
}

#[derive(Clone, Copy)]
enum Job {
    Attempt,
    Polish,
    Prove,
}

/// A search for the best solution of one level. The same calls always give the same result.
pub struct Solver {
    options: Options,
    start: Scene,
    stepper: Stepper,
    attempt: Option<Attempt>,
    /// Works on the best of the attempts.
    polisher: Option<Polisher>,
    prover: Option<Cheapest>,
    /// The slices that each job has had, weighted by its share.
    spent: [u64; 3],
    solution: Option<Solution>,
    is_proven: bool,
    /// Its place among the solvers that work on the same position.
    pub(crate) member: usize,
    /// Whether it spends its time on the win that it has, instead of looking for others.
    is_shortening: bool,
}

impl Solver {
    /// A search that has not begun.
    pub fn new(layout: &Layout, options: Options) -> Self {
        Self::starting_at(&Game::new(layout), options)
    }

    /// A search from a position, or `None` if the game is over or still moving. The keys of its
    /// solutions continue that game, and their scores include the game's.
    pub fn from_position(game: &Game, options: Options) -> Option<Self> {
        (game.is_at_rest() && game.outcome().is_none()).then(|| Self::starting_at(game, options))
    }

    fn starting_at(game: &Game, options: Options) -> Self {
        let start = Scene::of(game);
        let mut stepper = Stepper::new(&start);
        Self {
            attempt: Some(explore(&start, Style::Hasty, &mut stepper)),
            polisher: None,
            prover: Some(Cheapest::new(&start, None, &mut stepper)),
            options,
            start,
            stepper,
            spent: [0; 3],
            solution: None,
            is_proven: false,
            member: 0,
            is_shortening: false,
        }
    }

    /// Makes a new solver one of several on the same position, counted from 0. Each searches
    /// differently, and only member 0 proves. Pass each one's solutions to the others'
    /// [`offer`](Self::offer), and divide [`Options::memory`] among them.
    #[must_use]
    pub fn as_member(mut self, member: usize) -> Self {
        if member > 0 {
            self.member = member;
            self.stepper.work = WORK_BETWEEN_MEMBERS.wrapping_mul(member as u64);
            self.prover = None;
            self.attempt = Some(self.first_attempt());
        }
        self
    }

    /// Makes it spend most of its time on shortening the win that it is [offered](Self::offer).
    #[must_use]
    pub fn shortening(mut self) -> Self {
        self.is_shortening = true;
        self
    }

    /// Tells it of a known win, and says whether the keys do win. From then on its solution is no
    /// worse. If the win is the best so far, it is shortened, and bounds the proof.
    pub fn offer(&mut self, keys: &[Key]) -> bool {
        let Some(solution) = Solution::replayed(self.start.game, keys.to_vec()) else {
            return false;
        };
        if self.best_score().is_none_or(|best| solution.score < best) {
            self.polish(solution.plan(&self.start));
            self.keep_if_better(solution);
        }
        true
    }

    /// The best solution so far.
    pub fn solution(&self) -> Option<&Solution> {
        self.solution.as_ref()
    }

    /// Whether an exhaustive search has shown that no solution is better, or that there is none.
    pub fn is_proven(&self) -> bool {
        self.is_proven
    }

    /// Whether more time would change nothing.
    pub fn is_finished(&self) -> bool {
        self.next_job().is_none()
    }

    /// Searches for about a millisecond.
    pub fn advance(&mut self) {
        let Some(job) = self.next_job() else { return };
        let end = self.stepper.work + SLICE;
        self.spent[job as usize] += self.cost_of_slice(job);
        while self.stepper.work < end && self.has_work(job) {
            self.stepper.work += 1;
            match job {
                Job::Attempt => self.advance_attempt(),
                Job::Polish => self.advance_polisher(),
                Job::Prove => self.advance_prover(),
            }
        }
        self.keep_to_memory();
    }

    /// The members of a team differ in style, as well as in their seeds.
    fn first_attempt(&mut self) -> Attempt {
        let style = [Style::Hasty, Style::Wary][self.member % 2];
        explore(&self.start, style, &mut self.stepper)
    }

    fn has_work(&self, job: Job) -> bool {
        !self.is_proven
            && match job {
                Job::Attempt => self.attempt.is_some(),
                Job::Polish => self.polisher.is_some(),
                Job::Prove => self.prover.is_some(),
            }
    }

    fn next_job(&self) -> Option<Job> {
        let jobs = [Job::Attempt, Job::Polish, Job::Prove].into_iter();
        jobs.filter(|&job| self.has_work(job))
            .min_by_key(|&job| self.spent[job as usize])
    }

    /// A job's share of the time is the inverse of this.
    fn cost_of_slice(&self, job: Job) -> u64 {
        match (job, self.options.seeks_proof, self.solution.is_some()) {
            (Job::Prove, true, _) => 1,
            (_, true, true) => 16,
            (Job::Attempt | Job::Prove, _, true) if self.is_shortening => 8,
            (Job::Prove, false, false) => 64,
            (Job::Prove, false, true) => 6,
            (Job::Attempt, ..) => 2,
            (Job::Polish, ..) => 1,
        }
    }

    fn advance_attempt(&mut self) {
        let best = self.best_score();
        let (start, stepper) = (&self.start, &mut self.stepper);
        match &mut self.attempt {
            None => {}
            Some(Attempt::Exploring(explorer)) => match explorer.advance(stepper) {
                Progress::Working => {}
                Progress::Found(plan) => {
                    self.attempt = Some(Attempt::Polishing(Polisher::new(
                        start,
                        plan,
                        Effort::Brief,
                        stepper,
                    )))
                }
                Progress::Exhausted => {
                    self.attempt = matches!(explorer.style, Style::Hasty | Style::Wary)
                        .then(|| explore(start, Style::Thorough, stepper))
                }
            },
            Some(Attempt::Polishing(polisher)) => match polisher.advance(start, stepper) {
                Progress::Working => {}
                Progress::Found(solution) => self.keep_if_better(solution),
                Progress::Exhausted => {
                    let polished = self.polisher.as_ref().and_then(Polisher::score);
                    if let Some(solution) = &self.solution
                        && polisher.score() == best
                        && polished.is_none_or(|score| solution.score < score)
                    {
                        self.polish(solution.plan(&self.start));
                    }
                    let (start, stepper) = (&self.start, &mut self.stepper);
                    // Some levels yield only to haste, so it gets about one turn in four.
                    let style = if stepper.work.is_multiple_of(4) {
                        Style::Hasty
                    } else {
                        Style::Thrifty
                    };
                    self.attempt = Some(explore(start, style, stepper));
                }
            },
        }
    }

    /// Turns the polisher to a new best solution.
    fn polish(&mut self, plan: Plan) {
        self.polisher = Some(Polisher::new(
            &self.start,
            plan,
            Effort::Unlimited,
            &mut self.stepper,
        ));
        self.spent[Job::Polish as usize] = self.spent[Job::Attempt as usize];
    }

    fn advance_polisher(&mut self) {
        match self
            .polisher
            .as_mut()
            .map(|polisher| polisher.advance(&self.start, &mut self.stepper))
        {
            Some(Progress::Working) => {}
            Some(Progress::Found(solution)) => self.keep_if_better(solution),
            Some(Progress::Exhausted) | None => self.polisher = None,
        }
    }

    fn advance_prover(&mut self) {
        let to_beat = self.best_score();
        match self
            .prover
            .as_mut()
            .map(|prover| prover.advance(to_beat, &mut self.stepper))
        {
            Some(Progress::Working) | None => {}
            Some(Progress::Exhausted) => self.is_proven = true,
            Some(Progress::Found(keys)) => {
                self.prover = None;
                if let Some(solution) = Solution::replayed(self.start.game, keys)
                    && to_beat.is_none_or(|best| solution.score < best)
                {
                    (self.solution, self.is_proven) = (Some(solution), true);
                }
            }
        }
    }

    fn best_score(&self) -> Option<Score> {
        self.solution.as_ref().map(|solution| solution.score)
    }

    fn keep_if_better(&mut self, solution: Solution) {
        if self.solution.is_none() {
            // The shares change here, so what each job has had so far no longer counts.
            self.spent = Default::default();
        }
        if self.best_score().is_none_or(|best| solution.score < best) {
            self.solution = Some(solution);
        }
    }

    /// Gives up the largest search. The proof, if it is wanted, goes last.
    fn keep_to_memory(&mut self) {
        let attempt = self.attempt.as_ref().map_or(0, |attempt| match attempt {
            Attempt::Exploring(explorer) => explorer.bytes(),
            Attempt::Polishing(polisher) => polisher.bytes(),
        });
        let polisher = self.polisher.as_ref().map_or(0, Polisher::bytes);
        let prover = self.prover.as_ref().map_or(0, Cheapest::bytes);
        if attempt + polisher + prover <= self.options.memory {
            return;
        }
        // Another seed may get further in the same room, but a proof needs that room.
        let may_retry = !self.options.seeks_proof;
        let is_proof_spared = self.options.seeks_proof && prover <= self.options.memory / 8 * 7;
        if prover > attempt.max(polisher) && !is_proof_spared {
            self.prover = None;
        } else if polisher > attempt {
            self.polisher = None;
            if may_retry && let Some(solution) = &self.solution {
                self.polish(solution.plan(&self.start));
            }
        } else {
            self.attempt = may_retry.then(|| self.first_attempt());
        }
    }
}

fn explore(start: &Scene, style: Style, stepper: &mut Stepper) -> Attempt {
    Attempt::Exploring(Box::new(Explorer::new(start, style, stepper)))
}
