//! Waiting by asking again.

use std::time::{Duration, Instant};

/// Only a failing test waits this long, so it can be generous to a busy machine.
pub const PATIENCE: Duration = Duration::from_secs(30);
const PAUSE: Duration = Duration::from_millis(10);

/// Repeats `attempt` until it succeeds, or panics with the last thing that it complained of.
#[track_caller]
pub fn until<T>(mut attempt: impl FnMut() -> Result<T, String>) -> T {
    let start = Instant::now();
    loop {
        match attempt() {
            Ok(value) => return value,
            Err(complaint) if start.elapsed() > patience() => panic!("timed out: {complaint}"),
            Err(_) => std::thread::sleep(PAUSE),
        }
    }
}

/// `LASERTANK_PATIENCE` gives other seconds, to see failures sooner.
fn patience() -> Duration {
    let seconds = std::env::var("LASERTANK_PATIENCE").ok();
    seconds
        .and_then(|seconds| seconds.parse().ok())
        .map_or(PATIENCE, Duration::from_secs)
}
