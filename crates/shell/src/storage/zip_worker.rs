//! The worker that reads and writes ZIP files, and the messages to and from it.
//!
//! It is a program of its own, so that ZIP and JSON code stay out of the pages and off their thread.

use std::cell::RefCell;

use js_sys::Uint8Array;
use lasertank_store::archive::{
    ByteBuf, Contents, Item, PART_LIMITS, Packer, Timestamp, Unpacked, pack_files, unpack,
};
use lasertank_store::files::Kind;
use lasertank_store::names::has_extension;
use serde::{Deserialize, Serialize};
use web_sys::{Blob, FileReaderSync};

use crate::files::{UNREADABLE, blob_of};
use crate::progress::Progress;
use crate::worker::{self, Worker, WorkerError, tell};

/// Entries go to the page once they have this many bytes, so that no side holds them all twice.
const BATCH_BYTES: usize = 256 << 10;

#[derive(Serialize, Deserialize)]
pub(super) enum Request {
    /// The replies are [`Unpacking`].
    Unpack {
        #[serde(with = "serde_wasm_bindgen::preserve")]
        zip: Blob,
        may_be_backup: bool,
    },
    /// The reply is the bytes of its first file with that extension, or else a sentence.
    FirstFile {
        #[serde(with = "serde_wasm_bindgen::preserve")]
        zip: Blob,
        extension: String,
    },
    /// The reply is a list of pieces of the backup. The date of the first request counts.
    Pack(Vec<Item>, Timestamp),
    /// With what the backup lacks. The reply is a list of its last piece.
    FinishBackup(Vec<String>),
    /// Named files. The reply is their ZIP.
    PackFiles(Vec<(String, ByteBuf)>, Timestamp),
}

#[derive(Serialize, Deserialize)]
pub(super) enum Unpacking {
    /// With the share of the ZIP that is done.
    Entries(Vec<Unpacked>, f32),
    /// What it was, or why it is refused.
    Done(Result<Contents, String>),
}

/// Starts the worker, which the bar's Cancel stops.
pub(super) fn start(progress: &mut Progress) -> Result<Worker, WorkerError> {
    let worker = Worker::start("archive")?;
    progress.on_close(worker.canceller());
    Ok(worker)
}

/// The first file of that kind in a ZIP, for a page that stores nothing.
///
/// # Errors
/// With a sentence to follow the ZIP's name.
pub async fn first_file(zip: &[u8], kind: Kind) -> Result<Vec<u8>, String> {
    let request = Request::FirstFile {
        zip: blob_of(zip),
        extension: kind.extension().to_owned(),
    };
    let reply = async {
        let mut worker = Worker::start("archive")?;
        worker.send(&request).await?;
        worker.plain_reply().await
    };
    let reply = reply.await.map_err(|cause| cause.to_string())?;
    match reply.as_string() {
        Some(cause) => Err(cause),
        None => Ok(Uint8Array::new(&reply).to_vec()),
    }
}

/// The worker's program.
pub fn serve() {
    let packer = RefCell::new(None);
    worker::serve(move |request| match request {
        Request::Unpack { zip, may_be_backup } => {
            tell(&Unpacking::Done(send_entries(&zip, may_be_backup)));
        }
        Request::FirstFile { zip, extension } => match find_file(&zip, &extension) {
            Ok(file) => tell(&file),
            Err(cause) => tell(&cause),
        },
        Request::Pack(items, now) => {
            let mut packer = packer.borrow_mut();
            tell(&(packer.get_or_insert_with(|| Packer::new(PART_LIMITS, now))).add(items));
        }
        Request::FinishBackup(lacks) => {
            tell(&Vec::from_iter(
                packer.take().map(|mut it| it.finish(lacks)),
            ));
        }
        Request::PackFiles(files, now) => tell(&pack_files(&files, now)),
    });
}

fn read(zip: &Blob) -> Result<Vec<u8>, &'static str> {
    let read = FileReaderSync::new().and_then(|reader| reader.read_as_array_buffer(zip));
    Ok(Uint8Array::new(&read.map_err(|_| UNREADABLE)?.into()).to_vec())
}

fn find_file(zip: &Blob, extension: &str) -> Result<ByteBuf, String> {
    let mut found = None;
    unpack(&read(zip)?, false, &mut |entry, _| {
        if let Unpacked::File(path, bytes) = entry
            && has_extension(&path, extension)
        {
            found.get_or_insert(bytes);
        }
    })?;
    found.ok_or_else(|| format!("It holds no .{extension} file."))
}

fn send_entries(zip: &Blob, may_be_backup: bool) -> Result<Contents, String> {
    let zip = read(zip)?;
    let (mut batch, mut bytes) = (Vec::new(), 0);
    let contents = unpack(&zip, may_be_backup, &mut |entry, done| {
        bytes += entry.size();
        batch.push(entry);
        if bytes >= BATCH_BYTES {
            tell(&Unpacking::Entries(std::mem::take(&mut batch), done));
            bytes = 0;
        }
    });
    tell(&Unpacking::Entries(batch, 1.0));
    contents
}
