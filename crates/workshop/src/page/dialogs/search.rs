//! The dialog that shows a search: Check Level, Shorten, Can This Still Be Won? and Nudge.

use std::rc::Rc;

use lasertank_shell::dialog::{Answer, Dialog};
use lasertank_shell::view::{El, div, el, span};
use lasertank_shell::widgets::{button, buttons};

use crate::page::workers::Workers;
use crate::search::{Question, Search};

/// What the player wants to see of the result.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wish {
    Route,
    Nudge,
    /// By its index.
    Saving(usize),
}

/// Shows the search until the dialog closes, and then ends it. A nudge does not wait to be asked for.
pub async fn show(workers: &Rc<Workers>) -> Option<Wish> {
    let (dialog, question) = (Dialog::default(), workers.search().question);
    let answer = dialog.show(question.title(), view(workers, &dialog));
    let answer = answer.await;
    workers.stop();
    match answer {
        Answer::Yes => Some(Wish::Route),
        Answer::No => Some(Wish::Nudge),
        Answer::Other(index) => Some(Wish::Saving(index)),
        Answer::Cancel => None,
    }
}

fn reader<T>(workers: &Rc<Workers>, read: fn(&Search) -> T) -> impl Fn() -> T + use<T> {
    let workers = workers.clone();
    move || read(&workers.search())
}

fn view(workers: &Rc<Workers>, dialog: &Dialog) -> El {
    let watch = &workers.watch;
    let progress = reader(workers, |it| it.progress().to_string());
    let bar = el("progress", "")
        .attr("aria-label", "Time used")
        .bind_attr(watch, "value", progress)
        .bind_flag(watch, "hidden", reader(workers, Search::is_over));
    // Each better win has a better score.
    let version = reader(workers, |search| {
        let score = search.score().unwrap_or_default();
        u64::from(score.moves) << u32::BITS | u64::from(score.shots)
    });
    let (listed, opener) = (workers.clone(), dialog.clone());
    let report = div("report column")
        .child(lines(workers))
        .bind_child(watch, version, move || savings(&listed.search(), &opener));
    let has_nudge = reader(workers, |it| {
        it.question == Question::Nudge && it.is_over() && it.score().is_some()
    });
    let (has_changed, closed) = (reader(workers, |it| it.is_over().into()), dialog.clone());
    div("form search")
        .children([report, bar, choices(workers, dialog)])
        .on_change(watch, has_changed, move || {
            if has_nudge() {
                closed.close(Answer::No);
            }
        })
}

fn lines(workers: &Rc<Workers>) -> El {
    let (watch, failed, never_ran) = (&workers.watch, workers.clone(), workers.clone());
    let has_no_verdict = move || never_ran.have_all_failed() && !never_ran.search().has_begun();
    div("column").attr("role", "status").children([
        el("b", "")
            .bind_text(watch, reader(workers, Search::verdict))
            .bind_flag(watch, "hidden", has_no_verdict),
        el("p", "remarks").bind_text(watch, reader(workers, |it| it.remarks().join("\n"))),
        el("p", "complaint").bind_text(watch, move || failed.complaint()),
    ])
}

fn savings(search: &Search, dialog: &Dialog) -> Option<El> {
    let row = |(index, saving): (usize, &lasertank_solver::Saving)| {
        let show = dialog.button("Show", Answer::Other(index));
        el("li", "row")
            .child(span("", &saving.to_string()))
            .child(show.attr("aria-label", &format!("Show Saving {}", index + 1)))
    };
    let rows = search.savings().iter().enumerate().map(row);
    let list = el("ol", "savings").attr("aria-label", "Savings");
    (!search.savings().is_empty()).then(|| list.children(rows))
}

fn choices(workers: &Rc<Workers>, dialog: &Dialog) -> El {
    let (watch, stopped) = (&workers.watch, workers.clone());
    let has_nothing_to_show = |search: &Search| match search.question {
        Question::Shorten => search.savings().is_empty(),
        _ => search.score().is_none(),
    };
    let offer = |label, answer| {
        let is_off = reader(workers, has_nothing_to_show);
        (dialog.button(label, answer)).bind_flag(watch, "disabled", is_off)
    };
    let route = || offer("&Watch Route", Answer::Yes);
    let offers = match workers.search().question {
        Question::Check | Question::Shorten => vec![route()],
        Question::FromHere => vec![offer("&Nudge", Answer::No), route()],
        Question::Nudge => Vec::new(),
    };
    let stop = button("&Stop")
        .bind_flag(watch, "disabled", reader(workers, Search::is_over))
        .on_click(move || stopped.stop());
    let close = dialog.default_button("&Close", Answer::Cancel);
    buttons(offers.into_iter().chain([stop, close]))
}
