//! The rules.

mod cell;
mod geometry;
mod key;
mod layout;
mod score;

pub use cell::{NoCustom, Object, Terrain, TunnelId};
pub use geometry::{Corner, Direction, Pos, Size};
pub use key::{Key, WaitKey};
pub use layout::{Layout, Tile};
pub use score::Score;
