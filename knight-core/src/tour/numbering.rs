//! The way from a square to its *step*, its number in the tour: for one square, a row or a grid.
//!
//! A tour that was searched for stores every step. A built one is made of rectangles, each a hub
//! with lines of equal blocks beside it, and a [`Segment::Repeat`] takes the same way through every
//! block of a line. So from one block to the next, the step of a given square changes by a
//! constant, its *gain*: the length of that way. Along a row:
//!
//! ```text
//!   | a  b  … | a+p  b+q  … | a+2p  b+2q  … |   hub   | c  d  … | c+r  d+s  … |
//! ```
//!
//! The *folded* rectangle keeps only the hub and the blocks that touch it (see
//! [`tiling`](super::tiling)). A table of its few hundred steps and gains numbers the whole one.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::route::{Heading, Segment};
use super::tiling::{BLOCK, Tiling};
use crate::{Board, Square};

/// The step of a square that the tour leaves out.
pub(super) const NO_STEP: u64 = u64::MAX;
/// What a stored grid holds for such a square.
const BLOCKED: u32 = u32::MAX;

const PERIOD: usize = BLOCK as usize;

#[derive(Clone, Debug)]
pub(super) enum Numbering {
    /// The tables of up to five rectangles that make up the board.
    Tiled(Vec<StepTable>),
    /// Every square's step, row by row, for a tour that repeats nothing.
    Stored(Board, Vec<u32>),
}

impl Numbering {
    pub(super) fn of_walk(board: Board, squares: &[Square]) -> Self {
        let mut steps = vec![BLOCKED; board.area() as usize];
        for (step, &square) in (0..).zip(squares) {
            steps[board.index(square)] = step;
        }
        Self::Stored(board, steps)
    }

    /// The step of a square of the board, or [`NO_STEP`].
    #[inline]
    pub(super) fn step_of(&self, square: Square) -> u64 {
        match self {
            Self::Tiled(tables) => table_of(tables, square).step_of(square),
            Self::Stored(board, steps) => match steps[board.index(square)] {
                BLOCKED => NO_STEP,
                step => step.into(),
            },
        }
    }

    /// The column up to which, from `square` on along its row, steps that lie a block apart differ
    /// by constants. That holds trivially for one block.
    fn stretch_end(&self, square: Square) -> u32 {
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

/// One square of the folded rectangle.
#[derive(Clone, Copy, Debug, Default)]
struct FoldedSquare {
    /// Its step in the block next to the hub.
    step: i64,
    /// What the step gains with each block farther from the hub, left or right.
    gain_x: i64,
    /// The same up or down.
    gain_y: i64,
}

/// The steps of one tiled rectangle.
#[derive(Clone, Debug)]
pub(super) struct StepTable {
    tiling: Tiling,
    /// The folded rectangle, row by row.
    squares: Vec<FoldedSquare>,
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
    fn step_of(&self, square: Square) -> u64 {
        let (index, blocks_x, blocks_y) = self.fold(square);
        let FoldedSquare { step, gain_x, gain_y } = self.squares[index];
        (step + gain_x * i64::from(blocks_x) + gain_y * i64::from(blocks_y)) as u64
    }
}

/// One row of the numbered grid, at one addition for each square.
///
/// A row falls into a few stretches. Within one, a square's step is that of the square a block to
/// its left plus a constant, which depends only on the column within the block.
pub(super) struct Row<'a> {
    numbering: &'a Numbering,
    y: u32,
    width: u32,
    /// The columns that are left of the current stretch.
    stretch: Range<u32>,
    /// By column modulo a block: the next step there, and what the one after gains on it.
    steps: [u64; PERIOD],
    gains: [u64; PERIOD],
}

impl<'a> Row<'a> {
    pub(super) fn new(numbering: &'a Numbering, y: u32, width: u32) -> Self {
        let zeros = [0; PERIOD];
        Self { numbering, y, width, stretch: 0..0, steps: zeros, gains: zeros }
    }

    #[cold]
    fn begin_stretch(&mut self) {
        let start = self.stretch.end;
        if start == self.width {
            return;
        }
        self.stretch = start..self.numbering.stretch_end(Square::new(start, self.y));
        let step = |x: u32| self.numbering.step_of(Square::new(x, self.y));
        for x in self.stretch.clone().take(PERIOD) {
            let column = (x % BLOCK) as usize;
            self.steps[column] = step(x);
            if self.stretch.contains(&(x + BLOCK)) {
                self.gains[column] = step(x + BLOCK).wrapping_sub(self.steps[column]);
            }
        }
    }
}

impl Iterator for Row<'_> {
    type Item = u64;

    #[inline]
    fn next(&mut self) -> Option<u64> {
        if self.stretch.is_empty() {
            self.begin_stretch();
        }
        let column = (self.stretch.next()? % BLOCK) as usize;
        let step = self.steps[column];
        self.steps[column] = step.wrapping_add(self.gains[column]);
        Some(step)
    }

    fn nth(&mut self, skipped: usize) -> Option<u64> {
        let x = self.stretch.start + skipped.min(self.len()) as u32;
        self.stretch = x..x;
        self.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = (self.width - self.stretch.start) as usize;
        (left, Some(left))
    }
}

impl ExactSizeIterator for Row<'_> {}

/// Writes the rectangles of `tables` to `grid`, whose rows are `width` long.
///
/// It goes row by row and from left to right, because the memory prefetcher follows one unbroken
/// stream best.
fn fill(tables: &[StepTable], grid: &mut [u32], width: usize) {
    let mut writers: Vec<RowWriter> = Vec::new();
    for table in tables {
        let columns = table.tiling.columns;
        if (columns.hub_end - columns.hub_start) as usize == width {
            RowWriter::new(table).write_narrow(grid);
            continue;
        }
        let left_edge = columns.span().start;
        let place = writers.partition_point(|other| other.tiling.columns.span().start < left_edge);
        writers.insert(place, RowWriter::new(table));
    }
    if writers.is_empty() {
        return;
    }
    for (y, row) in (0..).zip(grid.chunks_exact_mut(width)) {
        for writer in &mut writers {
            if writer.tiling.rows.span().contains(&y) {
                writer.write(y, row);
            }
        }
    }
}

/// A [`StepTable`] in 32 bits, with each field in a list of its own so that sums are vectorised.
///
/// A block then costs one vector addition and one vector store. A grid's steps fit in 32 bits, so
/// all the arithmetic may wrap at 32 bits, and a negative gain is just a large one.
struct RowWriter {
    tiling: Tiling,
    /// Each folded square's step in the leftmost block that folds onto it.
    leftmost: Vec<u32>,
    /// What that step gains with each block to the right.
    rightward: Vec<u32>,
    /// What it gains with each block farther from the hub, up or down.
    gains_y: Vec<u32>,
    /// `leftmost` for the row that is being written.
    steps: Vec<u32>,
}

impl RowWriter {
    fn new(table: &StepTable) -> Self {
        let columns = table.tiling.columns;
        let (mut leftmost, mut rightward, mut gains_y) = (Vec::new(), Vec::new(), Vec::new());
        for folded_row in table.squares.chunks(columns.folded_len()) {
            for (column, folded) in folded_row.iter().enumerate() {
                // Left of the hub, the leftmost block is the farthest, and rightward is nearer.
                let is_left = column < columns.folded_hub_start();
                let (blocks, sign) = if is_left { (columns.before - 1, -1) } else { (0, 1) };
                leftmost.push((folded.step + folded.gain_x * i64::from(blocks)) as u32);
                rightward.push((folded.gain_x * sign) as u32);
                gains_y.push(folded.gain_y as u32);
            }
        }
        let steps = vec![0; columns.folded_len()];
        Self { tiling: table.tiling, leftmost, rightward, gains_y, steps }
    }

    /// Writes a rectangle whose hub is as wide as the board. Its rows are too short to be worth
    /// a turn each, but a block's eight rows lie end to end, in the grid as in the table.
    fn write_narrow(&self, grid: &mut [u32]) {
        let (rows, width) = (self.tiling.rows, self.steps.len());
        let mut y = rows.span().start;
        while y < rows.span().end {
            let (end, (folded_row, blocks_y)) = (rows.stretch_end(y).min(y + BLOCK), rows.fold(y));
            let (cells, at) =
                (&mut grid[y as usize * width..end as usize * width], folded_row * width);
            unfold(cells, &self.leftmost[at..], &self.gains_y[at..], blocks_y);
            y = end;
        }
    }

    /// Writes the rectangle's share of `row`, which is row `y` of the board.
    fn write(&mut self, y: u32, row: &mut [u32]) {
        let Self { tiling: Tiling { columns, rows }, leftmost, rightward, gains_y, steps } = self;
        let (folded_row, blocks_y) = rows.fold(y);
        let at = folded_row * steps.len();
        unfold(steps, &leftmost[at..], &gains_y[at..], blocks_y);
        let (left, rest) =
            row[..columns.span().end as usize].split_at_mut(columns.hub_start as usize);
        let (hub, right) = rest.split_at_mut((columns.hub_end - columns.hub_start) as usize);
        let hub_at = columns.folded_hub_start();
        let right_at = hub_at + hub.len();
        fill_progression(&mut left[columns.span().start as usize..], steps, &rightward[at..]);
        hub.copy_from_slice(&steps[hub_at..right_at]);
        fill_progression(right, &steps[right_at..], &rightward[at + right_at..]);
    }
}

/// Sets `steps` to those that lie `blocks` blocks farther from the hub than `nearest`.
#[inline]
fn unfold(steps: &mut [u32], nearest: &[u32], gains: &[u32], blocks: u32) {
    for ((step, nearest), gain) in steps.iter_mut().zip(nearest).zip(gains) {
        *step = nearest.wrapping_add(gain.wrapping_mul(blocks));
    }
}

/// Fills whole blocks, the first with the start of `firsts`.
///
/// It is kept out of line: inlined, it gets its steps as eight scalars, and is not vectorised.
#[inline(never)]
fn fill_progression(blocks: &mut [u32], firsts: &[u32], gains: &[u32]) {
    if blocks.is_empty() {
        return;
    }
    let (mut steps, gains) = ([0; PERIOD], &gains[..PERIOD]);
    steps.copy_from_slice(&firsts[..PERIOD]);
    for block in blocks.chunks_exact_mut(PERIOD) {
        for column in 0..PERIOD {
            block[column] = steps[column];
            steps[column] = steps[column].wrapping_add(gains[column]);
        }
    }
}
