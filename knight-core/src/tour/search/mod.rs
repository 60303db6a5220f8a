//! The search for tours of any shape.

use alloc::vec::Vec;

use super::{Problem, Unsolved};
use crate::Square;

/// The squares of a tour in visiting order. `problem` has passed [`Problem::require_sound`].
pub(super) fn find(problem: &Problem) -> Result<Vec<Square>, Unsolved> {
    problem.board.storable(Problem::MAX_SEARCH_AREA)?;
    Err(Unsolved::Undecided)
}

impl Problem {
    /// The largest area that the general search takes.
    pub const MAX_SEARCH_AREA: u64 = 25_000_000;
}
