//! Back Up Everything.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use js_sys::Array;
use lasertank_store::archive::{Piece, Timestamp};
use lasertank_store::backup::Backup;
use web_sys::Blob;

use super::zip::local_time;
use super::zip_worker::{self, Request};
use super::{migrate, or_notice, store};
use crate::boxes;
use crate::dialog::{Answer, Dialog};
use crate::files::{blob_of, download_blob};
use crate::progress::Progress;
use crate::view::{div, set_attribute};
use crate::widgets::{button, buttons, paragraph};
use crate::worker::WorkerError;

const TITLE: &str = "Back Up Everything";
const MOST_GAPS_LISTED: usize = 10;

/// Downloads all that is stored, and says what could not be read.
pub async fn back_up() {
    let migrated = migrate().await;
    let Some(mut backup) =
        boxes::or_report("No backup was made", store().begin_backup().await).await
    else {
        return;
    };
    if let Err(error) = migrated {
        (backup.lacks).push(format!("what an earlier Workshop has stored. {error}"));
    }
    let now = local_time();
    let parts = match pack(&mut backup, now).await {
        Err(WorkerError::Cancelled) => return,
        parts => boxes::or_report("No backup was made", parts).await,
    };
    let Some(parts) = parts else { return };
    let mark = if backup.lacks.is_empty() {
        ""
    } else {
        "-incomplete"
    };
    let Timestamp {
        year, month, day, ..
    } = now;
    let name = format!("LaserTank-backup-{year}-{month:02}-{day:02}{mark}");
    if hand_over(&name, parts).await {
        for file in &backup.edited {
            or_notice(
                "The export could not be noted",
                store().mark_exported(file).await,
            );
        }
    }
    if !backup.lacks.is_empty() {
        let gaps = backup.lacks.iter().take(MOST_GAPS_LISTED);
        let gaps = String::from_iter(gaps.map(|gap| format!("\nIt lacks {gap}")));
        boxes::message(TITLE, &format!("This backup is incomplete.{gaps}")).await;
    }
}

/// The ZIP files. The browser holds them, outside the page's own memory.
async fn pack(backup: &mut Backup, now: Timestamp) -> Result<Vec<Blob>, WorkerError> {
    let mut progress = Progress::show("Backing Up");
    let mut worker = zip_worker::start(&mut progress)?;
    let (mut parts, mut pieces) = (Vec::new(), Array::new());
    loop {
        let (done, total) = backup.progress();
        progress.report("Your files and games", done, Some(total));
        let request = match store().backup_items(backup).await {
            Some(items) => Request::Pack(items, now),
            None => Request::FinishBackup(backup.lacks.clone()),
        };
        worker.send(&request).await?;
        for piece in worker.reply::<Vec<Piece>>().await? {
            pieces.push(&blob_of(&piece.bytes));
            if piece.ends_part {
                let part = Blob::new_with_blob_sequence(&pieces);
                pieces = Array::new();
                parts.push(part.map_err(|_| WorkerError::Failed)?);
            }
        }
        if let Request::FinishBackup(_) = request {
            return Ok(parts);
        }
    }
}

/// Says whether the player has taken every part. Each needs a click, as iOS delivers only one
/// download for an action.
async fn hand_over(name: &str, parts: Vec<Blob>) -> bool {
    if let [whole] = &parts[..] {
        download_blob(&format!("{name}.zip"), whole.clone());
        return true;
    }
    let (dialog, count) = (Dialog::default(), parts.len());
    let taken: Rc<RefCell<BTreeSet<usize>>> = Rc::default();
    let part_button = |(number, part): (usize, Blob)| {
        let (taken, name) = (taken.clone(), format!("{name}-{number}-of-{count}.zip"));
        let button = button(&format!("Download Part {number} of {count}"));
        let element = button.element();
        button.on_click(move || {
            download_blob(&name, part.clone());
            taken.borrow_mut().insert(number);
            set_attribute(&element, "aria-pressed", Some("true"));
        })
    };
    let body = div("form")
        .child(paragraph(
            "The backup comes in parts. It is whole only with all of them.",
        ))
        .child(div("column").children((1..).zip(parts).map(part_button)))
        .child(buttons([dialog.button("&Close", Answer::Cancel)]));
    dialog.show(TITLE, body).await;
    taken.borrow().len() == count
}
