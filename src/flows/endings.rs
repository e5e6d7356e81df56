//! Death and victory.

use lasertank::formats::BoardId;
use lasertank_shell::dialog::Answer;

use super::{levels, recordings};
use crate::app::App;
use crate::dialogs;
use crate::model::{Best, Play, PlayedScore};
use crate::store::{change_settings, scores};

/// Deals with a game that has ended, if there is one.
pub(super) async fn settle(app: &'static App) {
    if app.with_play(|play| play.is_dead() && !play.session.is_seeking()) == Some(true) {
        let restarts = dialogs::notes::death().await != Answer::Yes;
        app.change_play(|play| play.revive(restarts));
    } else if reward_victory(app).await {
        match app.with_play(|play| play.is_test) {
            Some(true) => crate::editor::test_won(app).await,
            _ => levels::skip(app).await,
        }
    }
}

/// Does what a win calls for, if there is one that has not had it, and says whether there was.
pub async fn reward_victory(app: &'static App) -> bool {
    let due = |play: &mut Play| {
        (play.is_victory_due && play.has_won()).then_some((play.is_test, play.is_recording))
    };
    let Some((is_test, is_recording)) = app.with_play(due).flatten() else {
        return false;
    };
    // Stored before any dialog, so that closing the page there loses nothing.
    let new_best = if is_test {
        None
    } else {
        store_score(app).await
    };
    if is_recording {
        recordings::offer_to_save(app).await;
    }
    if let Some(NewScore {
        board,
        mut played,
        old,
    }) = new_best
    {
        let initials = dialogs::new_score::ask_initials(app, board, &played.best, old).await;
        played.best.initials.clone_from(&initials);
        change_settings(app, move |settings| settings.initials.clone_from(&initials));
        scores::offer(app, board, played, true).await;
    }
    app.change_play(|play| (play.is_victory_due, play.are_initials_due) = (false, false));
    true
}

struct NewScore {
    board: BoardId,
    played: PlayedScore,
    old: Option<Best>,
}

/// Stores the game's score and keys under the last initials. Returns it if it is a personal best.
async fn store_score(app: &'static App) -> Option<NewScore> {
    let initials = app.model().settings.initials.clone();
    let (board, played) = app.with_play(|play| {
        let best = Best::new(play.session.game().score(), initials);
        (
            play.level.board_id(),
            PlayedScore::new(best, &play.session.keys()),
        )
    })?;
    let known = app.model().scores.personal_best(board).cloned();
    let is_better = played.best.beats(known.as_ref());
    // After a reload at the dialog, the known score is this very one.
    app.change_play(|play| play.are_initials_due |= is_better);
    scores::offer(app, board, played.clone(), false).await;
    let old = known.filter(|_| is_better);
    app.with_play(|play| play.are_initials_due)?
        .then_some(NewScore { board, played, old })
}
