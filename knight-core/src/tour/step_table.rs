//! The steps of a tiled rectangle, from a table of a few hundred squares.
//!
//! A square's *step* is its number in the tour. The rectangle is a hub with lines of equal blocks
//! beside it, and a [`Segment::Repeat`] takes the same way through every block of a line. So from
//! one block to the next, the step of a given square changes by a constant: the length of that way.
//! The *folded* rectangle keeps only the hub and the blocks that touch it (see
//! [`tiling`](super::tiling)). A table of it, with those constants, numbers the whole rectangle.

use alloc::vec;
use alloc::vec::Vec;

use super::route::{Heading, Segment};
use super::tiling::Tiling;
use crate::Square;

/// One square of the folded rectangle.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct FoldedSquare {
    /// Its step in the block next to the hub.
    pub(super) step: i64,
    /// What the step gains with each block farther from the hub, left or right.
    pub(super) gain_x: i64,
    /// The same up or down.
    pub(super) gain_y: i64,
}

#[derive(Clone, Debug)]
pub(super) struct StepTable {
    pub(super) tiling: Tiling,
    /// The folded rectangle, row by row.
    pub(super) squares: Vec<FoldedSquare>,
}

impl StepTable {
    /// Numbers `route`, which covers exactly `tiling`, from `first_step` on.
    pub(super) fn new(tiling: Tiling, route: &[Segment], first_step: u64) -> Self {
        let area = tiling.columns.folded_len() * tiling.rows.folded_len();
        let mut table = Self { tiling, squares: vec![FoldedSquare::default(); area] };
        table.record(route, FoldedSquare { step: first_step as i64, ..FoldedSquare::default() });
        table
    }

    /// Enters the squares of `route`. `next` is what the first of them gets.
    fn record(&mut self, route: &[Segment], mut next: FoldedSquare) {
        for segment in route {
            match segment {
                Segment::Walk(squares) => {
                    for (step, &square) in (next.step..).zip(squares) {
                        let index = self.fold(square).0;
                        self.squares[index] = FoldedSquare { step, ..next };
                    }
                }
                Segment::Repeat(repeat) => {
                    let (mut nearest, mut gain) = (next, repeat.period as i64);
                    if repeat.heading == Heading::Homeward {
                        // The block next to the hub comes last, and each farther one earlier.
                        nearest.step += segment.len() as i64 - gain;
                        gain = -gain;
                    }
                    // A repeat within a repeat runs along the other axis, and keeps the outer gain.
                    if repeat.stride.dx == 0 {
                        nearest.gain_y = gain;
                    } else {
                        nearest.gain_x = gain;
                    }
                    self.record(&repeat.body, nearest);
                }
            }
            next.step += segment.len() as i64;
        }
    }

    /// The index of a square when folded, and its counts of blocks from the hub along x and y.
    #[inline]
    fn fold(&self, square: Square) -> (usize, u32, u32) {
        let (column, blocks_x) = self.tiling.columns.fold(square.x);
        let (row, blocks_y) = self.tiling.rows.fold(square.y);
        (row * self.tiling.columns.folded_len() + column, blocks_x, blocks_y)
    }

    /// The step of a square of the rectangle.
    #[inline]
    pub(super) fn step_of(&self, square: Square) -> u64 {
        let (index, blocks_x, blocks_y) = self.fold(square);
        let FoldedSquare { step, gain_x, gain_y } = self.squares[index];
        (step + gain_x * i64::from(blocks_x) + gain_y * i64::from(blocks_y)) as u64
    }
}
