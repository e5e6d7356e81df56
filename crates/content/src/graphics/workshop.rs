//! The Workshop's sheet: a row each of block tiles, things and blast masks.

use std::path::Path;

use anyhow::Result;

use super::art::Art;
use super::palette::{Picture, Ramp};
use super::{SPRITE_SIDE, arrange, sprites};

const COLUMNS: usize = 16;

/// For each row, how its recipes' names start and how many there are.
const ROWS: [(&str, usize); 3] = [("block-", 16), ("thing-", 12), ("mask-", 8)];

/// Composes the sheet from the `workshop` directory in `sources`.
pub fn sheet(sources: &Path, palette: &[Ramp]) -> Result<Picture> {
    let (width, height) = (COLUMNS * SPRITE_SIDE, ROWS.len() * SPRITE_SIDE);
    Ok(arrange(&rows(sources, palette)?, width, height))
}

fn rows(sources: &Path, palette: &[Ramp]) -> Result<Vec<Vec<Picture>>> {
    let art = Art::read(&sources.join("workshop"), palette)?;
    ROWS.into_iter()
        .map(|(prefix, count)| sprites(&art, prefix, 0..count))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::super::{SOURCES, art::read_palette};
    use super::*;

    fn built_rows() -> [Vec<Picture>; 3] {
        let sources = crate::root().join(SOURCES);
        let rows = rows(&sources, &read_palette(&sources).unwrap());
        rows.unwrap().try_into().unwrap()
    }

    #[test]
    fn only_walls_and_floors_fill_their_cells() {
        let [blocks, things, _] = built_rows();
        let full = |row: &[Picture]| {
            Vec::from_iter((0..row.len()).filter(|&column| !row[column].pixels.contains(&None)))
        };
        assert_eq!(full(&blocks), [2, 4, 5, 6, 13, 14, 15]);
        assert_eq!(full(&things), [1]);
    }

    #[test]
    fn the_blast_grows_from_the_bottom_edge_and_leaves_crumbs() {
        let [.., masks] = built_rows();
        let gone = |mask: &Picture| mask.pixels.iter().flatten().count();
        for (earlier, later) in masks.iter().zip(&masks[1..]) {
            let mut pixels = earlier.pixels.iter().zip(&later.pixels);
            assert!(pixels.all(|(before, after)| before.is_none() || before == after));
            assert!(gone(earlier) < gone(later));
        }
        let area = SPRITE_SIDE * SPRITE_SIDE;
        let bite = masks[0].tiled(SPRITE_SIDE / 2, SPRITE_SIDE - 1);
        assert_eq!(bite, Some([255; 3]));
        assert!(masks[0].pixels[..area / 2].iter().all(Option::is_none));
        assert!((area * 9 / 10..area).contains(&gone(&masks[7])));
    }
}
