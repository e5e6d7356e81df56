//! Storing the draft, the game and the place as they change.

use lasertank_shell::link;
use lasertank_shell::storage::{or_notice, store, tab_notes};
use lasertank_store::games::Board;
use sha2::{Digest, Sha256};
use wasm_bindgen_futures::spawn_local;

use super::stored_games;
use crate::page::app::App;
use crate::page::model::play::Progress;
use crate::page::model::source::json;

/// The tab's note of where it is, which it prefers to the stored place. Each link has one of its
/// own, so that Back finds every address as it was left.
pub fn place_note(link: Option<&str>) -> String {
    const NAME: &str = "lasertank-workshop-place";
    match link {
        None => NAME.into(),
        Some(link) => format!("{NAME}-{}", hex::encode(Sha256::digest(link))),
    }
}

/// The tab's notes of its own game on a board, and of the one that it has left for that.
pub fn bookmark_notes(board: &Board) -> [String; 2] {
    ["game", "left"].map(|what| format!("lasertank-workshop-{what}-{}", board.to_hex()))
}

/// Starts to write whatever has changed.
pub fn store_changes(app: &'static App) {
    store_draft(app);
    let now = js_sys::Date::now() as u64;
    let progress = app.quietly(|model| match model.is_editing {
        true => None,
        false => model.play.take_progress(&model.settings.initials, now),
    });
    if let Some(progress) = progress {
        store_game(app, progress);
    }
}

fn store_draft(app: &'static App) {
    let Some(state) = app.quietly(|model| model.draft.take_state()) else {
        return;
    };
    let hold = app.model().draft.hold.clone();
    hold.set(state);
    store().reserve_draft_id(&hold);
    let (id, written) = (hold.draft_id(), hold.clone());
    spawn_local(async move {
        let result = store().write_draft(&written).await;
        or_notice("Your draft could not be stored", result);
        // It gets a new id if another tab has changed its record.
        if written.draft_id() != id {
            store_place(app);
        }
    });
    store_place(app);
}

fn store_game(app: &'static App, mut progress: Progress) {
    let board = app.model().play.board.clone();
    let [game_note, left_note] = bookmark_notes(&board);
    tab_notes::set(&game_note, &progress.bookmark().to_text());
    let left = progress.left.as_ref().map(|left| left.to_text());
    tab_notes::set(&left_note, &left.unwrap_or_default());
    if let Some(win) = progress.win.take() {
        let board = board.clone();
        spawn_local(async move {
            let is_players = win.is_players_win();
            store().add_game(&board, win).await;
            if is_players {
                app.change(|model| model.won_boards.insert(board));
            }
        });
    }
    spawn_local(async move {
        let written = stored_games::write(store(), &board, progress).await;
        or_notice("Your position could not be stored", written);
    });
}

/// Notes the open level, and whether it is being edited, for a reload. A link to another level
/// leaves the address.
pub fn note_place(app: &'static App) {
    let place = app.model().place();
    let left = app.quietly(|model| model.linked_source.take_if(|it| *it != place.source));
    if left.is_some() {
        app.quietly(|model| model.followed_link = None);
        if link::was_followed() {
            link::replace_address("");
        }
    }
    let note = place_note(app.model().followed_link.as_deref());
    tab_notes::set(&note, &String::from_utf8_lossy(&json(&place)));
}

/// The same for the next visit too.
pub fn store_place(app: &'static App) {
    note_place(app);
    let place = json(&app.model().place());
    spawn_local(async move {
        let result = store().set_workshop_place(place.into()).await;
        or_notice("Your place could not be stored", result);
    });
}
