//! The way from a square to its step.
//!
//! From one block to the next, the step of a given square changes by a constant. So a table of the
//! hub and the blocks that touch it, with those constants, numbers the whole board.

use alloc::vec;
use alloc::vec::Vec;
use core::array;

use super::Tour;
use super::route::{Heading, Part};
use super::tiling::{Axis, BLOCK, Tiling};
use crate::{Board, Square};

const LANES: usize = BLOCK as usize;

/// What a square's step gains for each block farther from the hub, along each axis.
#[derive(Clone, Copy, Debug, Default)]
struct Slope {
    x: i64,
    y: i64,
}

#[derive(Clone, Debug)]
pub(super) struct Numbering {
    tiling: Tiling,
    /// The folded board, row by row.
    steps: Vec<i64>,
    /// Laid out as `steps`, or empty for a tour that repeats nothing.
    slopes: Vec<Slope>,
}

impl Numbering {
    pub(super) fn new(tiling: Tiling, route: &[Part]) -> Self {
        let area = tiling.columns.folded_len() * tiling.rows.folded_len();
        let mut numbering =
            Self { tiling, steps: vec![0; area], slopes: vec![Slope::default(); area] };
        numbering.record(route, 0, Slope::default());
        numbering
    }

    pub(super) fn of_walk(board: Board, squares: &[Square]) -> Self {
        let mut steps = vec![Tour::BLOCKED as i64; board.area() as usize];
        for (step, &square) in (0..).zip(squares) {
            steps[board.index(square)] = step;
        }
        Self { tiling: Tiling::undivided(board), steps, slopes: Vec::new() }
    }

    fn record(&mut self, parts: &[Part], mut first_step: i64, slope: Slope) {
        for part in parts {
            match part {
                Part::Walk(squares) => {
                    for (step, square) in (first_step..).zip(squares) {
                        let cell =
                            self.row_start(square.y).0 + self.tiling.columns.fold(square.x).0;
                        (self.steps[cell], self.slopes[cell]) = (step, slope);
                    }
                }
                Part::Repeat(repeat) => {
                    let period = repeat.period as i64;
                    let (wait, gain) = match repeat.heading {
                        Heading::Outward => (0, period),
                        Heading::Homeward => (part.len() as i64 - period, -period),
                    };
                    let slope = match repeat.stride.dx {
                        0 => Slope { y: gain, ..slope },
                        _ => Slope { x: gain, ..slope },
                    };
                    self.record(&repeat.body, first_step + wait, slope);
                }
            }
            first_step += part.len() as i64;
        }
    }

    pub(super) const fn columns(&self) -> Axis {
        self.tiling.columns
    }

    /// The first cell of row `y` when folded, and its count of blocks from the hub.
    #[inline]
    fn row_start(&self, y: u32) -> (usize, u32) {
        let (row, blocks) = self.tiling.rows.fold(y);
        (row * self.tiling.columns.folded_len(), blocks)
    }

    #[inline]
    fn unfold(&self, cell: usize, blocks_x: u32, blocks_y: u32) -> i64 {
        let slope = self.slopes.get(cell).copied().unwrap_or_default();
        self.steps[cell] + slope.x * i64::from(blocks_x) + slope.y * i64::from(blocks_y)
    }

    #[inline]
    pub(super) fn step_of(&self, square: Square) -> u64 {
        let (row_start, blocks_y) = self.row_start(square.y);
        let (column, blocks_x) = self.tiling.columns.fold(square.x);
        self.unfold(row_start + column, blocks_x, blocks_y) as u64
    }

    /// Writes row `y` of a board whose steps fit in 32 bits.
    pub(super) fn fill_row(&self, y: u32, row: &mut [u32]) {
        let (row_start, blocks_y) = self.row_start(y);
        let columns = self.tiling.columns;
        let (left, rest) = row.split_at_mut(columns.hub_start() as usize);
        let (hub, right) = rest.split_at_mut(columns.hub as usize);

        let hub_start = row_start + columns.folded_hub_start();
        let fill_blocks = |steps: &mut [u32], cell: usize, leftmost: u32, direction: i64| {
            let first = array::from_fn(|lane| self.unfold(cell + lane, leftmost, blocks_y) as u32);
            let gain = array::from_fn(|lane| (direction * self.slopes[cell + lane].x) as u32);
            fill_progression(steps, &first, &gain);
        };
        // Strictly left to right: the memory prefetcher follows one unbroken stream best.
        if columns.before > 0 {
            fill_blocks(left, row_start, columns.before - 1, -1);
        }
        for (cell, step) in (hub_start..).zip(hub.iter_mut()) {
            *step = self.unfold(cell, 0, blocks_y) as u32;
        }
        if columns.after > 0 {
            fill_blocks(right, hub_start + hub.len(), 0, 1);
        }
    }
}

/// Each block is one vector store and one vector add. A negative gain is a wrapping one.
///
/// Inlined, the lanes arrive as eight scalars, and the compiler leaves them so.
#[inline(never)]
fn fill_progression(cells: &mut [u32], first: &[u32; LANES], gain: &[u32; LANES]) {
    let mut steps = *first;
    for block in cells.chunks_exact_mut(LANES) {
        for lane in 0..LANES {
            block[lane] = steps[lane];
            steps[lane] = steps[lane].wrapping_add(gain[lane]);
        }
    }
}
