//! Examples for `benches/train.rs`. This is no part of the crate's interface.

use lasertank::rules::{Game, Layout};

use crate::Solution;
use crate::explore::Explorer;
pub use crate::policy::{Patterns, WEIGHT_COUNT, WEIGHT_SCALE};
use crate::scene::Scene;

/// Each action that is possible along a solution, and whether it keeps to that solution.
pub fn examples(layout: &Layout, solution: &Solution) -> Vec<(Patterns, bool)> {
    let start = Scene::of(&Game::new(layout));
    Explorer::examples(&start, &solution.plan(&start))
}
