//! Opening the level that a link holds.

use lasertank_shell::link::{self as address, Link};
use lasertank_shell::storage::{or_notice, store};
use lasertank_shell::{boxes, words};
use lasertank_store::workshop::Folder;

use super::autosave::note_place;
use super::{levels, study, visit};
use crate::page::app::App;
use crate::page::model::draft::Draft;
use crate::page::model::link::{game_in, is_link, level_in};
use crate::page::model::source::{Original, Source, level_bytes};
use crate::page::model::{Model, PanelPage};

/// Shows the level and the game of the link in the address, if there is one. The next visit still
/// starts where the player was. After a reload, or Back, their work under that address goes on.
pub async fn follow(app: &'static App) {
    let fragment = Link::of_page().fragment;
    if !is_link(&fragment) {
        return leave(app).await;
    }
    let was_followed = address::was_followed();
    address::mark_followed();
    let original = match level_in(&fragment) {
        Ok(original) => original,
        Err(cause) => {
            app.quietly(Model::tie_to_link);
            return report(app, cause.to_string());
        }
    };
    let link = fragment.to_string();
    let is_shown = was_followed && app.model().followed_link.as_ref() == Some(&link);
    if is_shown {
        return;
    }
    let noted = visit::noted_place(Some(&link)).filter(|_| was_followed);
    let read = visit::read_place(noted).await;
    let earlier = or_notice("Your work on this level could not be read", read).flatten();
    let is_back = earlier.is_some();
    let (draft, is_editing) = match earlier {
        Some(earlier) => earlier,
        None => {
            let kept = kept_copy(&original).await;
            (kept.unwrap_or_else(|| Draft::new(original, None)), false)
        }
    };
    app.quietly(|model| model.turn_to_link(Some(link)));
    levels::show(app, draft, is_editing).await;
    app.quietly(Model::tie_to_link);
    note_place(app);
    let is_at_work = app.model().is_editing
        || app.model().draft.is_unsaved()
        || !app.model().play.tape.keys().is_empty();
    if is_back && is_at_work {
        return;
    }
    match game_in(&fragment) {
        Ok(None) => {}
        Ok(Some(game)) => {
            app.change(|model| model.panel_page = PanelPage::Keys);
            study::watch(app, game).await;
        }
        Err(cause) => report(
            app,
            format!("{cause}\nThe level has come, but not its game."),
        ),
    }
}

/// Back has led from a link to the place before it. The Level Browser only covers a link's level.
async fn leave(app: &'static App) {
    if app.model().followed_link.is_some() && !app.model().browser.is_open {
        app.quietly(|model| model.turn_to_link(None));
        visit::return_to_place(app).await;
    }
}

/// Puts the open level's link back in the address, which the Level Browser has had.
pub fn restore_address(app: &'static App) {
    if let Some(link) = &app.model().followed_link {
        address::replace_address(link);
        address::mark_followed();
    }
}

/// The player's saved level that equals a link's, so that it is not kept twice.
async fn kept_copy(linked: &Original) -> Option<Draft> {
    const UNREAD: &str = "Your levels could not be read";
    let bytes = level_bytes(&linked.level);
    let saved = store().documents(Folder::Levels, &|_| Some(())).await;
    let mut saved = or_notice(UNREAD, saved)?.into_iter();
    let (same, ()) = saved.find(|(saved, ())| *saved.bytes == bytes)?;
    or_notice(UNREAD, levels::read_level_at(&Source::Own(same.id)).await)?
}

/// At the start, the page is not there yet.
fn report(app: &'static App, text: String) {
    app.run(async move { boxes::message(&words::ERROR_TITLE.text(), &text).await });
}
