//! What holds for any ZIP and any backup. The tests and the fuzz targets check it.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use lasertank::formats::Level;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::backup::{INDEX, PART_LIMITS, pack};
use super::messages::{BackedUpDesk, Backup, MOST_UNPACKED_BYTES, Unpacked};
use super::unpack::unpack;
use crate::model::limits::{base_name, classify};
use crate::model::{OpenCollection, StoredFile};
use crate::store::desk::{DESKS, draft_key};
use crate::store::{SETTINGS, decode, draft, encode, files, scores};

/// Only the game's files come out of a ZIP, within the limits, and the page can read the summary.
/// Returns the summary of a backup, in the form that [`check_records`] takes.
pub fn check_zip(zip: &[u8]) -> Option<Vec<u8>> {
    let mut total = 0;
    let unpacked = unpack(zip, &mut |path, bytes| {
        assert!(classify(base_name(path), bytes.len()).is_ok());
        total += bytes.len();
    });
    assert!(total <= MOST_UNPACKED_BYTES);
    match decode(&encode(&unpacked)).expect("the page reads the summary") {
        Unpacked::Backup(backup) => Some(encode(&backup)),
        _ => None,
    }
}

/// A ZIP that holds this text as its `backup.json`.
pub fn zip_of_index(json: &[u8]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    zip.start_file(INDEX, options).unwrap();
    zip.write_all(json).unwrap();
    zip.finish().unwrap().into_inner()
}

/// Takes a backup as CBOR, which has every kind of stored record in it. Whatever they hold, the
/// page can use them, and once they are stored a new backup brings all of them back.
pub fn check_records(cbor: &[u8]) {
    let Some(backup) = decode::<Backup>(cbor) else {
        return;
    };
    backup.desks.iter().for_each(check_desk);
    for import in &backup.imported_scores {
        let mut scores = import.scores.clone();
        scores.merge(Some(&OpenCollection::built_in()));
        assert!(scores.waiting.is_empty());
    }

    let (records, mut taken) = (stored(&backup), Vec::new());
    let zip = pack(&records, PART_LIMITS).remove(0);
    let Unpacked::Backup(again) = unpack(&zip, &mut |path, _| taken.push(path.to_owned())) else {
        panic!("the new backup is refused");
    };
    for file in &again.files {
        assert!(taken.contains(&file.path), "{} is lost", file.path);
        assert!(!file.path.split('/').any(|part| part == ".."));
    }
    assert_eq!(stored(&again), records);
}

fn check_desk(BackedUpDesk { desk, draft }: &BackedUpDesk) {
    if let Some(mut play) = desk.attempt.as_ref().and_then(|it| it.resume(&[])) {
        play.tick();
        play.revive(false);
    }
    if let Some(mut bench) = draft::from_bytes(draft) {
        let again = draft::from_bytes(&draft::to_bytes(&bench)).expect("a stored draft reads");
        assert_eq!(again.level(), bench.level());
        assert_eq!(again.has_unsaved_changes(), bench.has_unsaved_changes());
        bench.editor.undo();
        bench.turn_to(None);
        assert!(bench.slot().is_none() && !bench.has_unsaved_changes());
    }
}

/// What restoring puts in an empty store, with one level as the bytes of every file.
fn stored(backup: &Backup) -> BTreeMap<String, Vec<u8>> {
    let mut records = BTreeMap::new();
    let mut put_file = |file: &StoredFile, bytes| {
        records.insert([files::INFO, file.id().as_str()].concat(), encode(file));
        records.insert([files::BYTES, file.id().as_str()].concat(), bytes);
    };
    for entry in backup.files.iter().filter(|it| !it.file.kind.is_scores()) {
        put_file(&entry.file, Level::default().to_bytes().to_vec());
    }
    let imports = backup.imported_scores.iter();
    for import in imports.filter(|it| it.file.kind.is_scores()) {
        put_file(&import.file, encode(&import.scores));
    }
    for played in &backup.played_scores {
        let key = [scores::PREFIX, &hex::encode(played.board)].concat();
        records.insert(key, encode(&played.score));
    }
    for (place, BackedUpDesk { desk, draft }) in backup.desks.iter().enumerate() {
        let (id, mut desk) = (format!("{place:08}"), desk.clone());
        desk.attempt.iter_mut().for_each(|it| it.parts = 0);
        records.insert([DESKS, &id].concat(), encode(&desk));
        records.insert(draft_key(&id), draft.clone());
    }
    records.extend(
        backup
            .settings
            .iter()
            .map(|it| (SETTINGS.into(), encode(it))),
    );
    records
}
