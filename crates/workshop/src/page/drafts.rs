//! Unsaved changes, stored under `draft/ID` with their latest undo steps.

use std::cell::RefCell;

use lasertank::editor::Editor;
use lasertank_shell::locks::{self, Claim, claim, new_id};
use lasertank_shell::storage::Change;
use serde::{Deserialize, Serialize};
use wasm_bindgen_futures::spawn_local;

use super::app::App;
use super::model::{Model, Source, digest, json};
use super::place::{self, Place};
use super::shelf;
use crate::level::{Level, WorkshopFile};

/// How their keys begin.
pub const DRAFTS: &str = "draft/";
/// Each write holds all the steps that are kept, so a large level keeps fewer.
const MOST_STEPS: usize = 50;
const HISTORY_BYTES: usize = 128 << 10;

thread_local! {
    /// Keeps other tabs off this one's draft.
    static CLAIM: RefCell<Option<Claim>> = const { RefCell::new(None) };
}

/// Its field names are the stored format.
#[derive(Serialize, Deserialize)]
struct Draft {
    source: Source,
    /// The digest of the level that it was made from.
    base: String,
    file: WorkshopFile,
    /// As the editor has them: the nearest step comes last.
    #[serde(default)]
    past: Vec<Level>,
    #[serde(default)]
    future: Vec<Level>,
}

impl Draft {
    fn of(model: &Model) -> Self {
        let steps = MOST_STEPS.min(HISTORY_BYTES / json(model.level()).len());
        let nearest = |levels: &[Level]| levels[levels.len().saturating_sub(steps)..].to_vec();
        Self {
            source: model.source.clone(),
            base: model.base.clone(),
            file: WorkshopFile::new(vec![model.level().clone()]),
            past: nearest(model.editor.past()),
            future: nearest(model.editor.future()),
        }
    }
}

/// Each draft's id and level.
pub async fn levels(app: &'static App) -> impl Iterator<Item = (String, Level)> {
    #[derive(Deserialize)]
    struct WithoutHistory {
        file: WorkshopFile,
    }
    let stored = app.store.list(DRAFTS).await.into_iter();
    stored.filter_map(|(id, draft)| {
        let mut draft: WithoutHistory = serde_json::from_slice(&draft).ok()?;
        Some((id, draft.file.levels.pop()?))
    })
}

/// Opens a draft, or a copy if another tab has it open, and says whether it is there.
pub async fn open(app: &'static App, id: &str, is_editing: bool) -> bool {
    let stored = app.store.get(&[DRAFTS, id].concat()).await;
    let Some(mut draft) = stored.and_then(|draft| serde_json::from_slice::<Draft>(&draft).ok())
    else {
        return false;
    };
    let Some(level) = draft.file.levels.pop() else {
        return false;
    };
    let held = claim(id).await;
    // Where there are no locks, a tab can at least be sure of the draft that it had before.
    let was_ours = Place::of_tab().is_some_and(|place| place.draft_id.as_deref() == Some(id));
    let is_ours = held.is_some() || (was_ours && !locks::are_available());
    let editor = Editor::with_history(draft.past, level.clone(), draft.future);
    shelf::enter(app, &level, is_editing, |model| {
        model.open(draft.source, editor);
        (model.base, model.draft_id) = (draft.base, is_ours.then(|| id.to_owned()));
    })
    .await;
    CLAIM.set(held);
    store(app);
    true
}

/// The change that removes a draft.
pub fn removal(id: &str) -> Change {
    Change::Delete([DRAFTS, id].concat())
}

/// Lets other tabs have the draft that this one has left.
pub fn release() {
    CLAIM.take();
}

/// Stores the unsaved changes, or removes their record if there are none.
pub fn store(app: &'static App) {
    let known = app.model().draft_id.clone();
    let id = if digest(app.model().level()) == app.model().base {
        let Some(id) = known else { return };
        app.write(removal(&id));
        None
    } else {
        let id = known.unwrap_or_else(claim_new_id);
        app.write(Change::Put(
            [DRAFTS, &id].concat(),
            json(&Draft::of(&app.model())),
        ));
        Some(id)
    };
    if id != app.model().draft_id {
        app.change(|model| model.draft_id = id);
        place::store(app);
    }
}

fn claim_new_id() -> String {
    let id = new_id();
    let name = id.clone();
    spawn_local(async move { CLAIM.set(claim(&name).await) });
    id
}
