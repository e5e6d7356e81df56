//! Death and victory.

use lasertank_shell::dialog::Answer;

use super::{levels, recordings};
use crate::app::App;
use crate::dialogs::{self, new_score::NewScore};
use crate::model::{Best, Play, PlayedScore};
use crate::store::{change_settings, scores};

/// Deals with a game that has ended, if there is one.
pub(super) async fn settle(app: &'static App) {
    if app.with_play(|play| play.is_dead() && !play.session.is_seeking()) == Some(true) {
        let restarts = dialogs::notes::death().await != Answer::Yes;
        app.change_play(|play| play.revive(restarts));
    } else if reward_victory(app).await {
        levels::skip(app).await;
    }
}

/// Stores the score of a win that has not had its dialogs, and shows them. Says whether there was one.
pub async fn reward_victory(app: &'static App) -> bool {
    let is_due = |play: &mut Play| play.is_victory_due && play.has_won();
    let Some(Some((board, keys, score, is_recording))) = app.with_play(|play| {
        is_due(play).then(|| {
            (
                play.level.board_id(),
                play.session.keys(),
                play.session.game().score(),
                play.is_recording,
            )
        })
    }) else {
        return false;
    };
    let old = app.model().scores.personal_best(board).cloned();
    let mut played = PlayedScore::new(
        Best::new(score, app.model().settings.initials.clone()),
        &keys,
    );
    // Stored before any dialog, so that closing the page there loses nothing.
    scores::offer(app, board, played.clone(), false).await;

    if is_recording {
        recordings::offer_to_save(app).await;
    }
    if played.best.beats(old.as_ref()) {
        let initials = dialogs::new_score::ask_initials(
            app,
            NewScore {
                board,
                best: &played.best,
                old,
            },
        )
        .await;
        played.best.initials.clone_from(&initials);
        change_settings(app, move |settings| settings.initials.clone_from(&initials));
        scores::offer(app, board, played, true).await;
    }
    app.change_play(|play| play.is_victory_due = false);
    true
}
