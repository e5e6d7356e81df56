//! Switching the graphics set.

use lasertank::formats::GraphicsSet;
use lasertank_shell::canvas::built_in_graphics;

use crate::app::App;
use crate::model::FileId;
use crate::store::{change_settings, files};

/// Makes a stored set, or the built-in one, the player's choice.
pub async fn choose(app: &'static App, id: Option<FileId>) {
    app.change(|model| model.link_graphics = None);
    change_settings(app, move |settings| settings.graphics.clone_from(&id));
    load(app).await;
}

/// Puts the set that is in use on the screen. If it is gone, the built-in one returns.
pub async fn load(app: &'static App) {
    let id = app.model().graphics().cloned();
    let stored = match &id {
        Some(id) => files::read(app, id).await,
        None => None,
    };
    // A later choice may have overtaken this one.
    if app.model().graphics() == id.as_ref() {
        let set = stored.and_then(|(_, bytes)| GraphicsSet::read(&bytes).ok());
        app.screen
            .borrow_mut()
            .use_set(set.unwrap_or_else(built_in_graphics));
        app.refresh();
    }
}
