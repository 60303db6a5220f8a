//! The threads that share long work: rayon's, one for each core.

use anyhow::{Context, Result};

/// Starts the threads and waits until all are ready. Left to itself, rayon panics where it cannot
/// start them.
pub fn start() -> Result<()> {
    rayon::ThreadPoolBuilder::new()
        .build_global()
        .context("out of memory or threads: cannot start the workers")?;
    // A thread takes some memory past our allocator when it starts and when it first looks for a
    // job, and aborts if there is none. So each does both before any work can use the memory up.
    rayon::broadcast(|_| rayon::yield_now());
    Ok(())
}
