//! The source files, and the recipes that stack their drawings into pictures.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::drawing::{self, Drawing, Ink};
use super::grid::Grid;
use super::palette::{Colour, Picture, Ramp};

/// Every drawing and recipe, by name.
pub struct Art<'a> {
    palette: &'a [Ramp],
    drawings: BTreeMap<String, Drawing<'a>>,
    recipes: BTreeMap<String, String>,
}

/// The lines that are neither blank nor comments, with their numbers.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let numbered = (1..).zip(text.lines().map(str::trim));
    numbered.filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}

/// Reads `palette.txt` in `directory`.
pub fn read_palette(directory: &Path) -> Result<Vec<Ramp>> {
    read_lines(&directory.join("palette.txt"), Ramp::parse)
}

fn read_lines<T>(path: &Path, parse: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
    let file = path.display();
    let text = fs::read_to_string(path).context(file.to_string())?;
    lines(&text)
        .map(|(number, line)| parse(line).with_context(|| format!("{file}: line {number}")))
        .collect()
}

impl<'a> Art<'a> {
    /// Reads `recipes.txt` and `drawings/*.txt` in `directory`.
    pub fn read(directory: &Path, palette: &'a [Ramp]) -> Result<Self> {
        let mut drawings = BTreeMap::new();
        for path in crate::text_files(&directory.join("drawings"))? {
            let read = || drawing::parse(&fs::read_to_string(&path)?, palette);
            for (name, drawing) in read().with_context(|| path.display().to_string())? {
                ensure!(
                    !drawings.contains_key(&name),
                    "two drawings are named {name}"
                );
                drawings.insert(name, drawing);
            }
        }
        let recipes = read_lines(&directory.join("recipes.txt"), |line| {
            let (name, layers) = line.split_once('=').context("expected NAME = LAYERS")?;
            Ok((name.trim().to_owned(), layers.to_owned()))
        })?;
        Ok(Self {
            palette,
            drawings,
            recipes: recipes.into_iter().collect(),
        })
    }

    /// Follows the recipe called `name` on a transparent canvas.
    pub fn compose(&self, name: &str, width: usize, height: usize) -> Result<Picture> {
        let context = || format!("recipes.txt: {name}");
        let recipe = self
            .recipes
            .get(name)
            .context("missing")
            .with_context(context)?;
        let mut picture = Grid::from_fn(width, height, |_, _| None);
        for layer in recipe.split('+') {
            let layer = self.layer(layer, width, height).with_context(context)?;
            picture = Grid::from_fn(width, height, |x, y| match layer.tiled(x, y) {
                Ink::Blank => picture.tiled(x, y),
                _ => drawing::lit(&layer, x, y),
            });
        }
        Ok(picture)
    }

    /// A drawing, centred on the canvas and then rearranged by the words after its name.
    fn layer(&self, text: &str, width: usize, height: usize) -> Result<Drawing<'a>> {
        let words: Vec<&str> = text.split_whitespace().collect();
        let (name, mut steps) = words.split_first().context("a layer is empty")?;
        let drawing = self.drawings.get(*name);
        let drawing = drawing.with_context(|| format!("no drawing is named {name}"))?;
        let mut layer = drawing.centred(width, height, Ink::Blank);
        loop {
            (layer, steps) = match steps {
                [] => return Ok(layer),
                ["tile", rest @ ..] => (
                    Grid::from_fn(width, height, |x, y| drawing.tiled(x, y)),
                    rest,
                ),
                ["turn", quarters, rest @ ..] => {
                    let turned =
                        (0..quarters.parse::<u8>()?).fold(layer, |layer, _| layer.turned());
                    (turned, rest)
                }
                ["shift", x, y, rest @ ..] => (layer.rolled(x.parse()?, y.parse()?), rest),
                ["recolour", ramp, rest @ ..] => {
                    (recoloured(layer, Ramp::find(self.palette, ramp)?), rest)
                }
                ["above", level, rest @ ..] => (above(layer, level.parse()?), rest),
                [word, ..] => bail!(
                    "{word} is not `tile`, `turn N`, `shift X Y`, `recolour RAMP` or `above N`"
                ),
            };
        }
    }
}

fn recoloured<'a>(mut drawing: Drawing<'a>, shades: &'a [Colour]) -> Drawing<'a> {
    for ink in &mut drawing.pixels {
        if let Ink::Paint { ramp, shade, .. } = ink {
            (*ramp, *shade) = (shades, (*shade).min(shades.len() - 1));
        }
    }
    drawing
}

fn above(mut drawing: Drawing, level: u8) -> Drawing {
    for ink in &mut drawing.pixels {
        if matches!(*ink, Ink::Paint { height, .. } if height <= level) {
            *ink = Ink::Blank;
        }
    }
    drawing
}
