//! The bound on the search's work. It counts steps and not time, so every run ends the same way.

/// Up to so many free squares, a chessboard's, the effort has no bound and every board is decided.
const ALWAYS_DECIDED: u32 = 64;
/// The steps allowed on any larger board: a few seconds, as long as a user will readily wait.
const BASE_EFFORT: u64 = 50_000_000;
/// The further steps for each free square. Nearly every tour takes under 50.
const EFFORT_PER_SQUARE: u64 = 300;

/// The steps that are left. One step is about the work of looking at one vertex's neighbours.
pub(super) struct Effort(u64);

impl Effort {
    pub(super) const fn new(steps: u64) -> Self {
        Self(steps)
    }

    /// The effort for a whole search.
    pub(super) fn for_squares(free_squares: u32) -> Self {
        if free_squares <= ALWAYS_DECIDED {
            Self::new(u64::MAX)
        } else {
            Self::new(BASE_EFFORT + EFFORT_PER_SQUARE * u64::from(free_squares))
        }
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
