//! Text that a language pack can replace.

use std::cell::RefCell;

use lasertank::formats::{Difficulty, LanguagePack};
use lasertank_store::names::Language;
use web_sys::TextDecoder;

thread_local! {
    static PACK: RefCell<LanguagePack> = RefCell::default();
}

/// Reads a `Language.dat` in the code page of a language.
pub fn read_pack(language: &Language, file: &[u8]) -> Option<LanguagePack> {
    let decoder = TextDecoder::new_with_label(language.encoding).ok()?;
    LanguagePack::parse(&decoder.decode_with_u8_array(file).ok()?).ok()
}

/// Has every phrase speak that language from now on.
pub fn set_language(pack: LanguagePack) {
    PACK.set(pack);
}

/// The pack's note about the game, if it has one.
pub fn about_note() -> String {
    PACK.with_borrow(LanguagePack::about)
}

/// Some text of the interface.
#[derive(Clone, Copy)]
pub struct Phrase {
    entry: Option<u8>,
    english: &'static str,
}

/// A phrase with its entry in `Language.dat`, counted from 1.
pub const fn entry(entry: u8, english: &'static str) -> Phrase {
    Phrase {
        entry: Some(entry),
        english,
    }
}

/// A phrase that no pack has.
pub const fn english(english: &'static str) -> Phrase {
    Phrase {
        entry: None,
        english,
    }
}

impl Phrase {
    /// In the current language. `&` marks an access key.
    pub fn text(self) -> String {
        let translated = |pack: &LanguagePack| pack.entry(self.entry?.into()).map(str::to_owned);
        PACK.with_borrow(translated)
            .unwrap_or_else(|| self.english.to_owned())
    }

    /// Without the colon that it has as a caption.
    pub fn heading(self) -> String {
        self.text().trim_matches([' ', ':']).to_owned()
    }

    /// The phrase for a difficulty, where this is the first of five entries in a row.
    pub fn for_difficulty(self, difficulty: Difficulty) -> String {
        let translated = Self {
            entry: self.entry.map(|first| first + difficulty as u8),
            english: "",
        }
        .text();
        if translated.is_empty() {
            [self.english, difficulty.name()].concat()
        } else {
            translated
        }
    }
}

/// The title of a box that says what went wrong.
pub const ERROR_TITLE: Phrase = entry(88, "LaserTank Error");
/// The button that agrees.
pub const OK: Phrase = entry(132, "&Ok");
/// The button that changes nothing.
pub const CANCEL: Phrase = entry(157, "&Cancel");
