//! Downloading the open level, or a game on it.

use std::error::Error;

use lasertank::formats::Collection;
use lasertank_shell::files::download;
use lasertank_shell::storage::{or_notice, store};
use lasertank_shell::{boxes, prompt};
use lasertank_store::games::Game;
use lasertank_store::settings::Settings;

use crate::page::app::App;
use crate::page::model::Model;
use crate::page::model::source::level_bytes;

/// As a Workshop file.
pub fn level(model: &Model) {
    let name = format!("{}.json", model.file_stem());
    download(&name, &level_bytes(model.level()));
}

/// The value, or nothing once the player has been told what stands in the way.
pub async fn or_refuse<T>(result: Result<T, impl Into<Box<dyn Error>>>) -> Option<T> {
    match result.map_err(Into::into) {
        Ok(value) => Some(value),
        Err(obstacles) => {
            let text = format!("The classic game cannot take this.\n{obstacles}");
            boxes::message("Not a Classic Level", &text).await;
            None
        }
    }
}

/// The level as a collection of one.
pub async fn lvl(app: &'static App) {
    let (level, stem) = (app.model().level().to_classic(), app.model().file_stem());
    if let Some(level) = or_refuse(level).await {
        download(&format!("{stem}.lvl"), &Collection::new(level).to_bytes());
    }
}

/// The keys up to the present position.
pub async fn keys_so_far(app: &'static App) {
    let game = app.model().play.game_so_far();
    lpb(app, &game).await;
}

/// A game as a recording, under the name of whoever played it.
pub async fn lpb(app: &'static App, game: &Game) -> Option<()> {
    let made = app.model().recording(game);
    let (name, mut recording) = or_refuse(made).await?;
    let player = match game.origin.player() {
        Some(_) => String::new(),
        None => own_name(app).await?,
    };
    let initials = app.model().settings.initials.clone();
    recording.player = or_refuse(game.signature(&initials, &player)).await?;
    download(&name, &or_refuse(recording.to_bytes()).await?);
    Some(())
}

/// The name in the player's recordings on both pages. It is asked for while there is none.
pub async fn own_name(app: &'static App) -> Option<String> {
    // Send Records, or the classic page, may have been given one since the settings were read.
    if let Some(settings) = or_notice("Your settings could not be read", store().settings().await) {
        app.quietly(|model| {
            (model.settings.player, model.settings.initials) = (settings.player, settings.initials)
        });
    }
    let known = app.model().settings.player.clone();
    if !known.is_empty() {
        return Some(known);
    }
    let name = prompt::ask_player("Export Recording", "Your name, for the recording:", "").await?;
    let change = |settings: &mut Settings| settings.player.clone_from(&name);
    app.change(|model| change(&mut model.settings));
    or_notice(
        "Your name could not be stored",
        store().change_settings(&change).await,
    );
    Some(name)
}
