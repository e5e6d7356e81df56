//! Game Difficulty.

use std::cell::Cell;
use std::rc::Rc;

use lasertank::formats::{Difficulty, DifficultyFilter};
use lasertank_shell::boxes::ok_button;
use lasertank_shell::dialog::{Answer, Dialog};
use lasertank_shell::view::{El, Watch, div};
use lasertank_shell::widgets::{button, buttons, group, toggle};
use lasertank_shell::words::Phrase;

use crate::words;

/// A toggle for each difficulty.
pub fn toggles(labels: Phrase, ticked: &Rc<Cell<DifficultyFilter>>, watch: &Watch) -> [El; 5] {
    Difficulty::ALL.map(|difficulty| {
        let (shown, ticked, changed) = (ticked.clone(), ticked.clone(), watch.clone());
        toggle(&labels.for_difficulty(difficulty), watch, move || {
            shown.get().contains(difficulty)
        })
        .on_click(move || {
            ticked.update(|filter| filter.with(difficulty, !filter.contains(difficulty)));
            changed.notify();
        })
    })
}

pub async fn choose(ticked: DifficultyFilter) -> Option<DifficultyFilter> {
    let (dialog, watch) = (Dialog::default(), Watch::default());
    let ticked = Rc::new(Cell::new(ticked));
    let (all_ticked, changed, judged) = (ticked.clone(), watch.clone(), ticked.clone());
    let all = button(&words::ALL_DIFFICULTIES.text()).on_click(move || {
        all_ticked.set(DifficultyFilter::ALL);
        changed.notify();
    });
    let ok = ok_button(&dialog).bind_flag(&watch, "disabled", move || {
        judged.get() == DifficultyFilter::NONE
    });
    let body = div("form")
        .child(
            group(&words::SELECT.text()).child(div("column").children(toggles(
                words::DIFFICULTY_TOGGLES,
                &ticked,
                &watch,
            ))),
        )
        .child(buttons([all, ok]));
    let answer = dialog.show(&words::DIFFICULTY_TITLE.text(), body).await;
    (answer == Answer::Yes).then(|| ticked.get())
}
