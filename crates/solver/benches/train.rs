//! Makes `src/weights.bin` anew from the solver's own solutions of official levels.
//!
//! The arguments are `write` and the slices of search that a level gets. It learns only from levels
//! whose number ends in 1, 3, 4 or 5, which leaves 2 for tuning and 6 for reporting.

use lasertank::formats::Collection;
use lasertank::rules::Layout;
use lasertank_solver::training::{self, Patterns, WEIGHT_COUNT, WEIGHT_SCALE};
use lasertank_solver::{Options, Solver};
use rayon::prelude::*;

const LAST_DIGITS: [u16; 4] = [1, 3, 4, 5];
const SLICES_OF_SHORTENING: u32 = 10;
/// So that no long solution outweighs the rest.
const MOST_EXAMPLES_OF_LEVEL: usize = 6000;
const RATE: f32 = 0.1;
const ROUNDS: u32 = 2;

fn examples(layout: &Layout, slices: u32) -> Option<Vec<(Patterns, bool)>> {
    let mut solver = Solver::new(layout, Options::default());
    (0..slices).find(|_| {
        solver.advance();
        solver.solution().is_some()
    })?;
    (0..SLICES_OF_SHORTENING).for_each(|_| solver.advance());
    let mut examples = training::examples(layout, solver.solution()?);
    fastrand::Rng::with_seed(0).shuffle(&mut examples);
    examples.truncate(MOST_EXAMPLES_OF_LEVEL);
    Some(examples)
}

/// Logistic regression by AdaGrad, in bits.
fn fit(examples: &[(Patterns, bool)]) -> Vec<f32> {
    let (mut weights, mut squares) = (vec![0.0f32; WEIGHT_COUNT], vec![1.0f32; WEIGHT_COUNT]);
    for (patterns, is_chosen) in (0..ROUNDS).flat_map(|_| examples) {
        let places = patterns.map(usize::from);
        let odds: f32 = places.iter().map(|&place| weights[place]).sum();
        let error = 1.0 / (1.0 + (-odds).exp2()) - f32::from(*is_chosen);
        for place in places {
            squares[place] += error * error;
            weights[place] -= RATE * error / squares[place].sqrt();
        }
    }
    weights
}

fn main() {
    // A `cargo bench` that is meant for the others must not change the source.
    let after_word = std::env::args().skip_while(|word| word != "write").nth(1);
    let Some(slices) = after_word.and_then(|word| word.parse().ok()) else {
        return;
    };
    let mut layouts = Vec::new();
    for name in lasertank_corpus::OFFICIAL_COLLECTIONS {
        let file = lasertank_corpus::read(format!("corpus/collections/{name}.lvl"));
        let levels = Collection::read(&file).unwrap();
        let chosen =
            (levels.iter()).filter(|(number, _)| LAST_DIGITS.contains(&(number.get() % 10)));
        layouts.extend(chosen.map(|(_, level)| level.layout()));
    }
    let solved: Vec<_> = (layouts.par_iter())
        .filter_map(|layout| examples(layout, slices))
        .collect();
    let mut all = solved.concat();
    fastrand::Rng::with_seed(0).shuffle(&mut all);
    let stored = |weight: f32| ((weight * WEIGHT_SCALE as f32).round() as i8).cast_unsigned();
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/src/weights.bin");
    std::fs::write(file, Vec::from_iter(fit(&all).into_iter().map(stored))).unwrap();
    println!(
        "{} examples from {} of {} levels",
        all.len(),
        solved.len(),
        layouts.len()
    );
}
