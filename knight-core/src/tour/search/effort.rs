//! The bound on the search's work. It counts steps and not time, so every run ends the same way.

/// The steps that are left. One step is about the work of looking at one vertex's neighbours.
pub(super) struct Effort(u64);

impl Effort {
    pub(super) const fn new(steps: u64) -> Self {
        Self(steps)
    }

    pub(super) fn spend(&mut self, steps: u64) {
        self.0 = self.0.saturating_sub(steps);
    }

    pub(super) const fn is_spent(&self) -> bool {
        self.0 == 0
    }

    /// Hands over `steps` of its own steps, or all that are left.
    pub(super) fn share(&mut self, steps: u64) -> Self {
        let share = self.0.min(steps);
        self.0 -= share;
        Self(share)
    }
}
