//! The Check Level dialog.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use lasertank::rules::{Layout, Pos};
use lasertank_shell::dialog::{Answer, Dialog};
use lasertank_shell::view::{El, Watch, div, el};
use lasertank_shell::widgets::{button, buttons};
use lasertank_shell::worker::{Worker, WorkerError};
use lasertank_store::games::Game;
use wasm_bindgen_futures::spawn_local;

use crate::check::{self, Findings, Known, Request};

pub const TITLE: &str = "Check Level";

/// A check under way.
#[derive(Default)]
struct Check {
    known: Known,
    findings: RefCell<Findings>,
    /// Why the worker has stopped short, if it has.
    failure: RefCell<String>,
    cancel: Cell<Option<Box<dyn Fn()>>>,
    watch: Watch,
}

/// Runs the solver until the dialog closes, and has the cells that it names marked. Returns the
/// best win if the author wants to watch that.
pub async fn show(
    layout: &Layout,
    known: Known,
    mark: impl Fn(Vec<Pos>) + 'static,
) -> Option<Game> {
    let check = Rc::new(Check {
        known,
        ..Check::default()
    });
    let dialog = Dialog::default();
    let answer = dialog.show(TITLE, view(&check, &dialog));
    spawn_local(check.clone().run(Request::new(layout), mark));
    let answer = answer.await;
    check.stop();
    let (_, best) = check.findings.borrow().best(&check.known)?;
    (answer == Answer::Yes).then_some(best)
}

impl Check {
    async fn run(self: Rc<Self>, request: Request, mark: impl Fn(Vec<Pos>)) {
        if let Err(error @ WorkerError::Failed) = self.follow_worker(request, mark).await {
            self.failure.replace(format!("The solver stopped. {error}"));
        }
        self.findings.borrow_mut().is_final = true;
        self.watch.notify();
    }

    async fn follow_worker(
        &self,
        request: Request,
        mark: impl Fn(Vec<Pos>),
    ) -> Result<(), WorkerError> {
        let mut worker = Worker::start("checker")?;
        self.cancel.set(Some(Box::new(worker.canceller())));
        worker.send(&request).await?;
        while !self.findings.borrow().is_final {
            self.findings.replace(worker.reply().await?);
            mark(self.findings.borrow().untouched_cells());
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

fn view(check: &Rc<Check>, dialog: &Dialog) -> El {
    fn from<T>(check: Rc<Check>, read: impl Fn(&Findings, &Known) -> T) -> impl Fn() -> T {
        move || read(&check.findings.borrow(), &check.known)
    }
    let watch = &check.watch;
    let [stopped, failed, never_ran] = [(); 3].map(|()| check.clone());
    let is_final = || from(check.clone(), |findings, _| findings.is_final);
    let bar = el("progress", "")
        .attr("aria-label", "Time used")
        .bind_attr(
            watch,
            "value",
            from(check.clone(), |findings, _| {
                (findings.seconds / check::SECONDS).to_string()
            }),
        )
        .bind_flag(watch, "hidden", is_final());
    let lines = div("column").attr("role", "status").children([
        el("b", "")
            .bind_text(watch, from(check.clone(), Findings::verdict))
            .bind_flag(watch, "hidden", move || never_ran.has_failed_at_once()),
        el("p", "").bind_text(watch, from(check.clone(), Findings::comparison)),
        el("p", "").bind_text(
            watch,
            from(check.clone(), |findings, _| findings.untouched()),
        ),
        el("p", "complaint").bind_text(watch, move || failed.failure.borrow().clone()),
    ]);
    div("form check").children([
        lines,
        bar,
        buttons([
            dialog.button("&Watch Route", Answer::Yes).bind_flag(
                watch,
                "disabled",
                from(check.clone(), |findings, known| {
                    findings.best(known).is_none()
                }),
            ),
            button("&Stop")
                .bind_flag(watch, "disabled", is_final())
                .on_click(move || stopped.stop()),
            dialog.default_button("&Close", Answer::Cancel),
        ]),
    ])
}
