//! The stored levels: listing, opening and saving them.
//!
//! | Key | Holds |
//! | --- | --- |
//! | `level/ID` | one of the player's levels, as a Workshop file |
//! | `file/NAME` | a classic collection or graphics set |

use lasertank::editor::Editor;
use lasertank::formats::{Collection, LevelNumber};
use lasertank_shell::files::has_extension;
use lasertank_shell::host;
use lasertank_shell::locks::new_id;
use lasertank_shell::storage::Change;

use super::app::App;
use super::model::{Model, PUZZLES, Source, digest};
use super::progress::Games;
use super::{drafts, place, pointer};
use crate::level::{Level, WorkshopFile};

/// How the keys of the player's levels begin.
pub const LEVELS: &str = "level/";
/// How the keys of classic files begin.
pub const FILES: &str = "file/";

fn level_in(file: &[u8]) -> Option<Level> {
    WorkshopFile::read(file).ok()?.levels.pop()
}

/// The player's levels with their ids, oldest first.
pub async fn levels(app: &'static App) -> impl Iterator<Item = (String, Level)> {
    let stored = app.store.list(LEVELS).await.into_iter();
    stored.filter_map(|(id, file)| Some((id, level_in(&file)?)))
}

/// The names of the stored classic files of one kind.
pub async fn file_names(app: &'static App, extension: &str) -> Vec<String> {
    let mut names = app.store.keys(FILES).await;
    names.retain(|name| has_extension(name, extension));
    names
}

/// The stored `.lvl` of that name.
pub async fn collection(app: &'static App, name: &str) -> Option<Collection> {
    Collection::read(&app.store.get(&[FILES, name].concat()).await?).ok()
}

async fn level_at(app: &'static App, source: &Source) -> Option<Level> {
    match source {
        Source::Puzzle(place) => PUZZLES.get(*place).cloned(),
        Source::Own(id) => level_in(&app.store.get(&[LEVELS, id].concat()).await?),
        Source::Classic(name, place) => {
            let (levels, number) = (
                collection(app, name).await?,
                LevelNumber::from_index(*place)?,
            );
            levels.get(number).map(Level::from_classic)
        }
        Source::New => Some(Level::default()),
    }
}

/// Opens a level where the player left it, and says whether it is there.
pub async fn open(app: &'static App, source: Source) -> bool {
    let is_editing = app.model().is_editing;
    open_as(app, source, is_editing).await
}

/// As [`open`], but for editing or for playing whichever the player was doing.
pub async fn open_as(app: &'static App, source: Source, is_editing: bool) -> bool {
    let Some(level) = level_at(app, &source).await else {
        return false;
    };
    let editor = Editor::new(level.clone());
    enter(app, &level, is_editing, |model| model.open(source, editor)).await;
    drafts::release();
    true
}

/// Goes to the editor, or to the player's game on the level as it stands.
pub async fn set_editing(app: &'static App, is_editing: bool) {
    // The player may paint on while the games are read.
    loop {
        let level = app.model().level().clone();
        enter(app, &level, is_editing, |_| {}).await;
        if *app.model().level() == level {
            return app.move_camera(|camera| camera.follows = true);
        }
    }
}

/// Reads the games on a level. Then, at one stroke so that no frame stores a mixture, it has
/// `open` put that level into the model, and takes up the player's game.
pub async fn enter(
    app: &'static App,
    level: &Level,
    is_editing: bool,
    open: impl FnOnce(&mut Model),
) {
    let games = Games::on(app, level).await;
    pointer::end_stroke(app);
    app.change(|model| {
        model.is_editing = is_editing;
        open(model);
    });
    games.resume(app);
    place::store(app);
}

/// Saves the level among the player's own. Says whether it became a new one because another tab
/// has changed the one that it was made from.
pub async fn save(app: &'static App) -> bool {
    host::ask_for_persistence();
    pointer::end_stroke(app);
    let (level, base) = (app.model().level().clone(), app.model().base.clone());
    let own = match &app.model().source {
        Source::Own(id) => id.clone(),
        _ => new_id(),
    };
    let (file, mut id) = (WorkshopFile::new(vec![level.clone()]), own.clone());
    let draft = app
        .change(|model| model.draft_id.take())
        .as_deref()
        .map(drafts::removal);
    let mut choose_id = |stored: Option<Vec<u8>>| {
        if stored.is_some_and(|file| level_in(&file).is_none_or(|stored| digest(&stored) != base)) {
            id = new_id();
        }
        // Together, so that the draft stays if there is no room for the level.
        let mut changes = vec![Change::Put([LEVELS, &id].concat(), file.to_bytes())];
        changes.extend(draft.clone());
        changes
    };
    app.store
        .update(&[LEVELS, &own].concat(), &mut choose_id)
        .await;
    let is_conflict = id != own;
    app.change(|model| (model.source, model.base) = (Source::Own(id), digest(&level)));
    // The player may have painted on meanwhile.
    drafts::store(app);
    place::store(app);
    is_conflict
}
