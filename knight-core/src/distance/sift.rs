//! Picks the few squares that matter out of a long list, and checks the rest on the way.

use crate::{Board, Error, Square};

/// Squares that are tested together. That hides the cost of a batch's one branch, and most
/// batches of a shuffled list still pass.
const BATCH: usize = 64;

/// The squares from `low` to `high` each way. Every coordinate is below 2³¹.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub(super) low: Square,
    pub(super) high: Square,
}

impl Bounds {
    /// The part of `board` that reaches `margin` past `squares` on every side.
    pub(super) fn around(board: Board, squares: &[Square], margin: u32) -> Result<Self, Error> {
        let last = Square::new(board.width() - 1, board.height() - 1);
        let (mut low, mut high) = (last, Square::new(0, 0));
        for &square in squares {
            board.require(square)?;
            low.x = low.x.min(square.x.saturating_sub(margin));
            low.y = low.y.min(square.y.saturating_sub(margin));
            high.x = high.x.max(square.x.saturating_add(margin)).min(last.x);
            high.y = high.y.max(square.y.saturating_add(margin)).min(last.y);
        }
        Ok(Self { low, high })
    }

    /// Hands `take` those of `squares` that are inside, and fails at one that is off `board`.
    ///
    /// A batch that is all on the board and all outside is passed over without a branch, which
    /// the compiler turns into vector code.
    pub(super) fn sift(
        self,
        board: Board,
        squares: &[Square],
        mut take: impl FnMut(Square),
    ) -> Result<(), Error> {
        let last = Square::new(board.width() - 1, board.height() - 1);
        let whole = Self { low: Square::new(0, 0), high: last };
        for batch in squares.chunks(BATCH) {
            // The sign bit is set if some square is off the board or inside these bounds.
            let signs = batch.iter().fold(0, |all, &at| all | whole.room(at) | !self.room(at));
            for &square in if signs < 0 { batch } else { &[] } {
                board.require(square)?;
                if self.room(square) >= 0 {
                    take(square);
                }
            }
        }
        Ok(())
    }

    /// Negative just if `square` is outside: then so is its distance in from one of the edges.
    #[inline]
    const fn room(self, Square { x, y }: Square) -> i32 {
        let Self { low, high } = self;
        let across = x.wrapping_sub(low.x) | high.x.wrapping_sub(x);
        (across | y.wrapping_sub(low.y) | high.y.wrapping_sub(y)) as i32
    }
}
