//! Going to the Workshop, and coming back with its position.

use std::rc::Rc;

use lasertank_shell::storage::{crossing, or_notice, store};
use lasertank_store::StoreError;
use lasertank_store::handover::Handover;

use super::{endings, fast_forward, levels};
use crate::app::App;
use crate::link::Link;

/// Go to the Workshop, which opens where it was left.
pub async fn go(app: &'static App) {
    leave(app, false).await;
}

/// Study This Position.
pub async fn study(app: &'static App) {
    leave(app, true).await;
}

async fn leave(app: &'static App, with_position: bool) {
    endings::reward_victory(app).await;
    app.save_tab_anew();
    let handover = app.model().handover().filter(|_| with_position);
    crossing::to_workshop(&Link::of_page().query, handover).await;
}

/// Takes the position that the Workshop has sent, on top of the state that the tab has resumed.
pub async fn come_back(app: &'static App, handover: Handover) {
    let collection = match &handover.place {
        None => None,
        Some((id, _)) => match store().collection(id).await {
            Err(StoreError::Gone) => None,
            read => or_notice("The level's collection could not be read", read),
        },
    };
    if let Some((board, game)) = levels::game_in_progress(app) {
        store().add_game(&board, game).await;
    }
    let is_elsewhere = !app.model().shows_original_of(&handover);
    // That state then stays as it is, under Unfinished Games.
    let needs_new_state = is_elsewhere && app.model().to_tab().has_work();
    if needs_new_state {
        app.save_tab_with(None);
    }
    app.change(|model| {
        model.link = Link::of_page().query;
        model.take_level(&handover, collection);
    });
    play_keys(app, &handover).await;
    if needs_new_state {
        app.save_tab_with(Some(Rc::default()));
    }
    if is_elsewhere && !app.model().is_drafting() {
        levels::remember(app);
    }
}

async fn play_keys(app: &App, Handover { level, game, .. }: &Handover) {
    let session =
        app.with_play(|play| (!play.game().is_same(game)).then(|| play.restart_for(game)));
    if let Some(session) = session.flatten()
        && let Some((session, _)) =
            fast_forward::run(&level.name.to_string(), session, game.keys()).await
    {
        app.change_play(|play| play.session = session);
    }
}
