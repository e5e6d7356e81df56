//! The list of the level's games.

use std::cell::RefCell;
use std::rc::Rc;

use lasertank::rules::{Harm, Outcome, Verdict};
use lasertank_shell::keyboard::{Shortcut, code};
use lasertank_shell::list::List;
use lasertank_shell::view::{El, Watch, div, el, focus_home, span};
use lasertank_shell::widgets::button;
use lasertank_store::games::Origin;
use wasm_bindgen::JsCast;

use super::wording::short_date;
use crate::page::app::App;
use crate::page::flows::{games, solver};
use crate::page::model::games::Entry;
use crate::search::describe;

/// The rows as they were last drawn, and the list that shows them.
#[derive(Clone)]
struct Rows {
    entries: Rc<RefCell<Vec<Rc<Entry>>>>,
    list: List,
    /// Notified when the highlight may have moved.
    watch: Watch,
}

impl Rows {
    fn highlighted(&self) -> Option<Rc<Entry>> {
        self.entries.borrow().get(self.list.highlighted()?).cloned()
    }

    /// The highlight goes to the game on the tape if that is another now, and otherwise stays.
    fn fill(&self, app: &'static App, is_tape_new: bool) {
        let (play, kept) = (&app.model().play, self.highlighted());
        let entries = play.games.rows();
        let kept = kept.and_then(|kept| entries.iter().position(|it| it.game.is_same(&kept.game)));
        let highlight = kept
            .filter(|_| !is_tape_new)
            .or_else(|| play.row_on_tape(&entries));
        self.list.fill(entries.len(), highlight.unwrap_or(0));
        self.entries.replace(entries);
        self.watch.notify();
    }

    fn open(&self, app: &'static App) {
        if let Some(entry) = self.highlighted() {
            games::open(app, &entry);
            focus_home();
        }
    }
}

/// Its section of the panel.
pub fn view(app: &'static App) -> El {
    let (list, rows) = list(app);
    let action = |label, is_offered: fn(&App, &Entry) -> bool, act: fn(&'static App, Rc<Entry>)| {
        let (judged, chosen) = (rows.clone(), rows.clone());
        let is_off = move || judged.highlighted().is_none_or(|it| !is_offered(app, &it));
        (button(label).bind_flag(&rows.watch, "disabled", is_off)).on_click(move || {
            if let Some(entry) = chosen.highlighted() {
                act(app, entry);
            }
        })
    };
    let can_change = |app: &App, entry: &Entry| app.model().can_change(entry);
    let is_win = |app: &App, entry: &Entry| {
        let ending = app.model().play.ending(entry);
        ending.winning_score().is_some()
    };
    let actions = [
        action("Open", |_, _| true, |app, it| games::open(app, &it)),
        action("Shorten", is_win, |app, it| {
            app.run(solver::shorten(app, Some(it.game.clone())))
        }),
        action("Name...", can_change, |app, it| {
            app.run(games::name(app, it))
        }),
        action(
            "Export",
            |_, _| true,
            |app, it| app.run(games::export(app, it)),
        ),
        action("Delete", can_change, |app, it| {
            app.run(games::delete(app, it))
        }),
    ];
    let counted = rows.entries.clone();
    let heading = move || match counted.borrow().len() {
        0 => "Games of this level".into(),
        count => format!("Games of this level: {count}"),
    };
    let counted = rows.entries.clone();
    el("section", "games column")
        .bind_flag(&rows.watch, "data-empty", move || {
            counted.borrow().is_empty()
        })
        .child(el("h3", "").bind_text(&rows.watch, heading))
        .child(el("p", "no-games").text("Every line that you try is kept here."))
        .child(list)
        .child(div("row fill").children(actions))
}

fn list(app: &'static App) -> (El, Rows) {
    let (entries, watch) = (Rc::<RefCell<Vec<Rc<Entry>>>>::default(), Watch::default());
    let (drawn, picked) = (entries.clone(), watch.clone());
    let row = move |index: usize| row(app, &drawn.borrow(), index);
    let pick = move |_| picked.notify();
    let (view, list) = List::with_ids("game-", "Games", Box::new(row), Box::new(pick));
    let rows = Rows {
        entries,
        list,
        watch,
    };
    let [filled, steered, clicked] = [(); 3].map(|()| rows.clone());
    let last_tape = std::cell::Cell::new(None);
    let fill = move || {
        let tape = Some((app.model().plays, app.model().play.tape_version));
        filled.fill(app, last_tape.replace(tape) != tape);
    };
    let view = view
        .on_change(&app.watch, move || version(app), fill)
        .on("keydown", move |event| {
            if Shortcut::of(event.unchecked_ref()).code == code::ENTER {
                event.prevent_default();
                steered.open(app);
            } else if steered.list.handle_key(event) {
                steered.watch.notify();
            }
        })
        .on("click", move |_| match clicked.list.is_double_click() {
            true => clicked.open(app),
            false => focus_home(),
        });
    (view, rows)
}

/// Changes with all that the rows show.
fn version(app: &'static App) -> u64 {
    let model = app.model();
    let live = model
        .play
        .live_ending()
        .map(|it| (it.score, it.verdict.map(Verdict::name)));
    let shown = (
        model.plays,
        model.is_editing,
        model.play.games.version,
        model.play.tape_version,
    );
    super::version_of((shown, live, model.panel_page as u8))
}

fn row(app: &'static App, entries: &[Rc<Entry>], index: usize) -> El {
    let (play, entry) = (&app.model().play, &entries[index]);
    let ending = play.ending(entry);
    let outcome = match ending.verdict {
        Some(Verdict::Ended(outcome)) => outcome_word(outcome),
        Some(Verdict::Idle) => "Unfinished",
        Some(Verdict::Endless) => "Endless",
        None => "Too long to tell",
    };
    let whose = match &entry.game.origin {
        Origin::Played => "You",
        Origin::Imported(player) if player.trim().is_empty() => "Imported",
        Origin::Imported(player) => player,
        Origin::BuiltIn => "Built in",
        Origin::Solver => "Solver",
    };
    div("cells")
        .attr_if(play.is_on_tape(&entry.game), "data-on-tape", "")
        .attr_if(ending.winning_score().is_some(), "data-won", "")
        .child(span("game-title", &play.games.title(entry)))
        .child(span(
            "game-score",
            &describe(ending.score).replace(" and", ","),
        ))
        .child(
            div("game-source").children([span("", whose), span("", &short_date(entry.game.date))]),
        )
        .child(span("game-outcome", outcome))
}

/// How a game has ended, in a word or a few.
pub fn outcome_word(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Won => "Won",
        Outcome::Lost(Harm::Shot) => "Shot",
        Outcome::Lost(Harm::Drowned) => "Drowned",
        Outcome::Lost(Harm::Vanished) => "Lost in a tunnel",
        Outcome::Lost(Harm::Destroyed) => "Destroyed",
    }
}
