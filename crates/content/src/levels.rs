//! Builds the built-in collection and its recordings from `content/levels`.

mod source;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use lasertank::formats::{Collection, Recording, ScoreEntry, ScoreTable, Text};

use crate::{Output, text_files};
use source::Source;

const SOURCES: &str = "content/levels";
const COLLECTION: &str = "FirstSteps.lvl";
/// A byte for each level: how much of its hint is the lesson.
const LESSONS: &str = "content/built/lesson-lengths.bin";
/// A line of keys for each level.
const SOLUTIONS: &str = "content/built/solutions.txt";
/// The initials beside the best scores, which are the solver's.
const RECORD_HOLDER: &str = "CPU";

/// The level file, its records, lessons and solutions, and one recording a level, each with its
/// path below `root`.
pub fn build(root: &Path) -> Result<Vec<Output>> {
    let sources = read_sources(&root.join(SOURCES))?;
    let (first, rest) = sources
        .split_first()
        .with_context(|| format!("{SOURCES} holds no level"))?;
    let mut collection = Collection::new(first.level.clone());
    for source in rest {
        collection.push(source.level.clone())?;
    }

    let collection_path = Path::new("crates/store/builtin").join(COLLECTION);
    let mut files = vec![(collection_path.clone(), collection.to_bytes())];
    let lessons = sources.iter().map(|source| source.lesson_length).collect();
    files.push((LESSONS.into(), lessons));
    let solutions = String::from_iter(sources.iter().map(solution_line));
    files.push((SOLUTIONS.into(), solutions.into_bytes()));
    let mut records = ScoreTable::default();
    for ((number, level), source) in collection.iter().zip(sources) {
        records.set(
            number,
            &ScoreEntry {
                score: source.score,
                initials: Text::new(RECORD_HOLDER)?,
            },
        )?;
        let recording = Recording::new(number, level, level.author.clone(), source.keys);
        let path = Path::new("content/recordings").join(Recording::file_name(COLLECTION, number));
        files.push((path, recording.to_bytes()?));
    }
    files.push((collection_path.with_extension("ghs"), records.to_bytes()));
    Ok(files)
}

fn solution_line(source: &Source) -> String {
    let letters = source.keys.iter().map(|key| key.letter());
    letters.chain(['\n']).collect()
}

fn read_sources(directory: &Path) -> Result<Vec<Source>> {
    let read = |path: &PathBuf| {
        let file = path.display().to_string();
        let text = fs::read_to_string(path).context(file.clone())?;
        Source::parse(&file, &text)
    };
    text_files(directory)?.iter().map(read).collect()
}
