//! Text grids of inks, and the light that falls on them.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};

use super::art::lines;
use super::grid::Grid;
use super::palette::{Colour, Ramp};

/// What one character of a drawing stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink<'a> {
    /// Shows the layer below.
    Blank,
    /// Erases the layers below.
    Hole,
    /// A shade of a ramp. With a height above 0 the light may change the shade.
    Paint {
        ramp: &'a [Colour],
        shade: usize,
        height: u8,
    },
}

/// A grid of inks, not yet lit.
pub type Drawing<'a> = Grid<Ink<'a>>;

impl<'a> Ink<'a> {
    /// Reads what follows the `=` of a legend line, such as `steel 3 height 2`.
    fn parse(text: &str, palette: &'a [Ramp]) -> Result<Self> {
        let (name, shade, height) = match text.split_whitespace().collect::<Vec<_>>()[..] {
            ["hole"] => return Ok(Self::Hole),
            [name, shade] => (name, shade.parse()?, 0),
            [name, shade, "height", height] => (name, shade.parse()?, height.parse()?),
            _ => bail!("expected `hole`, `RAMP SHADE` or `RAMP SHADE height N`"),
        };
        let ramp = Ramp::find(palette, name)?;
        ensure!(shade < ramp.len(), "{name} has no shade {shade}");
        Ok(Self::Paint {
            ramp,
            shade,
            height,
        })
    }
}

/// The named drawings of one file: a legend, then grids that each follow a `[name]` line.
pub fn parse<'a>(text: &str, palette: &'a [Ramp]) -> Result<Vec<(String, Drawing<'a>)>> {
    let mut legend = BTreeMap::from([('.', Ink::Blank)]);
    let mut drawings = Vec::new();
    let mut read_line = |line: &str| {
        if let Some(name) = line
            .strip_prefix('[')
            .and_then(|rest| rest.strip_suffix(']'))
        {
            drawings.push((name.to_owned(), Grid::from_fn(0, 0, |_, _| Ink::Blank)));
        } else if let Some((symbol, ink)) = line.split_once(" = ") {
            legend.insert(symbol.parse()?, Ink::parse(ink, palette)?);
        } else {
            let (_, drawing) = drawings.last_mut().context("expected a [name] first")?;
            add_row(drawing, line, &legend)?;
        }
        anyhow::Ok(())
    };
    for (number, line) in lines(text) {
        read_line(line).with_context(|| format!("line {number}"))?;
    }
    if let Some((name, _)) = drawings.iter().find(|(_, drawing)| drawing.height == 0) {
        bail!("[{name}] has no rows");
    }
    Ok(drawings)
}

fn add_row<'a>(
    drawing: &mut Drawing<'a>,
    row: &str,
    legend: &BTreeMap<char, Ink<'a>>,
) -> Result<()> {
    let width = row.chars().count();
    let fits = drawing.height == 0 || width == drawing.width;
    ensure!(fits, "the row is {width} wide, not {}", drawing.width);
    for symbol in row.chars() {
        let ink = legend.get(&symbol);
        drawing
            .pixels
            .push(*ink.with_context(|| format!("the legend has no {symbol}"))?);
    }
    drawing.width = width;
    drawing.height += 1;
    Ok(())
}

/// The colour of a painted pixel under a light at the top left: a raised edge that faces the
/// light gains a shade; one that faces away, or lies behind something higher, loses one.
pub fn lit(drawing: &Drawing, x: usize, y: usize) -> Option<Colour> {
    let &Ink::Paint {
        ramp,
        shade,
        height,
    } = drawing.get(x, y)?
    else {
        return None;
    };
    if height == 0 {
        return Some(ramp[shade]);
    }
    // Neighbours wrap around, so that a belt shows no seam between cells.
    let height_at = |dx, dy| {
        let x = (x + drawing.width).wrapping_add_signed(dx);
        let y = (y + drawing.height).wrapping_add_signed(dy);
        match drawing.tiled(x, y) {
            Ink::Paint { height, .. } => height,
            Ink::Blank | Ink::Hole => 0,
        }
    };
    let faces_light = height_at(-1, 0).min(height_at(0, -1)) < height;
    let faces_away = height_at(1, 0).min(height_at(0, 1)) < height;
    let in_shadow = height_at(-1, 0).max(height_at(0, -1)) > height;
    let change = isize::from(faces_light) - isize::from(faces_away || in_shadow);
    Some(ramp[shade.saturating_add_signed(change).min(ramp.len() - 1)])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn palette() -> [Ramp; 1] {
        [Ramp::parse("grey 000000 010101 020202").unwrap()]
    }

    #[test]
    fn the_light_stays_at_the_top_left_when_a_drawing_turns() {
        let palette = palette();
        let text = "x = grey 1 height 1\n[slab]\n......\n.xxxx.\n.xxxx.\n.xxxx.\n......";
        let drawings = parse(text, &palette).unwrap();
        let slab = &drawings[0].1;
        for slab in [slab, &slab.turned()] {
            assert_eq!(lit(slab, 1, 1), Some([2; 3]));
            assert_eq!(lit(slab, 2, 2), Some([1; 3]));
            assert_eq!(lit(slab, slab.width - 2, slab.height - 2), Some([0; 3]));
        }
    }

    #[test]
    fn a_slip_is_reported_with_its_line() {
        for (text, message) in [
            ("x = pink 1", "line 1: the palette has no pink"),
            ("x = grey 3", "line 1: grey has no shade 3"),
            ("[a]\n\n.x", "line 3: the legend has no x"),
            ("[a]\n..\n...", "line 3: the row is 3 wide, not 2"),
            ("[a]", "[a] has no rows"),
        ] {
            let error = parse(text, &palette()).unwrap_err();
            assert_eq!(format!("{error:#}"), message);
        }
    }
}
