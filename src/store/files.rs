//! Storing the player's files.

use std::hash::Hasher;
use std::rc::Rc;

use fnv::FnvHasher;
use lasertank::formats::Collection;
use lasertank_shell::host;
use lasertank_shell::storage::Change;

use super::{decode, encode};
use crate::app::App;
use crate::model::{FileId, ImportedScores, Kind, OpenCollection, Shelf, StoredFile};

pub const INFO: &str = "info/";
pub const BYTES: &str = "file/";

const COPIES: &str = "copy/";

pub const UNREADABLE: &str = "It can no longer be read from the browser's storage.";

fn key(prefix: &str, id: &FileId) -> String {
    [prefix, id.as_str()].concat()
}

/// Loads the index and the imported scores, and the open collection if it has changed.
pub async fn load_shelf(app: &'static App) {
    let records = app.store.list(INFO).await;
    let shelf = Shelf::new(
        records
            .iter()
            .filter_map(|(_, bytes)| decode(bytes))
            .collect(),
    );
    let mut imported = Vec::new();
    for kind in [Kind::Scores, Kind::WorldRecords] {
        for (_, bytes) in app
            .store
            .list(&format!("{BYTES}{}/", kind.extension()))
            .await
        {
            imported.extend(decode::<ImportedScores>(&bytes).map(|scores| (kind, scores)));
        }
    }
    let open = app.model().collection.file.clone();
    let newer = match shelf.get(&open.id()) {
        Some(file) if *file != open => read_collection(app, &open.id()).await,
        _ => None,
    };
    app.change(|model| {
        model.shelf = shelf;
        (model.scores.imported, model.scores.world) = Default::default();
        model.scores.world.offer_built_in_records();
        for (kind, scores) in &imported {
            model.scores.add_imported(*kind, scores);
        }
        if let Some(newer) = newer.filter(|_| model.collection.id == open.id()) {
            model.open_collection(newer);
        }
    });
}

/// Call after a run of writes, so that this tab and the others see them.
pub async fn publish(app: &'static App) {
    app.store.announce(INFO);
    load_shelf(app).await;
}

/// A file's index entry and bytes as they are stored now.
pub async fn read(app: &'static App, id: &FileId) -> Option<(StoredFile, Vec<u8>)> {
    let Some(info) = app.store.get(&key(INFO, id)).await else {
        let built_in = OpenCollection::built_in();
        return (*id == built_in.file.id()).then(|| (built_in.file, built_in.levels.to_bytes()));
    };
    Some((decode(&info)?, app.store.get(&key(BYTES, id)).await?))
}

pub async fn read_collection(app: &'static App, id: &FileId) -> Option<Rc<OpenCollection>> {
    let (file, bytes) = read(app, id).await?;
    Some(Rc::new(OpenCollection::new(
        file,
        Collection::read(&bytes).ok()?,
    )))
}

fn next_revision(file: &StoredFile) -> StoredFile {
    StoredFile {
        revision: (js_sys::Math::random() * f64::from(u32::MAX)) as u32 | 1,
        ..file.clone()
    }
}

/// Stores files of unused names in one go and returns their entries, or else stores none.
pub async fn add_all(
    app: &'static App,
    new: Vec<(&StoredFile, Vec<u8>)>,
) -> Option<Vec<StoredFile>> {
    host::ask_for_persistence();
    let (mut entries, mut records) = (Vec::new(), Vec::new());
    for (file, bytes) in new {
        let (id, entry) = (file.id(), next_revision(file));
        records.extend([(key(INFO, &id), encode(&entry)), (key(BYTES, &id), bytes)]);
        entries.push(entry);
    }
    app.store.add_all(&records).await.then_some(entries)
}

/// Stores a file whose `revision` is the one last read, or 0 for a new file, and returns its new
/// entry. If another tab has written since, it changes nothing: read again.
pub async fn write(app: &'static App, file: &StoredFile, bytes: &[u8]) -> Option<StoredFile> {
    let (id, next) = (file.id(), next_revision(file));
    host::ask_for_persistence();
    let mut is_current = false;
    let mut write_if_current = |stored: Option<Vec<u8>>| {
        let stored: Option<StoredFile> = stored.and_then(|bytes| decode(&bytes));
        is_current = stored.map_or(0, |stored| stored.revision) == file.revision;
        if !is_current {
            return Vec::new();
        }
        vec![
            Change::Put(key(INFO, &id), encode(&next)),
            Change::Put(key(BYTES, &id), bytes.to_vec()),
        ]
    };
    for refused in app
        .store
        .update(&key(INFO, &id), &mut write_if_current)
        .await
    {
        // What this tab could not store, and another has since written over, becomes a copy.
        if let Change::Put(key, bytes) = refused
            && key.starts_with(BYTES)
            && file.kind == Kind::Levels
        {
            Box::pin(add_copy(
                app,
                StoredFile {
                    revision: 0,
                    ..file.clone()
                },
                &bytes,
            ))
            .await;
        }
    }
    is_current.then_some(next)
}

/// Notes that a file's edits have been exported, unless there have been more since.
pub async fn mark_exported(app: &'static App, exported: &StoredFile) {
    if let Some((_, bytes)) = read(app, &exported.id()).await {
        write(
            app,
            &StoredFile {
                has_unexported_edits: false,
                ..exported.clone()
            },
            &bytes,
        )
        .await;
        publish(app).await;
    }
}

pub async fn delete(app: &'static App, id: &FileId) {
    app.store
        .write(vec![
            Change::Delete(key(INFO, id)),
            Change::Delete(key(BYTES, id)),
        ])
        .await;
    publish(app).await;
}

/// Stores a file beside any others of its name, unless one of them has the same bytes.
pub async fn add_copy(app: &'static App, mut file: StoredFile, bytes: &[u8]) -> StoredFile {
    file.copy = 1;
    let (first, mut hint_key) = (file.id(), None);
    loop {
        match read(app, &file.id()).await {
            Some((same, stored)) if stored == bytes => {
                return refresh(app, same, file, bytes).await;
            }
            // A checksum points to the copy that may be the same, however many there are.
            Some(_) if hint_key.is_none() => {
                let mut checksum = FnvHasher::default();
                checksum.write(bytes);
                let key = hint_key.insert(format!(
                    "{COPIES}{}/{:x}",
                    first.as_str(),
                    checksum.finish()
                ));
                file.copy = app
                    .store
                    .get(key)
                    .await
                    .and_then(|copy| decode(&copy))
                    .unwrap_or(2);
            }
            Some(_) => file.copy = free_copy(app, &file).await,
            None => match write(app, &file, bytes).await {
                Some(stored) => {
                    if let Some(key) = hint_key {
                        app.store
                            .update(&key, &mut |_| {
                                vec![Change::Put(key.clone(), encode(&stored.copy))]
                            })
                            .await;
                    }
                    return stored;
                }
                None => file.copy += 1,
            },
        }
    }
}

/// An unused copy number above `file`'s, which is in use, found by doubling and halving.
async fn free_copy(app: &'static App, file: &StoredFile) -> u32 {
    let is_used = async |copy| {
        app.store
            .get(&key(
                INFO,
                &StoredFile {
                    copy,
                    ..file.clone()
                }
                .id(),
            ))
            .await
            .is_some()
    };
    let (mut used, mut free) = (file.copy, file.copy + 1);
    while is_used(free).await {
        (used, free) = (free, 2 * free);
    }
    while free - used > 1 {
        let middle = used.midpoint(free);
        *if is_used(middle).await {
            &mut used
        } else {
            &mut free
        } = middle;
    }
    free
}

/// A stored file has come again, perhaps with an address or another title.
pub async fn refresh(
    app: &'static App,
    stored: StoredFile,
    again: StoredFile,
    bytes: &[u8],
) -> StoredFile {
    let address = again.address.or(stored.address.clone());
    let known = StoredFile {
        address,
        title: again.title,
        ..stored.clone()
    };
    if known == stored {
        stored
    } else {
        write(app, &known, bytes).await.unwrap_or(stored)
    }
}

/// Adds to the scores imported under a file's name. They wait if there is no collection yet.
pub async fn import_scores(
    app: &'static App,
    mut file: StoredFile,
    addition: ImportedScores,
    collection: Option<&OpenCollection>,
) {
    // Another tab can come between only by importing at that very moment.
    for _attempt in 0..3 {
        let mut scores = addition.clone();
        if let Some((stored, bytes)) = read(app, &file.id()).await {
            let known: ImportedScores = decode(&bytes).unwrap_or_default();
            scores.waiting.retain(|file| !known.waiting.contains(file));
            scores.waiting.extend(known.waiting);
            scores.rows.extend(known.rows);
            file = stored;
        }
        scores.merge(collection);
        file.title = if scores.waiting.is_empty() {
            ""
        } else {
            "waits for its levels"
        }
        .into();
        if write(app, &file, &encode(&scores)).await.is_some() {
            return;
        }
    }
}
