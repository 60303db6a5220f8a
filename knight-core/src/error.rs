//! What can be wrong with a request.

use core::fmt;

use crate::{Board, Square};

/// A request that is malformed or past a limit. "No path" and "no tour" are answers, not these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// A side is 0 or longer than [`Board::MAX_SIDE`].
    BadSide(u32),
    /// The square is not on the board.
    OffBoard(Square),
    /// A search was asked to start on a blocked square.
    Blocked(Square),
    /// The work would store a board that has more squares than its limit.
    TooLarge {
        /// The board's area.
        squares: u64,
        /// The largest area that is accepted.
        limit: u64,
    },
    /// An exact search is past its limit on positions or on effort.
    TooHard,
    /// A count is too large for the arithmetic that was chosen.
    Overflow,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadSide(side) => {
                write!(f, "a side must be from 1 to {}, not {side}", Board::MAX_SIDE)
            }
            Self::OffBoard(square) => write!(f, "{square} is off the board"),
            Self::TooHard => f.write_str("the problem is too hard for exact search"),
            Self::Overflow => f.write_str("the count is too large for its type"),
            Self::Blocked(square) => write!(f, "the source {square} is blocked"),
            Self::TooLarge { squares, limit } => {
                write!(f, "the board has {squares} squares, and the limit is {limit}")
            }
        }
    }
}

impl core::error::Error for Error {}
