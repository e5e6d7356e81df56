//! Finding the recordings that an argument stands for.

use crate::files;
use anyhow::{Result, anyhow};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

/// A recording to play, or a place where the search failed.
pub struct Found {
    pub path: PathBuf,
    pub readable: Result<()>,
}

/// A file stands for itself, whatever its name; a folder for its `.lpb` files, in name order.
pub fn expand_all(arguments: &[PathBuf]) -> Vec<Found> {
    arguments.iter().flat_map(|path| expand(path)).collect()
}

fn expand(argument: &Path) -> Vec<Found> {
    if !argument.is_dir() {
        return vec![Found::file(argument)];
    }
    let walk = WalkDir::new(argument)
        .follow_links(true)
        .sort_by_file_name();
    let mut folders = Folders::default();
    let entries = walk
        .into_iter()
        .filter_entry(|entry| !entry.file_type().is_dir() || folders.is_new(entry));
    let mut found = Vec::from_iter(entries.filter_map(examine));
    if found.is_empty() {
        found.push(Found::failure(argument, "The folder holds no .lpb file."));
    }
    found
}

/// The real paths of a walk's folders. Folders that link to each other have more ways through
/// them than could ever be walked.
#[derive(Default)]
struct Folders {
    seen: HashSet<PathBuf>,
    /// Those that the walk is in, by depth. Resolving a whole path for each would be slow.
    ancestors: Vec<PathBuf>,
}

impl Folders {
    fn is_new(&mut self, folder: &DirEntry) -> bool {
        self.ancestors.truncate(folder.depth());
        let real = match self.ancestors.last() {
            Some(parent) if !folder.path_is_symlink() => parent.join(folder.file_name()),
            _ => folder
                .path()
                .canonicalize()
                .unwrap_or_else(|_| folder.path().to_owned()),
        };
        self.ancestors.push(real.clone());
        self.seen.insert(real)
    }
}

fn examine(entry: walkdir::Result<DirEntry>) -> Option<Found> {
    match entry {
        Ok(entry) => {
            let is_wanted = entry.file_type().is_file() && has_extension(entry.path());
            is_wanted.then(|| Found::file(entry.path()))
        }
        // A link back to a folder above has no I/O error, and holds nothing new. A broken link
        // matters only if it stands for a recording.
        Err(error) => {
            let (path, cause) = (error.path()?, error.io_error()?);
            (path.is_dir() || has_extension(path)).then(|| Found::failure(path, cause))
        }
    }
}

fn has_extension(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("lpb"))
}

impl Found {
    fn file(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            readable: Ok(()),
        }
    }

    fn failure(path: &Path, cause: impl std::fmt::Display) -> Self {
        Self {
            path: path.to_owned(),
            readable: Err(anyhow!("{}: {cause}", files::name(path))),
        }
    }
}
