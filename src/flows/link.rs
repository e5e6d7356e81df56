//! Following and sharing links to the page.

use lasertank::formats::LevelNumber;
use lasertank_shell::boxes::{self, ok_button};
use lasertank_shell::dialog::Dialog;
use lasertank_shell::fetch::Address;
use lasertank_shell::host;
use lasertank_shell::link::Link;
use lasertank_shell::storage::{import, or_notice, store, tab_notes};
use lasertank_shell::view::div;
use lasertank_shell::widgets::{Field, buttons, paragraph};
use lasertank_store::files::{Kind, StoredFile};
use lasertank_store::import::Import;
use lasertank_store::tabs::{Parts, StoredTab};

use super::recordings::{self, Located};
use super::{downloads, graphics, opening, stored, tabs};
use crate::app::{App, tab_id_note};

/// Shows what a link points at. It adds files, and changes neither a stored one nor a choice.
///
/// A reload follows the link again until all its files have come. The game played meanwhile goes
/// on if that brings no other levels, and otherwise waits under Unfinished Games.
pub async fn follow(app: &'static App, link: Link) {
    let earlier = game_before_reload().await;
    app.change(|model| model.is_linked_level = true);
    if show(app, &link).await {
        return app.change(|model| model.link = link.query);
    }
    let has_other_levels = |earlier: &StoredTab| {
        let model = app.model();
        model.play.is_some() && model.collection.id != earlier.tab.state.collection
    };
    if let Some(earlier) = earlier.filter(|earlier| !has_other_levels(earlier)) {
        tabs::carry_on(app, &earlier).await;
        graphics::load(app).await;
    }
}

/// What this tab last played or edited at this address.
async fn game_before_reload() -> Option<StoredTab> {
    let id = tab_notes::get(&tab_id_note())?;
    let stored = or_notice("Your last game could not be read", store().tabs().await)?;
    let mut own = stored.into_iter().find(|stored| stored.id == id)?;
    // It is this tab's, even if another has taken a copy.
    own.tab.state.taken = Parts::default();
    (own.tab.state.attempt.is_some() || own.tab.state.is_editing).then_some(own)
}

/// Says whether every file came.
async fn show(app: &'static App, link: &Link) -> bool {
    let set = fetch(app, link.graphics.as_deref(), Kind::Graphics).await;
    if let Some(set) = &set {
        app.change(|model| model.link_graphics = Some(set.id()));
        graphics::load(app).await;
    }
    let levels = fetch(app, link.levels.as_deref(), Kind::Levels).await;
    if link.levels.is_some() && levels.is_none() {
        return false;
    }
    let levels = levels.or(link.level.as_ref().map(|_| StoredFile::built_in()));
    if let Some(levels) = &levels {
        let Some(collection) = stored::collection(levels).await else {
            return false;
        };
        app.change(|model| model.open_collection(collection));
    }
    let recording = find_recording(app, link.recording.as_deref(), link.levels.is_some()).await;
    let is_whole =
        set.is_some() == link.graphics.is_some() && recording.is_some() == link.recording.is_some();
    match recording {
        Some(located) => recordings::watch(app, located).await,
        None if levels.is_some() => {
            let number = level_asked_for(app, link.level.as_deref()).await;
            app.change(|model| model.load_level(number));
        }
        None => {}
    }
    is_whole
}

async fn level_asked_for(app: &'static App, asked: Option<&str>) -> LevelNumber {
    let collection = app.model().collection.clone();
    if let Some(asked) = asked {
        let last = collection.levels.last_number();
        match asked.trim().parse() {
            Ok(number) if number <= last => return number,
            _ => {
                boxes::error(
                    &collection.file.name,
                    &format!("There is no level {asked}. Its levels are 1 to {last}."),
                )
                .await
            }
        }
    }
    app.model()
        .eligible_after(None)
        .unwrap_or(LevelNumber::FIRST)
}

async fn find_recording(
    app: &'static App,
    address: Option<&str>,
    prefers_open: bool,
) -> Option<Located> {
    let file = fetch(app, address, Kind::Recording).await?;
    let recording = recordings::read(&file).await?;
    let open = Some(app.model().collection.clone()).filter(|_| prefers_open);
    match open.and_then(|open| Located::within(open, &recording)) {
        None => recordings::locate(app, &file.name, &recording).await,
        located => located,
    }
}

/// The stored file for an address, downloaded now if the server can be reached.
async fn fetch(app: &'static App, address: Option<&str>, kind: Kind) -> Option<StoredFile> {
    let address = boxes::or_report("The link", Address::parse(address?)).await?;
    let index = boxes::or_report("The link", store().files(&[kind]).await).await?;
    let from_there = index
        .all()
        .iter()
        .filter(|it| it.address == Some(address.href()));
    let known = from_there.max_by_key(|known| known.copy);
    let mut import = Import::default();
    import.only = Some(kind);
    downloads::add(&mut import, &address, known.is_some()).await;
    let report = opening::store_all(app, import).await;
    import::sum_up(&report).await;
    report.taken_of(&[kind]).first().copied().or(known).cloned()
}

/// Copy Link.
pub async fn share(app: &'static App) {
    let Some(parameters) = app.model().link_parameters() else {
        return;
    };
    let encoded = parameters.iter().map(|(name, value)| {
        format!(
            "{name}={}",
            String::from(js_sys::encode_uri_component(value))
        )
    });
    let Ok(link) =
        Address::parse(&format!("?{}", Vec::from_iter(encoded).join("&"))).map(|link| link.href())
    else {
        return;
    };
    let note = if host::copy(&link).await {
        "This link is on the clipboard:"
    } else {
        "Copy this link:"
    };
    let (dialog, (input, _)) = (Dialog::default(), Field::text("Link", &link, link.len()));
    let input = input
        .attr("readonly", "")
        .attr("autofocus", "")
        .attr("size", "48");
    dialog
        .show(
            "Copy Link",
            div("form").children([paragraph(note), input, buttons([ok_button(&dialog)])]),
        )
        .await;
}
