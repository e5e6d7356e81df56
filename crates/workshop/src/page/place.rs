//! Where the player is. It is stored under `place` for the next visit, and for each tab's reloads
//! in its `sessionStorage`.

use lasertank_shell::storage::{Change, tab_notes};
use serde::{Deserialize, Serialize};

use super::app::App;
use super::model::{Source, json};
use super::{drafts, shelf};

const PLACE: &str = "place";

/// Its field names are the stored format.
#[derive(Serialize, Deserialize)]
pub struct Place {
    source: Source,
    /// The open level's unsaved changes.
    pub draft_id: Option<String>,
    is_editing: bool,
}

impl Place {
    /// Where this tab last was.
    pub fn of_tab() -> Option<Self> {
        serde_json::from_str(&tab_note(PLACE)?).ok()
    }

    async fn open(self, app: &'static App) -> bool {
        let draft_id = self.draft_id.unwrap_or_default();
        drafts::open(app, &draft_id, self.is_editing).await
            || shelf::open_as(app, self.source, self.is_editing).await
    }
}

fn session_key(name: &str) -> String {
    format!("lasertank-workshop-{name}")
}

/// What this tab has noted under a name.
pub fn tab_note(name: &str) -> Option<String> {
    tab_notes::get(&session_key(name))
}

/// Makes a [`tab_note`].
pub fn set_tab_note(name: &str, value: &str) {
    tab_notes::set(&session_key(name), value);
}

/// Goes where this tab was before a reload, or else where the player last was.
pub async fn restore(app: &'static App) {
    let stored = app.store.get(PLACE).await;
    if let Some(place) = Place::of_tab().or_else(|| serde_json::from_slice(&stored?).ok())
        && place.open(app).await
    {
        return;
    }
    shelf::open_as(app, Source::Puzzle(0), false).await;
}

/// Notes the open level, and whether it is being edited.
pub fn store(app: &'static App) {
    let model = app.model();
    let place = json(&Place {
        source: model.source.clone(),
        draft_id: model.draft_id.clone(),
        is_editing: model.is_editing,
    });
    set_tab_note(PLACE, &String::from_utf8_lossy(&place));
    app.write(Change::Put(PLACE.into(), place));
}
