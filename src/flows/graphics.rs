//! Switching the graphics set.

use std::rc::Rc;

use lasertank::formats::GraphicsSet;
use lasertank_shell::canvas::built_in_graphics;
use lasertank_shell::storage::{catalogue, or_notice, store};
use lasertank_store::StoreError;
use lasertank_store::files::FileId;
use wasm_bindgen_futures::spawn_local;

use super::{settings, stored};
use crate::app::{App, Purpose};
use crate::dialogs::{self, graphics::Source};

/// Change Graphics.
pub async fn choose(app: &'static App) {
    let switch = Rc::new(move |id| spawn_local(switch_to(app, id)));
    while let Some(source) = dialogs::graphics::show(app, switch.clone()).await {
        match source {
            Source::Disk => return app.pick_files(Purpose::Graphics),
            Source::Catalogue => get_more(app).await,
        }
    }
}

async fn get_more(app: &'static App) {
    let in_use = app.model().graphics().cloned();
    if let Some(set) = catalogue::choose_graphics(in_use).await {
        stored::reload_files_and_scores(app).await;
        switch_to(app, Some(set)).await;
    }
}

/// Makes a stored set, or the built-in one, the player's choice.
pub async fn switch_to(app: &App, id: Option<FileId>) {
    app.change(|model| model.link_graphics = None);
    settings::change(app, move |settings| settings.graphics.clone_from(&id));
    load(app).await;
}

/// Puts the set that is in use on the screen. If it is gone, the built-in one returns.
pub async fn load(app: &App) {
    let id = app.model().graphics().cloned();
    let set = match &id {
        Some(id) => or_notice("Your graphics could not be read", read(id).await).flatten(),
        None => None,
    };
    // A later choice may have overtaken this one.
    if app.model().graphics() == id.as_ref() {
        let set = set.unwrap_or_else(built_in_graphics);
        app.screen.borrow_mut().use_set(set);
        app.refresh();
    }
}

async fn read(id: &FileId) -> Result<Option<GraphicsSet>, StoreError> {
    match store().file(id).await {
        Err(StoreError::Gone) => Ok(None),
        found => (GraphicsSet::read(&found?.1).map(Some))
            .map_err(|error| StoreError::Damaged(error.to_string())),
    }
}
