//! Files from and to the player's disk. This module picks and reads them, and passes them on.

pub(super) mod backup;
mod classic;
pub(super) mod export;

use std::cell::Cell;

use lasertank::formats::Recording;
use lasertank_shell::files::{UNREADABLE, has_extension, read};
use wasm_bindgen_futures::spawn_local;
use web_sys::File;

use super::app::App;
use super::dialogs::refuse;
use super::model::Source;
use super::{options, shelf};
use crate::level::{Attachment, FileError, WorkshopFile};

/// Fails with a sentence to follow the file's name.
type Refusable = Result<(), Box<dyn std::error::Error>>;

/// Takes a file's bytes.
type Receiver = Box<dyn FnOnce(&[u8]) -> Refusable>;

thread_local! {
    /// Who has asked for the next picked file, if that is not simply to be opened.
    static RECEIVER: Cell<Option<Receiver>> = const { Cell::new(None) };
}

/// Has the player pick files to open.
pub fn pick(app: &'static App) {
    RECEIVER.take();
    app.picker.open(".json,.lvl,.ltg,.lpb");
}

/// Has the player pick a picture for an open dialog.
pub fn pick_picture(app: &'static App, receiver: Receiver) {
    RECEIVER.set(Some(receiver));
    app.picker.open(".bmp,.png");
}

/// Hands what the picker gave to whoever opened it.
pub fn picked(app: &'static App, mut files: Vec<File>) {
    match RECEIVER.take() {
        None => app.run(open(app, files)),
        Some(receiver) => spawn_local(async move {
            if let Some(file) = files.pop()
                && let Some(bytes) = bytes_of(&file).await
                && let Err(cause) = receiver(&bytes)
            {
                refuse(&file.name(), &cause.to_string()).await;
            }
        }),
    }
}

/// Tells the player if there are none.
async fn bytes_of(file: &File) -> Option<Vec<u8>> {
    let bytes = match file.size() > WorkshopFile::MAX_BYTES as f64 {
        true => Err(FileError::TooLarge.to_string()),
        false => read(file).await.ok_or_else(|| UNREADABLE.into()),
    };
    if let Err(cause) = &bytes {
        refuse(&file.name(), cause).await;
    }
    bytes.ok()
}

/// Opens each file, or says why not.
pub async fn open(app: &'static App, mut files: Vec<File>) {
    // Recordings look for their levels.
    files.sort_by_key(|file| has_extension(&file.name(), "lpb"));
    for file in files {
        if let Some(bytes) = bytes_of(&file).await
            && let Err(cause) = open_one(app, file.name(), bytes).await
        {
            refuse(&file.name(), &cause.to_string()).await;
        }
    }
}

async fn open_one(app: &'static App, name: String, data: Vec<u8>) -> Refusable {
    if has_extension(&name, "lpb") {
        return classic::watch(app, Recording::read(&data)?).await;
    }
    let is_levels = has_extension(&name, "lvl");
    if !is_levels && !has_extension(&name, "ltg") {
        let file = WorkshopFile::read(&data)?;
        drop(data);
        return backup::merge(app, &name, file).await;
    }
    let file = Attachment { name, data };
    classic::check(&file)?;
    let name = classic::keep(app, file).await;
    match is_levels {
        true => _ = shelf::open(app, Source::Classic(name, 0)).await,
        false => options::choose_graphics(app, Some(name)).await,
    }
    Ok(())
}
