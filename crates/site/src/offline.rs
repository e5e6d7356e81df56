//! Writes the service worker, with the list of the files that make up this release.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use crate::{add_meta, fingerprint};

const SCRIPT: &str = "service-worker.js";
const TEMPLATE: &str = include_str!("../../../www/service-worker.js");
const PLACEHOLDER: &str = r#"{ version: "", files: {} }"#;

/// A host may replace it, and it is of no use offline.
const NOT_KEPT: &str = "original.tsv";

pub fn add_service_worker(site: &Path) -> Result<()> {
    for page in ["index.html", "workshop/index.html"] {
        add_meta(&site.join(page), "service-worker", SCRIPT)?;
    }
    let mut files = BTreeMap::new();
    for entry in WalkDir::new(site) {
        let entry = entry?;
        let path = entry
            .path()
            .strip_prefix(site)?
            .to_string_lossy()
            .replace('\\', "/");
        if entry.file_type().is_file() && path != NOT_KEPT {
            let hash = BASE64_STANDARD.encode(Sha256::digest(fs::read(entry.path())?));
            // Some hosts redirect from a page's name to its folder.
            files.insert(
                format!("./{}", path.trim_end_matches("index.html")),
                format!("sha256-{hash}"),
            );
        }
    }
    let release =
        serde_json::json!({ "version": fingerprint(&serde_json::to_vec(&files)?), "files": files });
    ensure!(
        TEMPLATE.contains(PLACEHOLDER),
        "{SCRIPT} has no place for the release"
    );
    Ok(fs::write(
        site.join(SCRIPT),
        TEMPLATE.replace(PLACEHOLDER, &release.to_string()),
    )?)
}
