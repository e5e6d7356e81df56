//! Death and victory.

use lasertank::formats::BoardId;
use lasertank_shell::dialog::{self, Answer};
use lasertank_shell::storage::{or_notice, store};
use lasertank_store::games::{Board, Game, Origin};
use lasertank_store::scores::Best;

use super::{editor, levels, recordings, settings, stored};
use crate::app::App;
use crate::dialogs;
use crate::model::Play;

/// If the game is over, shows the death box or the dialogs of a win once no other is in the way.
pub fn notice(app: &'static App) {
    let (is_dead, is_watched, has_won) = app
        .with_play(|play| (play.is_dead(), play.playback.is_some(), play.is_victory_due))
        .unwrap_or_default();
    if is_dead && is_watched {
        dialog::dismiss();
    }
    if is_dead || has_won {
        super::run(app, settle(app));
    }
}

/// Shows the death box or the dialogs of a win, if either is due.
pub(super) async fn settle(app: &'static App) {
    if app.with_play(|play| play.is_dead() && !play.session.is_seeking()) == Some(true) {
        let restarts = dialogs::notes::death().await != Answer::Yes;
        app.change_play(|play| play.revive(restarts));
    } else if reward_victory(app).await {
        match app.with_play(|play| play.is_test) {
            Some(true) => editor::test_won(app).await,
            _ => levels::advance(app).await,
        }
    }
}

/// Scores a win that has not been scored yet, and says whether there was one.
pub async fn reward_victory(app: &'static App) -> bool {
    let due = |play: &mut Play| {
        (play.is_victory_due && play.has_won()).then_some((play.is_test, play.is_recording))
    };
    let Some((is_test, is_recording)) = app.with_play(due).flatten() else {
        return false;
    };
    // Stored before any dialog, so that closing the page there loses nothing.
    let new_best = if is_test { None } else { store_win(app).await };
    if is_recording {
        recordings::offer_to_save(app).await;
    }
    if let Some(NewBest {
        board,
        best,
        win,
        old,
    }) = new_best
    {
        let initials = dialogs::new_score::ask_initials(app, board, &best, old).await;
        let signed = store().sign_win(board, &win, &initials).await;
        or_notice("Your initials could not be stored", signed);
        settings::change(app, move |settings| settings.initials.clone_from(&initials));
        stored::reload_score(app, board).await;
    }
    app.change_play(|play| {
        play.is_victory_due = false;
        play.are_initials_due = false;
    });
    true
}

struct NewBest {
    board: BoardId,
    best: Best,
    win: Game,
    old: Option<Best>,
}

/// Stores the win under the last initials. Returns it if it is a personal best.
async fn store_win(app: &App) -> Option<NewBest> {
    let initials = app.model().settings.initials.clone();
    let (board, best, keys) = app.with_play(|play| {
        let best = Best::new(play.session.game().score(), initials);
        (play.level.board_id(), best, play.session.keys())
    })?;
    let mut win = Game::new(&keys, Origin::Played);
    win.best = Some(best.clone());
    let known = app.model().scores.personal_best(board).cloned();
    let is_better = best.beats(known.as_ref());
    // After a reload at the dialog, the known score is this very one.
    app.change_play(|play| play.are_initials_due |= is_better);
    store().add_game(&Board::Classic(board), win.clone()).await;
    app.change(|model| model.scores.played.offer(board, Some(best.clone())));
    let old = known.filter(|_| is_better);
    app.with_play(|play| play.are_initials_due)?
        .then_some(NewBest {
            board,
            best,
            win,
            old,
        })
}
