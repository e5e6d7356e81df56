//! Gives tests and benchmarks the community files and the traces of the original.
//!
//! Those are other people's work, so they are not in this repository. Tests that need them
//! carry `#[ignore = "needs the corpus"]`, and `./dev test` includes them when it finds the folder.

pub mod conformance;
pub mod trace;

use std::path::{Path, PathBuf};

/// A path inside the folder that holds `corpus/` and `traces/`: `$LASERTANK_SHARED`, or else
/// `shared` beside the checkout.
pub fn path(relative: impl AsRef<Path>) -> PathBuf {
    let beside_checkout = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared");
    let root = std::env::var_os("LASERTANK_SHARED").map_or_else(beside_checkout, PathBuf::from);
    let full = root.join(relative);
    full.canonicalize()
        .unwrap_or_else(|error| panic!("{}: {error}", full.display()))
}

/// The bytes of the file at [`path`].
pub fn read(relative: impl AsRef<Path>) -> Vec<u8> {
    let path = path(relative);
    std::fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}
