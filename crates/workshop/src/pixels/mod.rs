//! What the Workshop draws beyond the original, computed in memory.

mod art;
mod blast;
mod effects;
pub(crate) mod figures;
mod image;
mod level_gif;
mod marks;
mod outline;
mod scene;
mod stamp;
mod thumbnail;

pub use art::{Art, Look, Sprite};
pub use blast::{BLAST_FRAMES, blast_frame, crumble};
pub(crate) use effects::Effects;
pub use image::Image;
pub use level_gif::LevelGif;
pub use outline::Silhouette;
pub use scene::LevelScene;
pub use thumbnail::Thumbnails;

use lasertank::rules::Pos;

use crate::level::tiles::SIDE;

/// Red, green, blue and alpha.
pub type Pixel = [u8; 4];

/// The pixels of one cell, row by row.
pub type Cell = [Pixel; SIDE * SIDE];

const TRANSPARENT: Pixel = [0; 4];
const ALPHA: usize = 3;

/// A cell's centre, in cells from the board's corner.
pub(crate) fn middle(pos: Pos) -> [f64; 2] {
    [pos.column, pos.row].map(|cells| f64::from(cells) + 0.5)
}
