//! Working on several cores.

use anyhow::{Result, anyhow};
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Asks [`pool`] for one thread a core.
pub const ALL_CORES: usize = 0;

/// Rayon's own pool would panic where memory or a quota leaves no room for its threads.
pub fn pool(threads: usize) -> Result<ThreadPool> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|error| anyhow!("The system cannot start that many threads: {error}"))
}
