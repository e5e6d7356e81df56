//! Turning a game into the original's pixels.
//!
//! A [`Painter`] keeps two RGBA layers: an opaque base, and above it the objects, whose alpha is
//! only ever 0 or 255. The original combines a sprite with its background as
//! `(background AND mask) OR sprite`, which no alpha blending can express, so each cell is
//! composed here and the upper layer holds the pixels in which it differs from its base.
//! A ruleset adds pictures of its own through [`Art`].
//!
//! ```
//! use lasertank::draw::{CellSize, Frame, Painter, Sprites};
//! use lasertank::formats::GraphicsSet;
//! use lasertank::rules::{Game, Size};
//!
//! fn screenshot(game: &Game, graphics: &GraphicsSet) -> Vec<u8> {
//!     let mut painter = Painter::new(Sprites::new(graphics, CellSize::Medium), Size::CLASSIC);
//!     painter.paint(game, Frame::default(), false);
//!     painter.to_rgb()
//! }
//! ```

mod art;
mod cell_size;
#[cfg(feature = "gif")]
pub mod gif;
mod layer;
mod look;
mod painter;
mod picture;
mod shapes;
mod sprite;
mod sprites;

pub use art::Art;
pub use cell_size::CellSize;
pub use layer::Rect;
pub use look::CellView;
pub use painter::{Damage, Painter};
pub use picture::Picture;
pub use sprite::Frame;
pub use sprites::Sprites;

/// Red, green, blue and alpha.
type Pixel = [u8; 4];

const BLACK: Pixel = opaque([0, 0, 0]);
const TRANSPARENT: Pixel = [0; 4];

const fn opaque([red, green, blue]: [u8; 3]) -> Pixel {
    [red, green, blue, u8::MAX]
}
