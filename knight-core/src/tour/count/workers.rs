//! How a count hands out its work.

/// Whoever does the work of [`Problem::count_with`](crate::tour::Problem::count_with). This crate
/// has no threads, so the caller brings them.
pub trait Workers {
    /// Calls `work` once on each of `jobs`, in any order and on any threads, and returns when all
    /// are done.
    fn spread<T: Send>(&self, jobs: &mut [T], work: impl Fn(&mut T) + Sync);

    /// Hears that `stage` of `stages` begins, counting from 1. Stages differ greatly in cost, and
    /// some quick ones pass unheard.
    fn progress(&self, stage: usize, stages: usize) {
        let _ = (stage, stages);
    }
}

/// The calling thread.
pub(in crate::tour) struct Alone;

impl Workers for Alone {
    fn spread<T: Send>(&self, jobs: &mut [T], work: impl Fn(&mut T) + Sync) {
        jobs.iter_mut().for_each(work);
    }
}
