//! The game's files on disk. Every error in reading starts with the file's name.

use crate::{Status, terminal};
use anyhow::{Context, Result};
use lasertank::formats::{Collection, FormatError, Level, LevelNumber, Recording, ScoreTable};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

/// Reads at most one byte past `limit`: enough for the format to refuse the file.
pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
        .with_context(|| name(path))?;
    Ok(bytes)
}

/// Reads a file and parses it.
pub fn load<T>(path: &Path, limit: usize, parse: fn(&[u8]) -> Result<T, FormatError>) -> Result<T> {
    parse(&read(path, limit)?).with_context(|| name(path))
}

/// Reads a level file, and warns if it ends in the middle of a level.
pub fn load_levels(path: &Path) -> Result<Collection> {
    let levels = load(path, Collection::MAX_BYTES, Collection::read)?;
    if levels.partial_bytes() > 0 {
        let rest = terminal::count(levels.partial_bytes() as u64, "byte");
        terminal::warn(format_args!(
            "{}: The file is cut off: ignoring {rest} after level {}.",
            name(path),
            levels.last_number(),
        ));
    }
    Ok(levels)
}

/// Reads one level of a level file.
pub fn load_level(path: &Path, number: LevelNumber) -> Result<Level> {
    let levels = load_levels(path)?;
    let last = levels.last_number();
    let level = levels.get(number).cloned();
    level
        .ok_or(FormatError::NoSuchLevel { number, last })
        .with_context(|| name(path))
}

/// The message for a recording, read from `path`, whose level is not in the level file.
pub fn no_level_for(recording: &Recording, path: &Path, levels: &Path) -> String {
    let (path, levels, wanted) = (name(path), name(levels), &recording.level_name);
    format!("{path}: There is no level named “{wanted}” in {levels}.")
}

/// The world records beside a level file, if there are any. A bad file is reported and left out,
/// since the levels are still of use without it.
pub fn load_records(levels: &Path) -> (Option<ScoreTable>, Status) {
    let path = find_in_any_case(&levels.with_extension("ghs"));
    let records = path.map(|path| load(&path, ScoreTable::MAX_BYTES, ScoreTable::read));
    match records.transpose() {
        Ok(records) => (records, Status::Success),
        Err(error) => (None, terminal::complain(&error)),
    }
}

/// Writes a file that does not exist yet, whole or not at all.
pub fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let written = File::create_new(path)?.write_all(bytes);
    written.inspect_err(|_| _ = fs::remove_file(path))
}

/// Saves under the first of `NAME.lpb`, `NAME (2).lpb` and so on that is free or has these bytes.
pub fn save(recording: &Recording, wanted: &Path) -> Result<PathBuf> {
    save_as_new(recording, wanted).with_context(|| name(wanted))
}

fn save_as_new(recording: &Recording, wanted: &Path) -> Result<PathBuf> {
    let bytes = recording.to_bytes()?;
    let stem = wanted.file_stem().unwrap_or_default().to_string_lossy();
    let has_these_bytes =
        |path: &Path| path.is_file() && read(path, bytes.len()).is_ok_and(|old| old == bytes);
    let (mut path, mut copy) = (wanted.to_owned(), 1);
    loop {
        match create(&path, &bytes) {
            Err(error) if error.kind() != ErrorKind::AlreadyExists => return Err(error.into()),
            Err(_) if !has_these_bytes(&path) => copy += 1,
            _ => return Ok(path),
        }
        path.set_file_name(format!("{stem} ({copy}).lpb"));
    }
}

/// A path as the user gave it.
pub fn name(path: &Path) -> String {
    path.display().to_string()
}

/// The files come from Windows, where letter case means nothing. Only a plain file counts:
/// nobody asked for this one, and a pipe would wait for ever.
fn find_in_any_case(path: &Path) -> Option<PathBuf> {
    if path.is_file() {
        return Some(path.to_owned());
    }
    let wanted = path.file_name()?.to_string_lossy().to_lowercase();
    let entries = path.with_file_name(".").read_dir().ok()?.flatten();
    let names = entries.map(|entry| entry.file_name());
    names
        .filter(|name| name.to_string_lossy().to_lowercase() == wanted)
        .map(|name| path.with_file_name(name))
        .filter(|path| path.is_file())
        .min()
}
