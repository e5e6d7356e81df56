//! Opening the level that a link holds.

use lasertank_shell::link::{self as address, Link};
use lasertank_shell::storage::{or_notice, store};
use lasertank_shell::{boxes, words};
use lasertank_store::workshop::Folder;

use super::autosave::note_place;
use super::{levels, study};
use crate::page::app::App;
use crate::page::model::draft::Draft;
use crate::page::model::link::{game_in, is_link, level_in};
use crate::page::model::source::{Original, Source, level_bytes};
use crate::page::model::{Model, PanelPage};

/// Shows the level and the game of the link in the address, if there is one. The next visit still
/// starts where the player was. After a reload, or Back, their game on that level goes on.
pub async fn follow(app: &'static App) {
    let fragment = Link::of_page().fragment;
    if !is_link(&fragment) {
        return;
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
    let draft = kept_copy(&original).await;
    let draft = draft.unwrap_or_else(|| Draft::new(original, None));
    let is_back = was_followed && *app.model().source() == draft.original.source;
    if !is_back {
        levels::show(app, draft, false).await;
    }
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
