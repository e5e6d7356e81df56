//! A database in memory, which several tabs share and which fails on request.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::future::poll_fn;
use std::rc::Rc;
use std::task::Poll;

use fastrand::Rng;
use lasertank_store::backend::{Commit, Span, Write};
use lasertank_store::{Backend, Bytes, Result, Store, StoreError};

pub type Records = BTreeMap<String, Bytes>;
pub type MemoryStore = Store<Memory>;

/// What the tabs of one browser have in common.
#[derive(Clone, Default)]
pub struct Disk {
    pub records: Rc<RefCell<Records>>,
    clock: Rc<Cell<u64>>,
    /// Whether commits are printed.
    pub is_watched: Rc<Cell<bool>>,
}

impl Disk {
    pub fn with(records: Records) -> Self {
        let disk = Self::default();
        disk.records.replace(records);
        disk
    }

    /// A connection whose faults follow from the seed. It starts without any.
    pub fn connect(&self, seed: u64) -> Memory {
        Memory {
            disk: self.clone(),
            random: Rng::with_seed(seed).into(),
            faults: Cell::default(),
            calls: Cell::default(),
            load: Cell::default(),
        }
    }

    /// The store of a new tab.
    pub fn tab(&self) -> MemoryStore {
        Store::new(self.connect(self.tick()))
    }

    pub fn snapshot(&self) -> Records {
        self.records.borrow().clone()
    }

    fn tick(&self) -> u64 {
        const START: u64 = 1_800_000_000_000;
        self.clock.update(|now| now + 100);
        START + self.clock.get()
    }
}

/// What goes wrong with a connection. The `u8`s are chances in a hundred.
#[derive(Clone, Copy, Default)]
pub struct Faults {
    pub failing_reads: u8,
    pub refused_writes: u8,
    /// A commit is made, and reports an error.
    pub false_errors: u8,
    /// A commit is made, and then tried again, as after a lost connection.
    pub repeats: u8,
    /// A call lets other tasks run, before its work and after it.
    pub pauses: u8,
    /// The disk is full, and larger values do not fit.
    pub largest_value: Option<usize>,
    /// The connection is closed for so many more calls.
    pub closed_for: usize,
    /// The call with this number fails.
    pub fails_at: Option<usize>,
    /// The calls never end, from the one with this number on.
    pub hangs_at: Option<usize>,
    pub is_off: bool,
}

/// One tab's connection.
pub struct Memory {
    pub disk: Disk,
    random: RefCell<Rng>,
    pub faults: Cell<Faults>,
    pub calls: Cell<usize>,
    /// How many spans, records and writes have passed.
    pub load: Cell<usize>,
}

/// Lets other tasks run once.
pub async fn pause() {
    let mut has_paused = false;
    let wait = |context: &mut std::task::Context| {
        context.waker().wake_by_ref();
        match std::mem::replace(&mut has_paused, true) {
            true => Poll::Ready(()),
            false => Poll::Pending,
        }
    };
    poll_fn(wait).await;
}

impl Memory {
    /// Replaces the faults with those that `set` names.
    pub fn fail(&self, set: impl FnOnce(&mut Faults)) {
        let mut faults = Faults::default();
        set(&mut faults);
        self.faults.set(faults);
    }

    pub fn recover(&self) {
        self.faults.take();
    }

    fn happens(&self, chance: u8) -> bool {
        chance > 0 && self.random.borrow_mut().u8(..100) < chance
    }

    async fn dawdle(&self) {
        while self.happens(self.faults.get().pauses) {
            pause().await;
        }
    }

    async fn begin_call(&self) -> Result<Faults> {
        self.dawdle().await;
        let (call, faults) = (self.calls.get(), self.faults.get());
        self.calls.set(call + 1);
        if faults.hangs_at.is_some_and(|first| call >= first) {
            std::future::pending::<()>().await;
        }
        if faults.is_off {
            return Err(StoreError::Off);
        }
        if faults.fails_at == Some(call) {
            return Err(failure("AbortError"));
        }
        let Some(closed_for) = faults.closed_for.checked_sub(1) else {
            return Ok(faults);
        };
        self.faults.set(Faults {
            closed_for,
            ..faults
        });
        Err(failure("InvalidStateError"))
    }

    fn apply(&self, writes: &[Write], faults: Faults) -> Result<Commit> {
        let mut records = self.disk.records.borrow_mut();
        if (writes.iter()).any(|it| records.get(&it.key) != it.expected.as_ref()) {
            return Ok(Commit::Conflict);
        }
        let mut sizes = writes
            .iter()
            .filter_map(|it| Some(it.value.as_ref()?.len()));
        if sizes.any(|size| faults.largest_value.is_some_and(|most| size > most)) {
            return Err(failure("QuotaExceededError"));
        }
        for Write { key, value, .. } in writes {
            if self.disk.is_watched.get() {
                let start = value
                    .as_deref()
                    .map(|it| it[..it.len().min(24)].escape_ascii());
                println!(
                    "  {key} = {}",
                    start.map_or("none".into(), |it| it.to_string())
                );
            }
            match value {
                Some(value) => records.insert(key.clone(), value.clone()),
                None => records.remove(key),
            };
        }
        Ok(Commit::Done)
    }
}

fn failure(name: &str) -> StoreError {
    StoreError::Failed(name.into())
}

impl Backend for Memory {
    async fn read(&self, spans: &[Span]) -> Result<Vec<(String, Bytes)>> {
        if self.happens(self.begin_call().await?.failing_reads) {
            return Err(failure("AbortError"));
        }
        let mut found = Vec::new();
        for span in spans {
            let (Span::Key(first) | Span::Under(first) | Span::KeysUnder(first)) = span;
            let records = self.disk.records.borrow();
            let onwards = records.range(first.clone()..);
            for (key, value) in onwards.take_while(|(key, _)| span.contains(key)) {
                let value = Some(value).filter(|_| !matches!(span, Span::KeysUnder(_)));
                found.push((key.clone(), value.cloned().unwrap_or_default()));
            }
        }
        self.load.update(|load| load + spans.len() + found.len());
        self.dawdle().await;
        Ok(found)
    }

    async fn commit(&self, writes: &[Write]) -> Result<Commit> {
        let faults = self.begin_call().await?;
        self.load.update(|load| load + writes.len());
        if self.happens(faults.refused_writes) {
            return Err(failure("AbortError"));
        }
        let mut outcome = self.apply(writes, faults)?;
        self.dawdle().await;
        if outcome == Commit::Done
            && self.happens(faults.repeats)
            && self.apply(writes, faults)? == Commit::Conflict
        {
            outcome = Commit::ConflictOnRetry;
        }
        match self.happens(faults.false_errors) {
            true => Err(failure("UnknownError")),
            false => Ok(outcome),
        }
    }

    fn now(&self) -> u64 {
        self.disk.tick()
    }

    fn random(&self) -> u64 {
        self.random.borrow_mut().u64(..)
    }
}
