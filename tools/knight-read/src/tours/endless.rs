//! Tells a long tour from a text that has no end, such as the output of a solver in a loop.

use itertools::Itertools;
use knight_core::Board;

use super::Hints;

/// So many cells are always read.
pub const PATIENCE: usize = 1 << 18;
/// The cells of the longest list, which returns to its start.
pub const MAX_CELLS: usize = 2 * Board::MAX_STORED_AREA as usize + 2;

/// Whether to give up on `cells`, which should all belong to one tour.
pub fn is_endless(
    cells: impl DoubleEndedIterator<Item = i32> + ExactSizeIterator,
    hints: Option<&Hints>,
) -> bool {
    /// The most cells that a wordy list spends on a square.
    const PER_SQUARE: u64 = 16;
    const WINDOW: usize = 1 << 16;
    let (count, latest) = (cells.len(), cells.rev().take(WINDOW).collect_vec());
    // The numbers of the steps keep changing even while the squares go in circles.
    let has_counters = hints.is_some_and(|hints| !hints.may_count_along_row());
    let is_counter = |run: &&[i32]| has_counters && run[1..].contains(&run[0].wrapping_sub(1));
    let others = latest.windows(9).filter(|run| !is_counter(run)).map(|run| run[0]);
    let repeats = others.tuple_windows::<(_, _)>().unique().count() < WINDOW / 64;
    let board = hints.and_then(|hints| hints.board);
    count > MAX_CELLS
        || board.is_some_and(|board| count as u64 > PER_SQUARE * board.area())
        || (repeats && hints.is_none_or(|hints| hints.blocked.is_empty()))
}
