//! Finishes the release site. Trunk runs it as a hook, on the folder that it has staged.

mod call_graph;
mod split;

use std::path::PathBuf;

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};

fn main() -> Result<()> {
    if std::env::var("TRUNK_PROFILE").is_ok_and(|profile| profile != "release") {
        return Ok(());
    }
    let site = PathBuf::from(std::env::var_os("TRUNK_STAGING_DIR").context("Trunk runs this")?);
    split::split_page(&site)
}

/// A short name that changes with the content.
fn fingerprint(content: &[u8]) -> String {
    hex::encode(&Sha256::digest(content)[..8])
}
