//! `backup.json`, which no mutation of a ZIP reaches past its checksum, and the same records as
//! the CBOR that the page stores.
#![no_main]

use std::io::{Cursor, read_to_string};

use lasertank_fuzz::{MEGABYTE, mutate_json, samples, seed, within};
use lasertank_web::archive::properties::{check_records, check_zip, zip_of_index};
use zip::ZipArchive;

libfuzzer_sys::fuzz_target!(
    init: for backup in samples(&["zip"]) {
        seed("backup", check_zip(&backup));
        let mut zip = ZipArchive::new(Cursor::new(backup)).unwrap();
        seed("backup", zip.by_name("backup.json").map(|index| read_to_string(index).unwrap()));
    },
    |bytes: &[u8]| within(8 * MEGABYTE + 256 * bytes.len(), || match bytes {
        [b'{', ..] => _ = check_zip(&zip_of_index(bytes)).inspect(|cbor| check_records(cbor)),
        cbor => check_records(cbor),
    })
);

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    mutate_json(data, size, max_size, seed)
});
