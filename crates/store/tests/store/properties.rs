//! What holds for any ZIP and any stored records. The tests and the fuzz targets check it.

use std::collections::BTreeSet;

use futures_executor::block_on;
use lasertank_store::archive::{Contents, MOST_UNPACKED_BYTES, PART_LIMITS, Unpacked, unpack};
use lasertank_store::draft::EditHistory;
use lasertank_store::files::Kind;
use lasertank_store::names::{classify, split_path};
use lasertank_store::tabs::{Parts, Tab};
use lasertank_store::unfinished;

use super::memory::{Disk, MemoryStore, Records};
use super::transfer::{back_up, pack, restore, zip_of};

/// Only the game's files come out of a ZIP, within the limits. A backup's records are returned.
pub fn check_zip(zip: &[u8]) -> Option<Records> {
    let (mut total, mut records) = (0, Records::new());
    let contents = unpack(zip, true, &mut |entry, _| {
        total += entry.size();
        match entry {
            Unpacked::File(path, bytes) => {
                assert!(classify(split_path(&path).1, bytes.len()).is_ok())
            }
            Unpacked::Record(key, bytes) => _ = records.insert(key, bytes.into_vec().into()),
            Unpacked::Skipped(..) => {}
        }
    });
    assert!(total <= MOST_UNPACKED_BYTES);
    matches!(contents, Ok(Contents::Backup { .. })).then_some(records)
}

/// A ZIP that holds this text as its `backup.json`.
pub fn zip_of_index(json: &[u8]) -> Vec<u8> {
    zip_of(&[("backup.json", json)])
}

/// Whatever a database holds, a page can use it, and its backup has the properties of any.
pub fn check_records(records: Records) {
    let store = Disk::with(records).tab();
    let mut backup = block_on(store.begin_backup()).unwrap();
    let zip = block_on(pack(&store, &mut backup, PART_LIMITS)).remove(0);
    check_use(&store);
    check_backup(&zip);
}

/// Whatever a backup restores, a page can use it, and a new backup brings all of it back.
pub fn check_backup(zip: &[u8]) {
    let (store, copy) = (Disk::default().tab(), Disk::default().tab());
    restore(&store, zip);
    check_use(&store);
    let again = back_up(&store);
    let paths = zip::ZipArchive::new(std::io::Cursor::new(&again)).unwrap();
    assert!(
        paths
            .file_names()
            .all(|it| !it.unwrap().split('/').any(|part| part == ".."))
    );
    assert_eq!(restore(&copy, &again).skipped, []);
    assert_eq!(contents(&copy), contents(&store));

    let before = copy.backend().disk.snapshot();
    restore(&copy, &again);
    assert_eq!(copy.backend().disk.snapshot(), before);
}

/// The records, apart from the note that edits were never exported.
fn contents(store: &MemoryStore) -> Records {
    for file in block_on(store.files(&Kind::ALL)).unwrap().all() {
        block_on(store.mark_exported(file)).unwrap();
    }
    store.backend().disk.snapshot()
}

fn check_use(store: &MemoryStore) {
    block_on(store.settings()).unwrap();
    block_on(store.scores()).unwrap();
    let index = block_on(store.files(&Kind::ALL)).unwrap();
    let ids = BTreeSet::from_iter(index.all().iter().map(|file| file.id()));
    assert_eq!(ids.len(), index.all().len());
    for file in Kind::SCORES.into_iter().flat_map(|it| index.of_kind(it)) {
        block_on(store.export_imported(file)).unwrap();
    }
    let tabs = block_on(store.tabs()).unwrap();
    for stored in &tabs {
        unfinished::list([stored], &stored.tab.only(Parts::default()));
        check_tab(&stored.tab);
    }
}

fn check_tab(tab: &Tab) {
    if let Some(attempt) = &tab.state.attempt {
        let (_, level) = attempt.level().expect("a stored attempt has its level");
        _ = attempt.session(&level, &tab.journal).tick(&mut None);
    }
    if let Some(bytes) = &tab.draft {
        let mut history = EditHistory::from_bytes(bytes).expect("a stored draft reads");
        let again = EditHistory::from_bytes(&history.to_bytes()).expect("and reads again");
        let look = |history: &EditHistory| {
            let mut draft = history.editor.document().clone();
            let is_unsaved = history.is_unsaved(&draft);
            draft.lineage = 0;
            (draft, is_unsaved)
        };
        assert_eq!(look(&again), look(&history));
        history.editor.undo();
        history.unsaved_draft();
    }
}
