//! The small parsers of text: `Language.dat`, keys, a cell's name, the command's `--levels`, and a
//! built-in level's source.
#![no_main]

#[path = "../../crates/cli/src/solve/selection.rs"]
mod selection;
#[path = "../../crates/content/src/levels/source.rs"]
mod source;

use lasertank::formats::{Collection, KeyText, LanguagePack, Level};
use lasertank::rules::Pos;
use lasertank_fuzz::{MEGABYTE, samples, seed, within};
use selection::Selection;
use source::Source;

libfuzzer_sys::fuzz_target!(
    init: {
        seed("text", samples(&["dat", "txt"]));
        seed("text", ["R11 U f5, W2", "H16", "1,6, 2-4", "00,--,--,&Game\n00,00,--,New\\tF2"]);
    },
    |bytes: &[u8]| within(MEGABYTE + 64 * bytes.len(), || {
        let text = String::from_utf8_lossy(bytes);
        for check in [language, keys, cell, levels, level_source] {
            check(&text);
        }
    })
);

/// A pack reads alike with either line ending, and a menu's label has no shortcut.
fn language(text: &str) {
    let Ok(pack) = LanguagePack::parse(text) else {
        return;
    };
    assert!(pack.entry(1).is_some() && pack.entry(241).is_none());
    assert!(pack.about().len() <= text.len());
    assert!(
        (1..=73)
            .filter_map(|number| pack.entry(number))
            .all(|label| !label.contains('\t'))
    );
    if !text.contains('\r') {
        assert_eq!(LanguagePack::parse(&text.replace('\n', "\r\n")), Ok(pack));
    }
}

fn keys(text: &str) {
    match text.parse::<KeyText>() {
        Ok(keys) => {
            assert!(keys.keys().count() <= KeyText::MAX_KEYS);
            assert_eq!(keys.to_string().parse(), Ok(keys));
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
}

fn cell(text: &str) {
    if let Ok(pos) = text.parse::<Pos>() {
        assert_eq!(pos.to_string().parse(), Ok(pos));
    }
}

/// A selection that fits the file picks something, each level once and in order.
fn levels(text: &str) {
    let Ok(selection) = text.parse::<Selection>() else {
        return;
    };
    let levels = Collection::read(&Level::default().to_bytes().repeat(12)).unwrap();
    if let Ok(picked) = Selection::pick(Some(&selection), &levels) {
        assert!(!picked.is_empty() && picked.is_sorted_by(|one, next| one.0 < next.0));
    }
}

fn level_source(text: &str) {
    match Source::parse("x.txt", text) {
        Ok(Source {
            level, keys, score, ..
        }) => {
            let levels = Collection::new(level);
            assert_eq!(Collection::read(&levels.to_bytes()), Ok(levels));
            assert!((score.moves + score.shots) as usize <= keys.len());
        }
        Err(error) => assert!(error.to_string().starts_with("x.txt:")),
    }
}
