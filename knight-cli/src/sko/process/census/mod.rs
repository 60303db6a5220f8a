//! How many processes an entry has, and how much memory they take.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "elsewhere.rs")]
mod system;

pub use system::{OrphanGuard, peak_memory, take};

pub struct Census {
    pub processes: usize,
    /// The bytes of the largest process. Copies share most of theirs, so a sum would mislead.
    pub largest_memory: u64,
}
