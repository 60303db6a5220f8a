//! The way from a square to its step.

use alloc::vec::Vec;

use super::Tour;
use super::fill::fill;
use super::step_table::StepTable;
use super::tiling::BLOCK;
use crate::{Board, Square};

/// What a stored grid holds for a square that the tour leaves out.
const BLOCKED: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(super) enum Numbering {
    /// The tables of up to five rectangles that make up the board.
    Tiled(Vec<StepTable>),
    /// Every square's step, row by row, for a tour that repeats nothing.
    Stored(Board, Vec<u32>),
}

impl Numbering {
    pub(super) fn of_walk(board: Board, squares: &[Square]) -> Self {
        let mut steps = alloc::vec![BLOCKED; board.area() as usize];
        for (step, &square) in (0..).zip(squares) {
            steps[board.index(square)] = step;
        }
        Self::Stored(board, steps)
    }

    /// The step of a square of the board, or [`Tour::BLOCKED`].
    #[inline]
    pub(super) fn step_of(&self, square: Square) -> u64 {
        match self {
            Self::Tiled(tables) => table_of(tables, square).step_of(square),
            Self::Stored(board, steps) => match steps[board.index(square)] {
                BLOCKED => Tour::BLOCKED,
                step => step.into(),
            },
        }
    }

    /// The column up to which, from `square` on along its row, steps that lie a block apart differ
    /// by constants. That holds trivially for one block.
    pub(super) fn stretch_end(&self, square: Square) -> u32 {
        match self {
            Self::Tiled(tables) => table_of(tables, square).tiling.columns.stretch_end(square.x),
            Self::Stored(board, _) => board.width().min(square.x + BLOCK),
        }
    }

    /// Writes every step to `grid`, whose rows are `width` long.
    pub(super) fn fill(&self, grid: &mut [u32], width: usize) {
        match self {
            Self::Tiled(tables) => fill(tables, grid, width),
            Self::Stored(_, steps) => grid.copy_from_slice(steps),
        }
    }
}

/// The table that covers a square of the board. The last needs no test, and is often the only one.
#[inline]
fn table_of(tables: &[StepTable], square: Square) -> &StepTable {
    let mut which = 0;
    while which + 1 < tables.len() && !tables[which].tiling.contains(square) {
        which += 1;
    }
    &tables[which]
}
