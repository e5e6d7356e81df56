//! What the fuzz targets share: their first inputs, a mutator and a cap on memory.

mod json;
pub mod store;

use std::alloc::System;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::Path;
use std::sync::Once;
use std::{fs, panic};

use cap::Cap;
pub use json::mutate_json;
use lasertank::formats::{Collection, Level, Recording};
use walkdir::WalkDir;

/// 2²⁰ bytes.
pub const MEGABYTE: usize = 1 << 20;

const HERE: &str = env!("CARGO_MANIFEST_DIR");

/// The repository's folders that hold files of the game.
const SAMPLE_FOLDERS: [&str; 4] = ["content", "crates", "tests", "www"];

/// libFuzzer's own limit on allocations needs a sanitizer, and so a nightly compiler.
#[global_allocator]
static HEAP: Cap<System> = Cap::new(System, usize::MAX);

/// Runs `check`, and aborts if that ever holds more than `bytes` of memory.
pub fn within(bytes: usize, check: impl FnOnce()) {
    static LIFT_ON_PANIC: Once = Once::new();
    LIFT_ON_PANIC.call_once(|| {
        // Printing a backtrace takes memory too.
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |cause| {
            _ = HEAP.set_limit(usize::MAX);
            report(cause);
        }));
    });
    HEAP.set_limit(HEAP.allocated() + bytes).unwrap();
    check();
    HEAP.set_limit(usize::MAX).unwrap();
}

/// Every file with one of these extensions in the repository, and in the corpus if it is there.
pub fn samples(extensions: &[&str]) -> Vec<Vec<u8>> {
    let own = SAMPLE_FOLDERS.map(|folder| Path::new(HERE).join("..").join(folder));
    let folders = own.into_iter().chain([lasertank_corpus::root()]);
    let is_wanted = |path: &Path| {
        let extension = path.extension().unwrap_or_default();
        extensions.iter().any(|x| extension.eq_ignore_ascii_case(x))
    };
    let entries = folders.flat_map(WalkDir::new).flatten();
    entries
        .filter(|entry| is_wanted(entry.path()))
        .map(|entry| fs::read(entry.path()).unwrap())
        .collect()
}

/// The sample recordings, each with its level.
pub fn games() -> impl Iterator<Item = (Level, Recording)> {
    let files = samples(&["lvl"]);
    let collections = Vec::from_iter(files.iter().flat_map(|file| Collection::read(file)));
    samples(&["lpb"]).into_iter().filter_map(move |file| {
        let recording = Recording::read(&file).ok()?;
        let mut collections = collections.iter();
        let level = collections.find_map(|levels| levels.get(levels.find(&recording)?))?;
        Some((level.clone(), recording))
    })
}

/// Adds inputs to the folder that `cargo fuzz run` starts that target from.
pub fn seed(target: &str, inputs: impl IntoIterator<Item = impl AsRef<[u8]>>) {
    let folder = Path::new(HERE).join("corpus").join(target);
    fs::create_dir_all(&folder).unwrap();
    for input in inputs {
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(input.as_ref());
        fs::write(folder.join(format!("seed-{hash:x}")), input).unwrap();
    }
}
