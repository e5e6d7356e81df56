//! Going to the Workshop, and coming back with its position.

use std::rc::Rc;

use lasertank_shell::boxes;
use lasertank_shell::frames::yield_to_browser;
use lasertank_shell::storage::{crossing, or_notice, store};
use lasertank_store::games::{Game, Origin};
use lasertank_store::handover::Handover;

use super::{endings, fast_forward, levels};
use crate::app::App;

/// Go to the Workshop, which opens where it was left.
pub async fn go(app: &'static App) {
    crossing::to_workshop(&prepare_to_leave(app).await, None).await;
}

/// Study This Position.
pub async fn study(app: &'static App) {
    let query = prepare_to_leave(app).await;
    let handover = app.model().handover();
    crossing::to_workshop(&query, handover).await;
}

/// Browse Levels.
pub async fn browse(app: &'static App) {
    crossing::to_level_browser(&prepare_to_leave(app).await).await;
}

/// Returns this page's link.
async fn prepare_to_leave(app: &'static App) -> String {
    endings::reward_victory(app).await;
    app.save_tab_anew();
    app.link().text()
}

/// Takes the position that the Workshop has sent, on top of the state that the tab has resumed.
pub async fn come_back(app: &'static App, handover: Handover) {
    let collection = crossing::collection_of(&handover).await;
    if let Some((board, game)) = levels::game_in_progress(app) {
        store().add_game(&board, game).await;
    }
    let is_elsewhere = !app.model().shows_original_of(&handover);
    // That state then stays as it is, under Unfinished Games.
    let needs_new_state = app.model().would_lose_work_to(&handover);
    if needs_new_state {
        app.save_tab_with(None);
    }
    app.change(|model| {
        model.link = app.link().text();
        model.take_level(&handover, collection);
    });
    play_keys(app, &handover).await;
    if needs_new_state {
        app.save_tab_with(Some(Rc::default()));
    }
    if is_elsewhere && !app.model().is_drafting() {
        levels::remember(app);
    }
    super::run_without_fail(app, conclude(handover));
}

async fn conclude(Handover { draft, game, .. }: Handover) {
    yield_to_browser().await;
    store().wait_for_earlier_work().await;
    if let Some(draft) = draft.filter(|_| !store().has_unstored_work()) {
        or_notice(
            "The Workshop's draft was left behind",
            store().delete_document(&draft).await,
        );
    }
    let whose = match game
        .filter(|game| !game.key_codes.is_empty())
        .map(|game| game.origin)
    {
        Some(Origin::Solver) => "the solver's route",
        Some(Origin::BuiltIn) => "a solution",
        _ => return,
    };
    let text = format!(
        "These keys are from {whose}, so a win from here is no score. ReStart to play your own.\nAny game that you had begun waits under Extras > Unfinished Games."
    );
    boxes::message("Not Your Game", &text).await;
}

async fn play_keys(app: &App, Handover { level, game, .. }: &Handover) {
    let is_won = app.with_play(|play| play.has_won()) == Some(true);
    let Some(game) = &game.clone().or(is_won.then(Game::default)) else {
        return;
    };
    let session =
        app.with_play(|play| (!play.game().is_same(game)).then(|| play.restart_for(game)));
    if let Some(session) = session.flatten()
        && let Some((session, _)) =
            fast_forward::run(&level.name.to_string(), session, game.keys()).await
    {
        app.change_play(|play| play.session = session);
    }
}
