//! Files from the player's disk.

use lasertank_shell::boxes;
use lasertank_shell::files::{UNREADABLE, read};
use lasertank_shell::storage::{import, or_notice};
use lasertank_store::files::Kind;
use lasertank_store::import::{Import, Report};
use lasertank_store::names::has_extension;
use wasm_bindgen_futures::spawn_local;
use web_sys::File;

use super::{browsing, graphics, levels, study, visit};
use crate::level::{FileError, WorkshopFile};
use crate::page::app::App;
use crate::page::dialogs::tile_editor;
use crate::page::model::arrival::records_in;
use crate::page::model::browser::group;
use crate::page::model::source::Source;

/// Has the player pick files to open.
pub fn pick(app: &'static App) {
    app.picker.open(&[".json,", import::EXTENSIONS].concat());
}

/// Hands files that were picked or dropped to the Tile Editor if that is open, or else opens them.
pub fn arrived(app: &'static App, mut files: Vec<File>) {
    match tile_editor::open_editor() {
        None => app.run(open(app, files)),
        Some(editor) => spawn_local(async move {
            if let Some(file) = files.pop() {
                let loaded = bytes_of(&file).await.and_then(|bytes| editor.load(&bytes));
                boxes::or_report(&file.name(), loaded).await;
            }
        }),
    }
}

async fn bytes_of(file: &File) -> Result<Vec<u8>, String> {
    match file.size() > WorkshopFile::MAX_BYTES as f64 {
        true => Err(FileError::TooLarge.to_string()),
        false => read(file).await.ok_or_else(|| UNREADABLE.into()),
    }
}

/// Stores the files, shows what they have brought, and says what became of each.
pub async fn open(app: &'static App, mut files: Vec<File>) {
    if files.is_empty() {
        return;
    }
    let mut arrived = import::by_player();
    arrived.open = app.model().draft.original.collection();
    let own = Vec::from_iter(files.extract_if(.., |file| has_extension(&file.name(), "json")));
    let keys = add_workshop_files(&mut arrived, &own).await;
    import::add_files(&mut arrived, files).await;
    let mut report = import::apply(arrived).await;
    if !report.restored.is_empty() {
        take_up_backup(app).await;
    }
    let is_level = |key: &String| key.starts_with("level/");
    if let Some(id) = report
        .workshop_levels
        .first()
        .filter(|_| keys.iter().any(is_level))
    {
        levels::open(app, Source::Own(id.clone())).await;
        browsing::close(app);
        // A lone level shows its own effect.
        if keys.len() == 1 && report.restored.len() == 1 {
            report.restored.clear();
        }
    }
    use_files(app, &report).await;
    visit::catch_up(app).await;
    import::sum_up(&report).await;
}

/// Returns the keys of the records that they bring.
async fn add_workshop_files(arrived: &mut Import, files: &[File]) -> Vec<String> {
    let mut keys = Vec::new();
    for (index, file) in files.iter().enumerate() {
        // Like the store's own ids, these sort by their time.
        let batch = format!("{:x}-{index:04}", js_sys::Date::now() as u64);
        let parse = |bytes: Vec<u8>| records_in(&bytes, &batch).map_err(|it| it.to_string());
        match bytes_of(file).await.and_then(parse) {
            Ok(records) => {
                keys.extend(records.iter().map(|(key, _)| key.clone()));
                arrived.add_workshop_records(records);
            }
            Err(cause) => arrived.skip(&file.name(), cause),
        }
    }
    keys
}

async fn take_up_backup(app: &'static App) {
    or_notice(
        "Your drafts could not be read",
        visit::retire_false_drafts().await,
    );
    app.speaker.load();
    // It may have brought games on the open level.
    if !app.model().is_editing {
        levels::resume_play(app).await;
    }
}

/// Turns to the last graphics set, the first collection, and a recording if there is just one.
async fn use_files(app: &'static App, report: &Report) {
    if !report.taken_of(&[Kind::Sound]).is_empty() {
        app.speaker.load();
    }
    if let Some(set) = report.taken_of(&Kind::GRAPHICS).last() {
        graphics::choose(app, Some(set.id())).await;
    }
    if let Some(collection) = report.taken_of(&[Kind::Levels]).first() {
        let (is_browsing, id) = (app.model().browser.is_open, group::id_of(collection));
        match is_browsing {
            true => browsing::ask(app, |browser| browser.ask(|query| query.group = id)),
            false => levels::open(app, Source::Collection(collection.id(), 0)).await,
        }
    }
    if let [recording] = report.taken_of(&[Kind::Recording])[..] {
        let watched = study::watch_recording(app, recording).await;
        if watched == Ok(None) {
            browsing::close(app);
        }
        if let Some(Some(missing)) = boxes::or_report(&recording.name, watched).await
            && report.taken.len() == 1
        {
            let cause = format!("Its level, \"{missing}\", is in none of the opened .lvl files.");
            boxes::error(&recording.name, &cause).await;
        }
    }
}
