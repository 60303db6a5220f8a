//! Writes a tiled rectangle's steps to a grid, at the speed of memory.
//!
//! A square's step is its number in the tour. A [`StepTable`] holds those of the hub and of the
//! blocks that touch it, the *folded* rectangle, and what each gains from one block to the next.
//! Along a row, each block's eight steps are those of the block before, each plus a constant:
//!
//! ```text
//!   | a  b  … | a+p  b+q  … | a+2p  b+2q  … |   hub   | c  d  … | c+r  d+s  … |
//! ```
//!
//! So a block costs one vector addition and one vector store. A grid's steps fit in 32 bits, so all
//! the arithmetic may wrap at 32 bits, and a negative gain is just a large one.

use alloc::vec;
use alloc::vec::Vec;

use super::step_table::StepTable;
use super::tiling::{BLOCK, Tiling};

const PERIOD: usize = BLOCK as usize;

/// Writes the rectangles of `tables` to `grid`, whose rows are `width` long.
///
/// It goes row by row and from left to right, because the memory prefetcher follows one unbroken
/// stream best.
pub(super) fn fill(tables: &[StepTable], grid: &mut [u32], width: usize) {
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
