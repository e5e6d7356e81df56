//! Opening files: take them in, say what happened, and put them to use.

use lasertank_shell::boxes;
use lasertank_shell::storage::{import, store};
use lasertank_store::files::Kind;
use lasertank_store::import::{Import, Report};

use super::{graphics, language, levels, recordings, settings, stored, stored_recordings, tabs};
use crate::app::{App, Purpose};

pub async fn open_from_disk(app: &'static App, picked: Vec<web_sys::File>, purpose: Purpose) {
    if !picked.is_empty() {
        let mut import = import::by_player();
        import::add_files(&mut import, picked).await;
        conclude(app, &store_all(app, import).await, purpose).await;
    }
}

/// Applies an import, and brings the model up to date with it.
pub async fn store_all(app: &'static App, mut import: Import) -> Report {
    import.open = Some(app.model().collection.id.clone());
    let report = import::apply(import).await;
    catch_up(app, &report).await;
    report
}

/// Brings the model up to date with what an import has stored.
pub async fn catch_up(app: &'static App, report: &Report) {
    stored::reload_files_and_scores(app).await;
    stored_recordings::look_ahead(app).await;
    if !report.restored.is_empty() {
        take_up_backup(app, report).await;
    }
    if !report.restored.is_empty() || !report.taken_of(&[Kind::Sound]).is_empty() {
        app.speaker.load();
    }
}

/// The settings may be new. If this tab shows no level, it carries on with the backup's.
async fn take_up_backup(app: &'static App, report: &Report) {
    settings::load(app).await;
    let is_idle = app.model().shows_opening();
    if let Some(id) = report.restored_tab.as_ref().filter(|_| is_idle)
        && let Some(all) = boxes::or_report("The restored game", store().tabs().await).await
        && let Some(restored) = all.iter().find(|stored| stored.id == *id)
    {
        tabs::carry_on(app, restored).await;
    }
    graphics::load(app).await;
    language::load(app).await;
}

pub async fn conclude(app: &'static App, report: &Report, purpose: Purpose) {
    if let [set] = report.taken_of(&Kind::GRAPHICS)[..] {
        graphics::switch_to(app, Some(set.id())).await;
    }
    if let [pack] = report.taken_of(&[Kind::Language])[..] {
        language::switch_to(app, Some(pack.id())).await;
    }
    import::sum_up(report).await;
    if let [recording] = report.taken_of(&[Kind::Recording])[..]
        && recordings::open(app, recording, purpose == Purpose::Resume).await
    {
        return;
    }
    if let Some(levels) = report.taken_of(&[Kind::Levels]).first() {
        levels::open_collection(app, levels).await;
    } else if purpose == Purpose::Graphics {
        graphics::choose(app).await;
    }
}
