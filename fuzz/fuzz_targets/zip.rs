//! A ZIP of the community's, or a backup.
#![no_main]

use lasertank_fuzz::store::properties::{check_backup, check_zip, zip_of_index};
use lasertank_fuzz::{MEGABYTE, samples, seed, within};

/// A decoder's tables, and a buffer that has grown to twice what Deflate can make of the input.
const fn memory(input: usize) -> usize {
    16 * MEGABYTE + 2 * 1032 * input
}

libfuzzer_sys::fuzz_target!(
    init: {
        seed("zip", samples(&["zip"]));
        seed("zip", [zip_of_index(br#"{"version": 1, "played_scores": []}"#)]);
    },
    |bytes: &[u8]| within(memory(bytes.len()), || {
        if check_zip(bytes).is_some() {
            check_backup(bytes);
        }
    })
);
