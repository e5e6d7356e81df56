//! The files that a link holds or points at.

use std::fmt::Display;

use lasertank::formats::link::LinkError;
use lasertank::formats::{Collection, FileKind, FormatError, GraphicsSet, Recording};
use lasertank_shell::fetch::{Address, Download, FetchError};
use lasertank_shell::link::Link;
use lasertank_shell::storage::zip_worker;
use lasertank_store::archive::MOST_UNPACKED_BYTES;
use lasertank_store::files::Kind;
use lasertank_store::names::size_limit;

const BUILT_IN_LEVELS: &str = "builtin/FirstSteps.lvl";

pub struct Files {
    pub levels: Collection,
    /// A level is worth showing without it.
    pub recording: Result<Option<Recording>, String>,
    pub graphics: Option<GraphicsSet>,
}

impl Files {
    pub async fn of(link: &Link) -> Result<Self, String> {
        let address = link.levels.as_deref().unwrap_or(BUILT_IN_LEVELS);
        let levels = match held(link, Kind::Levels).await? {
            Some(file) => file,
            None => fetch(address, Kind::Levels).await?,
        };
        let levels = levels.read(Collection::read)?;
        let graphics = match &link.graphics {
            Some(address) => Some(fetch(address, Kind::Graphics).await?),
            None => None,
        };
        Ok(Self {
            levels,
            recording: recording(link).await,
            graphics: graphics.map(|it| it.read(GraphicsSet::read)).transpose()?,
        })
    }
}

async fn recording(link: &Link) -> Result<Option<Recording>, String> {
    let file = match (held(link, Kind::Recording).await?, &link.recording) {
        (None, Some(address)) => Some(fetch(address, Kind::Recording).await?),
        (held, _) => held,
    };
    file.map(|file| file.read(Recording::read)).transpose()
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

/// The file of that kind inside the link, where it has its extension for a name.
async fn held(link: &Link, kind: Kind) -> Result<Option<File>, String> {
    let packed = link.fragment.packed(kind.extension());
    let Some(packed) = packed.map_err(|cause| cause.to_string())? else {
        return Ok(None);
    };
    let name = ["The link's .", kind.extension(), " file"].concat();
    match Download::default().unpack(packed, size_limit(kind)).await {
        Ok(bytes) => Ok(Some(File { name, bytes })),
        Err(FetchError::TooLarge(_)) => Err(LinkError::TooLarge.to_string()),
        // Browsers do not tell damage from a missing end, which is far likelier.
        Err(_) => Err(LinkError::CutOff.to_string()),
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
