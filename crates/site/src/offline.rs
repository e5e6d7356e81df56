//! Writes the service worker, with the list of the files that make up this release, and
//! gives the pages their part in an update.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use crate::{add_meta, fingerprint, previews, without_comments};

const SCRIPT: &str = "service-worker.js";
const TEMPLATE: &str = include_str!("../../../www/service-worker.js");
const PLACEHOLDER: &str = r#"{ version: "", files: {} }"#;

const UPDATE: &str = include_str!("../../../www/update.js");
const LOAD_FAILURE: &str = include_str!("../../../www/load-failure.js");
const START: &str = r#"<script type="module">"#;

/// A host may replace these, so they are no part of a release.
const NOT_KEPT: [&str; 4] = [
    "404.html",
    "catalogue.tsv",
    "original.tsv",
    previews::PICTURE,
];

/// Puts the update first in the script that starts a page. A script of its own would not hold up
/// that one, and a file of its own would cost the first visit a request. Before both comes the
/// script that reports a failed start.
fn update_before_start(page: &Path) -> Result<()> {
    let html = fs::read_to_string(page)?;
    ensure!(
        html.matches(START).count() == 1,
        "{} must have one script that starts it",
        page.display()
    );
    let [load_failure, update] = [LOAD_FAILURE, UPDATE].map(without_comments);
    let start = format!("<script>{{{load_failure}}}</script>{START}{{{update}}}");
    Ok(fs::write(page, html.replace(START, &start))?)
}

pub fn add_service_worker(site: &Path) -> Result<()> {
    for page in ["index.html", "workshop/index.html"] {
        add_meta(&site.join(page), "service-worker", SCRIPT)?;
        update_before_start(&site.join(page))?;
    }
    let mut files = BTreeMap::new();
    for entry in WalkDir::new(site) {
        let entry = entry?;
        let path = entry
            .path()
            .strip_prefix(site)?
            .to_string_lossy()
            .replace('\\', "/");
        if entry.file_type().is_file() && !NOT_KEPT.contains(&path.as_str()) {
            let hash = BASE64_STANDARD.encode(Sha256::digest(fs::read(entry.path())?));
            // Some hosts redirect from a page's name to its folder.
            files.insert(
                format!("./{}", path.trim_end_matches("index.html")),
                format!("sha256-{hash}"),
            );
        }
    }
    let version = fingerprint(&serde_json::to_vec(&(TEMPLATE, &files))?);
    let release = serde_json::json!({ "version": version, "files": files });
    ensure!(
        TEMPLATE.contains(PLACEHOLDER),
        "{SCRIPT} has no place for the release"
    );
    Ok(fs::write(
        site.join(SCRIPT),
        TEMPLATE.replace(PLACEHOLDER, &release.to_string()),
    )?)
}
