//! Pixels, on a graphics set made here.

mod art;
mod board;
mod cells;
#[cfg(feature = "gif")]
mod gif;
mod noise;
#[path = "../support/mod.rs"]
mod support;
