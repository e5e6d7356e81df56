//! Switching the language.

use lasertank::formats::LanguagePack;
use lasertank_shell::chooser::Chooser;
use lasertank_shell::dialog::Answer;
use lasertank_shell::storage::{or_notice, store};
use lasertank_shell::view::set_attribute;
use lasertank_shell::words::{OK, read_pack, set_language};
use lasertank_store::StoreError;
use lasertank_store::files::{FileId, Kind};
use lasertank_store::names::LANGUAGES;

use super::{original, settings};
use crate::app::{App, Purpose};

/// Lets the player switch between English and the stored packs.
pub async fn choose(app: &'static App) {
    let packs = Vec::from_iter(app.model().files.of_kind(Kind::Language).cloned());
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
    let others = ["Open &Pack...", "&Get a Pack..."];
    match chooser.ask(&OK.text(), &others).await {
        (Answer::Yes, Some(row)) => {
            switch_to(app, row.checked_sub(1).map(|index| packs[index].id())).await;
        }
        (Answer::Other(0), _) => app.pick_files(Purpose::Language),
        (Answer::Other(_), _) => original::get_language(app).await,
        _ => {}
    }
}

/// Makes a stored pack, or English, the player's choice.
pub async fn switch_to(app: &App, id: Option<FileId>) {
    settings::change(app, move |settings| settings.language.clone_from(&id));
    load(app).await;
}

/// Has the interface speak the chosen language.
pub async fn load(app: &App) {
    let id = app.model().settings.language.clone();
    let stored = match id {
        Some(id) => match store().file(&id).await {
            Err(StoreError::Gone) => None,
            read => or_notice("Your language pack could not be read", read),
        },
        None => None,
    };
    let found = stored.and_then(|(file, bytes)| {
        let index = LANGUAGES.iter().position(|it| it.name == file.title)?;
        let pack = read_pack(&LANGUAGES[index], &bytes)?;
        Some((
            pack,
            LANGUAGES[index].tag,
            file.revision ^ (index as u32) << 1,
        ))
    });
    let (pack, tag, digest) = found.unwrap_or((LanguagePack::default(), "en", 0));
    set_language(pack);
    // It decides which glyphs Chinese text gets, and how a screen reader speaks.
    set_attribute(&gloo::utils::document_element(), "lang", Some(tag));
    app.change(|model| model.language_digest = digest);
}
