//! What tests and benchmarks share, above all the community files and the traces of the original.
//!
//! Those are other people's work, so they are not in this repository. Tests that need them
//! carry `#[ignore = "needs the corpus"]`, and `./dev test` includes them when it finds the folder.

pub mod bench;
pub mod conformance;
pub mod trace;

use std::path::{Path, PathBuf};

use proptest::test_runner::{Config, RngSeed};

/// The folder for `corpus/` and `traces/`: `$LASERTANK_SHARED`, or else `shared` beside the
/// checkout. It need not exist.
pub fn root() -> PathBuf {
    let beside_checkout = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared");
    std::env::var_os("LASERTANK_SHARED").map_or_else(beside_checkout, PathBuf::from)
}

/// The path of something that exists inside [`root`].
pub fn path(relative: impl AsRef<Path>) -> PathBuf {
    let full = root().join(relative);
    full.canonicalize()
        .unwrap_or_else(|error| panic!("{}: {error}", full.display()))
}

/// The bytes of the file at [`path`].
pub fn read(relative: impl AsRef<Path>) -> Vec<u8> {
    let path = path(relative);
    std::fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// Settings for a property test that tries the same cases in each run, and writes no file.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1995),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Runs the guide's example. The library cannot, as its package holds no `docs/`.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/extending.md")]
struct Guide;

/// The names of the official collections.
pub const OFFICIAL_COLLECTIONS: [&str; 13] = [
    "Beginner-I",
    "Beginner-II",
    "Challenge-I",
    "Challenge-II",
    "Challenge-III",
    "Challenge-IV",
    "Challenge-V",
    "Gary-I",
    "Gary-II",
    "LaserTank",
    "Sokoban-I",
    "Sokoban-II",
    "Special-I",
];
