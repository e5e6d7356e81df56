//! The Check Level dialog.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use lasertank::rules::{Key, Layout, Score};
use lasertank_shell::dialog::{Answer, Dialog};
use lasertank_shell::view::{El, Watch, div, el};
use lasertank_shell::widgets::{button, buttons};
use lasertank_shell::worker::{Worker, WorkerError};
use wasm_bindgen_futures::spawn_local;

use crate::check::{self, Findings, Request};

pub const TITLE: &str = "Check Level";

/// A check under way.
#[derive(Default)]
struct Check {
    findings: RefCell<Findings>,
    /// Why the worker has stopped short, if it has.
    failure: RefCell<String>,
    cancel: Cell<Option<Box<dyn Fn()>>>,
    watch: Watch,
}

/// Runs the solver until the dialog closes. Returns its route if the author wants to watch that.
pub async fn show(layout: &Layout, own_score: Option<Score>) -> Option<Vec<Key>> {
    let (check, dialog) = (Rc::new(Check::default()), Dialog::default());
    let answer = dialog.show(TITLE, view(&check, &dialog, own_score));
    spawn_local(check.clone().run(Request::new(layout)));
    let answer = answer.await;
    check.stop();
    let keys = check.findings.borrow().keys();
    keys.filter(|_| answer == Answer::Yes)
}

impl Check {
    async fn run(self: Rc<Self>, request: Request) {
        if let Err(error @ WorkerError::Failed) = self.follow_worker(request).await {
            self.failure.replace(format!("The solver stopped. {error}"));
        }
        self.findings.borrow_mut().is_final = true;
        self.watch.notify();
    }

    async fn follow_worker(&self, request: Request) -> Result<(), WorkerError> {
        let mut worker = Worker::start("checker")?;
        self.cancel.set(Some(Box::new(worker.canceller())));
        worker.send(&request).await?;
        while !self.findings.borrow().is_final {
            self.findings.replace(worker.reply().await?);
            self.watch.notify();
        }
        Ok(())
    }

    /// Then there is no verdict to give.
    fn has_failed_at_once(&self) -> bool {
        !self.failure.borrow().is_empty() && self.findings.borrow().seconds == 0.0
    }

    fn stop(&self) {
        if let Some(cancel) = self.cancel.take() {
            cancel();
        }
    }
}

fn view(check: &Rc<Check>, dialog: &Dialog, own: Option<Score>) -> El {
    fn from<T>(check: Rc<Check>, read: impl Fn(&Findings) -> T) -> impl Fn() -> T {
        move || read(&check.findings.borrow())
    }
    let watch = &check.watch;
    let [stopped, failed, never_ran] = [(); 3].map(|()| check.clone());
    let is_final = || from(check.clone(), |findings| findings.is_final);
    let bar = el("progress", "")
        .attr("aria-label", "Time used")
        .bind_attr(
            watch,
            "value",
            from(check.clone(), |findings| {
                (findings.seconds / check::SECONDS).to_string()
            }),
        )
        .bind_flag(watch, "hidden", is_final());
    let lines = div("column").attr("role", "status").children([
        el("b", "")
            .bind_text(watch, from(check.clone(), Findings::verdict))
            .bind_flag(watch, "hidden", move || never_ran.has_failed_at_once()),
        el("p", "").bind_text(
            watch,
            from(check.clone(), move |findings| findings.comparison(own)),
        ),
        el("p", "").bind_text(watch, from(check.clone(), Findings::untouched)),
        el("p", "complaint").bind_text(watch, move || failed.failure.borrow().clone()),
    ]);
    div("form check").children([
        lines,
        bar,
        buttons([
            dialog.button("&Watch Route", Answer::Yes).bind_flag(
                watch,
                "disabled",
                from(check.clone(), |findings| findings.keys().is_none()),
            ),
            button("&Stop")
                .bind_flag(watch, "disabled", is_final())
                .on_click(move || stopped.stop()),
            dialog.default_button("&Close", Answer::Cancel),
        ]),
    ])
}
