//! How many processes an entry has, and how much memory they take.

#[cfg(any(test, not(target_os = "linux")))]
mod family;
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "elsewhere.rs")]
mod system;

pub use system::{Offspring, OrphanGuard, peak_memory, take};

pub struct Census {
    pub processes: usize,
    /// The bytes of the largest process. Copies share most of theirs, so a sum would mislead.
    pub largest_memory: u64,
}

/// The most bytes that a running process has had at once, where the system tells.
#[derive(Default)]
pub struct Peak {
    pub resident: Option<u64>,
    pub address_space: Option<u64>,
}
