#![doc = include_str!("../README.md")]

mod agenda;
mod cells;
mod cheapest;
mod estimate;
mod explore;
mod likeness;
mod map;
mod novelty;
mod nudge;
mod policy;
mod polish;
mod rearrange;
mod route;
mod savings;
mod scene;
mod solution;
mod solver;
mod step;
mod survey;
mod team;
#[doc(hidden)]
pub mod training;
mod vicinity;
mod walk;

pub use nudge::Nudge;
pub use savings::{Saving, SavingKind, savings};
pub use solution::{AUTHOR, Solution};
pub use solver::{Options, Solver};
pub use team::Team;

/// The hashes of the scenes that a solution passes through.
type Plan = rustc_hash::FxHashSet<u64>;

/// What one step of a search has come to.
enum Progress<T> {
    Working,
    Found(T),
    Exhausted,
}
