//! Unpacking a ZIP within the stated limits.

use std::io::{Cursor, Read};

use serde::Deserialize;
use zip::ZipArchive;

use super::backup::{INDEX, VERSION};
use super::messages::{Backup, MOST_UNPACKED_BYTES, Unpacked};
use crate::model::limits::{Refusal, base_name, classify, size_limit};

const MOST_ENTRIES: usize = 200_000;
const TOO_LARGE: &str = "It unpacks to more than the limit of 500 MB.";

type Zip<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// Gives `take` the path and bytes of each entry that is one of the game's files. If the ZIP is
/// refused after all, what was given must be dropped.
pub fn unpack(zip: &[u8], take: &mut dyn FnMut(&str, &[u8])) -> Unpacked {
    try_unpack(zip, take).unwrap_or_else(|refusal| Unpacked::Refused(refusal.0))
}

fn try_unpack(zip: &[u8], take: &mut dyn FnMut(&str, &[u8])) -> Result<Unpacked, Refusal> {
    let mut zip = ZipArchive::new(Cursor::new(zip))
        .map_err(|_| "This is not a ZIP file, or it is cut off.")?;
    if zip.len() > MOST_ENTRIES {
        return Err("It has more than the limit of 200,000 entries.".into());
    }
    if zip
        .decompressed_size()
        .is_some_and(|claimed| claimed > MOST_UNPACKED_BYTES as u128)
    {
        return Err(TOO_LARGE.into());
    }
    let mut budget = Budget(MOST_UNPACKED_BYTES);
    let backup = read_backup(&mut zip, &mut budget)?;
    let mut skipped = Vec::new();
    for index in 0..zip.len() {
        let path = zip
            .name_for_index(index)
            .and_then(Result::ok)
            .unwrap_or_default()
            .replace('\\', "/");
        if is_clutter(&path) {
            continue;
        }
        match read_file(&mut zip, index, &path, &mut budget) {
            Ok(bytes) => take(&path, &bytes),
            Err(_) if budget.0 == 0 => return Err(TOO_LARGE.into()),
            Err(refusal) => skipped.push((path, refusal.0)),
        }
    }
    Ok(backup.map_or(Unpacked::Files(skipped), |backup| {
        Unpacked::Backup(backup.into())
    }))
}

/// Folders, and what macOS adds when it packs.
pub fn is_clutter(path: &str) -> bool {
    let name = base_name(path);
    name.is_empty() || name.starts_with("._") || name == ".DS_Store"
}

fn read_file(
    zip: &mut Zip,
    index: usize,
    path: &str,
    budget: &mut Budget,
) -> Result<Vec<u8>, Refusal> {
    let name = base_name(path);
    let bytes = budget.inflate(zip, index, size_limit(classify(name, 0)?))?;
    classify(name, bytes.len()).map(|_| bytes)
}

/// The bytes that may still be inflated. The sizes that a ZIP claims prove nothing.
struct Budget(usize);

impl Budget {
    /// Stops one byte past `limit`.
    fn inflate(&mut self, zip: &mut Zip, index: usize, limit: usize) -> Result<Vec<u8>, Refusal> {
        let entry = zip
            .by_index(index)
            .map_err(|_| "It has a password, or is packed in a way that cannot be read here.")?;
        let mut bytes = Vec::new();
        let read = entry
            .take(limit.min(self.0) as u64 + 1)
            .read_to_end(&mut bytes);
        let fits = bytes.len() <= self.0;
        self.0 = self.0.saturating_sub(bytes.len());
        match read {
            _ if !fits => Err(TOO_LARGE.into()),
            Ok(_) => Ok(bytes),
            Err(_) => Err("It is damaged.".into()),
        }
    }
}

/// A backup that was unpacked and packed again may lie in a folder.
fn read_backup(zip: &mut Zip, budget: &mut Budget) -> Result<Option<Backup>, Refusal> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let index_at = |index| {
        let path = zip.name_for_index(index)?.ok()?.replace('\\', "/");
        (base_name(&path) == INDEX).then(|| (index, path[..path.len() - INDEX.len()].to_owned()))
    };
    let Some((index, folder)) = (0..zip.len()).find_map(index_at) else {
        return Ok(None);
    };
    let json = budget.inflate(zip, index, MOST_UNPACKED_BYTES)?;
    let damaged = |error: serde_json::Error| Refusal(format!("Its {INDEX} is damaged: {error}."));
    if serde_json::from_slice::<Versioned>(&json)
        .map_err(damaged)?
        .version
        > VERSION
    {
        return Err(
            "This backup was made by a newer LaserTank. Reload the page to get that.".into(),
        );
    }
    let mut backup: Backup = serde_json::from_slice(&json).map_err(damaged)?;
    backup
        .files
        .iter_mut()
        .for_each(|file| file.path.insert_str(0, &folder));
    Ok(Some(backup))
}
