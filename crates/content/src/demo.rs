//! The GIF that opens the README: a built-in level being won.

use anyhow::{Context, Result, ensure};
use lasertank::draw::gif::GifWriter;
use lasertank::draw::{CellSize, Sprites};
use lasertank::formats::{Collection, GraphicsSet, Recording};

use crate::Output;

const GRAPHICS: &str = "Standard.ltg";
const LEVELS: &str = "FirstSteps.lvl";
const RECORDING: &str = "FirstSteps_0016.lpb";

/// Made from the other files that have been `built`.
pub fn build(built: &[Output]) -> Result<Output> {
    let bytes = |name: &str| {
        let file = built.iter().find(|(path, _)| path.ends_with(name));
        file.map(|(_, bytes)| bytes)
            .with_context(|| format!("{name} was not built"))
    };
    let sprites = Sprites::new(&GraphicsSet::read(bytes(GRAPHICS)?)?, CellSize::Medium);
    let levels = Collection::read(bytes(LEVELS)?)?;
    let recording = Recording::read(bytes(RECORDING)?)?;
    let level = levels
        .find(&recording)
        .and_then(|number| levels.get(number));
    let layout = level.context("the recording has no level")?.layout();
    let gif = GifWriter::classic(&sprites, &layout, &recording.keys).finish();
    ensure!(
        gif.has_animated_sprites,
        "{RECORDING} is too long to show moving water"
    );
    Ok(("docs/demo.gif".into(), gif.bytes))
}
