//! Importing, exporting and backing up.

use std::cell::Cell;
use std::collections::BTreeMap;

use lasertank::formats::{Collection, GraphicsSet, KeyText, LevelNumber, Recording, Text};
use lasertank_shell::files::{download, read};
use lasertank_shell::locks::new_id;
use lasertank_shell::storage::Change;
use lasertank_solver::AUTHOR;
use wasm_bindgen_futures::spawn_local;
use web_sys::File;

use super::app::App;
use super::dialogs::{refuse, tell};
use super::model::{Source, TapeOrigin, digest};
use super::progress::{self, ASIDE, ATTEMPTS, WINS, keys_in};
use super::shelf::{self, DRAFTS, Draft, FILES, LEVELS, level_in};
use crate::level::{Attachment, FileError, WorkshopFile};

type Receiver = Box<dyn FnOnce(&str, Vec<u8>)>;

thread_local! {
    /// Who has asked for the next picked file, if that is not simply to be opened.
    static RECEIVER: Cell<Option<Receiver>> = const { Cell::new(None) };
}

pub fn pick(app: &'static App) {
    RECEIVER.take();
    app.picker.open(".json,.lvl,.ltg,.lpb");
}

/// Has the player pick a picture for an open dialog.
pub fn pick_picture(app: &'static App, receiver: Receiver) {
    RECEIVER.set(Some(receiver));
    app.picker.open(".bmp,.png");
}

pub fn picked(app: &'static App, mut files: Vec<File>) {
    match RECEIVER.take() {
        None => app.run(open(app, files)),
        Some(receiver) => spawn_local(async move {
            if let Some(file) = files.pop()
                && let Some(bytes) = bytes_of(&file).await
            {
                receiver(&file.name(), bytes);
            }
        }),
    }
}

async fn bytes_of(file: &File) -> Option<Vec<u8>> {
    let bytes = match file.size() > WorkshopFile::MAX_BYTES as f64 {
        true => Err(FileError::TooLarge.to_string()),
        false => read(file)
            .await
            .ok_or_else(|| "The browser could not read it.".into()),
    };
    if let Err(cause) = &bytes {
        refuse(&file.name(), cause).await;
    }
    bytes.ok()
}

pub fn has_extension(name: &str, extension: &str) -> bool {
    name.rsplit_once('.')
        .is_some_and(|(_, own)| own.eq_ignore_ascii_case(extension))
}

pub async fn open(app: &'static App, mut files: Vec<File>) {
    // Recordings look for their levels.
    files.sort_by_key(|file| has_extension(&file.name(), "lpb"));
    for file in files {
        if let Some(bytes) = bytes_of(&file).await
            && let Err(cause) = open_one(app, &file.name(), bytes).await
        {
            refuse(&file.name(), &cause.to_string()).await;
        }
    }
}

type Opened<T = ()> = Result<T, Box<dyn std::error::Error>>;

async fn open_one(app: &'static App, name: &str, data: Vec<u8>) -> Opened {
    if has_extension(name, "lpb") {
        return watch_recording(app, Recording::read(&data)?).await;
    }
    let attachment = Attachment {
        name: name.to_owned(),
        data,
    };
    if has_extension(name, "lvl") {
        check(&attachment)?;
        shelf::open(app, Source::Classic(keep(app, attachment).await, 0)).await;
    } else if has_extension(name, "ltg") {
        check(&attachment)?;
        shelf::choose_graphics(app, Some(&keep(app, attachment).await)).await;
    } else {
        import(app, name, WorkshopFile::read(&attachment.data)?).await?;
    }
    Ok(())
}

fn check(Attachment { name, data }: &Attachment) -> Opened {
    Ok(if has_extension(name, "lvl") {
        Collection::read(data).map(drop)
    } else {
        GraphicsSet::read(data).map(drop)
    }?)
}

/// Stores a classic file beside any other of its name, and returns the name that it has here.
async fn keep(app: &'static App, Attachment { name, data }: Attachment) -> String {
    let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
    let (mut copy, mut is_kept) = (1, false);
    loop {
        let free = if copy == 1 {
            name.clone()
        } else {
            format!("{stem} ({copy}).{extension}")
        };
        let key = [FILES, &free].concat();
        let mut put_if_free = |stored: Option<Vec<u8>>| {
            is_kept = stored.as_ref().is_none_or(|stored| *stored == data);
            Vec::from_iter(
                stored
                    .is_none()
                    .then(|| Change::Put(key.clone(), data.clone())),
            )
        };
        app.store.update(&key, &mut put_if_free).await;
        if is_kept {
            return free;
        }
        copy += 1;
    }
}

/// Adds what a file has. Nothing that is here is replaced.
async fn import(app: &'static App, name: &str, file: WorkshopFile) -> Opened {
    file.attachments.iter().try_for_each(check)?;
    let stored = app.store.list(LEVELS).await.into_iter();
    let mut known: BTreeMap<String, String> = stored
        .filter_map(|(id, file)| Some((digest(&level_in(&file)?), id)))
        .collect();
    let (mut changes, mut first, counts) = (
        Vec::new(),
        None,
        (file.levels.len(), file.attachments.len(), file.wins.len()),
    );
    let batch = new_id();
    for (place, level) in file.levels.into_iter().enumerate() {
        let id = known.entry(digest(&level)).or_insert_with(|| {
            let id = format!("{batch}-{place:06}");
            changes.push(Change::Put(
                [LEVELS, &id].concat(),
                WorkshopFile::new(vec![level]).to_bytes(),
            ));
            id
        });
        first.get_or_insert(id.clone());
    }
    for (prefix, games) in [(ATTEMPTS, file.attempts), (ASIDE, file.aside)] {
        for (fingerprint, keys) in games {
            let key = [prefix, &fingerprint].concat();
            let stored = app
                .store
                .get(&key)
                .await
                .and_then(|record| keys_in(&record));
            if stored.unwrap_or_default() == KeyText::default() {
                changes.push(Change::Put(key, format!("0;{keys}").into()));
            }
        }
    }
    app.store.write(changes).await;
    for attachment in file.attachments {
        keep(app, attachment).await;
    }
    for (fingerprint, keys) in file.wins {
        // Its level is not at hand to be replayed.
        progress::offer_win(app, fingerprint, keys, |keys| keys.keys().count()).await;
    }
    if let Some(id) = first {
        shelf::open(app, Source::Own(id)).await;
    }
    if counts != (1, 0, 0) {
        tell(
            "Imported",
            &format!(
                "{name}\nLevels: {}. Classic files: {}. Wins: {}.",
                counts.0, counts.1, counts.2
            ),
        )
        .await;
    }
    Ok(())
}

/// Plays on the open level if it has the name, and otherwise on a stored collection's.
async fn watch_recording(app: &'static App, recording: Recording) -> Opened {
    let is_own_level = !matches!(app.model().source, Source::Classic(..))
        && app.model().level().name == recording.level_name.to_string();
    if is_own_level {
        shelf::set_editing(app, false).await;
    } else {
        open_level_of(app, &recording).await?;
    }
    let origin = if recording.player.to_string() == AUTHOR {
        TapeOrigin::Solver
    } else {
        app.change(|model| model.opened_recording = Some(recording.keys.iter().copied().collect()));
        TapeOrigin::Replay
    };
    progress::watch(app, recording.keys, origin);
    Ok(())
}

/// Looks in the open collection first, then in every stored one.
async fn open_level_of(app: &'static App, recording: &Recording) -> Opened {
    let mut stored = app.store.list(FILES).await;
    let source = app.model().source.clone();
    stored.sort_by_key(|(name, _)| !matches!(&source, Source::Classic(open, _) if open == name));
    let found = stored.into_iter().find_map(|(name, bytes)| {
        Some(Source::Classic(
            name,
            Collection::read(&bytes).ok()?.find(recording)?.index(),
        ))
    });
    let found = found.ok_or_else(|| {
        format!(
            "Its level, \"{}\", is in none of the opened .lvl files.",
            recording.level_name
        )
    })?;
    app.change(|model| model.is_editing = false);
    shelf::open(app, found).await;
    Ok(())
}

/// The level's name, as a file can be called on any system.
fn file_stem(app: &'static App) -> String {
    let stem = app.model().level().name.replace(
        |letter: char| !letter.is_alphanumeric() && letter != ' ',
        "-",
    );
    if stem.trim().is_empty() {
        "Level".into()
    } else {
        stem.trim().chars().take(60).collect()
    }
}

pub fn export_level(app: &'static App) {
    download(
        &format!("{}.json", file_stem(app)),
        &WorkshopFile::new(vec![app.model().level().clone()]).to_bytes(),
    );
}

/// Exports the level as a `.lvl`, or the keys up to the present position as its `.lpb`.
pub async fn export_classic(app: &'static App, as_recording: bool) {
    if let Err(obstacles) = try_export_classic(app, as_recording) {
        tell(
            "Not a Classic Level",
            &format!("The classic game cannot take this.\n{obstacles}"),
        )
        .await;
    }
}

fn try_export_classic(app: &'static App, as_recording: bool) -> Opened {
    let model = app.model();
    let level = model.level().to_classic()?;
    let (collection, number) = match &model.source {
        Source::Classic(name, place) if as_recording && model.draft_id.is_none() => {
            (name.clone(), LevelNumber::from_index(*place))
        }
        _ => (format!("{}.lvl", file_stem(app)), None),
    };
    let number = number.unwrap_or(LevelNumber::FIRST);
    // So that nobody takes it for a game played by the classic page's clock and keys alone.
    let recording = Recording::new(
        number,
        &level,
        Text::new(if model.tape_origin == TapeOrigin::Solver {
            AUTHOR
        } else {
            "Workshop"
        })?,
        model.played_keys().to_vec(),
    );
    match as_recording {
        true => download(
            &Recording::file_name(&collection, number),
            &recording.to_bytes()?,
        ),
        false => download(&collection, &Collection::new(level).to_bytes()),
    }
    Ok(())
}

pub async fn back_up(app: &'static App) {
    let levels = app
        .store
        .list(LEVELS)
        .await
        .into_iter()
        .filter_map(|(_, file)| level_in(&file));
    let drafts = app
        .store
        .list(DRAFTS)
        .await
        .into_iter()
        .filter_map(|(_, draft)| {
            serde_json::from_slice::<Draft>(&draft)
                .ok()?
                .file
                .levels
                .pop()
        });
    let mut backup = WorkshopFile::new(levels.chain(drafts).collect());
    for (prefix, keys) in [
        (ATTEMPTS, &mut backup.attempts),
        (ASIDE, &mut backup.aside),
        (WINS, &mut backup.wins),
    ] {
        keys.extend(
            app.store
                .list(prefix)
                .await
                .into_iter()
                .filter_map(|(fingerprint, record)| Some((fingerprint, keys_in(&record)?))),
        );
    }
    backup.attachments = app
        .store
        .list(FILES)
        .await
        .into_iter()
        .map(|(name, data)| Attachment { name, data })
        .collect();
    for (number, part) in (1..).zip(backup.into_parts(WorkshopFile::MAX_BYTES)) {
        download(
            &format!(
                "Workshop-backup{}.json",
                if number == 1 {
                    String::new()
                } else {
                    format!("-{number}")
                }
            ),
            &part,
        );
    }
}
