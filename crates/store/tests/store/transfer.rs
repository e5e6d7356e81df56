//! What a page does to open files and to make a backup.

use std::io::{Cursor, Write};

use futures_executor::block_on;
use lasertank_store::Result;
use lasertank_store::archive::{Limits, PART_LIMITS, Packer, Timestamp, unpack};
use lasertank_store::backup::Backup;
use lasertank_store::import::{Answer, Import, Question, Report};
use lasertank_store::names::has_extension;
use lasertank_store::recordings::WinsByPlayer;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::memory::MemoryStore;

pub const TODAY: Timestamp = Timestamp {
    year: 2027,
    month: 3,
    day: 14,
    hour: 15,
    minute: 9,
};

pub fn zip_of(entries: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in entries {
        let method = match bytes.as_ref().len() > 100 {
            true => CompressionMethod::Deflated,
            false => CompressionMethod::Stored,
        };
        let options = SimpleFileOptions::default().compression_method(method);
        zip.start_file(path.as_ref(), options).unwrap();
        zip.write_all(bytes.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Files and ZIPs that the player has chosen.
pub fn chosen(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Import {
    let mut import = Import::default();
    import.may_replace = true;
    import.has_room_for_any_size = true;
    for (name, bytes) in files {
        let (name, bytes, mut entries) = (name.as_ref(), bytes.as_ref(), Vec::new());
        if !has_extension(name, "zip") {
            import.add_file(name, bytes.into());
            continue;
        }
        match unpack(bytes, true, &mut |entry, _| entries.push(entry)) {
            Ok(contents) => import.add_zip(name, entries, contents),
            Err(cause) => import.skip(name, cause),
        }
    }
    import
}

/// Applies an import, with the default answer to each question.
pub async fn apply(store: &MemoryStore, mut import: Import) -> Result<Report> {
    loop {
        let report = store.import(&import).await?;
        if report.questions.is_empty() {
            return Ok(report);
        }
        for question in report.questions {
            let answer = match question {
                Question::Language(_) => Answer::Language("English"),
                _ => Answer::No,
            };
            import.answer(question, answer);
        }
    }
}

/// Has recordings join their boards, as a page does after an import.
pub async fn join(store: &MemoryStore, report: &Report) -> Result<WinsByPlayer> {
    let Some(mut joining) = store.begin_joining(report, None).await? else {
        return Ok(WinsByPlayer::default());
    };
    while joining.left() > 0 {
        joining.step();
    }
    store.finish_joining(joining).await
}

/// Packs a backup that has begun, and returns its ZIPs.
pub async fn pack(store: &MemoryStore, backup: &mut Backup, limits: Limits) -> Vec<Vec<u8>> {
    let (mut packer, mut pieces) = (Packer::new(limits, TODAY), Vec::new());
    while let Some(items) = store.backup_items(backup).await {
        pieces.extend(packer.add(items));
    }
    pieces.push(packer.finish(backup.lacks.clone()));
    let parts = pieces.split_inclusive(|piece| piece.ends_part);
    let join = |part: &[_]| Vec::from_iter(part.iter().map(bytes_of)).concat();
    parts.map(join).collect()
}

fn bytes_of(piece: &lasertank_store::archive::Piece) -> &[u8] {
    &piece.bytes
}

pub fn backup_of(parts: &[Vec<u8>]) -> Import {
    chosen(&Vec::from_iter(parts.iter().map(|it| ("backup.zip", it))))
}

pub fn open(store: &MemoryStore, files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Report {
    block_on(apply(store, chosen(files))).unwrap()
}

/// A backup that lacks nothing.
pub fn back_up(store: &MemoryStore) -> Vec<u8> {
    let mut backup = block_on(store.begin_backup()).unwrap();
    let [zip] = block_on(pack(store, &mut backup, PART_LIMITS))
        .try_into()
        .unwrap();
    assert_eq!(backup.lacks, [""; 0]);
    zip
}

pub fn restore(store: &MemoryStore, zip: &[u8]) -> Report {
    open(store, &[("backup.zip", zip)])
}
