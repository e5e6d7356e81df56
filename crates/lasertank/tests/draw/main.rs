//! Pixels, on a graphics set made here.

mod art;
mod board;
mod cells;
mod noise;
#[path = "../support/mod.rs"]
mod support;
