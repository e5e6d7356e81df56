//! The end of a collection, and what to play next.

use lasertank::formats::LevelNumber;
use lasertank_shell::storage::{or_notice, store};
use lasertank_store::files::StoredFile;

use super::{levels, link, stored, workshop};
use crate::app::App;
use crate::dialogs;
use crate::dialogs::notes::Sequel;

/// Shows the tally, and goes where the player then wants to.
pub async fn show(app: &'static App) {
    let skipped = app.model().skipped_level();
    let keep = app.model().can_keep_level().then_some(Sequel::Keep);
    let sequels = [
        keep,
        skipped.map(Sequel::Skipped),
        next_collection(app).await,
        Some(Sequel::LevelBrowser),
    ];
    let sequels = sequels.into_iter().flatten().collect();
    match dialogs::notes::end_of_collection(app, sequels).await {
        Some(Sequel::Keep) => link::keep(app).await,
        Some(Sequel::Skipped(number)) => levels::go_to(app, Some(number)).await,
        Some(Sequel::Collection(file, number)) => open_at(app, &file, number).await,
        Some(Sequel::LevelBrowser) => workshop::browse(app).await,
        None => {}
    }
}

/// The next stored collection with an unsolved level, near where the player left it.
async fn next_collection(app: &App) -> Option<Sequel> {
    let others = app.model().collections_after();
    for file in others {
        let read = store().collection(&file.id()).await;
        let Some(collection) = or_notice(&format!("{} could not be read", file.label()), read)
        else {
            continue;
        };
        let model = app.model();
        let start = model.settings.level_in(&collection.id);
        if let Some(number) = model.unsolved_from(&collection, start.unwrap_or(LevelNumber::FIRST))
        {
            return Some(Sequel::Collection(file, number));
        }
    }
    None
}

/// The collection is read only after leaving, which may save a draft into it.
async fn open_at(app: &'static App, file: &StoredFile, number: LevelNumber) {
    if levels::may_leave(app).await
        && let Some(collection) = stored::collection(file).await
    {
        app.change(|model| model.enter_collection_at(collection, number));
        levels::remember(app);
    }
}
