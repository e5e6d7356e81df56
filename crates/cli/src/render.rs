//! `lasertank render`.

use crate::{Status, files, terminal};
use anyhow::{Context, Result, anyhow, ensure};
use image::{ExtendedColorType, ImageEncoder, codecs::png::PngEncoder};
use lasertank::draw::gif::GifWriter;
use lasertank::draw::{CellSize, Frame, Painter, Sprites};
use lasertank::formats::{
    FileKind, FormatError, GraphicsSet, Level, LevelNumber, Picture, Recording,
};
use lasertank::rules::{Game, Size};
use std::path::{Path, PathBuf};

/// A link to the page's set. A package can hold only files inside its own folder.
const BUILT_IN: &[u8] = include_bytes!("../builtin/Standard.ltg");

/// Draw a level's starting position as a PNG, or a recording as an animated GIF
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Render {
    /// The level file
    #[arg(value_name = "LEVELS.lvl")]
    levels: PathBuf,
    /// The level's number, from 1 [default with --recording: the recording's level]
    #[arg(long, value_name = "N", required_unless_present = "recording")]
    level: Option<LevelNumber>,
    /// A game to draw as a GIF
    #[arg(long, value_name = "GAME.lpb")]
    recording: Option<PathBuf>,
    /// A graphics set, or with --mask a sprite sheet [default: the built-in set]
    #[arg(long, value_name = "SET.ltg|Game.BMP")]
    graphics: Option<PathBuf>,
    /// The sprite sheet's mask
    #[arg(long, value_name = "Mask.BMP", requires = "graphics")]
    mask: Option<PathBuf>,
    /// A cell's width in pixels
    #[arg(long, value_name = "24|32|40", default_value = "32", value_parser = parse_size)]
    size: CellSize,
    /// Where to write the picture
    #[arg(short, long, value_name = "OUT.png|OUT.gif")]
    output: PathBuf,
}

const AFTER_HELP: &str = "\
A GIF has the game's timing. Water, belts and flags stand still if animating them would take
it past 1 MB. It stops after 20 minutes or 16 MB, or once an endless game has repeated itself.";

impl Render {
    pub fn run(self) -> Result<Status> {
        let load_recording = |path| files::load(path, Recording::MAX_BYTES, Recording::read);
        let recording = self.recording.as_deref().map(load_recording).transpose()?;
        let level = self.load_level(recording.as_ref())?;
        let sprites = Sprites::new(&self.load_graphics()?, self.size);
        let output_name = || files::name(&self.output);
        self.check_output().with_context(output_name)?;
        let (bytes, cut) = match recording {
            Some(recording) => {
                let gif = GifWriter::classic(&sprites, &level.layout(), &recording.keys).finish();
                (gif.bytes, gif.cut)
            }
            None => (png(&level, sprites)?, None),
        };
        std::fs::write(&self.output, bytes).with_context(output_name)?;
        if let Some(cut) = cut {
            terminal::warn(format_args!("{}: {cut}", output_name()));
        }
        Ok(Status::Success)
    }

    fn load_level(&self, recording: Option<&Recording>) -> Result<Level> {
        if let Some(number) = self.level {
            return files::load_level(&self.levels, number);
        }
        let (recording, path) = (recording.zip(self.recording.as_ref()))
            .context("Give either --level or --recording.")?;
        let levels = files::load_levels(&self.levels)?;
        let level = levels.find(recording).and_then(|number| levels.get(number));
        (level.cloned()).with_context(|| files::no_level_for(recording, path, &self.levels))
    }

    fn load_graphics(&self) -> Result<GraphicsSet> {
        match (&self.graphics, &self.mask) {
            (Some(sheet), Some(mask)) => load_pair(sheet, mask),
            (Some(set), None) => load_set(set),
            (None, _) => GraphicsSet::read(BUILT_IN).context("the built-in graphics"),
        }
    }

    fn check_output(&self) -> Result<()> {
        ensure!(
            !self.output_is_an_input(),
            "The picture would overwrite an input file."
        );
        let (other_format, advice) = match self.recording {
            Some(_) => ("png", "A recording is drawn as a GIF: name the file .gif."),
            None => ("gif", "A GIF shows a game: add --recording GAME.lpb."),
        };
        let extension = self.output.extension().unwrap_or_default();
        ensure!(!extension.eq_ignore_ascii_case(other_format), advice);
        Ok(())
    }

    fn output_is_an_input(&self) -> bool {
        let inputs = [&self.levels]
            .into_iter()
            .chain(&self.recording)
            .chain(&self.graphics)
            .chain(&self.mask);
        let mut inputs = inputs.flat_map(|input| input.canonicalize());
        self.output
            .canonicalize()
            .is_ok_and(|output| inputs.any(|input| input == output))
    }
}

fn png(level: &Level, sprites: Sprites) -> Result<Vec<u8>> {
    let mut painter = Painter::new(sprites, Size::CLASSIC);
    painter.paint(&Game::new(&level.layout()), Frame::default(), false);
    let (width, height) = (painter.width().try_into()?, painter.height().try_into()?);
    let mut png = Vec::new();
    let encoder = PngEncoder::new(&mut png);
    encoder.write_image(&painter.to_rgb(), width, height, ExtendedColorType::Rgb8)?;
    Ok(png)
}

fn parse_size(text: &str) -> Result<CellSize, &'static str> {
    let size = text.parse().ok().and_then(CellSize::from_pixels);
    size.ok_or("The size must be 24, 32 or 40.")
}

fn load_set(path: &Path) -> Result<GraphicsSet> {
    match GraphicsSet::read(&files::read(path, GraphicsSet::MAX_BYTES)?) {
        Err(FormatError::WrongKind {
            found: FileKind::Bitmap,
            ..
        }) => Err(anyhow!("A BMP needs its mask: add --mask Mask.BMP.")),
        result => result.map_err(Into::into),
    }
    .with_context(|| files::name(path))
}

fn load_pair(sheet: &Path, mask: &Path) -> Result<GraphicsSet> {
    let read = |path| files::read(path, GraphicsSet::MAX_BYTES);
    GraphicsSet::from_bitmaps(&read(sheet)?, &read(mask)?).map_err(|error| {
        let culprit = match error {
            FormatError::Bitmap {
                picture: Picture::Sheet,
                ..
            } => files::name(sheet),
            FormatError::Bitmap {
                picture: Picture::Mask,
                ..
            } => files::name(mask),
            _ => format!("{} with {}", sheet.display(), mask.display()),
        };
        anyhow!(error).context(culprit)
    })
}
