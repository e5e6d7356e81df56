//! Running a search on the device's cores.

use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;

use lasertank_shell::view::Watch;
use lasertank_shell::worker::{Worker, WorkerError};
use wasm_bindgen_futures::spawn_local;

use crate::search::{Report, Search, Team};

/// A search, and the workers that carry it out.
pub struct Workers {
    search: RefCell<Search>,
    team: Team,
    /// How many workers have got ready. That is the number of the next, so the proof, which is
    /// member 0's job, never falls to one that fails to start.
    started: Cell<usize>,
    ended: Cell<usize>,
    failed: Cell<usize>,
    cancellers: RefCell<Vec<Box<dyn Fn()>>>,
    /// Notified of each change.
    pub watch: Watch,
}

impl Workers {
    /// They run until the search is over, or [stopped](Self::stop).
    pub fn start(search: Search) -> Rc<Self> {
        let navigator = gloo::utils::window().navigator();
        let cores = navigator.hardware_concurrency() as usize;
        let workers = Rc::new(Self {
            search: search.into(),
            team: Team::for_device(cores, navigator.max_touch_points() > 0),
            started: Cell::default(),
            ended: Cell::default(),
            failed: Cell::default(),
            cancellers: RefCell::default(),
            watch: Watch::default(),
        });
        (0..workers.team.size).for_each(|_| spawn_local(workers.clone().run_one()));
        workers
    }

    pub fn search(&self) -> Ref<'_, Search> {
        self.search.borrow()
    }

    /// Ends the search, and every worker.
    pub fn stop(&self) {
        self.search.borrow_mut().stop();
        self.cancellers.take().iter().for_each(|cancel| cancel());
        self.watch.notify();
    }

    /// Whether no worker has been of any use.
    pub fn have_all_failed(&self) -> bool {
        self.failed.get() == self.team.size
    }

    /// What has gone wrong, if anything.
    pub fn complaint(&self) -> String {
        match (self.failed.get(), self.team.size) {
            (0, _) => String::new(),
            _ if self.have_all_failed() => format!("The solver stopped. {}", WorkerError::Failed),
            (failed, all) => format!("The solver could use only {} of {all} cores.", all - failed),
        }
    }

    async fn run_one(self: Rc<Self>) {
        if self.follow_worker().await == Err(WorkerError::Failed) {
            self.failed.update(|count| count + 1);
        }
        self.ended.update(|count| count + 1);
        if self.ended.get() == self.team.size || self.search().is_over() {
            self.stop();
        }
        self.watch.notify();
    }

    async fn follow_worker(&self) -> Result<(), WorkerError> {
        if self.search().is_over() {
            return Ok(());
        }
        let mut worker = Worker::start("checker")?;
        let cancel = Box::new(worker.canceller());
        self.cancellers.borrow_mut().push(cancel);
        worker.ready().await?;
        let member = self.started.replace(self.started.get() + 1);
        let job = self.search().job_for(member, self.team);
        worker.send(&job).await?;
        loop {
            // One request waits while another is answered, so the worker is never idle.
            let request = self.search().next_request();
            worker.send(&request).await?;
            let report: Report = worker.reply().await?;
            self.search.borrow_mut().take(&report);
            self.watch.notify();
            if report.is_finished || self.search().is_over() {
                return Ok(());
            }
        }
    }
}
