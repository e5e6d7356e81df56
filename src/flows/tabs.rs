//! Carrying on from a stored state: at the start, and under Unfinished Games.

use std::rc::Rc;

use lasertank_shell::boxes;
use lasertank_shell::chooser::Chooser;
use lasertank_shell::dialog::Answer;
use lasertank_shell::link::{self, Link};
use lasertank_shell::storage::{crossing, or_notice, store, tab_notes};
use lasertank_store::StoreError;
use lasertank_store::collection::OpenCollection;
use lasertank_store::files::FileId;
use lasertank_store::tabs::{self, Parts, StoredTab, Tab, TabWriter};
use lasertank_store::unfinished::{self, Unfinished, Work};
use wasm_bindgen::JsValue;

use super::{endings, graphics};
use crate::app::App;

const TITLE: &str = "Unfinished Games";
const LEVELS_GONE: &str = "You can finish this level; open the file again for the others.";

/// After a reload, takes up this tab's own state. In a new tab with no link, the latest. Says
/// whether there was one. A tab that `is_duplicate` of another has its notes, and makes a copy.
pub async fn resume_at_start(app: &'static App, is_duplicate: bool) -> bool {
    let link = &app.link();
    // A recording's link leads to its playback, which is not stored.
    let is_back = link::was_followed() || crossing::is_pending();
    let may_resume = is_back || !link.has_recording();
    let stored = or_notice("Your last game could not be read", store().tabs().await);
    let (stored, own_id) = (
        stored.unwrap_or_default(),
        tab_notes::get(&app.tab_id_note()),
    );
    let own = stored.iter().find(|StoredTab { id, tab, .. }| {
        let shows_level = tab.state.attempt.is_some() || tab.state.is_editing;
        Some(id) == own_id.as_ref()
            && tab.state.link == link.text()
            && may_resume
            && (shows_level || link.is_empty())
    });
    let wants_latest = link.is_empty() && app.model().settings.remember_level;
    if own.is_some() || link.is_empty() {
        app.change(|model| model.link = link.text());
    }
    if let Some(own) = own {
        let writer = match is_duplicate {
            true => TabWriter::default(),
            false => TabWriter::resuming(own),
        };
        resume(app, &own.tab, writer).await;
        app.note_followed();
        link::mark_followed();
    } else if let Some(latest) = tabs::latest(&stored).filter(|_| wants_latest) {
        carry_on(app, latest).await;
    } else {
        open_first_collection(app, link).await;
        app.save_tab_with(Some(Rc::default()));
        return false;
    }
    true
}

/// The built-in collection if a link asks for it, or else the one remembered.
async fn open_first_collection(app: &App, link: &Link) {
    let settings = app.model().settings.clone();
    let remembered = settings.last_collection.filter(|_| settings.remember_level);
    let linked = link.built_in_level().map(|_| FileId::built_in());
    let Some(id) = linked.or(remembered) else {
        return;
    };
    let collection = match store().collection(&id).await {
        Err(StoreError::Gone) => None,
        read => or_notice("Your last levels could not be read", read),
    };
    if let Some(collection) = collection {
        app.change(|model| model.open_collection(collection));
    }
}

/// Carries on with a copy of whatever is left of another tab's state.
pub async fn carry_on(app: &'static App, source: &StoredTab) {
    let Parts { attempt, draft } = source.tab.state.taken;
    let left = Parts {
        attempt: !attempt,
        draft: !draft,
    };
    let writer = resume(app, &source.tab.only(left), TabWriter::default()).await;
    mark_taken_over(&writer, [source], Parts::ALL).await;
}

/// The state that this tab had so far stays stored as it is.
async fn resume(app: &'static App, tab: &Tab, writer: TabWriter) -> Rc<TabWriter> {
    let is_linked = tab.state.collection == FileId::linked();
    let collection = match is_linked {
        true => linked_levels(app, tab).ok_or(StoreError::Gone),
        false => store().follow_collection(&tab.state.collection).await,
    };
    let writer = Rc::new(writer);
    app.save_tab_anew();
    app.save_tab_with(None);
    app.change(|model| model.resume(tab, collection.clone().ok()));
    app.save_tab_with(Some(writer.clone()));
    let cause = match collection {
        Err(cause) if tab.state.attempt.is_some() && !is_linked => format!("{cause} {LEVELS_GONE}"),
        Ok(_) | Err(StoreError::Gone) => return writer,
        Err(cause) => cause.to_string(),
    };
    let name = tab.state.collection_name.clone();
    super::run(app, async move { boxes::error(&name, &cause).await });
    writer
}

/// The levels in the link, if a state's is among them. Otherwise its own copy is all there is.
fn linked_levels(app: &App, tab: &Tab) -> Option<Rc<OpenCollection>> {
    let (number, level) = tab.state.attempt.as_ref()?.level()?;
    let linked = OpenCollection::linked(app.link().fragment.levels().ok()??);
    linked.number_of(number, &level).map(|_| Rc::new(linked))
}

/// The sources stay unfinished unless this tab's copy is safely stored.
async fn mark_taken_over<'a>(
    writer: &TabWriter,
    sources: impl IntoIterator<Item = &'a StoredTab>,
    parts: Parts,
) {
    let written = or_notice(
        "Your game could not be stored",
        store().write_tab(writer).await,
    );
    if written.is_some() && !store().has_unstored_work() {
        for source in sources {
            let marked = store().mark_taken(source, parts).await;
            or_notice("Unfinished Games could not be brought up to date", marked);
        }
    }
}

/// Unfinished Games.
pub async fn browse(app: &'static App) {
    while let Some(stored) = boxes::or_report(TITLE, store().tabs().await).await {
        let own_id = tab_notes::get(&app.tab_id_note());
        let others = stored.iter().filter(|it| Some(&it.id) != own_id.as_ref());
        let list = unfinished::list(others, &app.model().to_tab());
        if list.is_empty() {
            let text = "There are none. A game that you leave in another tab, or by following a link, waits here.";
            return boxes::message(TITLE, text).await;
        }
        let chooser = Chooser {
            title: TITLE,
            note: "Your present game joins this list if you open another.",
            rows: list.iter().map(row).collect(),
            highlight: 0,
        };
        match chooser.ask("&Open", &["&Delete"]).await {
            (Answer::Yes, Some(index)) => return open(app, &list[index]).await,
            (Answer::Other(_), Some(index)) => delete(&list[index]).await,
            _ => return,
        }
    }
}

fn row(Unfinished { work, source, .. }: &Unfinished) -> Vec<String> {
    let state = &source.tab.state;
    let (what, detail) = match work {
        Work::Game {
            number,
            level,
            score,
            ..
        } => (
            format!("{number} {}", level.name),
            format!("Moves: {}, shots: {}", score.moves, score.shots),
        ),
        Work::Draft(draft) => (format!("Draft: {}", draft.name), "Not saved".into()),
    };
    let time = js_sys::Date::new(&(state.changed as f64).into());
    let time = time.to_locale_string("default", &JsValue::UNDEFINED);
    vec![what, detail, state.collection_name.clone(), time.into()]
}

async fn open(app: &'static App, chosen: &Unfinished<'_>) {
    endings::reward_victory(app).await;
    let parts = chosen.work.parts();
    let mut tab = chosen.source.tab.only(parts);
    if parts.draft {
        tab.state.attempt = None;
        tab.state.is_editing = true;
    }
    let writer = resume(app, &tab, TabWriter::default()).await;
    if parts.draft {
        app.change_editing(|editing| editing.return_to_unsaved());
    }
    mark_taken_over(&writer, sources(chosen), parts).await;
    graphics::load(app).await;
}

async fn delete(chosen: &Unfinished<'_>) {
    if boxes::confirm(TITLE, "Delete this unfinished game?", "&Delete").await {
        for source in sources(chosen) {
            boxes::or_report(TITLE, store().mark_taken(source, chosen.work.parts()).await).await;
        }
    }
}

fn sources<'a>(row: &Unfinished<'a>) -> impl Iterator<Item = &'a StoredTab> {
    row.copies.iter().copied().chain([row.source])
}
