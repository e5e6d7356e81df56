//! `lasertank render`.

use crate::{Status, files};
use anyhow::{Context, Result, anyhow, ensure};
use image::{ExtendedColorType, ImageEncoder, codecs::png::PngEncoder};
use lasertank::draw::{CellSize, Frame, Painter, Sprites};
use lasertank::formats::{FileKind, FormatError, GraphicsSet, LevelNumber, Picture};
use lasertank::rules::{Game, Size};
use std::path::{Path, PathBuf};

/// A link to the page's set. A package can hold only files inside its own folder.
const BUILT_IN: &[u8] = include_bytes!("../builtin/Standard.ltg");

/// Draw a level's starting position as a PNG picture
#[derive(clap::Args)]
pub struct Render {
    /// The level file
    #[arg(value_name = "LEVELS.lvl")]
    levels: PathBuf,
    /// The level's number, from 1
    #[arg(long, value_name = "N")]
    level: LevelNumber,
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
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
}

impl Render {
    pub fn run(self) -> Result<Status> {
        let level = files::load_level(&self.levels, self.level)?;
        let graphics = match (&self.graphics, &self.mask) {
            (Some(sheet), Some(mask)) => load_pair(sheet, mask)?,
            (Some(set), None) => load_set(set)?,
            (None, _) => GraphicsSet::read(BUILT_IN).context("the built-in graphics")?,
        };
        let mut painter = Painter::new(Sprites::new(&graphics, self.size), Size::CLASSIC);
        painter.paint(&Game::new(&level.layout()), Frame::default(), false);
        self.save(&painter)
            .with_context(|| files::name(&self.output))?;
        Ok(Status::Success)
    }

    fn save(&self, painter: &Painter) -> Result<()> {
        ensure!(
            !self.output_is_an_input(),
            "The picture would overwrite an input file."
        );
        let (width, height) = (painter.width().try_into()?, painter.height().try_into()?);
        let mut png = Vec::new();
        let encoder = PngEncoder::new(&mut png);
        encoder.write_image(&painter.to_rgb(), width, height, ExtendedColorType::Rgb8)?;
        Ok(std::fs::write(&self.output, png)?)
    }

    fn output_is_an_input(&self) -> bool {
        let inputs = [&self.levels]
            .into_iter()
            .chain(&self.graphics)
            .chain(&self.mask);
        let mut inputs = inputs.flat_map(|input| input.canonicalize());
        self.output
            .canonicalize()
            .is_ok_and(|output| inputs.any(|input| input == output))
    }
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
