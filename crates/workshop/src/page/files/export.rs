//! Downloading the open level, or the keys played on it.

use lasertank::formats::{Collection, LevelNumber, Recording, Text};
use lasertank_shell::files::download;
use lasertank_solver::AUTHOR;

use super::Refusable;
use crate::level::WorkshopFile;
use crate::page::app::App;
use crate::page::dialogs::tell;
use crate::page::model::{Model, Source, TapeOrigin};

const LONGEST_STEM: usize = 60;
/// So that nobody takes a recording for a game played by the classic page's clock and keys alone.
const PLAYER: &str = "Workshop";

fn file_stem(model: &Model) -> String {
    match model.level().name.trim() {
        "" => "Level".into(),
        name => name.chars().take(LONGEST_STEM).collect(),
    }
}

/// As a Workshop file.
pub fn level(model: &Model) {
    let file = WorkshopFile::new(vec![model.level().clone()]);
    download(&format!("{}.json", file_stem(model)), &file.to_bytes());
}

/// Makes one of the exports below, or says what stands in its way.
pub async fn classic(app: &'static App, export: fn(&Model) -> Refusable) {
    let exported = export(&app.model());
    if let Err(obstacles) = exported {
        let text = format!("The classic game cannot take this.\n{obstacles}");
        tell("Not a Classic Level", &text).await;
    }
}

/// The level as a collection of one.
pub fn lvl(model: &Model) -> Refusable {
    let levels = Collection::new(model.level().to_classic()?);
    download(&format!("{}.lvl", file_stem(model)), &levels.to_bytes());
    Ok(())
}

/// The keys up to the present position.
pub fn lpb(model: &Model) -> Refusable {
    let level = model.level().to_classic()?;
    let (collection, place) = match &model.source {
        Source::Classic(name, place) if model.draft_id.is_none() => (name.clone(), *place),
        _ => (format!("{}.lvl", file_stem(model)), 0),
    };
    let number = LevelNumber::from_index(place).unwrap_or(LevelNumber::FIRST);
    let player = match model.tape_origin {
        TapeOrigin::Solver => AUTHOR,
        TapeOrigin::Player | TapeOrigin::Replay => PLAYER,
    };
    let recording = Recording::new(
        number,
        &level,
        Text::new(player)?,
        model.played_keys().to_vec(),
    );
    download(
        &Recording::file_name(&collection, number),
        &recording.to_bytes()?,
    );
    Ok(())
}
