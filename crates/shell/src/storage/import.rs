//! Opening files on either page: reading them, asking the plan's questions, and summing up.

use lasertank_store::archive::MOST_UNPACKED_BYTES;
use lasertank_store::files::{Kind, StoredFile};
use lasertank_store::import::{Answer as Reply, Difference, Import, Question, Report, Skipped};
use lasertank_store::names::{
    LANGUAGES, Language, classify, has_extension, likeliest_language, sound_named,
};
use web_sys::{Blob, File};

use super::zip_worker::{self, Request, Unpacking};
use super::{recordings, store};
use crate::boxes::{self, ok_button};
use crate::chooser::Chooser;
use crate::dialog::{Answer, Dialog};
use crate::files::{UNREADABLE, blob_of, read};
use crate::label::plain;
use crate::progress::Progress;
use crate::sound::{self, LONGEST_SECONDS};
use crate::view::{El, div, el};
use crate::widgets::buttons;
use crate::words::{self, read_pack};

/// The picker's filter for all that can be opened.
pub const EXTENSIONS: &str = ".lvl,.ltg,.bmp,.lpb,.hs,.ghs,.dat,.wav,.zip";

/// The browser reads many small files faster side by side.
const FILES_AT_ONCE: usize = 256;
/// What is opened in one go has to fit in memory together.
const MOST_BYTES_AT_ONCE: usize = 2 * MOST_UNPACKED_BYTES;
const TOO_MUCH: &str = "Over 1,000 MB cannot be opened at once. Open it by itself.";
const MOST_SUMMARY_LINES: usize = 200;
/// The original's Large window, in CSS pixels.
const LARGEST_WINDOW: [i32; 2] = [870, 719];
/// How many entries of a language pack are shown as a sample, and of how many.
const SAMPLES: usize = 3;
const ENTRIES: usize = 226;

/// An import of what the player has chosen, so that newer editions replace stored ones.
pub fn by_player() -> Import {
    let (mut import, page) = (Import::default(), gloo::utils::document_element());
    import.may_replace = true;
    import.has_room_for_any_size =
        page.client_width() >= LARGEST_WINDOW[0] && page.client_height() >= LARGEST_WINDOW[1];
    import
}

/// Reads files from the player's disk into an import.
pub async fn add_files(import: &mut Import, files: Vec<File>) {
    let (mut plain_files, mut room) = (Vec::new(), MOST_BYTES_AT_ONCE);
    for file in files {
        let (name, size) = (file.name(), file.size() as usize);
        let added = if has_extension(&name, "zip") {
            add_zip(import, &name, file.into(), &mut room).await
        } else {
            let fits = classify(&name, size).and_then(|_| take_room(&mut room, size));
            fits.map(|()| plain_files.push(file))
        };
        if let Err(cause) = added {
            import.skip(&name, cause);
        }
    }
    let progress = (plain_files.len() > FILES_AT_ONCE).then(|| Progress::show("Opening Files"));
    for (files, done) in plain_files
        .chunks(FILES_AT_ONCE)
        .zip((0..).step_by(FILES_AT_ONCE))
    {
        if let Some(progress) = &progress {
            progress.report(&files[0].name(), done, Some(plain_files.len()));
            if progress.is_cancelled() {
                *import = Import::default();
                return;
            }
        }
        let reads = Vec::from_iter(files.iter().map(|file| read(file)));
        for (file, read) in files.iter().zip(reads) {
            match read.await {
                Some(bytes) => _ = import.add_named(&file.name(), bytes.into()),
                None => import.skip(&file.name(), UNREADABLE),
            }
        }
    }
}

/// Adds a file that was downloaded from an address.
pub async fn add_download(import: &mut Import, name: &str, bytes: Vec<u8>, address: String) {
    if has_extension(name, "zip") {
        let (mut room, first) = (MOST_BYTES_AT_ONCE, import.files.len());
        match add_zip(import, name, blob_of(&bytes), &mut room).await {
            Ok(()) => import.note_zip_address(first, &address),
            Err(cause) => import.skip(name, cause),
        }
    } else if let Some(arrival) = import.add_named(name, bytes.into()) {
        arrival.file.address = Some(address);
    }
}

fn take_room(room: &mut usize, bytes: usize) -> Result<(), String> {
    *room = room.checked_sub(bytes).ok_or(TOO_MUCH)?;
    Ok(())
}

async fn add_zip(
    import: &mut Import,
    name: &str,
    zip: Blob,
    room: &mut usize,
) -> Result<(), String> {
    const STEPS: usize = 1000;
    if zip.size() > MOST_UNPACKED_BYTES as f64 {
        return Err("It is larger than the limit of 500 MB.".into());
    }
    let mut progress = Progress::show("Unpacking");
    progress.report(name, 0, None);
    let mut worker = zip_worker::start(&mut progress).map_err(|it| it.to_string())?;
    let may_be_backup = import.only.is_none();
    let sent = worker.send(&Request::Unpack { zip, may_be_backup }).await;
    sent.map_err(|it| it.to_string())?;
    let mut entries = Vec::new();
    loop {
        match worker.reply().await.map_err(|it| it.to_string())? {
            Unpacking::Entries(more, done) => {
                take_room(room, more.iter().map(|entry| entry.size()).sum())?;
                entries.extend(more);
                progress.report(name, (done * STEPS as f32) as usize, Some(STEPS));
            }
            Unpacking::Done(contents) => {
                import.add_zip(name, entries, contents?);
                return Ok(());
            }
        }
    }
}

/// Stores what has arrived, asking first wherever something would be lost. Recordings join their
/// boards' games, and their wins may become the player's scores. If storage fails, the player is
/// told, and the report is empty.
pub async fn apply(mut import: Import) -> Report {
    refuse_unplayable_sounds(&mut import).await;
    loop {
        let progress = (import.files.len() != 1).then(|| Progress::without_cancel("Storing"));
        let planned = store().import(&import).await;
        drop(progress);
        let Some(report) = boxes::or_report("Nothing was opened", planned).await else {
            return Report::default();
        };
        if report.questions.is_empty() {
            let wins = recordings::join(&report, import.open.clone()).await;
            if import.may_offer_wins(&report) {
                recordings::offer_wins(wins).await;
            }
            return report;
        }
        for question in report.questions {
            let reply = ask(&question).await;
            import.answer(question, reply);
        }
    }
}

/// Only the browser can tell.
async fn refuse_unplayable_sounds(import: &mut Import) {
    let is_effect =
        |file: &StoredFile| file.kind == Kind::Sound && sound_named(&file.name).is_some();
    for arrival in Vec::from_iter(import.files.extract_if(.., |it| is_effect(&it.file))) {
        if sound::decode(&arrival.bytes).await.is_some() {
            import.files.push(arrival);
        } else {
            let cause = format!(
                "This is not a sound that the browser can play, or it lasts over {LONGEST_SECONDS} seconds."
            );
            import.skip(&arrival.file.name, cause);
        }
    }
}

async fn ask(question: &Question) -> Reply {
    let answer = match question {
        Question::Replace(stored, difference) => ask_to_replace(stored, difference).await,
        Question::ScoresFor(name, open) => {
            let label = open.label();
            let text = format!(
                "No levels named like {name} have been opened.\nAre these scores for {label}?"
            );
            let choices = [("&Yes", Answer::Yes), ("&No", Answer::No)];
            boxes::ask("Import Scores", &text, &choices).await
        }
        Question::Language(pack) => return ask_language(pack).await,
    };
    match answer {
        Answer::Yes => Reply::Yes,
        Answer::No => Reply::No,
        _ => Reply::Cancel,
    }
}

async fn ask_to_replace(stored: &StoredFile, difference: &Difference) -> Answer {
    let mut text = format!(
        "Replacing the stored {} would remove {} of its {} levels, and add {}.",
        stored.label(),
        difference.lost,
        difference.stored,
        difference.added
    );
    let remarks = [
        (difference.is_cut_off, "\nThe new file is cut off."),
        (
            stored.has_unexported_edits,
            "\nThe stored one has edits that were never exported.",
        ),
        (
            stored.is_edited && !stored.has_unexported_edits,
            "\nThe stored one has been edited here.",
        ),
    ];
    text.extend(
        remarks
            .iter()
            .filter(|(holds, _)| *holds)
            .map(|(_, remark)| *remark),
    );
    let keep = if difference.added > 0 {
        "&Keep Both"
    } else {
        "&Keep Stored"
    };
    let choices = [
        (keep, Answer::No),
        ("&Replace", Answer::Yes),
        (&words::CANCEL.text(), Answer::Cancel),
    ];
    boxes::ask("Replace Levels?", &text, &choices).await
}

/// Shows how each language would read the pack.
async fn ask_language(file: &[u8]) -> Reply {
    let row = |language: &Language| {
        let pack = read_pack(language, file).unwrap_or_default();
        // Code pages agree on plain letters, so the entries with others come first.
        let entries = || (1..=ENTRIES).filter_map(|entry| pack.entry(entry));
        let telling = entries().filter(|entry| !entry.is_ascii());
        let sample = Vec::from_iter(telling.chain(entries()).take(SAMPLES).map(plain));
        vec![language.name.to_owned(), sample.join(", ")]
    };
    let chooser = Chooser {
        title: "Language of the Pack",
        note: "Which language is this pack in?",
        rows: LANGUAGES.iter().map(row).collect(),
        highlight: likeliest_language(
            &gloo::utils::window()
                .navigator()
                .language()
                .unwrap_or_default(),
        ),
    };
    match chooser.ask(&words::OK.text(), &[]).await {
        (Answer::Yes, Some(index)) => Reply::Language(LANGUAGES[index].name),
        _ => Reply::Cancel,
    }
}

/// Says what became of each file. A single one that shows its own effect needs no summary.
pub async fn sum_up(report: &Report) {
    let shows_itself = |kind| {
        matches!(
            kind,
            Kind::Levels | Kind::Graphics | Kind::Bitmaps | Kind::Language | Kind::Recording
        )
    };
    match (&report.taken[..], &report.skipped[..], &report.restored[..]) {
        ([], [], []) => {}
        ([(file, remark)], [], []) if remark.is_empty() && shows_itself(file.kind) => {}
        ([], [Skipped { name, cause }], []) => boxes::error(name, cause).await,
        _ => show_summary(report).await,
    }
}

/// Lists what was skipped, taken and restored.
pub async fn show_summary(report: &Report) {
    let taken = (report.taken.iter())
        .map(|(file, remark)| format!("{}: {}. {remark}", file.label(), file.kind.noun()));
    let skipped = (report.skipped.iter()).map(|Skipped { name, cause }| format!("{name}: {cause}"));
    let sheet = div("sheet summary")
        .attr("tabindex", "0")
        .attr("data-description", "")
        .children(section("Skipped", skipped))
        .children(section("Taken", taken))
        .children(section("Backups restored", report.restored.iter().cloned()));
    let dialog = Dialog::default();
    let body = div("form")
        .child(sheet)
        .child(buttons([ok_button(&dialog)]));
    dialog.show("Files Opened", body).await;
}

fn section(heading: &str, lines: impl ExactSizeIterator<Item = String>) -> Vec<El> {
    let count = lines.len();
    if count == 0 {
        return Vec::new();
    }
    let more = count
        .checked_sub(MOST_SUMMARY_LINES)
        .filter(|&more| more > 0);
    let lines = lines
        .take(MOST_SUMMARY_LINES)
        .chain(more.map(|more| format!("and {more} more")));
    let list = el("ul", "")
        .attr("aria-label", heading)
        .children(lines.map(|line| el("li", "").text(&line)));
    vec![el("h2", "").text(&format!("{heading}: {count}")), list]
}
