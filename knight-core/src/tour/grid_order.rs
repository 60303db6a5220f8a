//! Turns a grid of step numbers into the squares in visiting order.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;

use super::validate::Worded;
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

impl GridFault {
    /// The fault in words, with steps counted from `first_step` and each square written as `name`
    /// gives it. `Display` writes both as the library counts.
    pub fn naming<D: fmt::Display>(
        self,
        first_step: u64,
        name: impl Fn(Square) -> D,
    ) -> impl fmt::Display {
        let number = move |step: u64| step.saturating_add(first_step);
        Worded(move |f: &mut fmt::Formatter<'_>| match self {
            Self::OutOfRange { step, square } => {
                write!(f, "step {} at {} is past the last", number(step), name(square))
            }
            Self::Repeated { step, first, second } => {
                let (step, first, second) = (number(step), name(first), name(second));
                write!(f, "step {step} stands both at {first} and at {second}")
            }
            Self::Missing { step } => write!(f, "step {} is missing", number(step)),
            Self::Unchecked(error) => fmt::Display::fmt(&error, f),
        })
    }
}

impl fmt::Display for GridFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.naming(0, |square| square).fmt(f)
    }
}

impl core::error::Error for GridFault {}

/// The squares of a board in the order that a grid of steps gives them, at four bytes a square.
///
/// Whether they make a tour is for [`Problem::check`](super::Problem::check) to say.
///
/// # Examples
///
/// ```
/// use knight_core::tour::GridOrder;
/// use knight_core::{Board, Square};
///
/// // 1 . .
/// // . . 0
/// let order = GridOrder::new(Board::new(3, 2)?, [Some(1), None, None, None, None, Some(0)])?;
/// assert!(order.squares().eq([Square::new(2, 1), Square::new(0, 0)]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct GridOrder {
    /// Each step's square. The column takes the bits that the width needs, which at most doubles
    /// the area, so the top bits stay clear.
    ///
    /// ```text
    /// | 0 |     y     |   x   |
    ///                  x_bits
    /// ```
    packed: Vec<u32>,
    x_bits: u32,
}

/// No square. It is not 0, because a fresh page that is read before it is written faults twice.
const UNUSED: u32 = u32::MAX;

#[inline]
fn unpack(packed: u32, x_bits: u32) -> Square {
    Square::new(packed & ((1 << x_bits) - 1), packed >> x_bits)
}

impl GridOrder {
    /// Reads each square's step, row by row, with `None` for one that is blocked or not visited.
    /// O(area) time and memory.
    ///
    /// # Errors
    ///
    /// A [`GridFault`] unless the steps count from 0 with no repeat and no gap.
    pub fn new(
        board: Board,
        steps: impl IntoIterator<Item = Option<u64>>,
    ) -> Result<Self, GridFault> {
        let area = board.storable(Board::MAX_STORED_AREA).map_err(GridFault::Unchecked)?;
        let x_bits = board.width().next_power_of_two().trailing_zeros();
        let mut packed = vec![UNUSED; area];
        let mut steps = steps.into_iter();
        let mut count = 0;
        for y in 0..board.height() {
            for (x, step) in (0..board.width()).zip(&mut steps) {
                let Some(step) = step else { continue };
                let square = Square { x, y };
                let slot = usize::try_from(step).ok().and_then(|step| packed.get_mut(step));
                let slot = slot.ok_or(GridFault::OutOfRange { step, square })?;
                let earlier = core::mem::replace(slot, y << x_bits | x);
                if earlier != UNUSED {
                    return Err(GridFault::Repeated {
                        step,
                        first: unpack(earlier, x_bits),
                        second: square,
                    });
                }
                count += 1;
            }
        }
        // `count` different steps are 0 to `count` - 1, unless one of those is missing.
        if count < area {
            packed.truncate(count);
            if let Some(step) = packed.iter().position(|&square| square == UNUSED) {
                return Err(GridFault::Missing { step: step as u64 });
            }
        }
        Ok(Self { packed, x_bits })
    }

    /// The squares in visiting order.
    #[must_use]
    pub fn squares(
        &self,
    ) -> impl ExactSizeIterator<Item = Square> + DoubleEndedIterator + Clone + '_ {
        let x_bits = self.x_bits;
        self.packed.iter().map(move |&packed| unpack(packed, x_bits))
    }
}
