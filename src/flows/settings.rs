//! Loading and changing the player's options.

use lasertank_shell::deferred;
use lasertank_shell::storage::{or_notice, store};
use lasertank_store::settings::Settings;

use super::levels;
use crate::app::App;
use crate::dialogs;
use crate::model::Switch;

async fn read() -> Option<Settings> {
    or_notice("Your settings could not be read", store().settings().await)
}

pub async fn load(app: &App) {
    if let Some(settings) = read().await {
        app.change(|model| model.settings = settings);
    }
}

/// Loads only the initials and the name.
pub async fn load_signature(app: &App) {
    if let Some(stored) = read().await {
        app.change(|model| {
            model.settings.initials = stored.initials;
            model.settings.player = stored.player;
        });
    }
}

/// Changes a setting here and in the store, leaving alone what other tabs have set since.
pub fn change(app: &App, change: impl Fn(&mut Settings) + 'static) {
    change_boxed(app, Box::new(change));
}

fn change_boxed(app: &App, change: Box<dyn Fn(&mut Settings)>) {
    app.change(|model| change(&mut model.settings));
    deferred::spawn(async move {
        let stored = store().change_settings(&change).await;
        or_notice("Your settings could not be stored", stored);
    });
}

pub fn toggle(app: &App, switch: Switch) {
    let on = !app.model().is_on(switch);
    change(app, move |settings| switch.set(settings, on));
    match switch {
        Switch::AutoRecord => app.change_play(|play| play.is_recording = on),
        Switch::RememberLevel => levels::remember(app),
        _ => {}
    }
}

pub async fn choose_difficulties(app: &App) {
    let ticked = app.model().settings.difficulties();
    if let Some(ticked) = dialogs::difficulty::choose(ticked).await {
        change(app, move |it| it.difficulty_bits = ticked.bits());
    }
}
