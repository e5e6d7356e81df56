//! The graphics set and the sound, which both pages share.

use lasertank::formats::GraphicsSet;
use lasertank_shell::boxes;
use lasertank_shell::canvas::built_in_graphics;
use lasertank_shell::storage::{catalogue, or_notice, store};
use lasertank_store::files::{FileId, Kind, StoredFile};
use lasertank_store::settings::Settings;
use lasertank_store::{Result, StoreError};

use crate::page::app::App;
use crate::page::dialogs::lists::{self, Wish};

const TITLE: &str = "Graphics";

/// Puts settings into effect.
pub async fn use_settings(app: &'static App, settings: Settings) {
    if settings.graphics != app.model().settings.graphics {
        let set = read_set(settings.graphics.as_ref()).await;
        if let Some(set) = or_notice("Your graphics could not be read", set) {
            app.screen.borrow_mut().use_set(&set);
        }
    }
    app.change(|model| model.settings = settings);
}

/// If the set is gone, the built-in one returns.
async fn read_set(id: Option<&FileId>) -> Result<GraphicsSet> {
    let Some(id) = id else {
        return Ok(built_in_graphics());
    };
    match store().file(id).await {
        Err(StoreError::Gone) => Ok(built_in_graphics()),
        file => GraphicsSet::read(&file?.1).map_err(|it| StoreError::Damaged(it.to_string())),
    }
}

async fn change_settings(app: &'static App, change: &dyn Fn(&mut Settings)) {
    let changed = store().change_settings(change).await;
    if let Some(settings) = boxes::or_report("The setting was not changed", changed).await {
        use_settings(app, settings).await;
    }
}

pub async fn toggle_sound(app: &'static App) {
    let is_wanted = !app.model().settings.sound;
    change_settings(app, &|settings| settings.sound = is_wanted).await;
}

/// Makes a stored set, or the built-in one, the player's choice.
pub async fn choose(app: &'static App, id: Option<FileId>) {
    change_settings(app, &|settings| settings.graphics.clone_from(&id)).await;
}

/// Lists the built-in set and the stored ones, to use or to delete, and offers more.
pub async fn show_list(app: &'static App) {
    while let Some(index) = boxes::or_report(TITLE, store().files(&Kind::GRAPHICS).await).await {
        let stored = index.graphics_sets().into_iter().map(Some);
        let sets = Vec::from_iter([None].into_iter().chain(stored));
        let chosen = app.model().settings.graphics.clone();
        let is_chosen = |set: &Option<StoredFile>| set.as_ref().map(StoredFile::id) == chosen;
        let in_use = sets.iter().position(is_chosen).unwrap_or(0);
        let name =
            |set: &Option<StoredFile>| set.as_ref().map_or("Standard".into(), |it| it.label());
        match lists::graphics(sets.iter().map(name), in_use).await {
            None => return,
            Some(Wish::Open(row)) => {
                return choose(app, sets[row].as_ref().map(StoredFile::id)).await;
            }
            Some(Wish::Delete(row)) => match &sets[row] {
                None => boxes::message(TITLE, "The built-in set cannot be deleted.").await,
                Some(set) => {
                    if super::deleting::file(set).await && row == in_use {
                        choose(app, None).await;
                    }
                }
            },
            Some(Wish::GetMore) => {
                if let Some(set) = catalogue::choose_graphics(chosen).await {
                    return choose(app, Some(set)).await;
                }
            }
        }
    }
}
