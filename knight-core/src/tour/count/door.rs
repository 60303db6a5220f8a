//! What a [`Problem`] offers of counting.

use super::workers::{Alone, Workers};
use crate::Error;
use crate::count::Arithmetic;
use crate::tour::Problem;

impl Problem {
    /// The largest area that [`Problem::count`] takes.
    pub const MAX_COUNT_AREA: u64 = super::MAX_AREA;

    /// The most squares on the frontier of [`Problem::count`]. A knight needs twice the short side
    /// and one, and an open tour one more: so 8 × n fits if closed, and 7 × n if open.
    pub const MAX_COUNT_FRONTIER: usize = super::plan::MAX_FRONTIER;

    /// Counts the tours without listing them. A tour and its reverse are two, but closed tours with
    /// no given start count once for each cycle.
    ///
    /// The number of operations is linear in the board's length, and exponential in its width.
    ///
    /// # Errors
    ///
    /// At once: [`Error::OffBoard`] or [`Error::Blocked`] for a bad square, [`Error::TooLarge`]
    /// past [`Problem::MAX_COUNT_AREA`], and [`Error::TooHard`] past
    /// [`Problem::MAX_COUNT_FRONTIER`]. Later, [`Error::Overflow`] if the count does not fit, or
    /// that of some unfinished tours on the way to it.
    ///
    /// # Examples
    ///
    /// ```
    /// use knight_core::count::U64;
    /// use knight_core::tour::Problem;
    /// use knight_core::{Board, Square};
    ///
    /// assert_eq!(Problem::new(Board::square(6)?).closed().count(U64)?, 9862);
    /// assert_eq!(Problem::new(Board::square(5)?).from(Square::new(0, 0)).count(U64)?, 304);
    /// # Ok::<(), knight_core::Error>(())
    /// ```
    pub fn count<A>(&self, arithmetic: A) -> Result<A::Number, Error>
    where
        A: Arithmetic + Sync,
        A::Number: Send + Sync,
    {
        self.count_with(arithmetic, &Alone)
    }

    /// As [`Problem::count`], but `workers` do the work and hear of its progress.
    ///
    /// # Errors
    ///
    /// As [`Problem::count`].
    pub fn count_with<A>(&self, arithmetic: A, workers: &impl Workers) -> Result<A::Number, Error>
    where
        A: Arithmetic + Sync,
        A::Number: Send + Sync,
    {
        super::tours(&self.demand, &arithmetic, workers)
    }
}
