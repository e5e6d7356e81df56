//! Unpacking ZIP files within the limits, and the ZIP files that backups are.

use std::io::Cursor;

use lasertank_store::archive::{Contents, Limits, Unpacked, pack_files, unpack};
use lasertank_store::collection::Destination;
use lasertank_store::files::Kind;
use zip::{ZipArchive, ZipWriter};

use crate::properties::{check_backup, check_records, check_zip, zip_of_index};
use crate::samples::*;

/// The paths of the files that are taken, and of those that are skipped.
fn unpacked(zip: &[u8]) -> Result<[Vec<String>; 2], String> {
    let [mut taken, mut skipped] = <[Vec<String>; 2]>::default();
    let contents = unpack(zip, true, &mut |entry, _| match entry {
        Unpacked::File(path, _) => taken.push(path),
        Unpacked::Skipped(path, _) => skipped.push(path),
        Unpacked::Record(..) => {}
    })?;
    assert_eq!(contents, Contents::Files);
    Ok([taken, skipped])
}

fn paths(zip: &[u8]) -> Vec<String> {
    let zip = ZipArchive::new(Cursor::new(zip)).unwrap();
    zip.file_names().map(|it| it.unwrap().into()).collect()
}

fn store_with_collections(names: &[&str]) -> MemoryStore {
    let store = new_store();
    for (name, seed) in names.iter().zip(1..) {
        ok(store.save_level(&Destination::NewFile((*name).into()), &level(seed)));
    }
    store
}

#[test]
fn game_files_are_taken_clutter_is_ignored_and_the_rest_is_explained() {
    let paths = [
        "Pack\\A.LVL",
        "__MACOSX/._A.LVL",
        "Pack/",
        "LaserTank.exe",
        "inner.zip",
    ];
    let [taken, skipped] = unpacked(&zip_of(&paths.map(|path| (path, "x")))).unwrap();
    assert_eq!(taken, ["Pack/A.LVL"]);
    assert_eq!(skipped, ["LaserTank.exe", "inner.zip"]);
}

#[test]
fn too_many_entries_and_a_cut_off_zip_are_refused() {
    let entries = Vec::from_iter((0..=200_000).map(|number| (number.to_string(), "")));
    assert!(unpacked(&zip_of(&entries)).unwrap_err().contains("200,000"));
    let whole = zip_of(&[("A.lvl", [0; 576])]);
    assert!(
        unpacked(&whole[..whole.len() - 30])
            .unwrap_err()
            .contains("cut off")
    );
}

#[test]
fn the_limit_counts_what_is_really_inflated_whatever_the_zip_claims() {
    const SIZE: u32 = 15 << 20;
    let one = zip_of(&[("a.ltg", vec![0; SIZE as usize])]);
    let mut one = ZipArchive::new(Cursor::new(one)).unwrap();
    let mut many = ZipWriter::new(Cursor::new(Vec::new()));
    for copy in 0..40 {
        many.raw_copy_file_rename(one.by_index(0).unwrap(), format!("{copy}.ltg"))
            .unwrap();
    }
    let mut many = many.finish().unwrap().into_inner();
    assert!(unpacked(&many).unwrap_err().contains("500 MB"));

    for place in 0..many.len() - 4 {
        if many[place..][..4] == SIZE.to_le_bytes() {
            many[place..][..4].copy_from_slice(&100u32.to_le_bytes());
        }
    }
    let (mut inflated, mut skipped) = (0, 0);
    let contents = unpack(&many, true, &mut |entry, _| {
        inflated += entry.size();
        skipped += usize::from(matches!(entry, Unpacked::Skipped(..)));
    });
    assert!(inflated <= 500 << 20);
    assert!(contents.is_err() || skipped == 40);
}

#[test]
fn a_newer_or_damaged_backup_is_refused() {
    let refusal = |json: &str| unpacked(&zip_of_index(json.as_bytes())).unwrap_err();
    assert!(
        refusal(r#"{"format": "lasertank-backup", "version": 3, "anything": []}"#)
            .contains("newer")
    );
    assert!(
        refusal(r#"{"format": "lasertank-backup", "version": 2, "records": 7}"#)
            .contains("damaged")
    );
    assert!(refusal(r#"{"version": 1, "played_scores": [], "files": 7}"#).contains("damaged"));
}

#[test]
fn a_large_backup_comes_in_parts_and_odd_names_stay_inside_it() {
    let store = store_with_collections(&["../a.lvl", "..\\a.lvl", "b.lvl"]);
    let limits = Limits {
        bytes: 1200,
        entries: 9,
    };
    let parts = block_on(pack(&store, &mut ok(store.begin_backup()), limits));
    assert_eq!(
        Vec::from_iter(parts.iter().map(|part| paths(part))),
        [
            ["Levels/.._a.lvl", "1/Levels/.._a.lvl", "backup.json"],
            ["Levels/b.lvl", "Levels/FirstSteps.ghs", "backup.json"]
        ]
    );

    let other = new_store();
    restore(&other, &parts[1]);
    assert_eq!(labels(&other), ["b.lvl"]);
    restore(&other, &parts[0]);
    assert_eq!(labels(&other), labels(&store));
}

#[test]
fn a_file_of_any_name_comes_back_from_a_backup() {
    let long = format!("{}.lvl", "é".repeat(40_000));
    let names = [
        "a,lvl",
        "a.wav",
        "._a.lvl",
        "./a.lvl",
        "",
        "..",
        "backup.json",
        &long,
    ];
    let (store, other) = (store_with_collections(&names), new_store());
    restore(&other, &back_up(&store));
    assert_eq!(
        ok(other.files(&[Kind::Levels])).all().len(),
        names.len() + 1
    );
    assert_eq!(labels(&other), labels(&store));
    check_records(records(&store));
}

#[test]
fn the_backup_of_version_1_has_the_properties_of_any() {
    let zip = crate::version_1::backup();
    check_backup(&zip);
    check_records(check_zip(&zip).unwrap());
}

#[test]
fn a_backups_entries_are_dated_when_it_was_made() {
    let zip = back_up(&store_with_collections(&["A.lvl"]));
    let mut zip = ZipArchive::new(Cursor::new(zip)).unwrap();
    for place in 0..zip.len() {
        let date = zip.by_index(place).unwrap().last_modified().unwrap();
        assert_eq!(date.to_string(), "2027-03-14 15:09:00");
    }
}

#[test]
fn a_plain_zip_has_just_its_files_under_harmless_names() {
    let files = ["A.lvl", "../A_0001.lpb", "a.lvl"].map(|name| (name.into(), vec![1].into()));
    let zip = pack_files(&files, Default::default());
    assert_eq!(paths(&zip), ["A.lvl", ".._A_0001.lpb", "2/a.lvl"]);
}
