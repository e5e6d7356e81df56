//! Giving each tab a desk of its own, so that no tab overwrites another's.
//!
//! A tab holds a lock on its desk's id. It takes a stored desk over only if it gets that lock,
//! and otherwise works on a copy.

use lasertank_shell::locks::{self, Claim, claim};
use lasertank_shell::storage::tab_notes;
use wasm_bindgen_futures::spawn_local;

use super::desk::{DESKS, Desk, DeskWriter, draft_key, journal_prefix, removal};
use super::{decode, draft, files};
use crate::app::App;
use crate::link::Link;
use crate::model::Workbench;

/// The key in `sessionStorage`, which a reload keeps and a new tab starts without. Each link that
/// a tab follows has its own desk, so that Back returns to the game before.
fn own_desk_key() -> String {
    ["lasertank-desk", &Link::of_page().query].concat()
}

/// This tab's hold on its desk. Until it has one, nothing is written.
pub struct Seat {
    writer: DeskWriter,
    _claim: Option<Claim>,
}

/// The desk that this tab had before it was reloaded.
pub fn own_id() -> Option<String> {
    tab_notes::get(&own_desk_key())
}

/// All stored desks with their ids, the most recent first.
pub async fn list(app: &'static App) -> Vec<(String, Desk)> {
    let mut desks: Vec<(String, Desk)> = Vec::new();
    for (id, bytes) in app.store.list(DESKS).await {
        if let Some(desk) = decode::<Desk>(&bytes) {
            desks.insert(
                desks.partition_point(|(_, other)| other.changed >= desk.changed),
                (id, desk),
            );
        }
    }
    desks
}

/// Carries on where a stored desk left off.
pub async fn resume(app: &'static App, id: &str, desk: &Desk) {
    let held = claim(id).await;
    // Where there are no locks, a tab can at least be sure of the desk that it had before.
    let is_ours = held.is_some() || (!locks::are_available() && own_id().as_deref() == Some(id));
    let collection = files::read_collection(app, &desk.collection).await;
    let parts = app.store.list(&journal_prefix(id)).await;
    let play = desk
        .attempt
        .as_ref()
        .and_then(|attempt| attempt.resume(&parts));
    let bench = read_draft(app, id).await;
    let is_whole = play.is_some() == desk.attempt.is_some();
    app.seat.take();
    app.change(|model| {
        model.link_graphics.clone_from(&desk.link_graphics);
        model.take_up(collection, &desk.collection_name, play);
        (model.bench, model.is_editing) = (bench, desk.is_editing);
    });
    match is_ours && is_whole {
        true => sit(app, id.to_owned(), held),
        false => begin_new(app).await,
    }
    // From now on it is the latest desk, and a copy no longer depends on its source.
    save_all(app);
}

async fn read_draft(app: &'static App, id: &str) -> Workbench {
    let draft = app.store.get(&draft_key(id)).await;
    draft
        .and_then(|bytes| draft::from_bytes(&bytes))
        .map(|bench| Workbench {
            version: 1,
            ..bench
        })
        .unwrap_or_default()
}

/// Writes this tab's desk anew.
pub fn save_all(app: &'static App) {
    start_over(app);
    save(app);
}

fn start_over(app: &'static App) {
    if let Some(seat) = app.seat.borrow_mut().as_mut() {
        seat.writer.start_over();
    }
}

/// Gives this tab a desk that no one has had. The one it had stays stored as it is.
pub async fn begin_new(app: &'static App) {
    let id = locks::new_id();
    let held = claim(&id).await;
    sit(app, id, held);
}

fn sit(app: &'static App, id: String, claim: Option<Claim>) {
    tab_notes::set(&own_desk_key(), &id);
    let writer = DeskWriter::new(id, &app.model());
    app.seat.replace(Some(Seat {
        writer,
        _claim: claim,
    }));
}

/// Removes a desk unless a tab has it open, and says whether it did.
pub async fn remove(app: &'static App, id: &str) -> bool {
    let held = claim(id).await;
    // A tab whose desk is gone stores it again when it is next hidden.
    let is_free = held.is_some() || !locks::are_available();
    if is_free {
        app.store.write(removal(id)).await;
    }
    is_free
}

/// Writes whatever has changed on this tab's desk.
pub fn save(app: &'static App) {
    let changes = match app.seat.borrow_mut().as_mut() {
        Some(seat) => seat
            .writer
            .changes(&app.model(), js_sys::Date::now() as u64),
        None => return,
    };
    if !changes.is_empty() {
        spawn_local(async move {
            if !app.store.write(changes).await {
                start_over(app);
            }
        });
    }
}
