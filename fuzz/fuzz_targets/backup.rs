//! `backup.json`, which no mutation of a ZIP reaches past its checksum, and a database's records
//! as a CBOR map from keys to bytes.
#![no_main]

use std::collections::BTreeMap;
use std::io::{Cursor, read_to_string};

use lasertank_fuzz::store::memory::Disk;
use lasertank_fuzz::store::properties::{check_backup, check_records, check_zip, zip_of_index};
use lasertank_fuzz::store::transfer::{back_up, restore};
use lasertank_fuzz::{MEGABYTE, mutate_json, samples, seed, within};
use minicbor::bytes::ByteVec;
use zip::ZipArchive;

type Records = BTreeMap<String, ByteVec>;

/// Graphics and sounds would not fit into an input.
const LARGEST_SEED_RECORD: usize = 3000;

fn seed_from(zip: &[u8]) {
    let Some(records) = check_zip(zip) else {
        return;
    };
    let small = records
        .into_iter()
        .filter(|(_, it)| it.len() <= LARGEST_SEED_RECORD);
    let records = Records::from_iter(small.map(|(key, it)| (key, it.to_vec().into())));
    seed("backup", minicbor::to_vec(records));
    let mut zip = ZipArchive::new(Cursor::new(zip)).unwrap();
    seed(
        "backup",
        zip.by_name("backup.json")
            .map(|index| read_to_string(index).unwrap()),
    );
}

fn check(bytes: &[u8]) {
    if bytes.starts_with(b"{") {
        check_backup(&zip_of_index(bytes));
    } else if let Ok(records) = minicbor::decode::<Records>(bytes) {
        check_records(
            records
                .into_iter()
                .map(|(key, it)| (key, it[..].into()))
                .collect(),
        );
    }
}

libfuzzer_sys::fuzz_target!(
    init: for zip in samples(&["zip"]) {
        let store = Disk::default().tab();
        restore(&store, &zip);
        seed_from(&zip);
        seed_from(&back_up(&store));
    },
    |bytes: &[u8]| within(8 * MEGABYTE + 256 * bytes.len(), || check(bytes))
);

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    mutate_json(data, size, max_size, seed)
});
