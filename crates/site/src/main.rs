//! Finishes the release site. Trunk runs it as a hook, on the folder that it has staged.

mod embed;
mod offline;
mod previews;
mod setting;
mod source;
mod split;
mod styles;
mod wasm;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};

fn main() -> Result<()> {
    if std::env::var("TRUNK_PROFILE").is_ok_and(|profile| profile != "release") {
        return Ok(());
    }
    let site = PathBuf::from(std::env::var_os("TRUNK_STAGING_DIR").context("Trunk runs this")?);
    split::split_page(&site)?;
    embed::shrink(&site)?;
    styles::lower_site(&site)?;
    previews::use_site_address(&site)?;
    source::link_to_source(&site)?;
    offline::add_service_worker(&site)
}

/// A short name that changes with the content.
fn fingerprint(content: &[u8]) -> String {
    hex::encode(&Sha256::digest(content)[..8])
}

/// A script without its indentation and its lines of comment.
fn without_comments(script: &str) -> String {
    let is_comment = |line: &str| line.starts_with(['/', '*']);
    let lines = script.lines().map(str::trim);
    Vec::from_iter(lines.filter(|line| !is_comment(line))).join("\n")
}

/// Tells the page's code of a file that only the release site has.
fn add_meta(page: &Path, name: &str, file: &str) -> Result<()> {
    let meta = format!("<meta name=\"{name}\" content=\"{file}\"><title>");
    Ok(fs::write(
        page,
        fs::read_to_string(page)?.replacen("<title>", &meta, 1),
    )?)
}
