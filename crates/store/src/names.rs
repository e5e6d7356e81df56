//! What a file's name says: its kind, its limit, and which files go with it.

use lasertank::formats::{Collection, FormatError, GraphicsSet};
use lasertank::rules::Sound;

use crate::files::Kind;

/// What the original calls each of [`Sound::ALL`].
const SOUND_NAMES: [&str; Sound::ALL.len()] = [
    "MOVE", "TURN", "HEAD", "FIRE", "ANTI2", "ANTI1", "DEFLB", "LASER2", "BRICKS", "ROTATE",
    "PUSH1", "PUSH2", "PUSH3", "SINK", "ENDLEV", "DIE",
];

/// A language that a pack can be in. A pack does not say, and the language gives its code page.
pub struct Language {
    /// Stored with a pack, so it never changes.
    pub name: &'static str,
    /// Where the original keeps its pack.
    pub folder: &'static str,
    /// For the `lang` attribute.
    pub tag: &'static str,
    /// The code page's label on the web.
    pub encoding: &'static str,
}

const fn language(name: &'static str, [folder, tag, encoding]: [&'static str; 3]) -> Language {
    Language {
        name,
        folder,
        tag,
        encoding,
    }
}

const WESTERN: &str = "windows-1252";

/// All that a pack can be in.
pub const LANGUAGES: &[Language] = &[
    language("Chinese (Simplified)", ["Cs", "zh-Hans", "gbk"]),
    language("Chinese (Traditional)", ["Ct", "zh-Hant", "big5"]),
    language("Croatian", ["Hr", "hr", "windows-1250"]),
    language("Dutch", ["Du", "nl", WESTERN]),
    language("English", ["US", "en", WESTERN]),
    language("French", ["Fr", "fr", WESTERN]),
    language("German", ["De", "de", WESTERN]),
    language("Portuguese", ["Pt", "pt", WESTERN]),
    language("Spanish", ["Sp", "es", WESTERN]),
    language("Swedish", ["Sw", "sv", WESTERN]),
    language("Other, Western European", ["", "", WESTERN]),
    language("Other, Central European", ["", "", "windows-1250"]),
    language("Other, Cyrillic", ["", "", "windows-1251"]),
    language("Other, saved as UTF-8", ["", "", "utf-8"]),
];

/// The place in [`LANGUAGES`] to propose for a pack, given the browser's language such as `fr-CA`.
/// Nobody needs a pack in English, so that and any unknown one give the Western code page.
pub fn likeliest_language(browser: &str) -> usize {
    let tag = match browser.split('-').next() {
        Some("zh") if ["TW", "HK", "Hant"].iter().any(|it| browser.contains(it)) => "zh-Hant",
        Some("zh") => "zh-Hans",
        Some("en") | None => "",
        Some(other) => other,
    };
    let place_of = |tag| LANGUAGES.iter().position(|language| language.tag == tag);
    place_of(tag).or(place_of("")).unwrap_or_default()
}

/// The name of the file that replaces an effect.
pub fn sound_file_name(sound: Sound) -> String {
    format!("{}.wav", SOUND_NAMES[sound as usize])
}

/// The effect that a file of that name replaces.
pub fn sound_named(name: &str) -> Option<Sound> {
    let is_named = |sound: &Sound| SOUND_NAMES[*sound as usize].eq_ignore_ascii_case(stem(name));
    Sound::ALL.into_iter().find(is_named)
}

/// The most bytes that a file of a kind may have.
pub fn size_limit(kind: Kind) -> usize {
    match kind {
        Kind::Levels => Collection::MAX_BYTES,
        _ => GraphicsSet::MAX_BYTES,
    }
}

/// What a file of that name and size is, or else why it is refused without being read.
pub fn classify(name: &str, size: usize) -> Result<Kind, String> {
    let unknown = if has_extension(name, "zip") {
        "A ZIP inside a ZIP has to be opened by itself."
    } else if has_extension(name, "json") {
        "This is no backup's index. A Workshop file has to be opened by itself, in the Workshop."
    } else {
        "This is not one of LaserTank's kinds of file."
    };
    let too_large = match Kind::of(name).ok_or(unknown)? {
        kind if size <= size_limit(kind) => return Ok(kind),
        Kind::Levels => FormatError::TooManyLevels,
        kind => FormatError::TooLarge {
            megabytes: size_limit(kind) >> 20,
        },
    };
    Err(too_large.to_string())
}

/// Whether a name ends so, in any letter case.
pub fn has_extension(name: &str, extension: &str) -> bool {
    name.rsplit_once('.')
        .is_some_and(|(_, own)| own.eq_ignore_ascii_case(extension))
}

/// The folder, with its last slash, and the name.
pub fn split_path(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}

/// A file's name without its extension.
pub fn stem(name: &str) -> &str {
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// A file's stem without the " (1)" that browsers put on a second download.
pub fn first_download(name: &str) -> &str {
    let bracket = stem(name).strip_suffix(')');
    match bracket.and_then(|rest| rest.rsplit_once('(')) {
        Some((plain, copy)) if copy.parse::<u8>().is_ok() && !plain.trim_end().is_empty() => {
            plain.trim_end()
        }
        _ => stem(name),
    }
}

/// What related files' names share. Recordings end in their level's number.
pub fn family(name: &str) -> String {
    let plain = first_download(name);
    match plain.rsplit_once('_') {
        Some((collection, _)) if Kind::of(name) == Some(Kind::Recording) => {
            first_download(&format!("{collection}.lvl")).to_lowercase()
        }
        _ => plain.to_lowercase(),
    }
}
