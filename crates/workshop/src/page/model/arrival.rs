//! Checking a Workshop file, and handing it to the store's import.

use std::error::Error;

use lasertank::formats::{Collection, GraphicsSet};
use lasertank_store::Bytes;
use lasertank_store::games::Board;
use lasertank_store::names::has_extension;

use super::MOST_REPLAYS;
use super::source::level_bytes;
use crate::level::{Attachment, Level, WorkshopFile};

/// Far more would be more than a browser can lay out.
const LONGEST_TEXT: usize = 10_000;

/// What a file holds, as `Import::add_workshop_records` takes it. The ids of its levels begin with
/// `batch`. It fails with a sentence to follow the file's name.
pub fn records_in(bytes: &[u8], batch: &str) -> Result<Vec<(String, Bytes)>, Box<dyn Error>> {
    let (file, mut records) = (WorkshopFile::read(bytes)?, Vec::new());
    for (index, level) in file.levels.iter().enumerate() {
        check(level)?;
        let key = format!("level/{batch}-{index:06}");
        records.push((key, level_bytes(level).into()));
    }
    for Attachment { name, data } in file.attachments {
        match has_extension(&name, "lvl") {
            true => _ = Collection::read(&data)?,
            false => _ = GraphicsSet::read(&data)?,
        }
        records.push((format!("file/{name}"), data.into()));
    }
    let folders = ["attempt", "aside", "win"].into_iter();
    for (folder, games) in folders.zip([file.attempts, file.aside, file.wins]) {
        for (fingerprint, keys) in games {
            let key = format!("{folder}/{fingerprint}");
            let Some(Board::Workshop(_)) = Board::in_key(&key) else {
                return Err("The file is damaged: a game in it names no level.".into());
            };
            records.push((key, keys.to_string().into_bytes().into()));
        }
    }
    Ok(records)
}

/// Refuses a level that the page could not show.
pub fn check(level: &Level) -> Result<(), &'static str> {
    let replay_names = level.replays.iter().map(|replay| &replay.name);
    let mut texts = replay_names.chain([&level.name, &level.author, &level.rule, &level.hint]);
    if texts.any(|text| text.chars().nth(LONGEST_TEXT).is_some()) {
        return Err("A name or hint in it is longer than the limit of 10,000 characters.");
    }
    if level.replays.len() > MOST_REPLAYS {
        return Err("A level in it has more than the limit of 1,000 replays.");
    }
    Ok(())
}
