//! Turns a grid of step numbers into the squares in visiting order.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use crate::{Board, Error, Square};

/// Why a grid does not number its squares 0, 1, 2 and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)] // Each variant's sentence names its fields.
pub enum GridFault {
    /// `square` has `step`, and the board has too few squares for that.
    OutOfRange { step: u64, square: Square },
    /// `step` stands on two squares, `first` and `second`.
    Repeated { step: u64, first: Square, second: Square },
    /// No square has `step`, though one has a later step.
    Missing { step: u64 },
    /// It was not read: the board is past [`Board::MAX_STORED_AREA`].
    Unchecked(Error),
}

impl fmt::Display for GridFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OutOfRange { step, square } => {
                write!(f, "step {step} at {square} is past the last")
            }
            Self::Repeated { step, first, second } => {
                write!(f, "step {step} stands both at {first} and at {second}")
            }
            Self::Missing { step } => write!(f, "step {step} is missing"),
            Self::Unchecked(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for GridFault {}

/// The squares of `board` in the order that a grid gives them. O(area) time and memory.
///
/// `steps` has each square's step, row by row, or `None` for one that is blocked or not visited.
/// Whether the squares make a tour is for [`Problem::check`](super::Problem::check) to say.
///
/// # Errors
///
/// A [`GridFault`] unless the steps count from 0 with no repeat and no gap.
///
/// # Examples
///
/// ```
/// use knight_core::tour::order_of_grid;
/// use knight_core::{Board, Square};
///
/// // 1 . .
/// // . . 0
/// let steps = [Some(1), None, None, None, None, Some(0)];
/// let squares = order_of_grid(Board::new(3, 2)?, steps)?;
/// assert_eq!(squares, [Square::new(2, 1), Square::new(0, 0)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn order_of_grid(
    board: Board,
    steps: impl IntoIterator<Item = Option<u64>>,
) -> Result<Vec<Square>, GridFault> {
    /// It is on no board.
    const UNUSED: Square = Square::new(u32::MAX, u32::MAX);
    let area = board.storable(Board::MAX_STORED_AREA).map_err(GridFault::Unchecked)?;
    let mut squares = vec![UNUSED; area];
    let mut steps = steps.into_iter();
    let mut count = 0;
    for y in 0..board.height() {
        for (x, step) in (0..board.width()).zip(&mut steps) {
            let Some(step) = step else { continue };
            let square = Square::new(x, y);
            let slot = usize::try_from(step).ok().and_then(|step| squares.get_mut(step));
            let first =
                core::mem::replace(slot.ok_or(GridFault::OutOfRange { step, square })?, square);
            if first != UNUSED {
                return Err(GridFault::Repeated { step, first, second: square });
            }
            count += 1;
        }
    }
    // `count` different steps are 0 to `count` - 1, unless one of those is missing.
    if count < area {
        squares.truncate(count);
        if let Some(step) = squares.iter().position(|&square| square == UNUSED) {
            return Err(GridFault::Missing { step: step as u64 });
        }
    }
    Ok(squares)
}
