//! Unpacking a ZIP within the stated limits.

use std::io::{Cursor, Read};

use zip::ZipArchive;

use super::index::{self, Index};
use super::{Contents, Unpacked, is_clutter};
use crate::names::{classify, size_limit, split_path};

/// The most bytes of a ZIP, packed or unpacked.
pub const MOST_UNPACKED_BYTES: usize = 500 << 20;
const MOST_ENTRIES: usize = 200_000;
const TOO_LARGE: &str = "It unpacks to more than the limit of 500 MB.";

/// Gives `take` each entry, with the share of the ZIP that is done. Unless `may_be_backup`, a
/// backup is taken as its plain files.
///
/// # Errors
/// With a sentence to follow the ZIP's name. What was given must then be dropped.
pub fn unpack(
    zip: &[u8],
    may_be_backup: bool,
    take: &mut dyn FnMut(Unpacked, f32),
) -> Result<Contents, String> {
    let mut zip = Zip::open(zip)?;
    let paths = zip.paths();
    let mut backup = match may_be_backup {
        true => zip.find_index(&paths)?,
        false => None,
    };
    for (place, path) in paths.iter().enumerate() {
        let unpacked = match &mut backup {
            Some((folder, index)) => {
                let listed = path.strip_prefix(*folder);
                let Some(key) = listed.and_then(|path| index.entries.remove(path)) else {
                    continue;
                };
                (zip.inflate(place, MOST_UNPACKED_BYTES)).map(|it| Unpacked::Record(key, it.into()))
            }
            None if is_clutter(path) => continue,
            None => (zip.game_file(place, path)).map(|it| Unpacked::File(path.clone(), it.into())),
        };
        let unpacked = match unpacked {
            Err(cause) if cause == TOO_LARGE => return Err(cause),
            Err(cause) => Unpacked::Skipped(path.clone(), cause),
            Ok(unpacked) => unpacked,
        };
        take(unpacked, place as f32 / paths.len() as f32);
    }
    let Some((_, index)) = backup else {
        return Ok(Contents::Files);
    };
    for (path, key) in index.entries {
        // A stored file is named when its index entry turns out to have no content.
        if !key.starts_with(crate::files::CONTENT) {
            take(
                Unpacked::Skipped(path, "It is missing from the backup.".into()),
                1.0,
            );
        }
    }
    for (key, bytes) in index.records {
        take(Unpacked::Record(key, bytes.0.into()), 1.0);
    }
    Ok(Contents::Backup { lacks: index.lacks })
}

struct Zip<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    /// The bytes that may still be inflated. The sizes that a ZIP claims prove nothing.
    budget: usize,
}

impl<'a> Zip<'a> {
    fn open(bytes: &'a [u8]) -> Result<Self, &'static str> {
        let archive = ZipArchive::new(Cursor::new(bytes));
        let archive = archive.map_err(|_| "This is not a ZIP file, or it is cut off.")?;
        if archive.len() > MOST_ENTRIES {
            return Err("It has more than the limit of 200,000 entries.");
        }
        if archive.decompressed_size() > Some(MOST_UNPACKED_BYTES as u128) {
            return Err(TOO_LARGE);
        }
        Ok(Self {
            archive,
            budget: MOST_UNPACKED_BYTES,
        })
    }

    fn paths(&self) -> Vec<String> {
        let name = |place| self.archive.name_for_index(place)?.ok();
        let path = |place| name(place).unwrap_or_default().replace('\\', "/");
        (0..self.archive.len()).map(path).collect()
    }

    /// A backup's index, with its folder: one that was unpacked and packed again may lie in one.
    fn find_index<'p>(&mut self, paths: &'p [String]) -> Result<Option<(&'p str, Index)>, String> {
        for (place, path) in paths.iter().enumerate() {
            if let (folder, index::NAME) = split_path(path)
                && let Ok(json) = self.inflate(place, MOST_UNPACKED_BYTES)
                && let Some(index) = Index::read(&json)?
            {
                return Ok(Some((folder, index)));
            }
        }
        Ok(None)
    }

    fn game_file(&mut self, place: usize, path: &str) -> Result<Vec<u8>, String> {
        let (_, name) = split_path(path);
        let bytes = self.inflate(place, size_limit(classify(name, 0)?))?;
        classify(name, bytes.len()).map(|_| bytes)
    }

    /// Stops one byte past `limit`.
    fn inflate(&mut self, place: usize, limit: usize) -> Result<Vec<u8>, String> {
        let entry = self.archive.by_index(place);
        let entry = entry
            .map_err(|_| "It has a password, or is packed in a way that cannot be read here.")?;
        let mut bytes = Vec::new();
        let read = (entry.take(limit.min(self.budget) as u64 + 1)).read_to_end(&mut bytes);
        let left = self.budget.checked_sub(bytes.len());
        self.budget = left.unwrap_or(0);
        match read {
            _ if left.is_none() => Err(TOO_LARGE.into()),
            Ok(_) => Ok(bytes),
            Err(_) => Err("It is damaged.".into()),
        }
    }
}
