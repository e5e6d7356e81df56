//! Bringing in what version 1 of the Workshop kept in a database, or a backup file, of its own.
//!
//! The classic page's version 1 needs no migration: its records are read as they are.

use lasertank::formats::KeyText;

use crate::backend::{Backend, Bytes, Commit, Result, Span, StoreError, Write};
use crate::files::{Kind, StoredFile};
use crate::games::{Board, Bookmark, Game, Origin};
use crate::import::Import;
use crate::order;
use crate::records::{RecordMap, Records, encode};
use crate::settings::Settings;
use crate::store::{MOST_TRIES, Store};
use crate::workshop::{Folder, PLACE};

/// The name of that database.
pub const WORKSHOP_DATABASE: &str = "lasertank-workshop";

/// Version 1's records under today's keys.
fn convert(old: &RecordMap) -> RecordMap {
    let (mut new, mut settings) = (Records::default(), Settings::default());
    for (key, bytes) in old {
        let (folder, name) = key.split_once('/').unwrap_or((key, ""));
        match folder {
            "level" => new.put(&Folder::Levels.key(name), bytes.clone()),
            "draft" => new.put(&Folder::Drafts.key(name), bytes.clone()),
            "place" => new.put(PLACE, bytes.clone()),
            "sound" => settings.sound = **bytes != *b"false",
            "graphics" => {}
            "file" => {
                let file = put_file(&mut new, name, bytes);
                if old
                    .get("graphics")
                    .is_some_and(|it| **it == *name.as_bytes())
                {
                    settings.graphics = Some(file.id());
                }
            }
            _ => {
                if put_game(&mut new, key, bytes).is_none() {
                    new.put(key, bytes.clone());
                    new.set_aside(key);
                }
            }
        }
    }
    new.change_settings(&|it| it.fill_in_from(&settings));
    let records = new
        .under("")
        .map(|(key, bytes)| (key.clone(), bytes.clone()));
    order::gather(records)
}

fn put_file(new: &mut Records, name: &str, bytes: &Bytes) -> StoredFile {
    let kind = Kind::of(name).filter(|&kind| kind == Kind::Levels);
    let mut file = StoredFile::new(kind.unwrap_or(Kind::Graphics), name);
    // Its names differed by letter case alone.
    while new.stored_file(&file.id()).is_some() {
        file.copy += 1;
    }
    new.put_file(file, bytes.clone())
}

/// The keys are `attempt/`, `aside/` or `win/`, a fingerprint, and perhaps more. The value is keys
/// as text, after the position and `;` in an attempt.
fn put_game(new: &mut Records, key: &str, bytes: &[u8]) -> Option<()> {
    let (board, text) = (Board::in_key(key)?, str::from_utf8(bytes).ok()?);
    let (position, keys) = text.split_once(';').unwrap_or(("0", text));
    let keys = Vec::from_iter(keys.parse::<KeyText>().ok()?.keys());
    let game = Game {
        is_unscored_win: key.starts_with("win/"),
        ..Game::new(&keys, Origin::Played)
    };
    new.add_game(&board, &game);
    if key.starts_with("attempt/") && new.get(&board.bookmark_key()).is_none() {
        let bookmark = Bookmark::new(&game, position.parse().ok()?);
        new.put(&board.bookmark_key(), encode(&bookmark));
    }
    Some(())
}

impl Import {
    /// Adds what a Workshop file holds, under the keys that version 1 of its database has for it:
    /// `level/ID`, `file/NAME`, `attempt/FINGERPRINT`, `aside/FINGERPRINT` and `win/FINGERPRINT`.
    pub fn add_workshop_records(&mut self, records: impl IntoIterator<Item = (String, Bytes)>) {
        self.add_records(convert(&order::gather(records)), Vec::new());
    }
}

impl<B: Backend> Store<B> {
    /// Moves whatever the `old` database holds into this one.
    ///
    /// A record is removed there only once it is stored here, and merging it twice changes nothing,
    /// so this may be cut off at any point. What a tab of version 1 writes later comes along the
    /// next time.
    pub async fn migrate_workshop(&self, old: &impl Backend) -> Result<()> {
        for _ in 0..MOST_TRIES {
            let found = match old.read(&[Span::Under(String::new())]).await {
                Err(StoreError::Off) => RecordMap::new(),
                found => order::gather::<RecordMap, _>(found?),
            };
            if found.is_empty() {
                return Ok(());
            }
            self.import(&Import::of_records(convert(&found))).await?;
            if self.has_unstored_work() {
                return Ok(());
            }
            let removal = |(key, bytes)| Write {
                key,
                expected: Some(bytes),
                value: None,
            };
            let removals = Vec::from_iter(found.into_iter().map(removal));
            if old.commit(&removals).await? == Commit::Done {
                return Ok(());
            }
        }
        Err(StoreError::Busy)
    }
}
