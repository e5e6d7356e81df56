//! Backing everything up, and merging a backup into what is here.

use js_sys::{Array, Uint8Array};
use lasertank::formats::{BoardId, Collection, GraphicsSet, Recording};
use lasertank_shell::files::{UNREADABLE, download_blob, read};
use lasertank_shell::storage::Change;
use lasertank_shell::worker::Job;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::File;

use super::intake::Intake;
use crate::app::App;
use crate::archive::messages::{BackedUpDesk, BackedUpFile, Backup, WORKER};
use crate::dialogs::{boxes, progress::Progress};
use crate::model::limits::Refusal;
use crate::model::{FileId, Kind, StoredFile};
use crate::store::desk::{DESKS, Desk, draft_key};
use crate::store::{change_settings, draft, encode, files, scores, tabs};
use crate::{graphics, language, sounds};

/// Gives the ZIP worker a request, behind a progress bar.
pub async fn ask_worker(title: &str, subject: &str, request: JsValue) -> Result<Array, Refusal> {
    let (mut progress, job) = (Progress::show(title), Job::default());
    let cancelled = job.clone();
    progress.on_close(move || cancelled.cancel());
    progress.report(subject, 0, None);
    match job.run(WORKER, request).await {
        Some(reply) => Ok(reply.unchecked_into()),
        None if progress.is_cancelled() => Err("It was cancelled.".into()),
        None => Err("The part of LaserTank that handles ZIP files could not be loaded, or ran out of memory.".into()),
    }
}

pub async fn back_up(app: &'static App) {
    let (records, shelf) = (
        Array::new(),
        Vec::from_iter(app.model().shelf.of_kind(Kind::Levels).cloned()),
    );
    for (key, bytes) in app.store.list("").await {
        records.push(&key.into());
        records.push(&Uint8Array::from(&bytes[..]));
    }
    let today = String::from(js_sys::Date::new_0().to_iso_string());
    let name = format!(
        "LaserTank-backup-{}",
        today.split('T').next().unwrap_or_default()
    );
    let parts = match ask_worker("Backing Up", &name, records.into()).await {
        Ok(parts) => parts,
        Err(refusal) => return boxes::error(&name, &refusal.0).await,
    };
    for (number, part) in (1..).zip(parts.iter()) {
        let suffix = if parts.length() > 1 {
            format!("-{number}-of-{}", parts.length())
        } else {
            String::new()
        };
        download_blob(&format!("{name}{suffix}.zip"), part.unchecked_into());
    }
    for file in shelf.iter().filter(|file| file.has_unexported_edits) {
        files::mark_exported(app, file).await;
    }
}

/// Where the backup's files have gone, if a different file had their name here.
#[derive(Default)]
struct Moves(Vec<(FileId, FileId)>);

impl Moves {
    fn follow(&self, id: &mut FileId) {
        self.0
            .iter()
            .find(|(old, _)| old == id)
            .inspect(|(_, new)| id.clone_from(new));
    }
}

/// Adds what a backup has. Nothing that is here is deleted or made worse.
pub async fn restore(app: &'static App, intake: &mut Intake, backup: Backup, entries: Vec<File>) {
    let (progress, mut moves) = (Progress::show("Restoring"), Moves::default());
    let total = backup.files.len() + backup.played_scores.len();
    let counts = (
        backup.files.len() + backup.imported_scores.len(),
        backup.played_scores.len(),
    );
    let by_path = js_sys::Map::new();
    entries
        .iter()
        .for_each(|entry| _ = by_path.set(&entry.name().into(), entry));
    let mut done = 0;
    let mut goes_on = |subject: &str| {
        progress.report(subject, done, Some(total));
        done += 1;
        !progress.is_cancelled()
    };

    for BackedUpFile { path, file } in backup
        .files
        .into_iter()
        .take_while(|entry| goes_on(&entry.path))
    {
        let old = file.id();
        match restore_file(app, file, by_path.get(&path.as_str().into())).await {
            Ok(new) if new == old => {}
            Ok(new) => moves.0.push((old, new)),
            Err(refusal) => intake.skipped.push((path, refusal)),
        }
    }
    for played in backup
        .played_scores
        .into_iter()
        .take_while(|_| goes_on("Scores"))
    {
        scores::offer(app, BoardId(played.board), played.score, false).await;
    }
    if progress.is_cancelled() {
        intake
            .restored
            .push("It was cancelled part-way. Open the backup again to bring the rest.".into());
        files::publish(app).await;
        return put_to_use(app).await;
    }
    for import in backup
        .imported_scores
        .into_iter()
        .filter(|import| import.file.kind.is_scores())
    {
        files::import_scores(
            app,
            StoredFile {
                revision: 0,
                ..import.file
            },
            import.scores,
            None,
        )
        .await;
    }
    files::publish(app).await;
    let games = restore_desks(app, backup.desks, &moves).await;
    if let Some(mut restored) = backup.settings {
        [
            &mut restored.graphics,
            &mut restored.language,
            &mut restored.last_collection,
        ]
        .into_iter()
        .flatten()
        .for_each(|id| moves.follow(id));
        change_settings(app, move |settings| settings.fill_in_from(&restored));
    }
    put_to_use(app).await;
    intake.restored.push(format!(
        "Files: {}. Played scores: {}. Unfinished games: {games}.",
        counts.0, counts.1
    ));
}

/// The settings, or the files that they name, may be new.
async fn put_to_use(app: &'static App) {
    graphics::load(app).await;
    language::load(app).await;
    crate::view::arrange(app);
    sounds::load(app).await;
}

async fn restore_file(
    app: &'static App,
    file: StoredFile,
    entry: JsValue,
) -> Result<FileId, Refusal> {
    let entry: File = entry
        .dyn_into()
        .map_err(|_| "It is missing from the backup, or damaged.")?;
    let bytes = read(&entry).await.ok_or(UNREADABLE)?;
    match file.kind {
        Kind::Levels => _ = Collection::read(&bytes)?,
        Kind::Graphics | Kind::Bitmaps => _ = GraphicsSet::read(&bytes)?,
        Kind::Recording => _ = Recording::read(&bytes)?,
        Kind::Scores | Kind::WorldRecords => {
            return Err("The backup lists it as the wrong kind of file.".into());
        }
        _ => {}
    }
    // Its edits now exist outside this browser: in the backup.
    let file = StoredFile {
        copy: 1,
        revision: 0,
        has_unexported_edits: false,
        ..file
    };
    Ok(files::add_copy(app, file, &bytes).await.id())
}

/// Stores the games that are not here yet, and takes up the latest if this tab has none.
async fn restore_desks(app: &'static App, desks: Vec<BackedUpDesk>, moves: &Moves) -> usize {
    let known = tabs::list(app).await;
    let (mut latest, mut unfinished): (Option<(String, Desk)>, _) = (None, 0);
    for BackedUpDesk { mut desk, draft } in desks {
        moves.follow(&mut desk.collection);
        (desk.link, desk.link_graphics) = (app.model().link.clone(), None);
        unfinished += usize::from(desk.has_work());
        if known.iter().any(|(_, known)| known.changed == desk.changed) {
            continue;
        }
        let id = lasertank_shell::locks::new_id();
        let draft = draft::from_bytes(&draft).map(|mut bench| {
            bench
                .slots
                .iter_mut()
                .flatten()
                .for_each(|slot| moves.follow(&mut slot.collection));
            Change::Put(draft_key(&id), draft::to_bytes(&bench))
        });
        app.store
            .write(
                draft
                    .into_iter()
                    .chain([Change::Put([DESKS, &id].concat(), encode(&desk))])
                    .collect(),
            )
            .await;
        if latest
            .as_ref()
            .is_none_or(|(_, latest)| latest.changed < desk.changed)
        {
            latest = Some((id, desk));
        }
    }
    let is_idle = app.model().shows_opening();
    if let Some((id, desk)) = latest.filter(|_| is_idle) {
        tabs::resume(app, &id, &desk).await;
    }
    unfinished
}
