//! Checks a sequence of squares against the rules, and names the first step that breaks one.

use alloc::vec;
use core::fmt;

use super::Kind;
use crate::{Board, Error, Square};

/// The first thing wrong with a would-be tour. Steps count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's sentence names its fields")]
pub enum Fault {
    /// `step` lands on `square`, which is off the board.
    OffBoard { step: u64, square: Square },
    /// `step` goes `from` one square `to` another that is not a knight's move away.
    NotAMove { step: u64, from: Square, to: Square },
    /// `step` lands on `square`, as step `first` did.
    Revisit { step: u64, square: Square, first: u64 },
    /// It ends after `steps` squares, and `missing` is the first that it never visits.
    Incomplete { steps: u64, missing: Square },
    /// It must be closed, but its `last` square is not a knight's move from its `first`.
    NotClosed { last: Square, first: Square },
    /// It was not checked, because the board is past [`Board::MAX_STORED_AREA`].
    Unchecked(Error),
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OffBoard { step, square } => write!(f, "step {step}: {square} is off the board"),
            Self::NotAMove { step, from, to } => {
                write!(f, "step {step}: {from} to {to} is not a knight's move")
            }
            Self::Revisit { step, square, first } => {
                write!(f, "step {step}: {square} was already visited at step {first}")
            }
            Self::Incomplete { steps, missing } => {
                write!(f, "the tour ends after {steps} squares and never visits {missing}")
            }
            Self::NotClosed { last, first } => {
                write!(f, "the last square, {last}, is not a knight's move from the first, {first}")
            }
            Self::Unchecked(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for Fault {}

/// Checks that `squares` is a tour of `board`. O(area) time and memory.
///
/// # Errors
///
/// The first [`Fault`].
///
/// # Examples
///
/// ```
/// use knight_core::tour::{Kind, validate};
/// use knight_core::{Board, Square};
///
/// let squares = [Square::new(0, 0), Square::new(1, 2), Square::new(2, 2)];
/// let fault = validate(Board::square(5)?, squares, Kind::Open).unwrap_err();
/// assert_eq!(fault.to_string(), "step 2: (1, 2) to (2, 2) is not a knight's move");
/// # Ok::<(), knight_core::Error>(())
/// ```
pub fn validate(
    board: Board,
    squares: impl IntoIterator<Item = Square>,
    kind: Kind,
) -> Result<(), Fault> {
    let area = board.storable(Board::MAX_STORED_AREA).map_err(Fault::Unchecked)?;
    // Each square's step plus one, so that zeroed memory means "not visited".
    let mut visits = vec![0_u32; area];
    let mut ends: Option<(Square, Square)> = None;
    let mut step = 0;
    for square in squares {
        if !board.contains(square) {
            return Err(Fault::OffBoard { step, square });
        }
        if let Some((_, from)) = ends.filter(|(_, from)| !from.attacks(square)) {
            return Err(Fault::NotAMove { step, from, to: square });
        }
        let visit = &mut visits[board.index(square)];
        if let Some(first) = visit.checked_sub(1) {
            return Err(Fault::Revisit { step, square, first: first.into() });
        }
        step += 1;
        *visit = step as u32;
        ends = Some((ends.map_or(square, |(first, _)| first), square));
    }
    if let Some((missing, _)) = board.squares().zip(visits).find(|&(_, visit)| visit == 0) {
        return Err(Fault::Incomplete { steps: step, missing });
    }
    match ends {
        Some((first, last)) if kind == Kind::Closed && !last.attacks(first) => {
            Err(Fault::NotClosed { last, first })
        }
        _ => Ok(()),
    }
}
