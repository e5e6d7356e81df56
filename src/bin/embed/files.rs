//! The files that a link holds or points at.

use std::fmt::Display;

use futures_util::future::try_join3;
use lasertank::formats::{Collection, FileKind, FormatError, GraphicsSet, Recording};
use lasertank_shell::fetch::{Address, Download};
use lasertank_shell::link::Link;
use lasertank_shell::storage::zip_worker;
use lasertank_store::archive::MOST_UNPACKED_BYTES;
use lasertank_store::files::Kind;
use lasertank_store::names::size_limit;

const BUILT_IN_LEVELS: &str = "builtin/FirstSteps.lvl";

pub struct Files {
    pub levels: Collection,
    pub recording: Option<Recording>,
    pub graphics: Option<GraphicsSet>,
}

impl Files {
    /// What the link holds goes before what it points at.
    pub async fn of(link: &Link) -> Result<Self, String> {
        let levels = async {
            let address = link.levels.as_deref().unwrap_or(BUILT_IN_LEVELS);
            match link.fragment.levels().map_err(|it| it.to_string())? {
                Some(levels) => Ok(levels),
                None => fetch(address, Kind::Levels, Collection::read).await,
            }
        };
        let recording = async {
            let held = link.fragment.recording().map_err(|it| it.to_string())?;
            match (held, &link.recording) {
                (None, Some(address)) => {
                    (fetch(address, Kind::Recording, Recording::read).await).map(Some)
                }
                (held, _) => Ok(held),
            }
        };
        let graphics = async {
            match &link.graphics {
                Some(address) => {
                    (fetch(address, Kind::Graphics, GraphicsSet::read).await).map(Some)
                }
                None => Ok(None),
            }
        };
        let (levels, recording, graphics) = try_join3(levels, recording, graphics).await?;
        Ok(Self {
            levels,
            recording,
            graphics,
        })
    }
}

async fn fetch<T>(
    address: &str,
    kind: Kind,
    read: fn(&[u8]) -> Result<T, FormatError>,
) -> Result<T, String> {
    let (name, bytes) = download(address, kind).await?;
    read(&bytes).map_err(|cause| failure(&name, &cause))
}

/// The name and bytes of the file at an address, or of the first of its kind in a ZIP there.
async fn download(address: &str, kind: Kind) -> Result<(String, Vec<u8>), String> {
    let parsed = Address::parse(address).map_err(|cause| failure(address, &cause))?;
    let name = parsed.file_name();
    let limit = Kind::of(&name).map_or(MOST_UNPACKED_BYTES, size_limit);
    let bytes = Download::default().get(&parsed, limit, &|_, _| {}).await;
    let bytes = bytes.map_err(|cause| failure(&name, &cause))?;
    if FileKind::of(&bytes) != Some(FileKind::Archive) {
        return Ok((name, bytes));
    }
    (zip_worker::first_file(&bytes, kind).await).map_err(|cause| failure(&name, &cause))
}

fn failure(name: &str, cause: &dyn Display) -> String {
    format!("{name}: {cause}")
}
