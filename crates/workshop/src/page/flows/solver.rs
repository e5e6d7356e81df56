//! Asking the solver, and showing its answer on the board.

use std::rc::Rc;

use lasertank::rules::Layout;
use lasertank_shell::boxes;
use lasertank_shell::storage::store;
use lasertank_store::games::{Game, Origin};

use super::levels;
use crate::page::app::App;
use crate::page::dialogs::search::{self as dialog, Wish};
use crate::page::workers::Workers;
use crate::search::{Position, Question, Search};

/// Check Level, from the best wins that the level has.
pub async fn check_level(app: &'static App) {
    let Some(layout) = classic_board(app, Question::Check).await else {
        return;
    };
    // In the editor, the games on screen are those of the board as it was.
    let level = app.model().level().clone();
    let board = app.model().draft.original.board_of(&level);
    let wins = levels::read_play(&level, board).await.games.best_wins();
    let search = Search::new(Question::Check, Position::start(&layout), &wins);
    run(app, search).await;
}

/// Shortens a win, or says that one is needed.
pub async fn shorten(app: &'static App, win: Option<Game>) {
    let question = Question::Shorten;
    let Some(layout) = classic_board(app, question).await else {
        return;
    };
    let Some(win) = win else {
        let text = "There is no win to shorten yet. Win the level, or open an .lpb that does.";
        return boxes::message(question.title(), text).await;
    };
    // An earlier search need not be repeated.
    let mut wins = app.model().play.games.best_wins();
    wins.retain(|known| known.origin == Origin::Solver);
    wins.insert(0, win);
    run(app, Search::new(question, Position::start(&layout), &wins)).await;
}

/// Looks for a win from the position on screen.
pub async fn from_here(app: &'static App, question: Question) {
    let Some(layout) = classic_board(app, question).await else {
        return;
    };
    app.play(|play| play.tape.stop());
    let search = app.model().search_from_here(question, &layout);
    match search {
        Ok(search) => run(app, search).await,
        Err(settled) => boxes::message(question.title(), &settled.to_string()).await,
    }
}

/// The open level's board. If the solver cannot take it, the player learns why.
async fn classic_board(app: &'static App, question: Question) -> Option<Layout> {
    let board = app.model().level().classic_board();
    if let Err(obstacles) = &board {
        // In play, the marks would give away secret passages.
        if question == Question::Check {
            app.change(|model| model.mark_new_things());
        }
        let text = format!("{}\n{obstacles}", question.refusal());
        boxes::message(question.title(), &text).await;
    }
    board.ok()
}

async fn run(app: &'static App, search: Search) {
    let question = search.question;
    let workers = Workers::start(search);
    if question == Question::Check {
        let marked = Rc::downgrade(&workers);
        workers.watch.on_notify(move || {
            if let Some(workers) = marked.upgrade() {
                app.change(|model| model.marked_cells = workers.search().untouched().to_vec());
            }
        });
    }
    let wish = dialog::show(&workers).await;
    let Some(route) = workers.search().route() else {
        return;
    };
    if wish.is_some() && app.model().is_editing {
        levels::resume_play(app).await;
    }
    let is_kept = match wish {
        Some(Wish::Route | Wish::Saving(_)) => true,
        // The list would give the route away.
        Some(Wish::Nudge) => false,
        None => question == Question::Shorten,
    };
    app.change(|model| {
        let search = workers.search();
        model.remember_route(&search);
        match wish {
            Some(Wish::Route) => model.watch_route(&search),
            Some(Wish::Nudge) => model.show_nudge(&search),
            Some(Wish::Saving(index)) => model.show_savings(&search, index),
            None => {}
        }
    });
    if is_kept && route.origin == Origin::Solver {
        keep(app, route).await;
    }
}

async fn keep(app: &'static App, mut route: Game) {
    route.date = js_sys::Date::now() as u64;
    app.play(|play| play.games.add(&play.board, &route));
    let board = app.model().play.board.clone();
    store().add_game(&board, route).await;
}
