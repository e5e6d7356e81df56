//! Downloading the open level, or the keys played on it.

use lasertank::formats::{Collection, LevelNumber, Recording, Text};
use lasertank_shell::boxes;
use lasertank_shell::files::download;

use crate::page::app::App;
use crate::page::model::Model;
use crate::page::model::source::level_bytes;

const LONGEST_STEM: usize = 60;

/// Fails with what stands in the way.
type Exported = Result<(), Box<dyn std::error::Error>>;

fn file_stem(model: &Model) -> String {
    match model.level().name.trim() {
        "" => "Level".into(),
        name => name.chars().take(LONGEST_STEM).collect(),
    }
}

/// As a Workshop file.
pub fn level(model: &Model) {
    download(
        &format!("{}.json", file_stem(model)),
        &level_bytes(model.level()),
    );
}

/// Makes one of the exports below, or says what stands in its way.
pub async fn classic(app: &'static App, export: fn(&Model) -> Exported) {
    let exported = export(&app.model());
    if let Err(obstacles) = exported {
        let text = format!("The classic game cannot take this.\n{obstacles}");
        boxes::message("Not a Classic Level", &text).await;
    }
}

/// The level as a collection of one.
pub fn lvl(model: &Model) -> Exported {
    let levels = Collection::new(model.level().to_classic()?);
    download(&format!("{}.lvl", file_stem(model)), &levels.to_bytes());
    Ok(())
}

/// The keys up to the present position.
pub fn lpb(model: &Model) -> Exported {
    let level = model.level().to_classic()?;
    let (collection, number) = match &model.draft.original.classic {
        Some(classic) if !model.draft.is_unsaved() => (classic.file.name.clone(), classic.number),
        _ => (format!("{}.lvl", file_stem(model)), LevelNumber::FIRST),
    };
    let player = Text::new(model.play.origin.player())?;
    let recording = Recording::new(number, &level, player, model.play.played_keys().to_vec());
    download(
        &Recording::file_name(&collection, number),
        &recording.to_bytes()?,
    );
    Ok(())
}
