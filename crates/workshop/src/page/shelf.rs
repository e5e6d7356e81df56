//! What the Workshop keeps in the browser, in a database of its own.
//!
//! | Key | Holds |
//! | --- | --- |
//! | `level/ID` | one of the player's levels, as a Workshop file |
//! | `draft/ID` | unsaved changes: a [`Draft`] |
//! | `file/NAME` | a classic collection or graphics set |
//! | `place`, `graphics`, `sound` | where the player was, and two settings |

use std::cell::RefCell;

use lasertank::formats::{Collection, GraphicsSet, LevelNumber};
use lasertank_shell::host;
use lasertank_shell::locks::{Claim, claim, new_id};
use lasertank_shell::storage::Change;
use serde::{Deserialize, Serialize};
use wasm_bindgen_futures::spawn_local;

use super::app::App;
use super::model::{PUZZLES, Source, digest};
use super::progress::{Games, WINS};
use super::screen::built_in_graphics;
use crate::level::{Level, WorkshopFile};

pub const LEVELS: &str = "level/";
pub const DRAFTS: &str = "draft/";
pub const FILES: &str = "file/";
const PLACE: &str = "place";
/// The same in `sessionStorage`, where each tab has its own.
const OWN_PLACE: &str = "lasertank-workshop-place";
const GRAPHICS: &str = "graphics";
const SOUND: &str = "sound";

thread_local! {
    /// Keeps other tabs off this one's draft.
    static DRAFT_CLAIM: RefCell<Option<Claim>> = const { RefCell::new(None) };
}

#[derive(Serialize, Deserialize)]
pub struct Draft {
    source: Source,
    /// The digest of the level that it was made from.
    base: String,
    pub file: WorkshopFile,
}

#[derive(Serialize, Deserialize)]
struct Place {
    source: Source,
    draft_id: Option<String>,
    is_editing: bool,
}

pub fn write(app: &'static App, changes: Vec<Change>) {
    spawn_local(async move { _ = app.store.write(changes).await });
}

fn json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).unwrap_or_default()
}

pub fn level_in(file: &[u8]) -> Option<Level> {
    WorkshopFile::read(file).ok()?.levels.pop()
}

fn session_storage() -> Option<web_sys::Storage> {
    gloo::utils::window().session_storage().ok()?
}

/// Goes where this tab was before a reload, or else where the player last was.
pub async fn restore(app: &'static App) {
    let won = app
        .store
        .list(WINS)
        .await
        .into_iter()
        .map(|(fingerprint, _)| fingerprint)
        .collect();
    let has_sound = app
        .store
        .get(SOUND)
        .await
        .is_none_or(|sound| sound != json(&false));
    app.change(|model| (model.won, model.has_sound) = (won, has_sound));
    let graphics = app
        .store
        .get(GRAPHICS)
        .await
        .and_then(|name| String::from_utf8(name).ok());
    show_graphics(app, graphics.as_deref()).await;

    let own = session_storage()
        .and_then(|storage| storage.get_item(OWN_PLACE).ok()?)
        .map(String::into_bytes);
    let place: Option<Place> = own
        .or(app.store.get(PLACE).await)
        .and_then(|place| serde_json::from_slice(&place).ok());
    if let Some(Place {
        source,
        draft_id,
        is_editing,
    }) = place
    {
        app.change(|model| model.is_editing = is_editing);
        if open_draft(app, &draft_id.unwrap_or_default()).await || open(app, source).await {
            return;
        }
    }
    app.change(|model| model.is_editing = false);
    open(app, Source::Puzzle(0)).await;
}

pub async fn collection(app: &'static App, name: &str) -> Option<Collection> {
    Collection::read(&app.store.get(&[FILES, name].concat()).await?).ok()
}

/// Opens a level where the player left it, and says whether it is there.
pub async fn open(app: &'static App, source: Source) -> bool {
    let level = match &source {
        Source::Puzzle(place) => PUZZLES.get(*place).cloned(),
        Source::Own(id) => app
            .store
            .get(&[LEVELS, id].concat())
            .await
            .and_then(|file| level_in(&file)),
        Source::Classic(name, place) => collection(app, name).await.and_then(|levels| {
            Some(Level::from_classic(
                levels.get(LevelNumber::from_index(*place)?)?,
            ))
        }),
        Source::New => Some(Level::default()),
    };
    let Some(level) = level else { return false };
    DRAFT_CLAIM.take();
    let games = Games::on(app, &level).await;
    app.change(|model| model.open(source, level));
    settle_in(app, games);
    true
}

/// A draft that another tab has open is copied at its next change.
pub async fn open_draft(app: &'static App, id: &str) -> bool {
    let stored = app.store.get(&[DRAFTS, id].concat()).await;
    let Some(Draft {
        source,
        base,
        mut file,
    }) = stored.and_then(|draft| serde_json::from_slice(&draft).ok())
    else {
        return false;
    };
    let Some(level) = file.levels.pop() else {
        return false;
    };
    DRAFT_CLAIM.take();
    let (held, games) = (claim(id).await, Games::on(app, &level).await);
    app.change(|model| {
        model.open(source, level);
        (model.base, model.draft_id) = (base, held.is_some().then(|| id.to_owned()));
    });
    DRAFT_CLAIM.set(held);
    store_draft(app);
    settle_in(app, games);
    true
}

fn settle_in(app: &'static App, games: Games) {
    app.change(|model| games.resume(model));
    store_place(app);
}

pub async fn set_editing(app: &'static App, is_editing: bool) {
    let level = app.model().level().clone();
    let games = Games::on(app, &level).await;
    app.change(|model| model.is_editing = is_editing);
    settle_in(app, games);
    app.move_camera(|camera| camera.follows = true);
}

fn store_place(app: &'static App) {
    let model = app.model();
    let place = json(&Place {
        source: model.source.clone(),
        draft_id: model.draft_id.clone(),
        is_editing: model.is_editing,
    });
    session_storage()
        .inspect(|storage| _ = storage.set_item(OWN_PLACE, &String::from_utf8_lossy(&place)));
    write(app, vec![Change::Put(PLACE.into(), place)]);
}

/// Stores the unsaved changes, or removes their record if there are none.
pub fn store_draft(app: &'static App) {
    let is_changed = digest(app.model().level()) != app.model().base;
    let known = app.model().draft_id.clone();
    let id = match (known, is_changed) {
        (None, false) => return,
        (Some(id), _) => id,
        (None, true) => {
            let id = new_id();
            let name = id.clone();
            spawn_local(async move { DRAFT_CLAIM.set(claim(&name).await) });
            id
        }
    };
    let (key, model) = ([DRAFTS, &id].concat(), app.model());
    let draft = || Draft {
        source: model.source.clone(),
        base: model.base.clone(),
        file: WorkshopFile::new(vec![model.level().clone()]),
    };
    write(
        app,
        vec![if is_changed {
            Change::Put(key, json(&draft()))
        } else {
            Change::Delete(key)
        }],
    );
    drop(model);
    app.change(|model| model.draft_id = is_changed.then_some(id));
    store_place(app);
}

/// Saves the level among the player's own. Says whether it became a new one because another tab
/// has changed the one that it was made from.
pub async fn save(app: &'static App) -> bool {
    host::ask_for_persistence();
    let (source, base, level) = (
        app.model().source.clone(),
        app.model().base.clone(),
        app.model().level().clone(),
    );
    let (file, mut id, mut is_conflict) = (
        WorkshopFile::new(vec![level.clone()]).to_bytes(),
        new_id(),
        false,
    );
    let own = if let Source::Own(own) = source {
        own
    } else {
        id.clone()
    };
    let mut choose_id = |stored: Option<Vec<u8>>| {
        is_conflict = stored
            .is_some_and(|stored| level_in(&stored).is_none_or(|stored| digest(&stored) != base));
        if !is_conflict {
            id.clone_from(&own);
        }
        vec![Change::Put([LEVELS, &id].concat(), file.clone())]
    };
    app.store
        .update(&[LEVELS, &own].concat(), &mut choose_id)
        .await;
    app.change(|model| (model.source, model.base) = (Source::Own(id), digest(&level)));
    store_draft(app);
    store_place(app);
    is_conflict
}

pub fn toggle_sound(app: &'static App) {
    app.change(|model| model.has_sound ^= true);
    write(
        app,
        vec![Change::Put(SOUND.into(), json(&app.model().has_sound))],
    );
}

/// Makes a stored set, or the built-in one, the player's choice.
pub async fn choose_graphics(app: &'static App, name: Option<&str>) {
    write(
        app,
        vec![name.map_or(Change::Delete(GRAPHICS.into()), |name| {
            Change::Put(GRAPHICS.into(), name.into())
        })],
    );
    show_graphics(app, name).await;
}

async fn show_graphics(app: &'static App, name: Option<&str>) {
    let stored = app
        .store
        .get(&[FILES, name.unwrap_or_default()].concat())
        .await;
    let set = stored
        .and_then(|bytes| GraphicsSet::read(&bytes).ok())
        .unwrap_or_else(built_in_graphics);
    app.screen.borrow_mut().use_set(&set);
    app.change(|_| ());
}
