//! The core's faults, told in the answer's own counting.

use knight_core::tour::{Fault, GridFault};
use knight_core::{Board, Leaper, MoveSet, Square};

use crate::values::Notation;

/// How an answer names a square.
#[derive(Clone, Copy)]
pub enum Naming {
    /// `x,y`, counted from `first`.
    Xy {
        first: u32,
    },
    /// `y,x`, counted from `first`.
    Yx {
        first: u32,
    },
    /// `row y col x`, counted from 1.
    RowCol,
    Chess,
}

/// What it takes to tell a fault.
pub struct Wording {
    pub board: Board,
    pub piece: MoveSet,
    pub naming: Naming,
    /// What the first step is called.
    pub first_step: u64,
    /// How many squares are not blocked.
    pub free: u64,
}

impl Wording {
    /// For a knight on the whole of `board`, with steps from 1.
    pub fn new(board: Board, naming: Naming) -> Self {
        Self { board, piece: Leaper::KNIGHT.into(), naming, first_step: 1, free: board.area() }
    }

    /// A coordinate that has wrapped comes out as it was written.
    pub fn name(&self, square: Square) -> String {
        let from = |first: u32| [square.x, square.y].map(|at| at.wrapping_add(first) as i32);
        match self.naming {
            Naming::Xy { first } => format!("{},{}", from(first)[0], from(first)[1]),
            Naming::Yx { first } => format!("{},{}", from(first)[1], from(first)[0]),
            Naming::RowCol => format!("row {} col {}", from(1)[1], from(1)[0]),
            Naming::Chess => {
                format!(
                    "{}{}",
                    Notation::Chess.column(square.x),
                    self.board.height().wrapping_sub(square.y)
                )
            }
        }
    }

    /// A step before the first has wrapped, and comes out as it was written.
    fn count(&self, step: u64) -> i64 {
        step.wrapping_add(self.first_step) as i64
    }

    pub fn grid_fault(&self, fault: GridFault) -> String {
        let board = self.board;
        match fault {
            GridFault::OutOfRange { step, square } => format!(
                "step {} at {} is not from {} to {}, as on the {board} board",
                self.count(step),
                self.name(square),
                self.count(0),
                self.count(board.area() - 1)
            ),
            other => other.naming(self.first_step, |square| self.name(square)).to_string(),
        }
    }

    /// `last` is the last square of the answer.
    pub fn fault(&self, fault: Fault, last: Option<Square>) -> String {
        let Self { board, ref piece, free, .. } = *self;
        let name = |square: Square| self.name(square);
        match (fault, last) {
            (Fault::OffBoard { step, square }, _) => {
                format!("step {}: {} is off the {board} board", self.count(step), name(square))
            }
            (Fault::NotClosed { last, first }, _) => format!(
                "step {}: the tour is not closed, as {} to {} is not a {piece}'s move",
                self.count(free - 1),
                name(last),
                name(first)
            ),
            (Fault::WrongStart { found, wanted }, _) => {
                format!(
                    "step {} is at {}, but must be at {}",
                    self.count(0),
                    name(found),
                    name(wanted)
                )
            }
            (Fault::WrongEnd { found, wanted }, _) => {
                format!("the last step is at {}, but must be at {}", name(found), name(wanted))
            }
            (Fault::Incomplete { steps, missing }, Some(last)) => format!(
                "the {piece} stops on {} after {steps} of {free} squares, and never visits {}",
                name(last),
                name(missing)
            ),
            (Fault::Incomplete { .. }, None) => "no square is visited".to_owned(),
            // No answer that was read has as many squares as such a board.
            (Fault::Unchecked(_), _) => format!("it is too short to cover the {board} board"),
            (other, _) => other.naming(piece, self.first_step, name).to_string(),
        }
    }
}
