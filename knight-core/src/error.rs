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
    /// A source, or an end of a tour, is a blocked square.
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
    /// A count of paths could take more than [`MAX_WORK`](crate::count::MAX_WORK) operations.
    TooMuchWork,
    /// A count is past that limit only because its numbers are so long. It can be made with a
    /// modulus.
    TooManyDigits,
    /// The method does not take this piece. The text says what it needs.
    Unsupported(&'static str),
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
            Self::TooMuchWork => f.write_str("the count could take over 10^10 operations"),
            Self::TooManyDigits => {
                f.write_str("the count has so many digits that it could take over 10^10 operations")
            }
            Self::Unsupported(why) => f.write_str(why),
            Self::Blocked(square) => write!(f, "{square} is a blocked square"),
            Self::TooLarge { squares, limit } => {
                write!(f, "the board has {squares} squares, and the limit is {limit}")
            }
        }
    }
}

impl core::error::Error for Error {}
