//! Downloading some files as one ZIP.

use js_sys::Date;
use lasertank_store::archive::{ByteBuf, Timestamp};

use super::zip_worker::{self, Request};
use crate::progress::Progress;
use crate::worker::WorkerError;
use crate::{boxes, files};

/// Downloads the named files as the ZIP `name`, which includes its extension. Says whether it did,
/// and tells the player of a failure.
pub async fn download(name: &str, files: Vec<(String, Vec<u8>)>) -> bool {
    let zip = match pack(name, files).await {
        Err(WorkerError::Cancelled) => None,
        zip => boxes::or_report(&format!("{name} was not made"), zip).await,
    };
    if let Some(zip) = &zip {
        files::download(name, zip);
    }
    zip.is_some()
}

async fn pack(name: &str, files: Vec<(String, Vec<u8>)>) -> Result<ByteBuf, WorkerError> {
    let mut progress = Progress::show("Packing");
    progress.report(name, 0, None);
    let mut worker = zip_worker::start(&mut progress)?;
    let files = files.into_iter().map(|(name, bytes)| (name, bytes.into()));
    let request = Request::PackFiles(files.collect(), local_time());
    worker.send(&request).await?;
    worker.reply().await
}

pub(super) fn local_time() -> Timestamp {
    let now = Date::new_0();
    Timestamp {
        year: now.get_full_year() as u16,
        month: now.get_month() as u8 + 1,
        day: now.get_date() as u8,
        hour: now.get_hours() as u8,
        minute: now.get_minutes() as u8,
    }
}
