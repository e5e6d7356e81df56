//! Following a link to the page.

use lasertank::formats::{LevelNumber, Recording};
use lasertank_shell::fetch::{Address, FetchError};

use super::intake::{Incoming, Intake, size_limit};
use super::opening;
use super::recordings::{self, Located};
use crate::app::App;
use crate::dialogs::{boxes, progress};
use crate::graphics;
use crate::link::Link;
use crate::model::{Kind, StoredFile};
use crate::store::files;

/// Shows what a link points at. It adds files to the shelf and changes nothing that is stored.
pub async fn follow(app: &'static App, link: Link) {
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
    // Only from here on does a reload carry on instead of following the link again.
    app.change(|model| model.link = link.query);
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

/// Downloads and stores a file, or tells the player why not.
async fn fetch(app: &'static App, address: Option<&str>, kind: Kind) -> Option<StoredFile> {
    let text = address?;
    let address = match Address::parse(text) {
        Ok(address) => address,
        Err(error) => {
            boxes::error("The link", &error.to_string()).await;
            return None;
        }
    };
    let name = match address.file_name() {
        name if Kind::of(&name) == Some(kind) => name,
        name => format!(
            "{}.{}",
            if name.is_empty() { "Download" } else { &name },
            kind.extension()
        ),
    };
    let file = StoredFile {
        address: Some(address.href()),
        ..StoredFile::new(kind, &name)
    };
    let bytes = match progress::download(&address, size_limit(kind)).await {
        Ok(bytes) => bytes,
        Err(error) => {
            let known = app
                .model()
                .shelf
                .of_kind(kind)
                .filter(|known| known.address == file.address)
                .last()
                .cloned();
            if known.is_none() && error != FetchError::Cancelled {
                boxes::error(&name, &error.to_string()).await;
            }
            return known;
        }
    };
    let mut intake = Intake::new(app, false);
    intake.take_all(vec![Incoming { file, bytes }]).await;
    opening::report(&intake).await;
    intake.taken.pop().map(|(file, _)| file)
}
