//! The game, tick by tick.
//!
//! A [`Game`] is the whole state and [`Game::tick`] the only thing that changes it. The tick is
//! generic over a [`Ruleset`]; [`Classic`], the default, is LaserTank 4.1.2.

mod board;
mod cell;
mod classic_board;
mod game;
mod geometry;
mod grid;
mod grid_board;
mod key;
mod layout;
mod replay;
mod ruleset;
mod score;
mod sound;
mod text_map;
mod tick;

pub use board::{Board, Slider};
pub use cell::{NoCustom, Object, Terrain, TunnelId};
pub use classic_board::{CellCode, ClassicBoard};
pub use game::{Beam, BeamColour, Game, Harm, Outcome, Tank};
pub use geometry::{Corner, Direction, ParsePosError, Pos, Size};
pub use grid::Grid;
pub use grid_board::GridBoard;
pub use key::{Key, WaitKey, code as key_code};
pub use layout::{Layout, Tile};
pub(crate) use replay::RepeatWatch;
pub use replay::{Replay, Verdict};
pub use ruleset::{Classic, Ruleset, Traveller};
pub use score::Score;
pub use sound::{Listener, Sound};
pub use text_map::TextMap;
pub(crate) use text_map::measure_rows;
pub use tick::{BeamFate, Flow, GameOver, Tick};
