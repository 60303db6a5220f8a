//! The exact value of the game, by minimax search over every question.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use crate::distance::on_board;
use crate::{Board, Error, Square};

/// Some of the positions, one bit for each.
type Subset = u128;

/// The most squares on a board whose questions are all tried.
const MAX_AREA: u64 = 1 << 16;

/// The fewest questions that always find a knight known to be on one of `positions`, when any
/// square of `board` may be asked about. "Out of reach" counts as an answer.
///
/// Knowing more never hurts, so the value for some of a board's squares is a lower bound for the
/// whole board. The search is exponential in the result: values up to 4 take milliseconds, and 5
/// can take seconds.
///
/// # Errors
///
/// [`Error::OffBoard`] if a position is, and [`Error::TooLarge`] past 128 positions or a board of
/// 65,536 squares.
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
    board.storable(MAX_AREA)?;
    let (squares, limit) = (positions.len() as u64, Subset::BITS.into());
    if squares > limit {
        return Err(Error::TooLarge { squares, limit });
    }
    positions.iter().try_for_each(|&position| board.require(position))?;

    let positions: BTreeSet<Square> = positions.iter().copied().collect();
    let splits: BTreeSet<_> = board.squares().map(|at| split(board, &positions, at)).collect();
    let splits: Vec<_> = splits.into_iter().collect();
    let everything = splits[0].iter().sum();

    let mut search = Search { splits: &splits, settled: BTreeMap::new() };
    let mut questions = 0;
    while !search.can_finish(everything, questions) {
        questions += 1;
    }
    Ok(questions)
}

/// The positions grouped by their answer to `question`, in an order that ignores the answers.
fn split(board: Board, positions: &BTreeSet<Square>, question: Square) -> Vec<Subset> {
    let mut by_answer = BTreeMap::new();
    for (index, &position) in positions.iter().enumerate() {
        *by_answer.entry(on_board(board, position, question)).or_insert(0) |= 1 << index;
    }
    let mut parts: Vec<Subset> = by_answer.into_values().collect();
    parts.sort_unstable();
    parts
}

struct Search<'a> {
    splits: &'a [Vec<Subset>],
    settled: BTreeMap<(Subset, u32), bool>,
}

impl Search<'_> {
    fn can_finish(&mut self, left: Subset, questions: u32) -> bool {
        // Asking about all but one of them, each in turn, always works.
        if left.count_ones() <= questions + 1 {
            return true;
        }
        if questions == 0 {
            return false;
        }
        if let Some(&verdict) = self.settled.get(&(left, questions)) {
            return verdict;
        }
        let verdict = self.splits.iter().any(|split| {
            let mut parts = split.iter().map(|part| part & left);
            if questions == 1 {
                return parts.all(|part| part & part.wrapping_sub(1) == 0);
            }
            // The largest part is the likeliest to fail, so it goes first.
            let largest = parts.clone().max_by_key(|part| part.count_ones()).unwrap_or(left);
            largest != left
                && self.can_finish(largest, questions - 1)
                && parts.all(|part| self.can_finish(part, questions - 1))
        });
        self.settled.insert((left, questions), verdict);
        verdict
    }
}
