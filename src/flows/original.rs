//! Fetching the original game's public-domain files, as the site's manifest lists them.

use lasertank_shell::boxes;
use lasertank_shell::chooser::Chooser;
use lasertank_shell::dialog::Answer;
use lasertank_shell::fetch::{Address, FetchError};
use lasertank_shell::progress::Progress;
use lasertank_shell::storage::import;
use lasertank_store::files::Kind;
use lasertank_store::import::{Import, Report};
use sha2::{Digest, Sha256};

use super::downloads::offer_retry;
use super::{graphics, levels, opening};
use crate::app::{App, Purpose};

const MANIFEST: &str = "original.tsv";
const MISMATCH: &str = "The file at its address is not the expected one, so nothing was kept.";

struct Row {
    address: Address,
    size: usize,
    sha256: String,
    /// Empty, unless the file is a language pack.
    language: String,
}

impl Row {
    fn parse(line: &str) -> Option<Self> {
        let mut fields = line.split('\t').map(str::trim);
        Some(Self {
            address: Address::parse(fields.next()?).ok()?,
            size: fields.next()?.parse().ok()?,
            sha256: fields.next()?.to_ascii_lowercase(),
            language: fields.next().unwrap_or_default().to_owned(),
        })
    }
}

async fn manifest() -> Option<Vec<Row>> {
    let (progress, download) = Progress::of_download();
    let report = |done, total| progress.report(MANIFEST, done, total);
    let text = download.own_file(MANIFEST, &report).await;
    drop(progress);
    if text == Err(FetchError::Cancelled) {
        return None;
    }
    let text = boxes::or_report(MANIFEST, text).await?;
    let text = String::from_utf8_lossy(&text);
    let lines = text.lines().skip(1).filter(|line| !line.trim().is_empty());
    let rows: Option<_> = lines.map(Row::parse).collect();
    boxes::or_report(
        MANIFEST,
        rows.ok_or("This list of the original's files cannot be read."),
    )
    .await
}

/// Get the Original Game.
pub async fn get_game(app: &'static App) {
    let Some(mut rows) = manifest().await else {
        return;
    };
    rows.retain(|row| row.language.is_empty());
    let Some(report) = fetch_all(app, &rows).await else {
        return;
    };
    if let [set] = report.taken_of(&Kind::GRAPHICS)[..] {
        graphics::switch_to(app, Some(set.id())).await;
    }
    if !report.skipped.is_empty() {
        import::sum_up(&report).await;
    }
    if let Some(levels) = report.taken_of(&[Kind::Levels]).first() {
        levels::open_collection(app, levels).await;
    }
}

pub async fn get_language(app: &'static App) {
    let Some(mut rows) = manifest().await else {
        return;
    };
    rows.retain(|row| !row.language.is_empty());
    let names = rows.iter().map(|row| vec![row.language.clone()]).collect();
    let chooser = Chooser {
        title: "Get a Language Pack",
        note: "The original's translations:",
        rows: names,
        highlight: 0,
    };
    if let (Answer::Yes, Some(index)) = chooser.ask("&Get", &[]).await
        && let Some(report) = fetch_all(app, &rows[index..=index]).await
    {
        opening::conclude(app, &report, Purpose::Language).await;
    }
}

/// Keeps the files only if all of them arrive as listed.
async fn fetch_all(app: &'static App, rows: &[Row]) -> Option<Report> {
    loop {
        match download_all(rows).await {
            Ok(import) => return Some(opening::store_all(app, import).await),
            Err(Some((name, cause))) if offer_retry(&name, &cause).await => {}
            Err(_) => return None,
        }
    }
}

/// Fails with a file's name and the cause, or with nothing if the player cancels.
async fn download_all(rows: &[Row]) -> Result<Import, Option<(String, String)>> {
    let mut import = Import::default();
    let (progress, download) = Progress::of_download();
    let (total, mut before) = (
        rows.iter()
            .fold(0, |total, row| row.size.saturating_add(total)),
        0,
    );
    for row in rows {
        let name = row.address.file_name();
        let report = |done: usize, _| progress.report(&name, before + done, Some(total));
        let bytes = match download.get(&row.address, row.size, &report).await {
            Ok(bytes) if hex::encode(Sha256::digest(&bytes)) == row.sha256 => bytes,
            Ok(_) | Err(FetchError::TooLarge(_)) => return Err(Some((name, MISMATCH.into()))),
            Err(FetchError::Cancelled) => return Err(None),
            Err(error) => return Err(Some((name, error.to_string()))),
        };
        before += bytes.len();
        let known = import.files.len();
        import::add_download(&mut import, &name, bytes, row.address.href()).await;
        for added in &mut import.files[known..] {
            added.file.title = if added.file.kind == Kind::Bitmaps {
                "The original's graphics".into()
            } else {
                row.language.clone()
            };
        }
    }
    Ok(import)
}
