use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use lasertank::formats::Level;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::backup::{self, Limits};
use super::messages::{BackedUpFile, Backup, Unpacked};
use super::properties;
use super::unpack::unpack;
use crate::model::{Kind, StoredFile};
use crate::store::{encode, files};

fn zip<'a>(entries: impl IntoIterator<Item = (String, &'a [u8])>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in entries {
        let method = if bytes.len() > 100 {
            CompressionMethod::Deflated
        } else {
            CompressionMethod::Stored
        };
        zip.start_file(
            path,
            SimpleFileOptions::default().compression_method(method),
        )
        .unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn contents(zip: &[u8]) -> (Unpacked, Vec<String>) {
    let mut taken = Vec::new();
    (
        unpack(zip, &mut |path, _| taken.push(path.to_owned())),
        taken,
    )
}

fn refusal(zip: &[u8]) -> String {
    match contents(zip).0 {
        Unpacked::Refused(cause) => cause,
        _ => panic!("it was not refused"),
    }
}

fn backup_in(zip: &[u8]) -> Backup {
    match contents(zip).0 {
        Unpacked::Backup(backup) => *backup,
        _ => panic!("it is no backup"),
    }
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
    let (Unpacked::Files(skipped), taken) =
        contents(&zip(paths.map(|path| (path.into(), &b"x"[..]))))
    else {
        panic!()
    };
    assert_eq!(taken, ["Pack/A.LVL"]);
    assert_eq!(
        skipped
            .iter()
            .map(|(path, _)| path.as_str())
            .collect::<Vec<_>>(),
        ["LaserTank.exe", "inner.zip"]
    );
}

#[test]
fn too_many_entries_and_a_cut_off_zip_are_refused() {
    assert!(
        refusal(&zip(
            (0..=200_000).map(|number| (number.to_string(), &[][..]))
        ))
        .contains("200,000")
    );
    let whole = zip([("A.lvl".into(), &[0; 576][..])]);
    assert!(refusal(&whole[..whole.len() - 30]).contains("cut off"));
}

#[test]
fn the_limit_counts_what_is_really_inflated_whatever_the_zip_claims() {
    const SIZE: u32 = 15 << 20;
    let mut one = zip::ZipArchive::new(Cursor::new(zip([(
        "a.ltg".into(),
        &vec![0; SIZE as usize][..],
    )])))
    .unwrap();
    let mut many = ZipWriter::new(Cursor::new(Vec::new()));
    (0..40).for_each(|copy| {
        many.raw_copy_file_rename(one.by_index(0).unwrap(), format!("{copy}.ltg"))
            .unwrap()
    });
    let mut many = many.finish().unwrap().into_inner();
    assert!(refusal(&many).contains("500 MB"));

    for place in 0..many.len() - 4 {
        if many[place..][..4] == SIZE.to_le_bytes() {
            many[place..][..4].copy_from_slice(&100u32.to_le_bytes());
        }
    }
    let mut inflated = 0;
    let unpacked = unpack(&many, &mut |_, bytes| inflated += bytes.len());
    assert!(inflated <= 500 << 20);
    assert!(!matches!(unpacked, Unpacked::Files(skipped) if skipped.len() < 40));
}

#[test]
fn a_newer_or_damaged_backup_is_refused() {
    let with_index = |json: &str| properties::zip_of_index(json.as_bytes());
    assert!(refusal(&with_index(r#"{"version": 2, "anything": []}"#)).contains("newer"));
    assert!(refusal(&with_index(r#"{"version": 1, "files": 7}"#)).contains("damaged"));
}

#[test]
fn a_large_backup_comes_in_parts_and_odd_names_stay_inside_it() {
    let mut records = BTreeMap::new();
    for name in ["../a.lvl", "..\\a.lvl", "b.lvl"] {
        let file = StoredFile::new(Kind::Levels, name);
        records.insert([files::INFO, file.id().as_str()].concat(), encode(&file));
        records.insert(
            [files::BYTES, file.id().as_str()].concat(),
            Level::default().to_bytes().to_vec(),
        );
    }
    let parts = backup::pack(
        &records,
        Limits {
            bytes: 1200,
            entries: 9,
        },
    );
    let paths: Vec<Vec<_>> = parts
        .iter()
        .map(|part| {
            backup_in(part)
                .files
                .into_iter()
                .map(|file| file.path)
                .collect()
        })
        .collect();
    assert_eq!(
        paths,
        [
            vec!["Levels/.._a.lvl", "1/Levels/.._a.lvl"],
            vec!["Levels/b.lvl"]
        ]
    );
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
    let backed_up = |name| BackedUpFile {
        path: String::new(),
        file: StoredFile::new(Kind::Levels, name),
    };
    let backup = Backup {
        files: names.map(backed_up).into(),
        ..Backup::default()
    };
    properties::check_records(&encode(&backup));
}

#[test]
fn the_backup_of_version_1_has_the_properties_of_any() {
    let zip = include_bytes!("../../tests/e2e/tests/browser/data/backup-1.zip");
    properties::check_records(&properties::check_zip(zip).unwrap());
}
