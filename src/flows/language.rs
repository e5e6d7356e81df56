//! Asking about language packs.

use lasertank_shell::dialog::Answer;
use lasertank_shell::label::plain;

use crate::app::App;
use crate::dialogs::chooser::Chooser;
use crate::input::{Purpose, pick_files};
use crate::language::{LANGUAGES, Language, apply};
use crate::model::Kind;
use crate::words;

/// The entries that head the main menus.
const SAMPLE_ENTRIES: [usize; 4] = [1, 21, 27, 42];

/// The language of a pack: the original's folders tell, and otherwise the player does.
pub async fn name_of(folder: &str, file: &[u8]) -> Option<String> {
    let is_in = |language: &&Language| {
        folder
            .split('/')
            .any(|part| !part.is_empty() && part.eq_ignore_ascii_case(language.folder))
    };
    match LANGUAGES.iter().find(is_in) {
        Some(language) => Some(language.name.to_owned()),
        None => ask_which(file).await,
    }
}

/// Asks, showing how each language would read the pack.
async fn ask_which(file: &[u8]) -> Option<String> {
    let row = |language: &Language| {
        let pack = language.read(file).unwrap_or_default();
        let sample = SAMPLE_ENTRIES.map(|entry| plain(pack.entry(entry).unwrap_or_default()));
        vec![language.name.to_owned(), sample.join(", ")]
    };
    let chooser = Chooser {
        title: "Language of the Pack",
        note: "Which language is this pack in?",
        rows: LANGUAGES.iter().map(row).collect(),
        highlight: 0,
    };
    let (answer, index) = chooser.ask(&words::OK.text(), &[]).await;
    Some(
        LANGUAGES
            .get(index?)
            .filter(|_| answer == Answer::Yes)?
            .name
            .to_owned(),
    )
}

/// Lets the player switch between English and the stored packs.
pub async fn choose(app: &'static App) {
    let packs: Vec<_> = app.model().shelf.of_kind(Kind::Language).cloned().collect();
    let current = packs
        .iter()
        .position(|pack| Some(pack.id()) == app.model().settings.language);
    let names = ["English (built in)"]
        .into_iter()
        .chain(packs.iter().map(|pack| pack.title.as_str()));
    let chooser = Chooser {
        title: "Language",
        note: "A pack is the Language.dat of one of the original's translations.",
        rows: names.map(|name| vec![name.to_owned()]).collect(),
        highlight: current.map_or(0, |index| index + 1),
    };
    match chooser
        .ask(&words::OK.text(), &["Open &Pack...", "&Get a Pack..."])
        .await
    {
        (Answer::Yes, Some(row)) => {
            apply(app, row.checked_sub(1).map(|index| packs[index].id())).await
        }
        (Answer::Other(0), _) => pick_files(app, Purpose::Language),
        (Answer::Other(_), _) => super::original::get_language(app).await,
        _ => {}
    }
}
