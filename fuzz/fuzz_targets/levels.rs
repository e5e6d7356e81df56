//! `.lvl`: a file is written as it was read, and its levels survive the editor.
#![no_main]

use lasertank::editor::Draft;
use lasertank::formats::{Collection, Level, Text};
use lasertank_fuzz::{MEGABYTE, samples, seed, within};

libfuzzer_sys::fuzz_target!(
    init: seed("levels", samples(&["lvl"])),
    |bytes: &[u8]| within(MEGABYTE + 4 * bytes.len(), || check(bytes))
);

fn check(bytes: &[u8]) {
    let Ok(levels) = Collection::read(bytes) else {
        return;
    };
    assert_eq!(levels.to_bytes(), bytes);
    assert_eq!(levels.len(), bytes.len() / Level::BYTES);
    for (_, level) in levels.iter() {
        check_level(level);
    }
}

fn check_level(level: &Level) {
    let (layout, mut redrawn) = (level.layout(), Level::default());
    redrawn.set_layout(&layout);
    // With no tank in the file, it starts on top of whatever H16 holds.
    let mut expected = layout.clone();
    expected[layout.tank] = redrawn.layout()[layout.tank];
    assert_eq!(redrawn.layout(), expected);

    if level.name.bytes().len() <= Text::<31>::LIMIT {
        assert_eq!(Text::new(&level.name.to_string()), Ok(level.name.clone()));
    }
    let draft = Draft::of(level);
    assert!(draft.is(level));
    let saved = draft.to_level(level).expect("an untouched draft fits");
    assert_eq!(saved.to_bytes(), level.to_bytes());
}
