//! Sharing time, cores and memory among the searches of `solve` and `shorten`.

use crate::printer::{Printer, Report};
use crate::{Status, threads};
use anyhow::Result;
use lasertank::rules::Layout;
use lasertank_solver::{Options, Solver, Team};
use rayon::prelude::*;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;
use std::time::{Duration, Instant};

/// Set by Ctrl+C, and when the results can no longer be printed.
static MUST_STOP: AtomicBool = AtomicBool::new(false);

/// Below this, a search has no room beside its fixed tables.
const LEAST_MEGABYTES: usize = 16;

#[derive(clap::Args)]
pub struct Limits {
    /// The time for each search
    #[arg(long, value_name = "S", default_value = "10", value_parser = parse_seconds)]
    seconds: Duration,
    /// How many cores to use. With fewer searches than that, each gets several [default: all]
    #[arg(long, value_name = "J")]
    jobs: Option<NonZeroUsize>,
    /// The memory that all jobs share
    #[arg(long, value_name = "MB", default_value_t = 2048, value_parser = clap::value_parser!(u32).range(LEAST_MEGABYTES as i64..))]
    memory: u32,
}

fn parse_seconds(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

fn stop() {
    MUST_STOP.store(true, Ordering::Relaxed);
}

fn must_stop() -> bool {
    MUST_STOP.load(Ordering::Relaxed)
}

/// What one search may use.
pub struct Share {
    time: Duration,
    jobs: usize,
    megabytes_for_each_job: usize,
}

impl Limits {
    /// Begins the tasks in order, and prints their reports in that order.
    pub fn run<T: Send, R: Report + Send>(
        &self,
        tasks: Vec<T>,
        as_json: bool,
        work: impl Fn(T, Share) -> R + Sync,
    ) -> Result<Status> {
        ctrlc::set_handler(stop)?;
        let (megabytes, count) = (self.memory as usize, tasks.len());
        let wanted = self
            .jobs
            .map_or_else(std::thread::available_parallelism, Ok)?;
        let jobs = wanted.get().min(megabytes / LEAST_MEGABYTES);
        let share = |place| Share {
            time: self.seconds,
            jobs: jobs_for(place, count, jobs),
            megabytes_for_each_job: megabytes / jobs,
        };
        let pool = threads::pool(jobs)?;
        let mut printer = Printer::new(count, as_json)?;
        let (sender, reports) = mpsc::channel();
        pool.in_place_scope(|scope| {
            scope.spawn(|_| {
                let begun = tasks.into_iter().enumerate().take_while(|_| !must_stop());
                begun
                    .par_bridge()
                    .for_each_with(sender, |sender, (place, task)| {
                        _ = sender.send((place, work(task, share(place))));
                    });
            });
            for (place, report) in reports {
                printer.take(place, report);
                if !printer.is_heard() {
                    stop();
                }
            }
        });
        Ok(printer.finish(must_stop()))
    }
}

/// One job for each task, or with fewer tasks than jobs, an even part of them.
fn jobs_for(place: usize, tasks: usize, jobs: usize) -> usize {
    (jobs / tasks + usize::from(place < jobs % tasks)).max(1)
}

impl Share {
    /// Runs one solver for each job, as `prepare` has set it up.
    pub fn search(
        &self,
        layout: &Layout,
        seeks_proof: bool,
        prepare: impl Fn(Solver) -> Solver + Sync,
    ) -> Team {
        let (start, team) = (Instant::now(), Team::default());
        let work = |member| {
            let options = Options {
                seeks_proof: seeks_proof && member == 0,
                memory: self
                    .megabytes_for(member, seeks_proof)
                    .saturating_mul(1 << 20),
            };
            let solver = prepare(Solver::new(layout, options).as_member(member));
            team.work(solver, || start.elapsed() < self.time && !must_stop());
        };
        rayon::scope(|scope| {
            for member in 1..self.jobs {
                scope.spawn(move |_| work(member));
            }
            work(0);
        });
        team
    }

    /// Memory is what limits a proof, so the member that seeks one gets most.
    fn megabytes_for(&self, member: usize, seeks_proof: bool) -> usize {
        let even = self.megabytes_for_each_job;
        let for_helper = if seeks_proof {
            (even / 8).max(LEAST_MEGABYTES)
        } else {
            even
        };
        match member {
            0 => even + (even - for_helper) * (self.jobs - 1),
            _ => for_helper,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_proof_gets_most_of_the_memory_and_none_is_added() {
        let share = Share {
            time: Duration::ZERO,
            jobs: 4,
            megabytes_for_each_job: 256,
        };
        let dealt =
            |seeks_proof| [0, 1, 2, 3].map(|member| share.megabytes_for(member, seeks_proof));
        assert_eq!(dealt(false), [256; 4]);
        assert_eq!(dealt(true), [928, 32, 32, 32]);
    }

    #[test]
    fn spare_jobs_are_dealt_out_evenly() {
        let dealt =
            |tasks, jobs| Vec::from_iter((0..tasks).map(|place| jobs_for(place, tasks, jobs)));
        assert_eq!(dealt(1, 8), [8]);
        assert_eq!(dealt(3, 8), [3, 3, 2]);
        assert_eq!(dealt(2, 2), [1, 1]);
        assert_eq!(dealt(3, 2), [1, 1, 1]);
    }
}
