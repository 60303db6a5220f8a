//! The guessing game: find a hidden knight by asking how many moves it needs to reach a square.
//!
//! [`locate`] plays it on a square board. The first answer leaves a ring of positions, the second
//! cuts the ring into small clusters, and three more finish a cluster. [`Proof`] plays that
//! strategy against every position, and [`fewest_questions`] finds what no strategy can beat.
//! [`Adversary`] plays the other side, on an [`Arena`].

mod adversary;
mod arena;
mod cluster;
mod cut;
mod endgame;
mod fewest;
mod hardness;
mod minimax;
mod plan;
mod proof;
mod referee;
mod search;

use core::fmt;

use crate::Square;
pub use adversary::Adversary;
pub use arena::{Arena, RefusedSide};
pub use fewest::fewest_questions;
use plan::Plan;
pub use proof::{Part, Proof, ProofError, Report};

/// The longest side that [`locate`] takes.
pub const MAX_SIDE: u32 = 1_000_000;

/// Whoever knows where the knight is. Any `FnMut(Square) -> u32` is one.
pub trait Oracle {
    /// The fewest moves that take the knight to `square`, which is on the board.
    fn distance_to(&mut self, square: Square) -> u32;
}

impl<F: FnMut(Square) -> u32> Oracle for F {
    fn distance_to(&mut self, square: Square) -> u32 {
        self(square)
    }
}

/// Why a game ended without a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LocateError {
    /// The side is 0 or past [`MAX_SIDE`], or it is 2 or 3, where some squares are out of reach.
    BadSide(u32),
    /// No position fits all the answers.
    Contradiction,
}

impl fmt::Display for LocateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadSide(side) => {
                write!(f, "the side must be 1 or from 4 to {MAX_SIDE}, not {side}")
            }
            Self::Contradiction => f.write_str("no position fits all the answers"),
        }
    }
}

impl core::error::Error for LocateError {}

/// Finds the knight on a board of `side` by `side` squares, in O(`side`) time and memory.
///
/// It stops as soon as one position is left. That takes at most 3 questions for a side of 4,
/// 4 for a side of 5, and 5 for every side from 6 to 2000, and no strategy has a better worst
/// case. On larger boards the square is always right, and [`Proof`] gives the count.
///
/// # Errors
///
/// [`LocateError::BadSide`] before any question, and [`LocateError::Contradiction`] as soon as
/// the answers rule out every position.
///
/// # Examples
///
/// ```
/// use knight_core::{Board, Square, distance, locate::locate};
///
/// let (board, knight) = (Board::square(1000)?, Square::new(271, 828));
/// let mut questions = 0;
/// let mut oracle = |square| {
///     questions += 1;
///     distance::between(board, knight, square).unwrap().unwrap()
/// };
/// assert_eq!(locate(1000, &mut oracle), Ok(knight));
/// assert!(questions <= 5);
/// # Ok::<(), knight_core::Error>(())
/// ```
pub fn locate(side: u32, oracle: &mut impl Oracle) -> Result<Square, LocateError> {
    let arena = Arena::new(side)?;
    let first_answer = arena.ask_opening(oracle);
    Plan::new(arena, first_answer).play(oracle).ok_or(LocateError::Contradiction)
}
