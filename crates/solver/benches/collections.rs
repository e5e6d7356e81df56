//! How many of the official levels the solver solves, and how well.
//!
//! Arguments: the seconds for each level, the last digit of the levels' numbers, and N to take
//! only every Nth of those. With `first`, each search ends at its first solution.
//! With `pair`, two cores work on each level. Tune on the digit 2, and report on 6.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use lasertank::formats::{Collection, Level, ScoreTable};
use lasertank::rules::Score;
use lasertank_solver::{Options, Solver, Team};
use rayon::prelude::*;

struct Trial {
    collection: &'static str,
    number: u16,
    level: Level,
    record: Option<Score>,
    found: Option<Score>,
    is_proven: bool,
}

fn trials(collection: &'static str) -> Vec<Trial> {
    let read =
        |extension| lasertank_corpus::read(format!("corpus/collections/{collection}.{extension}"));
    let (levels, records) = (
        Collection::read(&read("lvl")).unwrap(),
        ScoreTable::read(&read("ghs")).unwrap(),
    );
    Vec::from_iter(levels.iter().map(|(number, level)| Trial {
        collection,
        number: number.get(),
        level: level.clone(),
        record: records.get(number).map(|entry| entry.score),
        found: None,
        is_proven: false,
    }))
}

impl Trial {
    fn run(&mut self, time: Duration, shortens: bool, members: usize) {
        let (start, team, layout) = (Instant::now(), Team::default(), self.level.layout());
        let work = |member| {
            let solver = Solver::new(&layout, Options::default()).as_member(member);
            team.work(solver, || {
                start.elapsed() < time && (shortens || team.solution().is_none())
            });
        };
        std::thread::scope(|scope| (0..members).for_each(|it| _ = scope.spawn(move || work(it))));
        self.found = team.solution().map(|solution| solution.score);
        self.is_proven = team.is_proven();
        if self.is_proven && self.found != self.record {
            println!(
                "{} {}: proved {:?}, but the record is {:?}",
                self.collection, self.number, self.found, self.record
            );
        }
    }

    fn length_against_record(&self) -> Option<f64> {
        let length = |score: Score| f64::from(score.moves + score.shots);
        Some(length(self.found?) / length(self.record?))
    }
}

fn print_table(trials: &[Trial], group_of: fn(&Trial) -> String) {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    trials
        .iter()
        .for_each(|trial| groups.entry(group_of(trial)).or_default().push(trial));
    for (name, group) in groups {
        let solved = group.iter().filter(|trial| trial.found.is_some()).count();
        let proven = group.iter().filter(|trial| trial.is_proven).count();
        let mut lengths = Vec::from_iter(
            group
                .iter()
                .filter_map(|trial| trial.length_against_record()),
        );
        lengths.sort_by(f64::total_cmp);
        let median = lengths.get(lengths.len() / 2).unwrap_or(&f64::NAN);
        let share = 100.0 * solved as f64 / group.len() as f64;
        println!(
            "| {name} | {} | {share:.1}% | {proven} | {median:.2} |",
            group.len()
        );
    }
}

fn main() {
    let numbers =
        Vec::from_iter(std::env::args().filter_map(|argument| argument.parse::<f64>().ok()));
    let argument = |place: usize, default| numbers.get(place).copied().unwrap_or(default);
    let (time, digit, stride) = (
        Duration::from_secs_f64(argument(0, 1.0)),
        argument(1, 6.0) as u16,
        argument(2, 1.0) as usize,
    );
    let shortens = std::env::args().all(|argument| argument != "first");
    let all = lasertank_corpus::OFFICIAL_COLLECTIONS
        .into_iter()
        .flat_map(trials);
    let mut trials = Vec::from_iter(
        all.filter(|trial| trial.number % 10 == digit)
            .step_by(stride),
    );
    match std::env::args().any(|argument| argument == "pair") {
        true => (trials.iter_mut()).for_each(|trial| trial.run(time, shortens, 2)),
        false => (trials.iter_mut().par_bridge()).for_each(|trial| trial.run(time, shortens, 1)),
    }
    println!("| Levels | Count | Solved | Proven | Median length against the record |");
    print_table(&trials, |_| "All".into());
    print_table(&trials, |trial| trial.collection.into());
    print_table(&trials, |trial| {
        trial
            .level
            .rating
            .difficulty()
            .map_or("Not rated".into(), |grade| format!("{grade:?}"))
    });
}
