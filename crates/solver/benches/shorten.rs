//! How well the solver shortens the corpus's winning recordings, as they are and padded with waste.
//!
//! Arguments: the seconds for each recording, and N to take only every Nth. A padded recording's
//! search ends once it is back at the original score.

use std::time::{Duration, Instant};

use lasertank::formats::{Collection, Level, Recording, ScoreTable};
use lasertank::rules::{Direction, Game, Key, Replay, Score};
use lasertank_solver::{Options, Solution, Solver};

/// How many pieces of waste are tried on a recording. Those that spoil the win are left out.
const PADDINGS: usize = 60;

struct Trial {
    name: String,
    start: Game,
    win: Solution,
    record: Option<Score>,
}

fn trials() -> Vec<Trial> {
    let read = |name: &str| lasertank_corpus::read(format!("corpus/{name}"));
    let table = String::from_utf8(read("recordings/expected.tsv")).unwrap();
    let with_records = [
        "collections/LaserTank.lvl",
        "recordings/Tutor-with-Playbacks/Tutor-with-Playbacks.LVL",
    ]
    .map(|name| {
        let (stem, _) = name.rsplit_once('.').unwrap();
        let records = ScoreTable::read(&read(&format!("{stem}.ghs"))).unwrap();
        (Collection::read(&read(name)).unwrap(), records)
    });
    let record = |level: &Level| {
        with_records.iter().find_map(|(levels, records)| {
            let (number, _) = levels
                .iter()
                .find(|(_, other)| other.layout() == level.layout())?;
            Some(records.get(number)?.score)
        })
    };
    let trial = |line: &str| {
        let fields = Vec::from_iter(line.split('\t'));
        let &[name, levels, number, "won", ..] = &fields[..] else {
            return None;
        };
        let levels = Collection::read(&read(&format!("recordings/{levels}"))).unwrap();
        let level = levels.get(number.parse().unwrap()).unwrap();
        let keys = Recording::read(&read(&format!("recordings/{name}")))
            .unwrap()
            .keys;
        let start = Game::new(&level.layout());
        Some(Trial {
            name: name.to_owned(),
            start,
            win: Solution::replayed(start, keys).unwrap(),
            record: record(level),
        })
    };
    table.lines().filter_map(trial).collect()
}

impl Trial {
    /// With turns, waits, shots and detours at random places. A shot may well move something.
    fn padded(&self) -> Solution {
        let (mut random, mut win) = (fastrand::Rng::with_seed(1995), self.win.clone());
        for _ in 0..PADDINGS {
            let (before, after) = win.keys.split_at(random.usize(..win.keys.len()));
            let mut replay = Replay::new(self.start, before);
            replay.run(u64::MAX);
            let (facing, way) = (
                replay.game().tank().facing,
                Direction::ALL[random.usize(..4)],
            );
            let cells = random.usize(1..=3);
            let mut waste = Vec::from_iter((way != facing).then_some(Key::Arrow(way)));
            let mut last_way = way;
            match random.u8(..4) {
                0 => waste.push(Key::PAGE_UP),
                1 => waste.push(Key::Fire),
                _ => {
                    last_way = way.opposite();
                    waste.extend(vec![Key::Arrow(way); cells]);
                    waste.extend(vec![Key::Arrow(last_way); cells + 1]);
                }
            }
            waste.extend((last_way != facing).then_some(Key::Arrow(facing)));
            win = Solution::replayed(self.start, [before, &waste, after].concat()).unwrap_or(win);
        }
        win
    }

    fn shortened(&self, win: &Solution, time: Duration, enough: Score) -> Score {
        let begun = Instant::now();
        let mut solver = Solver::from_position(&self.start, Options::default())
            .unwrap()
            .shortening();
        assert!(solver.offer(&win.keys));
        let score = |solver: &Solver| solver.solution().unwrap().score;
        while !solver.is_finished() && begun.elapsed() < time && score(&solver) > enough {
            solver.advance();
        }
        score(&solver)
    }
}

fn main() {
    let numbers = Vec::from_iter(std::env::args().filter_map(|word| word.parse::<f64>().ok()));
    let time = Duration::from_secs_f64(numbers.first().copied().unwrap_or(2.0));
    let stride = numbers.get(1).map_or(1, |&stride| stride as usize);
    let (mut padded, mut restored) = (0, 0);
    let (mut behind, mut improved, mut gap, mut closed) = (0, 0, 0, 0);
    for trial in trials().iter().step_by(stride) {
        let (name, own, longer) = (&trial.name, trial.win.score, trial.padded());
        if longer.score > own {
            let score = trial.shortened(&longer, time, own);
            padded += 1;
            restored += usize::from(score <= own);
            if score > own {
                println!("{name}: padded, it stays at {score:?} for {own:?}");
            }
        }
        if let Some(record) = trial.record.filter(|record| record.moves < own.moves) {
            let moves = trial.shortened(&trial.win, time, record).moves;
            println!(
                "{name}: {} moves to {moves}, record {}",
                own.moves, record.moves
            );
            behind += 1;
            improved += usize::from(moves < own.moves);
            gap += own.moves - record.moves;
            closed += own.moves - moves.max(record.moves);
        }
    }
    println!("Padded: {restored} of {padded} return to their score or better");
    println!(
        "Unpadded: {improved} of {behind} behind the record improve, by {closed} of the {gap} moves"
    );
}
