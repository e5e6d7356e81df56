//! Following and sharing links to the page.

use lasertank::formats::{LevelNumber, Recording};
use lasertank_shell::dialog::Dialog;
use lasertank_shell::fetch::Address;
use lasertank_shell::host;
use lasertank_shell::view::div;
use lasertank_shell::widgets::{Field, buttons, paragraph};

use super::intake::Intake;
use super::recordings::{self, Located};
use super::{downloads, opening};
use crate::app::App;
use crate::dialogs::{boxes, ok_button};
use crate::graphics;
use crate::link::Link;
use crate::model::{Kind, StoredFile};
use crate::store::files;

/// Shows what a link points at. It adds files to the shelf and changes nothing that is stored.
pub async fn follow(app: &'static App, link: Link) {
    show(app, &link).await;
    // Only from here on does a reload carry on instead of following the link again.
    app.change(|model| model.link = link.query);
}

async fn show(app: &'static App, link: &Link) {
    if let Some(set) = fetch(app, link.graphics.as_deref(), Kind::Graphics).await {
        app.change(|model| model.link_graphics = Some(set.id()));
        graphics::load(app).await;
    }
    let levels = fetch(app, link.levels.as_deref(), Kind::Levels).await;
    if link.levels.is_some() && levels.is_none() {
        return;
    }
    let levels = levels.or(link.level.as_ref().map(|_| StoredFile::built_in()));
    if let Some(levels) = &levels
        && let Some(collection) = files::read_collection(app, &levels.id()).await
    {
        app.change(|model| model.open_collection(collection));
    }
    match find_recording(app, link.recording.as_deref(), link.levels.is_some()).await {
        Some(located) => recordings::watch(app, located).await,
        None if levels.is_some() => {
            let number = level_asked_for(app, link.level.as_deref()).await;
            app.change(|model| model.load_level(number));
        }
        None => {}
    }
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
    let recording = Recording::read(&files::read(app, &file.id()).await?.1).ok()?;
    let open = Some(app.model().collection.clone()).filter(|_| prefers_open);
    match open.and_then(|open| Located::within(open, &recording)) {
        None => recordings::locate(app, &file.name, &recording).await,
        located => located,
    }
}

/// The stored file for an address, downloaded now if the server can be reached.
async fn fetch(app: &'static App, address: Option<&str>, kind: Kind) -> Option<StoredFile> {
    let address = match Address::parse(address?) {
        Ok(address) => address,
        Err(error) => {
            boxes::error("The link", &error.to_string()).await;
            return None;
        }
    };
    let mut intake = Intake::new(app, false);
    intake.only = Some(kind);
    let is_from_there = |known: &&StoredFile| known.address == Some(address.href());
    let known = app
        .model()
        .shelf
        .of_kind(kind)
        .filter(is_from_there)
        .max_by_key(|known| known.copy)
        .cloned();
    downloads::add(&mut intake, &address, known.is_some()).await;
    intake.take_all().await;
    opening::report(&intake).await;
    intake
        .taken
        .into_iter()
        .next()
        .map(|(file, _)| file)
        .or(known)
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
