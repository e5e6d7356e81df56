//! Timing for benchmarks.

use std::hint::black_box;
use std::time::Instant;

/// How often each thing is timed.
pub const RUNS: usize = 7;

/// The middle figure.
pub fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

/// The milliseconds that `work` takes.
pub fn milliseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    black_box(work());
    1000.0 * start.elapsed().as_secs_f64()
}

/// Prints the median of the milliseconds that `run` returns, and returns it.
pub fn report(name: &str, mut run: impl FnMut() -> f64) -> f64 {
    let median = median((0..RUNS).map(|_| run()).collect());
    println!("{name:<62}{median:>9.3} ms");
    median
}

/// Prints the median time of `work` in milliseconds, and returns it.
pub fn time<T>(name: &str, mut work: impl FnMut() -> T) -> f64 {
    report(name, || milliseconds(&mut work))
}
