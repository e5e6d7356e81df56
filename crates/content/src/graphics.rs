//! Builds the built-in graphics set, the page's icons and the Workshop's sheet from `content/graphics`.

mod art;
mod drawing;
mod encode;
mod grid;
mod palette;
mod preview;
mod workshop;

use std::path::Path;

use anyhow::Result;
use lasertank::formats::{GraphicsSet, Text};

use crate::Output;
use art::Art;
use grid::Grid;
use palette::Picture;

const SOURCES: &str = "content/graphics";
const SPRITE_SIDE: usize = 32;
const SPRITE_COUNT: usize = 57;

/// Each icon's name in `recipes.txt`, its width and height, and how much its art is magnified.
const ICONS: [(&str, usize, usize, usize); 6] = [
    ("icon-32", 32, 32, 1),
    ("icon-192", 192, 192, 5),
    ("icon-512", 512, 512, 13),
    ("icon-maskable-512", 512, 512, 9),
    ("bricks", 32, 16, 1),
    ("backdrop", 32, 32, 1),
];

/// The graphics set, the preview, the icons and the Workshop's sheet, each with its path below `root`.
pub fn build(root: &Path) -> Result<Vec<Output>> {
    let sources = root.join(SOURCES);
    let palette = art::read_palette(&sources)?;
    let art = Art::read(&sources, &palette)?;
    let set = standard_set(&art)?;
    let preview = encode::png(&preview::picture(&sources, &set)?)?;
    let mut files = vec![
        ("crates/shell/assets/Standard.ltg".into(), set.to_bytes()),
        ("www/preview.png".into(), preview),
    ];
    for (name, width, height, scale) in ICONS {
        // An even canvas keeps the drawings centred. What overhangs is cut off.
        let canvas = |side: usize| side.div_ceil(scale).next_multiple_of(2);
        let icon = art.compose(name, canvas(width), canvas(height))?;
        let png = encode::png(&icon.magnified(scale).centred(width, height, None))?;
        files.push((format!("www/icons/{name}.png").into(), png));
    }
    let sheet = workshop::sheet(&sources, &palette)?;
    files.push(("www/workshop/art.png".into(), encode::png(&sheet)?));
    Ok(files)
}

fn standard_set(art: &Art) -> Result<GraphicsSet> {
    let sprites = sprites(art, "", 1..=SPRITE_COUNT)?;
    let rows = Vec::from_iter(sprites.chunks(GraphicsSet::WIDTH / SPRITE_SIDE));
    let sheet = arrange(&rows, GraphicsSet::WIDTH, GraphicsSet::HEIGHT);
    let (sheet, mask) = (encode::sheet_bmp(&sheet)?, encode::mask_bmp(&sheet));
    let mut set = GraphicsSet::from_bitmaps(&sheet, &mask)?;
    set.name = Text::new("Standard")?;
    set.author = Text::new("LaserTank contributors")?;
    set.description = Text::new("The built-in graphics set.")?;
    Ok(set)
}

/// Follows the recipes whose names are `prefix` and one of `numbers`.
fn sprites(art: &Art, prefix: &str, numbers: impl Iterator<Item = usize>) -> Result<Vec<Picture>> {
    numbers
        .map(|number| art.compose(&format!("{prefix}{number}"), SPRITE_SIDE, SPRITE_SIDE))
        .collect()
}

/// Rows of sprites on one sheet, transparent where a row runs out.
fn arrange(rows: &[impl AsRef<[Picture]>], width: usize, height: usize) -> Picture {
    Grid::from_fn(width, height, |x, y| {
        let row = rows.get(y / SPRITE_SIDE)?.as_ref();
        row.get(x / SPRITE_SIDE)?.tiled(x, y)
    })
}

#[test]
fn only_the_sprites_that_the_game_masks_have_transparent_pixels() {
    let sources = crate::root().join(SOURCES);
    let palette = art::read_palette(&sources).unwrap();
    let art = Art::read(&sources, &palette).unwrap();
    for number in 1..=SPRITE_COUNT {
        let masked = matches!(number, 2..=5 | 12 | 14 | 16..=18 | 20..=23 | 36..=44 | 52..=55);
        let sprite = art.compose(&number.to_string(), SPRITE_SIDE, SPRITE_SIDE);
        let transparent = sprite.unwrap().pixels.contains(&None);
        assert_eq!(transparent, masked, "sprite {number}");
    }
}
