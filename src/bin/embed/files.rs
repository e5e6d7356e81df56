//! The files that a link holds or points at.

use std::fmt::Display;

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
        let fragment = &link.fragment;
        let held = fragment
            .levels()
            .and_then(|it| Ok((it, fragment.recording()?)));
        let (levels, recording) = held.map_err(|cause| cause.to_string())?;
        let levels = match (levels, link.levels.as_deref()) {
            (Some(levels), _) => levels,
            (None, address) => {
                let file = fetch(address.unwrap_or(BUILT_IN_LEVELS), Kind::Levels).await?;
                file.read(Collection::read)?
            }
        };
        let recording = match (recording, &link.recording) {
            (None, Some(address)) => {
                Some((fetch(address, Kind::Recording).await?).read(Recording::read)?)
            }
            (held, _) => held,
        };
        let graphics = match &link.graphics {
            Some(address) => Some((fetch(address, Kind::Graphics).await?).read(GraphicsSet::read)?),
            None => None,
        };
        Ok(Self {
            levels,
            recording,
            graphics,
        })
    }
}

struct File {
    name: String,
    bytes: Vec<u8>,
}

impl File {
    fn read<T>(self, read: fn(&[u8]) -> Result<T, FormatError>) -> Result<T, String> {
        read(&self.bytes).map_err(|cause| failure(&self.name, &cause))
    }
}

/// The file at an address, or the first of its kind in a ZIP there.
async fn fetch(address: &str, kind: Kind) -> Result<File, String> {
    let parsed = Address::parse(address).map_err(|cause| failure(address, &cause))?;
    let name = parsed.file_name();
    let limit = Kind::of(&name).map_or(MOST_UNPACKED_BYTES, size_limit);
    let bytes = Download::default().get(&parsed, limit, &|_, _| {}).await;
    let mut bytes = bytes.map_err(|cause| failure(&name, &cause))?;
    if FileKind::of(&bytes) == Some(FileKind::Archive) {
        let file = zip_worker::first_file(&bytes, kind).await;
        bytes = file.map_err(|cause| failure(&name, &cause))?;
    }
    Ok(File { name, bytes })
}

fn failure(name: &str, cause: &dyn Display) -> String {
    format!("{name}: {cause}")
}
