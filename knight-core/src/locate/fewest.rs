//! The exact value of the game, by minimax search over every question.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use super::minimax::{Memo, Minimax};
use crate::distance::on_board;
use crate::{Board, Error, Square};

/// Some of the positions, one bit for each.
type PositionBits = u128;

/// The most squares on a board whose questions are all tried. Their splits then fit in 128 MB.
const MAX_AREA: u64 = 1 << 16;

/// The most questions that one search tries, over all its subsets: some seconds of work.
const MAX_EFFORT: u64 = 1 << 30;

/// The most verdicts that are remembered, which keeps them to about 100 MB.
const MAX_SETTLED: usize = 1 << 21;

/// The fewest questions that always find a knight known to be on one of `positions`, when any
/// square of `board` may be asked about. "Out of reach" counts as an answer.
///
/// Knowing more never hurts, so the value for some of a board's squares is a lower bound for the
/// whole board. The search is exponential in the result, so its effort is bounded.
///
/// # Errors
///
/// [`Error::OffBoard`] if a position is, [`Error::TooLarge`] past a board of 65,536 squares, and
/// [`Error::TooHard`] past 128 positions or after 2³⁰ questions have been tried.
///
/// # Examples
///
/// ```
/// use knight_core::{Board, locate::fewest_questions};
///
/// let board = Board::square(5)?;
/// let anywhere: Vec<_> = board.squares().collect();
/// assert_eq!(fewest_questions(board, &anywhere)?, 4);
/// # Ok::<(), knight_core::Error>(())
/// ```
pub fn fewest_questions(board: Board, positions: &[Square]) -> Result<u32, Error> {
    solve(board, positions, MAX_EFFORT)
}

fn solve(board: Board, positions: &[Square], effort: u64) -> Result<u32, Error> {
    board.storable(MAX_AREA)?;
    if positions.len() > PositionBits::BITS as usize {
        return Err(Error::TooHard);
    }
    positions.iter().try_for_each(|&position| board.require(position))?;

    let positions: BTreeSet<Square> = positions.iter().copied().collect();
    let splits: BTreeSet<_> = board.squares().map(|at| split(board, &positions, at)).collect();
    let splits: Vec<Vec<PositionBits>> = splits.into_iter().collect();
    // The groups of any split hold each position once, so their sum has every bit.
    let everything = splits[0].iter().sum();

    let memo = BoundedMemo { settled: BTreeMap::new(), effort };
    let mut minimax = Minimax { splits: &splits, memo };
    let mut questions = 0;
    while !minimax.can_finish(everything, questions) {
        questions += 1;
    }
    if minimax.memo.effort == 0 { Err(Error::TooHard) } else { Ok(questions) }
}

/// The positions grouped by their answer to `question`, in an order that ignores the answers.
fn split(board: Board, positions: &BTreeSet<Square>, question: Square) -> Vec<PositionBits> {
    let mut by_answer = BTreeMap::new();
    for (index, &position) in positions.iter().enumerate() {
        *by_answer.entry(on_board(board, position, question)).or_insert(0) |= 1 << index;
    }
    let mut groups: Vec<PositionBits> = by_answer.into_values().collect();
    groups.sort_unstable();
    groups
}

/// There are too many subsets for a table, so this keeps those that come up, within limits.
struct BoundedMemo {
    settled: BTreeMap<(PositionBits, u32), bool>,
    /// Once it is 0, every subset passes, so that the search ends at once with a void result.
    effort: u64,
}

impl Memo for BoundedMemo {
    type Subset = PositionBits;

    fn recall(&self, left: PositionBits, questions: u32) -> Option<bool> {
        // Asking about all but one of them, each in turn, always works.
        if left.count_ones() <= questions + 1 || self.effort == 0 {
            return Some(true);
        }
        self.settled.get(&(left, questions)).copied()
    }

    fn remember(&mut self, left: PositionBits, questions: u32, is_enough: bool) {
        if self.settled.len() < MAX_SETTLED {
            self.settled.insert((left, questions), is_enough);
        }
    }

    fn has_several(subset: PositionBits) -> bool {
        subset & subset.wrapping_sub(1) != 0
    }

    fn count_attempt(&mut self) {
        self.effort = self.effort.saturating_sub(1);
    }

    fn likeliest_to_fail(groups: impl Iterator<Item = PositionBits>) -> Option<PositionBits> {
        groups.max_by_key(|group| group.count_ones())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spent_effort_is_an_error_and_never_a_wrong_value() {
        let board = Board::square(5).unwrap();
        let anywhere: Vec<Square> = board.squares().collect();
        let results: Vec<_> = (0..24).map(|power| solve(board, &anywhere, 1 << power)).collect();
        assert!(results.iter().all(|result| matches!(result, Ok(4) | Err(Error::TooHard))));
        assert_eq!((results[0], results[23]), (Err(Error::TooHard), Ok(4)));
    }
}
