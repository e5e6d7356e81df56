//! A link's fragment: any text is read or refused within the files' limits, and any file comes back
//! from a link as it went in.
#![no_main]

use lasertank::formats::link::{Fragment, pack, unpack};
use lasertank_fuzz::{MEGABYTE, games, seed, within};

/// The most bytes that one byte inflates to.
const DEFLATE_RATIO: usize = 1032;

libfuzzer_sys::fuzz_target!(
    init: seed("link", games().map(|(level, recording)| {
        let fragment = Fragment::of_level(&level).with_recording(&recording);
        fragment.unwrap().to_string()
    })),
    |bytes: &[u8]| within(MEGABYTE + 8 * DEFLATE_RATIO * bytes.len(), || check(bytes))
);

fn check(bytes: &[u8]) {
    assert_eq!(unpack(&pack(bytes), bytes.len()).as_deref(), Ok(bytes));

    let text = String::from_utf8_lossy(bytes);
    if let Ok(file) = unpack(&text, 1000) {
        assert!(file.len() <= 1000);
    }
    let fragment = Fragment::parse(&text);
    if let Ok(Some(levels)) = fragment.levels() {
        let again = Fragment::default().with_file("lvl", &levels.to_bytes());
        assert_eq!(
            Fragment::parse(&again.to_string()).levels(),
            Ok(Some(levels))
        );
    }
    if let Ok(Some(recording)) = fragment.recording() {
        let again = Fragment::default().with_recording(&recording).unwrap();
        assert_eq!(again.recording(), Ok(Some(recording)));
    }
}
