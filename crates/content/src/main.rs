//! Builds the built-in content from its sources in `content/`.

mod demo;
mod graphics;
mod levels;
mod sounds;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// A built file: its path below the repository's root, and its bytes.
type Output = (PathBuf, Vec<u8>);

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn outputs(root: &Path) -> Result<Vec<Output>> {
    let mut outputs = [
        graphics::build(root)?,
        levels::build(root)?,
        sounds::build()?,
    ]
    .concat();
    outputs.push(demo::build(&outputs)?);
    Ok(outputs)
}

/// Every `.txt` file in `directory`, in the order of their names.
fn text_files(directory: &Path) -> Result<Vec<PathBuf>> {
    let mut paths: Vec<PathBuf> = fs::read_dir(directory)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect())
        .with_context(|| directory.display().to_string())?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "txt"));
    paths.sort();
    Ok(paths)
}

fn main() -> Result<()> {
    let root = root();
    for (path, bytes) in outputs(&root)? {
        let file = root.join(&path);
        if fs::read(&file).is_ok_and(|old| old == bytes) {
            continue;
        }
        file.parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| fs::write(&file, bytes))
            .with_context(|| path.display().to_string())?;
        println!("Wrote {}", path.display());
    }
    Ok(())
}

#[test]
fn the_committed_files_are_what_the_sources_build() {
    let root = root();
    // How a PNG is compressed depends on which other packages are built with this one.
    let content =
        |bytes: Vec<u8>| match image::load_from_memory_with_format(&bytes, image::ImageFormat::Png)
        {
            Ok(picture) => picture.into_bytes(),
            Err(_) => bytes,
        };
    for (path, bytes) in outputs(&root).unwrap() {
        assert!(
            fs::read(root.join(&path)).is_ok_and(|committed| content(committed) == content(bytes)),
            "{} is out of date: run `cargo run -p lasertank-content`",
            path.display()
        );
    }
}
