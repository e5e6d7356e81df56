//! What the Workshop draws beyond the original, computed in memory.

mod art;
mod blast;
mod image;
mod marks;
mod outline;
mod thumbnail;

pub use art::{Art, Look, Sprite};
pub use blast::{BLAST_FRAMES, blast_frame, crumble};
pub use image::Image;
pub use outline::Silhouette;
pub use thumbnail::Thumbnails;

use crate::level::tiles::SIDE;

/// Red, green, blue and alpha.
pub type Pixel = [u8; 4];

/// The pixels of one cell, row by row.
pub type Cell = [Pixel; SIDE * SIDE];

const TRANSPARENT: Pixel = [0; 4];
const ALPHA: usize = 3;
