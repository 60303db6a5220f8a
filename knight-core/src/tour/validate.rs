//! Checks a sequence of squares against the rules, and names the first step that breaks one.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use super::problem::Ending;
use super::{Kind, Problem};
use crate::{Board, Error, Square};

/// The first thing wrong with a would-be tour. Steps count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)] // Each variant's sentence names its fields.
pub enum Fault {
    /// `step` lands on `square`, which is off the board.
    OffBoard { step: u64, square: Square },
    /// `step` goes `from` one square `to` another that is not a move away.
    NotAMove { step: u64, from: Square, to: Square },
    /// `step` lands on `square`, as step `first` did.
    Revisit { step: u64, square: Square, first: u64 },
    /// It ends after `steps` squares, and `missing` is the first that it never visits.
    Incomplete { steps: u64, missing: Square },
    /// It must be closed, but its `last` square is not a move from its `first`.
    NotClosed { last: Square, first: Square },
    /// `step` lands on `square`, which is blocked.
    Blocked { step: u64, square: Square },
    /// It starts on `found` instead of `wanted`.
    WrongStart { found: Square, wanted: Square },
    /// It ends on `found` instead of `wanted`.
    WrongEnd { found: Square, wanted: Square },
    /// It was not checked: the board is past [`Board::MAX_STORED_AREA`], or the problem is malformed.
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
            Self::Blocked { step, square } => write!(f, "step {step}: {square} is blocked"),
            Self::WrongStart { found, wanted } => write!(f, "it starts on {found}, not {wanted}"),
            Self::WrongEnd { found, wanted } => write!(f, "it ends on {found}, not {wanted}"),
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
    let problem = Problem::new(board);
    if kind == Kind::Closed { problem.closed() } else { problem }.check(squares)
}

/// For each square, by its index: 0 if it is not visited yet, [`BLOCKED`], or its step plus one.
enum Visits {
    Table(Vec<u32>),
    /// For a walk far too short for its board. A square that is left out has 0.
    Tree(BTreeMap<usize, u32>),
}

const BLOCKED: u32 = u32::MAX;

impl Visits {
    /// Room for up to `squares` of `area`, if that is known.
    fn new(area: usize, squares: Option<usize>) -> Self {
        /// An entry of the tree takes about as much memory as this many of the table.
        const TREE_COST: usize = 8;
        match squares {
            Some(squares) if squares < area / TREE_COST => Self::Tree(BTreeMap::new()),
            _ => Self::Table(vec![0; area]),
        }
    }

    #[inline]
    fn at(&mut self, index: usize) -> &mut u32 {
        match self {
            Self::Table(table) => &mut table[index],
            Self::Tree(tree) => tree.entry(index).or_insert(0),
        }
    }
}

impl Problem {
    /// Checks that `squares` is a tour that answers this problem.
    ///
    /// Time and memory are O(area). Where the iterator tells its length, they follow that instead,
    /// so a few squares cost little on any board.
    ///
    /// # Errors
    ///
    /// The first [`Fault`].
    pub fn check(&self, squares: impl IntoIterator<Item = Square>) -> Result<(), Fault> {
        let Self { board, piece, .. } = *self;
        let area = board.storable(Board::MAX_STORED_AREA).map_err(Fault::Unchecked)?;
        self.require_sound().map_err(Fault::Unchecked)?;
        let squares = squares.into_iter();
        let most = squares.size_hint().1.and_then(|most| most.checked_add(self.blocked.len()));
        let mut visits = Visits::new(area, most);
        for &square in &self.blocked {
            *visits.at(board.index(square)) = BLOCKED;
        }
        let mut ends: Option<(Square, Square)> = None;
        let mut step = 0;
        for square in squares {
            if !board.contains(square) {
                return Err(Fault::OffBoard { step, square });
            }
            match (ends, self.start) {
                (None, Some(wanted)) if wanted != square => {
                    return Err(Fault::WrongStart { found: square, wanted });
                }
                (Some((_, from)), _) if !piece.attacks(from, square) => {
                    return Err(Fault::NotAMove { step, from, to: square });
                }
                _ => {}
            }
            let visit = visits.at(board.index(square));
            match *visit {
                0 => step += 1,
                BLOCKED => return Err(Fault::Blocked { step, square }),
                seen => return Err(Fault::Revisit { step, square, first: (seen - 1).into() }),
            }
            *visit = step as u32;
            ends = Some((ends.map_or(square, |(first, _)| first), square));
        }
        // No square was visited twice, so the count shows whether any is left.
        if step < (area - self.blocked.len()) as u64 {
            if let Some(missing) =
                board.squares().find(|&square| *visits.at(board.index(square)) == 0)
            {
                return Err(Fault::Incomplete { steps: step, missing });
            }
        }
        match (ends, self.ending) {
            (Some((first, last)), Ending::Closed) if !piece.attacks(last, first) => {
                Err(Fault::NotClosed { last, first })
            }
            (Some((_, found)), Ending::At(wanted)) if found != wanted => {
                Err(Fault::WrongEnd { found, wanted })
            }
            _ => Ok(()),
        }
    }
}
