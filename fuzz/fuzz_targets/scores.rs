//! `.hs` and `.ghs`, and telling the kinds of file apart.
#![no_main]

use lasertank::formats::{Collection, FileKind, FormatError, LevelNumber, Recording, ScoreTable};
use lasertank_fuzz::{MEGABYTE, samples, seed, within};

libfuzzer_sys::fuzz_target!(
    init: seed("scores", samples(&["hs", "ghs", "lvl", "lpb", "bmp", "zip", "html"])),
    |bytes: &[u8]| within(MEGABYTE + 8 * bytes.len(), || {
        check_scores(bytes);
        check_kind(bytes);
    })
);

/// A file is written as it was read, and its scores can be copied to another, which reads too.
fn check_scores(bytes: &[u8]) {
    let Ok(table) = ScoreTable::read(bytes) else {
        return;
    };
    assert_eq!(table.to_bytes(), bytes);
    let (mut rewritten, mut copy) = (table.clone(), ScoreTable::default());
    for number in (0..=table.len()).filter_map(LevelNumber::from_index) {
        if let Some(entry) = table.get(number) {
            rewritten.set(number, &entry).unwrap();
            copy.set(number, &entry).unwrap();
        }
        assert_eq!(copy.get(number), table.get(number));
    }
    assert_eq!(rewritten, table);
}

/// What is called a level file or a recording reads as one, and a refusal names the kind.
fn check_kind(bytes: &[u8]) {
    let kind = FileKind::of(bytes);
    let errors = [
        (FileKind::Levels, Collection::read(bytes).err()),
        (FileKind::Recording, Recording::read(bytes).err()),
        (FileKind::Scores, ScoreTable::read(bytes).err()),
    ];
    for (reader, error) in errors {
        assert!(kind != Some(reader) || error.is_none());
        if let Some(FormatError::WrongKind { found, wanted }) = error {
            assert_eq!((Some(found), wanted), (kind, reader));
        }
    }
}
