//! Solves classic LaserTank levels, on the rules of the `lasertank` library.
//!
//! A [`Solver`] has no clock and no threads. Call [`Solver::advance`] for as long as you can spare:
//!
//! ```
//! use lasertank::formats::Level;
//! use lasertank::rules::{Pos, Tile};
//! use lasertank_solver::{Options, Solver};
//!
//! let mut layout = Level::default().layout();
//! layout[Pos::new(7, 12)] = Tile::Flag;
//! let mut solver = Solver::new(&layout, Options::default());
//! while !solver.is_finished() {
//!     solver.advance();
//! }
//! assert!(solver.is_proven());
//! assert_eq!(solver.solution().map(|solution| solution.score.moves), Some(3));
//! ```

mod agenda;
mod cells;
mod cheapest;
mod estimate;
mod explore;
mod map;
mod novelty;
mod polish;
mod rearrange;
mod scene;
mod solution;
mod solver;
mod step;
mod walk;

pub use solution::{AUTHOR, Solution};
pub use solver::{Options, Solver};

/// The hashes of the scenes that a solution passes through.
type Plan = rustc_hash::FxHashSet<u64>;

/// What one step of a search has come to.
enum Progress<T> {
    Working,
    Found(T),
    Exhausted,
}
