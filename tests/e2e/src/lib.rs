//! Drives the built site in a real browser, as a player would.
//!
//! A test makes a [`Page`], which has a [`Server`] on a port of its own and so starts with empty
//! storage. Whatever looks for something waits for it, and whatever acts first lets the page
//! finish its storage and downloads. An uncaught error in the page fails the test, and a failed
//! test leaves a screenshot in `target/screenshots/`.
//!
//! `LASERTANK_BROWSER` is `firefox`, the default, `chromium` or `webkit`. `LASERTANK_SITE` is the
//! folder to serve, by default `dist/`.

mod bidi;
mod browser;
mod command;
mod devtools;
mod files;
mod input;
mod locator;
mod page;
mod server;
mod wait;
mod webkit;

pub use files::Download;
pub use input::{Button, Point};
pub use locator::{Bounds, Locator};
pub use page::{Page, Tab};
pub use server::{Reply, Server};

use std::io::Write;
use std::path::{Path, PathBuf};

use flate2::{Compression, write::GzEncoder};

/// A path from the top of the repository, such as `www/builtin`.
pub fn project_path(relative: impl AsRef<Path>) -> PathBuf {
    let top = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2);
    top.expect("this crate is in tests/e2e").join(relative)
}

/// The folder of the built site.
pub fn site_folder() -> PathBuf {
    project_path(std::env::var_os("LASERTANK_SITE").unwrap_or("dist".into()))
}

/// The bytes of one of the built site's files.
pub fn site_file(name: &str) -> Vec<u8> {
    std::fs::read(site_folder().join(name)).expect(name)
}

/// The same, as a host would send it with gzip at its best.
pub fn gzipped_site_file(name: &str) -> Vec<u8> {
    let mut packed = GzEncoder::new(Vec::new(), Compression::best());
    packed.write_all(&site_file(name)).unwrap();
    packed.finish().unwrap()
}
