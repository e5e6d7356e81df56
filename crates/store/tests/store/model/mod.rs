//! Two tabs do all sorts of things at once while storage fails at random. Nothing acknowledged may
//! be lost, no false draft may appear, and each backup must be whole or say that it is not.
//!
//! `LASERTANK_SEEDS=A-B` runs those seeds, and `LASERTANK_SEEDS=A` one, with its actions and commits.

mod ledger;
mod page;

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::task::{Context, Waker};

use fastrand::Rng;
use futures_util::future::LocalBoxFuture;
use ledger::{Found, Ledger};
use page::Page;

use crate::memory::Faults;
use crate::samples::*;

const USUAL_SEEDS: RangeInclusive<u64> = 1..=500;
const ACTIONS: usize = 60;
const MOST_FAILURES: usize = 10;

/// A backup that said it was whole.
struct WholeBackup {
    parts: Vec<Vec<u8>>,
    /// The claims that it holds.
    claims: Vec<usize>,
    unsaved: Vec<String>,
}

/// What the tabs of one run share.
struct World {
    disk: Disk,
    random: RefCell<Rng>,
    ledger: RefCell<Ledger>,
    backups: RefCell<Vec<Rc<WholeBackup>>>,
    last_seed: Cell<u16>,
    /// How often things have happened.
    counts: RefCell<BTreeMap<&'static str, usize>>,
}

impl World {
    fn below(&self, limit: usize) -> usize {
        self.random.borrow_mut().usize(..limit)
    }

    fn one_in(&self, count: usize) -> bool {
        self.below(count) == 0
    }

    fn pick<T>(&self, mut all: Vec<T>) -> Option<T> {
        (!all.is_empty()).then(|| all.swap_remove(self.below(all.len())))
    }

    /// A level's seed, or a trail's next step, that nothing else has.
    fn new_seed(&self) -> u16 {
        self.last_seed.update(|seed| seed + 1);
        self.last_seed.get()
    }

    fn count(&self, event: &'static str) {
        *self.counts.borrow_mut().entry(event).or_default() += 1;
    }

    fn some_faults(&self) -> Faults {
        let chance = |one_in| if self.one_in(one_in) { 30 } else { 0 };
        Faults {
            failing_reads: chance(4),
            refused_writes: chance(4),
            false_errors: chance(5),
            repeats: chance(8),
            pauses: 50,
            largest_value: self.one_in(6).then(|| [100, 1000, 2000][self.below(3)]),
            closed_for: if self.one_in(5) { self.below(12) } else { 0 },
            ..Faults::default()
        }
    }

    fn check(&self) {
        let (found, ledger) = (
            block_on(Found::in_copy_of(&self.disk)),
            self.ledger.borrow(),
        );
        ledger.check(&ledger.binding(), &found, "in storage");
    }
}

struct Run {
    world: Rc<World>,
    pages: [Rc<Page>; 2],
    /// Each with the index of its page.
    tasks: Vec<(usize, LocalBoxFuture<'static, ()>)>,
}

impl Run {
    fn poll(&mut self, task: usize) {
        let mut context = Context::from_waker(Waker::noop());
        if self.tasks[task].1.as_mut().poll(&mut context).is_ready() {
            drop(self.tasks.remove(task));
        }
        self.pages.iter().for_each(|page| page.settle());
    }

    fn start(&mut self, tab: usize, (name, task): (&str, LocalBoxFuture<'static, ()>)) {
        if self.world.disk.is_watched.get() {
            println!("tab {tab}: {name}");
        }
        self.tasks.push((tab, task));
        self.poll(self.tasks.len() - 1);
    }

    fn advance(&mut self, polls: usize) {
        for _ in 0..polls {
            if self.tasks.is_empty() {
                return;
            }
            self.poll(self.world.below(self.tasks.len()));
        }
    }

    /// The tab dies in the middle of whatever it does. It may come back as a copy of the other.
    fn reload(&mut self, tab: usize) {
        self.tasks.retain(|(owner, _)| *owner != tab);
        self.world.check();
        let state_id = self.pages[self.world.below(2)].state_id();
        self.pages[tab] = Page::new(&self.world, self.world.one_in(15));
        self.start(
            tab,
            (
                "reload",
                Box::pin(self.pages[tab].clone().start_up(state_id)),
            ),
        );
    }

    fn finish(&mut self) {
        self.advance(100_000);
        assert!(self.tasks.is_empty(), "an operation never ends");
        for page in &self.pages {
            page.recover();
        }
        self.world.check();
    }
}

fn run(seed: u64, is_verbose: bool) -> BTreeMap<&'static str, usize> {
    let world = Rc::new(World {
        disk: Disk::default(),
        random: Rng::with_seed(seed).into(),
        ledger: RefCell::default(),
        backups: RefCell::default(),
        last_seed: 100.into(),
        counts: RefCell::default(),
    });
    let mut run = Run {
        pages: [(); 2].map(|()| Page::new(&world, false)),
        world: world.clone(),
        tasks: Vec::new(),
    };
    world.disk.is_watched.set(is_verbose);
    // A run keeps to a few kinds of action, so that they often meet.
    let actions = Vec::from_iter((0..8).map(|_| world.below(page::ACTIONS.len())));
    for _ in 0..ACTIONS {
        let tab = world.below(2);
        match world.below(20) {
            0 => run.reload(tab),
            1..4 => run.pages[tab].set_faults(world.some_faults()),
            kind => {
                let any = world.below(page::ACTIONS.len());
                let (name, action) = page::ACTIONS[if kind < 9 { any } else { actions[any % 8] }];
                run.start(tab, (name, action(run.pages[tab].clone())));
            }
        }
        run.advance(world.below(16));
    }
    run.finish();
    world.counts.take()
}

#[test]
fn nothing_acknowledged_is_lost_and_every_backup_is_whole_or_says_so() {
    let seeds = std::env::var("LASERTANK_SEEDS").map_or(USUAL_SEEDS, |seeds| {
        let (first, last) = seeds.split_once('-').unwrap_or((&seeds, &seeds));
        first.parse().unwrap()..=last.parse().unwrap()
    });
    let (is_single, mut totals) = (seeds.start() == seeds.end(), BTreeMap::<_, usize>::new());
    let mut failures = Vec::new();
    for seed in seeds {
        match catch_unwind(AssertUnwindSafe(|| run(seed, is_single))) {
            Ok(counts) => {
                (counts.into_iter()).for_each(|(it, count)| *totals.entry(it).or_default() += count)
            }
            Err(_) => {
                eprintln!("To see that again: LASERTANK_SEEDS={seed}");
                failures.push(seed);
            }
        }
        if failures.len() == MOST_FAILURES {
            break;
        }
    }
    assert!(
        failures.is_empty(),
        "these LASERTANK_SEEDS fail: {failures:?}"
    );
    println!("{totals:#?}");
    for event in [
        "acknowledged",
        "whole backups",
        "backups with gaps",
        "restores",
    ] {
        assert!(is_single || totals.contains_key(event), "no {event}");
    }
}
