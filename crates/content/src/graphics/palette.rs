//! Named ramps of colours, from `palette.txt`.

use anyhow::{Context, Result, ensure};

use super::grid::Grid;

/// Red, green and blue.
pub type Colour = [u8; 3];

/// Finished pixels. `None` is transparent.
pub type Picture = Grid<Option<Colour>>;

/// The shades of one material, darkest first.
pub struct Ramp {
    name: String,
    shades: Vec<Colour>,
}

impl Ramp {
    /// Reads a line such as `grass 305030 507040`.
    pub fn parse(line: &str) -> Result<Self> {
        let mut words = line.split_whitespace();
        let name = words.next().context("expected a ramp's name")?.to_owned();
        let shades = words.map(parse_colour).collect::<Result<Vec<_>>>()?;
        ensure!(!shades.is_empty(), "{name} has no colours");
        Ok(Self { name, shades })
    }

    /// The shades of the ramp called `name`.
    pub fn find<'a>(palette: &'a [Self], name: &str) -> Result<&'a [Colour]> {
        let ramp = palette.iter().find(|ramp| ramp.name == name);
        Ok(&ramp
            .with_context(|| format!("the palette has no {name}"))?
            .shades)
    }
}

fn parse_colour(word: &str) -> Result<Colour> {
    ensure!(word.len() == 6, "{word} is not six hexadecimal digits");
    let [_, colour @ ..] = u32::from_str_radix(word, 16)?.to_be_bytes();
    Ok(colour)
}
