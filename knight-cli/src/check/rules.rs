//! The rules of a tour, with faults told in the answer's own counting.

use knight_core::text::Word;
use knight_core::tour::{Fault, Kind, validate};
use knight_core::{Board, Square};

use super::Rejection;
use crate::input;

/// A word of an answer as a number.
#[inline]
pub fn number(word: &Word) -> Result<i32, Rejection> {
    let line = word.line();
    let number = input::integer(word)
        .map_err(|why| Rejection::Presentation(format!("line {line}: {why}")))?;
    i32::try_from(number)
        .map_err(|_| Rejection::Wrong(format!("line {line}: {number} is out of range")))
}

/// How an answer's reader counts.
#[derive(Clone, Copy)]
pub struct Counting {
    pub first_step: u64,
    pub first_coordinate: u32,
    /// Whether a square is told as its row and column rather than as `x,y`.
    pub row_first: bool,
}

impl Counting {
    pub const FROM_ONE: Self = Self { first_step: 1, first_coordinate: 1, row_first: false };

    pub fn name(self, square: Square) -> String {
        let [x, y] = [square.x, square.y].map(|at| at.wrapping_add(self.first_coordinate) as i32);
        if self.row_first { format!("row {y} col {x}") } else { format!("{x},{y}") }
    }

    /// The squares in the order that a row-major grid of step `numbers` gives them.
    pub fn order(self, board: Board, numbers: &[i32]) -> Result<Vec<Square>, Rejection> {
        const UNUSED: Square = Square::new(u32::MAX, u32::MAX);
        let steps = self.first_step as i32..(self.first_step + board.area()) as i32;
        let mut squares = vec![UNUSED; numbers.len()];
        for (square, &step) in board.squares().zip(numbers) {
            if !steps.contains(&step) {
                let (place, first, last) = (self.name(square), steps.start, steps.end - 1);
                return Err(Rejection::Wrong(format!(
                    "step {step} at {place} is not from {first} to {last}, as on the {board} board"
                )));
            }
            let earlier = std::mem::replace(&mut squares[(step - steps.start) as usize], square);
            if earlier != UNUSED {
                let (earlier, later) = (self.name(earlier), self.name(square));
                return Err(Rejection::Wrong(format!(
                    "step {step} stands both at {earlier} and at {later}"
                )));
            }
        }
        Ok(squares)
    }

    pub fn check(self, board: Board, squares: &[Square], kind: Kind) -> Result<(), Rejection> {
        validate(board, squares.iter().copied(), kind)
            .map_err(|fault| Rejection::Wrong(self.tell(board, fault)))
    }

    pub fn tell(self, board: Board, fault: Fault) -> String {
        let (name, count) =
            (|square: Square| self.name(square), |step: u64| step + self.first_step);
        match fault {
            Fault::OffBoard { step, square } => {
                format!("step {}: {} is off the {board} board", count(step), name(square))
            }
            Fault::NotAMove { step, from, to } => {
                format!(
                    "step {}: {} to {} is not a knight's move",
                    count(step),
                    name(from),
                    name(to)
                )
            }
            Fault::Revisit { step, square, first } => {
                format!(
                    "step {}: {} was already visited at step {}",
                    count(step),
                    name(square),
                    count(first)
                )
            }
            Fault::Incomplete { steps, missing } => {
                format!(
                    "it ends after {steps} squares of the {board} board, and never visits {}",
                    name(missing)
                )
            }
            Fault::NotClosed { last, first } => format!(
                "step {}: the tour is not closed, as {} to {} is not a knight's move",
                count(board.area() - 1),
                name(last),
                name(first)
            ),
            // No answer that was read has as many squares as such a board.
            Fault::Unchecked(_) => format!("it is too short to cover the {board} board"),
            other => other.to_string(),
        }
    }
}
