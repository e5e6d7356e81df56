//! Switching the language.

use lasertank::formats::LanguagePack;
use web_sys::TextDecoder;

use crate::app::App;
use crate::model::FileId;
use crate::store::{change_settings, files};
use crate::words;

/// A language that a pack can be in. A pack does not say, and the language gives its code page.
pub struct Language {
    /// Stored with a pack, so it never changes.
    pub name: &'static str,
    /// Where the original keeps its pack.
    pub folder: &'static str,
    tag: &'static str,
    encoding: &'static str,
}

const fn language(
    name: &'static str,
    folder: &'static str,
    tag: &'static str,
    encoding: &'static str,
) -> Language {
    Language {
        name,
        folder,
        tag,
        encoding,
    }
}

const WESTERN: &str = "windows-1252";

pub const LANGUAGES: &[Language] = &[
    language("Chinese (Simplified)", "Cs", "zh-Hans", "gbk"),
    language("Chinese (Traditional)", "Ct", "zh-Hant", "big5"),
    language("Croatian", "Hr", "hr", "windows-1250"),
    language("Dutch", "Du", "nl", WESTERN),
    language("English", "US", "en", WESTERN),
    language("French", "Fr", "fr", WESTERN),
    language("German", "De", "de", WESTERN),
    language("Portuguese", "Pt", "pt", WESTERN),
    language("Spanish", "Sp", "es", WESTERN),
    language("Swedish", "Sw", "sv", WESTERN),
    language("Other, Western European", "", "", WESTERN),
    language("Other, Central European", "", "", "windows-1250"),
    language("Other, Cyrillic", "", "", "windows-1251"),
    language("Other, saved as UTF-8", "", "", "utf-8"),
];

impl Language {
    pub fn read(&self, file: &[u8]) -> Option<LanguagePack> {
        let text = TextDecoder::new_with_label(self.encoding)
            .ok()?
            .decode_with_u8_array(file)
            .ok()?;
        LanguagePack::parse(&text).ok()
    }
}

/// Makes a stored pack, or English, the player's choice.
pub async fn apply(app: &'static App, id: Option<FileId>) {
    change_settings(app, move |settings| settings.language.clone_from(&id));
    load(app).await;
}

/// Has the interface speak the chosen language.
pub async fn load(app: &'static App) {
    let id = app.model().settings.language.clone();
    let (mut pack, mut tag) = (None, "en");
    if let Some(id) = id
        && let Some((file, bytes)) = files::read(app, &id).await
        && let Some(language) = LANGUAGES
            .iter()
            .find(|language| language.name == file.title)
    {
        (pack, tag) = (language.read(&bytes), language.tag);
    }
    words::set_language(pack.unwrap_or_default());
    // It decides which glyphs Chinese text gets, and how a screen reader speaks.
    lasertank_shell::view::set_attribute(&gloo::utils::document_element(), "lang", Some(tag));
    app.window_version.update(|version| version + 1);
    app.refresh();
}
