//! The player's choice of graphics and sound, stored under `graphics` and `sound`.

use lasertank::formats::GraphicsSet;
use lasertank_shell::canvas::built_in_graphics;
use lasertank_shell::storage::Change;

use super::app::App;
use super::shelf::FILES;

const GRAPHICS: &str = "graphics";
const SOUND: &str = "sound";

/// Applies what is stored.
pub async fn restore(app: &'static App) {
    let sound = app.store.get(SOUND).await;
    app.change(|model| model.has_sound = sound.as_deref() != Some(b"false"));
    let name = app.store.get(GRAPHICS).await;
    show_graphics(app, name.and_then(|name| String::from_utf8(name).ok())).await;
}

/// Switches the sound on or off.
pub fn toggle_sound(app: &'static App) {
    app.change(|model| model.has_sound ^= true);
    let value = app.model().has_sound.to_string();
    app.write(Change::Put(SOUND.into(), value.into()));
}

/// Makes a stored set, or the built-in one, the player's choice.
pub async fn choose_graphics(app: &'static App, name: Option<String>) {
    app.write(match name.clone() {
        Some(name) => Change::Put(GRAPHICS.into(), name.into()),
        None => Change::Delete(GRAPHICS.into()),
    });
    show_graphics(app, name).await;
}

/// If the set is gone, the built-in one returns.
async fn show_graphics(app: &'static App, name: Option<String>) {
    let stored = match &name {
        Some(name) => app.store.get(&[FILES, name].concat()).await,
        None => None,
    };
    let set = stored.and_then(|bytes| GraphicsSet::read(&bytes).ok());
    app.change(|model| model.graphics = name.filter(|_| set.is_some()));
    let set = set.unwrap_or_else(built_in_graphics);
    app.screen.borrow_mut().use_set(&set);
}
