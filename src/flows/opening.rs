//! Opening files: take them in, say what happened, and put them to use.

use lasertank::formats::Recording;

use super::intake::Intake;
use super::{levels, recordings};
use crate::app::App;
use crate::dialogs::{self, boxes};
use crate::input::Purpose;
use crate::model::{Kind, StoredFile};
use crate::store::files;
use crate::{graphics, language};

pub async fn open_from_disk(app: &'static App, picked: Vec<web_sys::File>, purpose: Purpose) {
    let mut intake = Intake::new(app, true);
    for file in picked {
        intake.add(&file.name(), file.into(), None).await;
    }
    intake.take_all().await;
    conclude(app, intake, purpose).await;
}

pub async fn conclude(app: &'static App, intake: Intake, purpose: Purpose) {
    if let [set] = intake.taken_of(&[Kind::Graphics, Kind::Bitmaps])[..] {
        graphics::choose(app, Some(set.id())).await;
    }
    if let [pack] = intake.taken_of(&[Kind::Language])[..] {
        language::apply(app, Some(pack.id())).await;
    }
    report(&intake).await;
    if let [recording] = intake.taken_of(&[Kind::Recording])[..] {
        open_recording(app, recording, purpose == Purpose::Resume).await;
    } else if let Some(collection) = intake.first_collection {
        levels::open_collection(app, collection).await;
    } else if purpose == Purpose::Graphics {
        dialogs::graphics::choose(app).await;
    }
}

/// A single file that shows its own effect needs no summary.
pub async fn report(intake: &Intake) {
    match (&intake.taken[..], &intake.skipped[..]) {
        _ if !intake.restored.is_empty() => dialogs::summary::show(intake).await,
        ([], []) => {}
        ([(file, remark)], []) if remark.is_empty() && file.kind != Kind::Sound => {}
        ([], [(name, refusal)]) => boxes::error(name, &refusal.0).await,
        _ => dialogs::summary::show(intake).await,
    }
}

pub async fn open_recording(app: &'static App, file: &StoredFile, resumes: bool) {
    if let Some((_, bytes)) = files::read(app, &file.id()).await
        && let Ok(recording) = Recording::read(&bytes)
        && let Some(located) = recordings::locate(app, &file.name, &recording).await
    {
        match resumes {
            true => recordings::resume(app, &file.name, located).await,
            false => recordings::play_back(app, located).await,
        }
    }
}
