//! The distance map of a board with nothing in the way, without a search.
//!
//! Away from the source, a shortest path can end with the move that points most nearly away from
//! it. So a row is four stretches of the two rows before it, shifted and plus one:
//!
//! ```text
//!   two rows nearer, for B    . . . . . . b b b b b . . . . . . . . . .
//!   two rows nearer, for C    . . . . . . . . . . c c c c . . . . . . .
//!   one row nearer            . . a a a a a . . . . . . d d d d d d . .
//!   this row                  A A A A A B B B B B | C C C C D D D D D D
//! ```
//!
//! This row is five from the source. `|` is in the source's column, and comes from the formula.
//! A and D lie on or beyond the diagonals through the source, where that move is two columns
//! outward. B and C lie on or between them, where it is two rows outward.

use core::ops::Range;

use super::formula::{UNREACHABLE, WIDE, on_board};
use crate::{Board, Square};

/// Rows nearer the source than this come from the formula: its exceptions lie up to two rows from
/// the source, and a row is copied from up to two rows nearer.
const NEAR_ROWS: u32 = 5;

pub(super) fn fill(board: Board, source: Square, cells: &mut [u32]) {
    let (width, source_x) = (board.width() as usize, source.x as usize);
    // Outward from the source, first down and then up, so that the nearer rows are ready.
    for y in (source.y..board.height()).chain((0..source.y).rev()) {
        let dy = y.abs_diff(source.y);
        let row = y as usize * width;
        let by_formula = |cells: &mut [u32], columns: Range<usize>| {
            for (x, cell) in columns.clone().zip(&mut cells[row..][columns]) {
                *cell = on_board(board, source, Square::new(x as u32, y)).unwrap_or(UNREACHABLE);
            }
        };
        if dy < NEAR_ROWS || board.short_side() < WIDE {
            by_formula(cells, 0..width);
            continue;
        }
        let nearer =
            |rows: usize| if y > source.y { row - rows * width } else { row + rows * width };
        // The diagonals, where the best last move changes.
        let left = source_x.saturating_sub(dy as usize);
        let right = width.min(source_x + dy as usize);
        one_move_on(cells, row, 0..left, nearer(1) + 2);
        one_move_on(cells, row, left..source_x, nearer(2) + left + 1);
        by_formula(cells, source_x..source_x + 1);
        one_move_on(cells, row, source_x + 1..right, nearer(2) + source_x);
        one_move_on(cells, row, right..width, nearer(1) + right - 2);
    }
}

/// Sets `columns` of the row that starts at `row` to one more than the cells from `from` on.
fn one_move_on(cells: &mut [u32], row: usize, columns: Range<usize>, from: usize) {
    let start = row + columns.start;
    // The two stretches lie in different rows, so a cut at the later one's start parts them.
    let (earlier, later) = cells.split_at_mut(start.max(from));
    let (to, from) =
        if start < from { (&mut earlier[start..], later) } else { (later, &mut earlier[from..]) };
    for (to, from) in to[..columns.len()].iter_mut().zip(&from[..columns.len()]) {
        *to = *from + 1;
    }
}
