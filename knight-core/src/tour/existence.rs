//! Which tours exist, in O(1). The closed case is the theorem of Schwenk, "Which rectangular
//! chessboards have a knight's tour?" (1991).

use core::fmt;

use crate::{Board, Error, Square};

/// What is asked of a tour's last square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// It may be anywhere. A closed tour is an open one too.
    Open,
    /// It is a knight's move from the first.
    Closed,
}

/// The reason that a tour does not exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Obstacle {
    /// Both sides are odd, and the tour is closed or starts off the corners' colour.
    ColourParity,
    /// A side is 1 or 2.
    TooNarrow,
    /// A side is 4, and the tour is closed or starts in one of the two inner rows.
    InnerRow,
    /// One of the few small boards, or starts on one, that only exhaustive search rules out.
    SmallException,
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::ColourParity => {
                "both sides are odd and every move changes colour, so every tour is open, with \
                 both ends on the corners' colour"
            }
            Self::TooNarrow => "a board one or two squares wide is too narrow",
            Self::InnerRow => {
                "on a board four squares wide every tour is open, with both ends in the two outer \
                 lines and neither in an inner one"
            }
            Self::SmallException => {
                "this is one of the few small cases that exhaustive search rules out"
            }
        })
    }
}

/// Why no tour of this kind starts at `start`, or `None` where one does. O(1).
///
/// # Errors
///
/// [`Error::OffBoard`] if `start` is.
///
/// # Examples
///
/// ```
/// use knight_core::tour::{Kind, Obstacle, obstacle};
/// use knight_core::{Board, Square};
///
/// let (board, corner) = (Board::square(5)?, Square::new(0, 0));
/// assert_eq!(obstacle(board, corner, Kind::Open)?, None);
/// assert_eq!(obstacle(board, corner, Kind::Closed)?, Some(Obstacle::ColourParity));
/// # Ok::<(), knight_core::Error>(())
/// ```
pub fn obstacle(board: Board, start: Square, kind: Kind) -> Result<Option<Obstacle>, Error> {
    board.require(start)?;
    let lying = if board.width() < board.height() { start.transposed() } else { start };
    let closed = kind == Kind::Closed;
    Ok(match (board.short_side(), board.long_side(), lying.x, lying.y) {
        (1, 1, ..) if !closed => None,
        (1 | 2, ..) => Some(Obstacle::TooNarrow),
        _ if board.area() % 2 == 1 && (closed || !start.is_even()) => Some(Obstacle::ColourParity),
        (3, 3 | 5 | 6, ..) | (4, 4, ..) | (3, 7, 3, 1) | (3, 8, 2 | 5, 1) => {
            Some(Obstacle::SmallException)
        }
        (3, 8, ..) if closed => Some(Obstacle::SmallException),
        (4, _, _, line) | (3, 4, line, _) if closed || is_inner(line) => Some(Obstacle::InnerRow),
        _ => None,
    })
}

/// Whether `line` is one of the middle two across a board four wide.
pub(super) const fn is_inner(line: u32) -> bool {
    matches!(line, 1 | 2)
}
