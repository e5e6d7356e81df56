//! The Check Level dialog.

use std::cell::RefCell;
use std::rc::Rc;

use lasertank::rules::{Layout, Score};
use lasertank_shell::dialog::{Answer, Dialog};
use lasertank_shell::view::{El, Watch, div, el};
use lasertank_shell::widgets::{button, buttons};
use lasertank_shell::worker::Job;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;

use super::tell;
use crate::check::{self, Findings};
use crate::page::app::App;
use crate::page::model::{Model, TapeOrigin};
use crate::page::{progress, shelf};

const TITLE: &str = "Check Level";

/// A check under way.
#[derive(Default)]
struct Check {
    findings: RefCell<Findings>,
    job: Job,
    watch: Watch,
}

/// Runs the solver until the dialog closes, then plays its route if the author wants that.
pub async fn show(app: &'static App) {
    let board = app.model().level().classic_board();
    let layout = match board {
        Ok(layout) => layout,
        Err(obstacles) => {
            return tell(
                TITLE,
                &format!("Only classic levels can be checked.\n{obstacles}"),
            )
            .await;
        }
    };
    let (check, dialog) = (Rc::new(Check::default()), Dialog::default());
    let own = own_score(&app.model());
    let answer = dialog.show(TITLE, view(&check, &dialog, own));
    spawn_local(check.clone().run(layout, dialog));
    let answer = answer.await;
    check.job.cancel();
    let keys = check.findings.borrow().keys();
    match (answer, keys) {
        (Answer::Yes, Some(keys)) => {
            if app.model().is_editing {
                shelf::set_editing(app, false).await;
            }
            progress::watch(app, keys, TapeOrigin::Solver);
            app.with_tape(|tape| tape.play());
        }
        (Answer::No, _) => {
            tell(
                TITLE,
                "The solver could not be loaded, or ran out of memory.",
            )
            .await
        }
        _ => {}
    }
}

/// The best of the author's games that win the level as it now stands.
fn own_score(model: &Model) -> Option<Score> {
    let replays = model.level().replays.iter().map(|replay| &replay.keys);
    let games = replays
        .chain(&model.best_win)
        .chain(&model.opened_recording);
    games
        .filter_map(|keys| check::winning_score(model.level(), keys))
        .min()
}

impl Check {
    /// If the worker fails with nothing found, the dialog closes with `No`.
    async fn run(self: Rc<Self>, layout: Layout, dialog: Dialog) {
        let hearing = self.clone();
        let hear = move |message: &JsValue| {
            let findings = serde_json::from_str(&message.as_string().unwrap_or_default());
            hearing.findings.replace(findings.unwrap_or_default());
            hearing.watch.notify();
            hearing.findings.borrow().is_final
        };
        let request = check::request(&layout);
        self.job
            .follow("checker_loader.js", request.into(), Box::new(hear))
            .await;
        if !self.findings.borrow().is_final && self.findings.borrow().keys().is_none() {
            dialog.close(Answer::No);
        }
        self.stop();
    }

    fn stop(&self) {
        self.findings.borrow_mut().is_final = true;
        self.job.cancel();
        self.watch.notify();
    }
}

fn view(check: &Rc<Check>, dialog: &Dialog, own: Option<Score>) -> El {
    fn from<T>(check: Rc<Check>, read: impl Fn(&Findings) -> T) -> impl Fn() -> T {
        move || read(&check.findings.borrow())
    }
    let (watch, stopped) = (&check.watch, check.clone());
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
        el("b", "").bind_text(watch, from(check.clone(), Findings::verdict)),
        el("p", "").bind_text(
            watch,
            from(check.clone(), move |findings| findings.comparison(own)),
        ),
        el("p", "").bind_text(watch, from(check.clone(), Findings::untouched)),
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
