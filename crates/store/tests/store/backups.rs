//! What restoring a backup gives.

use lasertank_store::collection::Destination;
use lasertank_store::files::FileId;
use lasertank_store::scores::ImportedExport;
use lasertank_store::settings::WindowSize;
use lasertank_store::workshop::Folder;

use crate::samples::*;

/// A store with other things under the names that [`full_store`] uses.
fn namesake_store() -> MemoryStore {
    let store = new_store();
    let files = [
        ("A.lvl", level_file(7..=8)),
        ("Later.lvl", level_file([9])),
        ("a.lpb", recording(7, "Other")),
    ];
    open(&store, &files);
    store
}

#[test]
fn an_empty_store_gets_every_record_back() {
    let (store, other) = (full_store(), new_store());
    let report = restore(&other, &back_up(&store));
    assert_eq!(
        report.restored,
        ["Files: 6. Wins: 2. Other games: 2. Workshop levels: 1. Workshop drafts: 1."]
    );
    let mut expected = records(&store);
    expected.retain(|key, _| !key.starts_with(Folder::Histories.prefix()));
    assert_eq!(records(&other), expected);
}

#[test]
fn a_second_restore_changes_nothing() {
    let backup = back_up(&full_store());
    for store in [new_store(), namesake_store(), full_store()] {
        restore(&store, &backup);
        let before = records(&store);
        let report = restore(&store, &backup);
        assert_eq!(records(&store), before);
        assert!(report.restored[0].ends_with("Nothing in it was new."));
        assert_eq!(documents(&store, Folder::Levels), ["saved"]);
        assert_eq!(documents(&store, Folder::Drafts), ["unsaved"]);
    }
}

#[test]
fn waiting_records_meet_their_levels_whichever_is_in_the_backup() {
    let (waiting, levels) = (full_store(), namesake_store());
    let backups = [back_up(&levels), back_up(&waiting)];
    for (store, backup) in [waiting, levels].iter().zip(backups) {
        restore(store, &backup);
        assert_eq!(world_records(store, "Later.lvl", 1), [(3, 1)]);
    }
}

#[test]
fn a_collection_that_becomes_a_second_copy_takes_its_scores_and_its_place_along() {
    let store = namesake_store();
    restore(&store, &back_up(&full_store()));
    assert_eq!(level_names(&store, "A.lvl", 2), ["1", "2", "3"]);
    assert_eq!(
        ok(store.settings()).level_in(&file("A.lvl", 2).id()),
        Some(number(3))
    );
    let ImportedExport::Scores(export) = ok(store.export_imported(&file("A.hs", 2))) else {
        panic!("its scores cannot be exported");
    };
    assert_eq!(export.table.to_bytes(), score_file(&[(9, 9), (7, 0)]));
}

#[test]
fn an_edited_built_in_collection_comes_back_in_its_place() {
    let (store, other) = (new_store(), new_store());
    ok(store.save_level(&Destination::End(FileId::built_in()), &level(1)));
    restore(&other, &back_up(&store));
    assert_eq!(labels(&other), ["FirstSteps.lvl"]);
}

#[test]
fn settings_fill_in_what_is_not_set_and_a_small_screen_keeps_its_size() {
    let (desktop, phone, other) = (new_store(), new_store(), new_store());
    ok(desktop.change_settings(&|it| {
        it.size = WindowSize::Large;
        it.initials = "Old".into();
        it.auto_record = true;
    }));
    ok(phone.change_settings(&|it| it.initials = "New".into()));
    let mut import = backup_of(&[back_up(&desktop)]);
    ok(other.import(&import));
    import.has_room_for_any_size = false;
    ok(phone.import(&import));
    let settings = ok(phone.settings());
    assert_eq!(
        (settings.size, &*settings.initials, settings.auto_record),
        (WindowSize::Fit, "New", true)
    );
    assert_eq!(ok(other.settings()), ok(desktop.settings()));
}

#[test]
fn a_file_that_is_missing_from_a_backup_is_named_and_not_counted() {
    let zip = std::io::Cursor::new(back_up(&namesake_store()));
    let (mut zip, mut cut) = (
        zip::ZipArchive::new(zip).unwrap(),
        zip::ZipWriter::new(std::io::Cursor::new(Vec::new())),
    );
    for place in 1..zip.len() {
        cut.raw_copy_file(zip.by_index(place).unwrap()).unwrap();
    }
    let report = restore(&new_store(), cut.finish().unwrap().get_ref());
    assert_eq!(
        (skipped(&report), &*report.restored[0]),
        (vec!["A.lvl"], "Files: 2.")
    );
}

#[test]
fn a_backup_holds_the_files_that_the_original_reads() {
    let (mut entries, store) = (Vec::new(), new_store());
    let zip = back_up(&full_store());
    let contents =
        lasertank_store::archive::unpack(&zip, false, &mut |entry, _| entries.push(entry));
    let mut import = lasertank_store::import::Import::default();
    import.add_zip("backup.zip", entries, contents.unwrap());
    ok(store.import(&import));
    assert_eq!(
        labels(&store),
        [
            "A.lvl",
            "A.ghs",
            "FirstSteps.ghs",
            "A.hs",
            "Set.ltg",
            "a.lpb",
            "A_0001.lpb"
        ]
    );
    assert_eq!(
        ok(store.scores()).imported.get(level(1).board_id()),
        Some(&best(2, 0))
    );
}

#[test]
fn favourites_are_restored_beside_those_that_there_are() {
    let stores = [1, 2].map(|number| {
        let store = new_store();
        ok(store.set_favourite(&board(number), true));
        store
    });
    let report = restore(&stores[1], &back_up(&stores[0]));
    assert_eq!(report.restored, ["Favourites: 1."]);
    assert_eq!(
        ok(stores[1].marks()).favourites,
        [board(1), board(2)].into()
    );
}
