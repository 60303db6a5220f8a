//! Grids that leave squares empty, as tours around holes are often printed.
//!
//! ```text
//!     4  7            . 4 7
//!  6     2     →      6 . 2
//!  3  8               3 8 .
//! ```

use std::ops::Range;

use itertools::Itertools;
use knight_core::{Board, Square};

use super::Hints;
use super::cell::Cell;
use super::labels::TextRow;
use super::shape::are_distinct;
use super::sheet::Sheet;

/// The cells of `rows` with a blank for each empty square, if they stand in clear columns. Cells
/// are in one column if their places in the text overlap.
pub fn align(sheet: &Sheet, rows: &[TextRow], hints: &Hints) -> Option<Vec<Cell>> {
    let indices = || rows.iter().flat_map(|row| row.cells.clone());
    // With no holes to expect, one odd row or a repeated number is more likely a slip.
    let odd_rows = rows.len() - rows.iter().counts_by(|row| row.cells.len()).into_values().max()?;
    let is_slip = odd_rows < 2 || !are_distinct(indices().map(|index| &sheet.cells[index]));
    if hints.strict || (hints.blocked.is_empty() && is_slip) {
        return None;
    }
    let spans: Vec<Range<u32>> =
        indices().map(|index| sheet.spans.get(index).cloned()).collect::<Option<_>>()?;
    let columns = spans
        .into_iter()
        .sorted_by_key(|span| span.start)
        .coalesce(|a, b| if b.start < a.end { Ok(a.start..a.end.max(b.end)) } else { Err((a, b)) })
        .collect_vec();
    // Text that is not aligned at all can have a column for each cell. That must not fill memory.
    let area = columns.len() * rows.len();
    if area == 0 || area > 64 * sheet.spans.len() {
        return None;
    }
    let mut cells = vec![None; area];
    for (row, aligned) in rows.iter().zip(cells.chunks_mut(columns.len())) {
        for index in row.cells.clone() {
            let x = columns.partition_point(|column| column.end <= sheet.spans[index].start);
            if aligned.get_mut(x)?.replace(sheet.cells[index]).is_some() {
                return None;
            }
        }
    }
    Some(cells.into_iter().map(|cell| cell.unwrap_or(Cell::BLANK)).collect())
}

/// A row or column that is all holes leaves no trace if holes are left empty. If `shown` lacks just
/// those of the board that is wanted, returns that board with its cells.
pub fn spread(shown: Board, cells: &[Cell], hints: &Hints) -> Option<(Board, Vec<Cell>)> {
    let board = hints
        .board
        .filter(|&board| board != shown && !hints.blocked.is_empty() && !hints.strict)?;
    let kept = |shown: u32, side: u32, across: u32, coordinate: fn(&Square) -> u32| {
        let holes = hints.blocked.iter().counts_by(coordinate);
        let is_kept = |at: &u32| shown == side || holes.get(at) != Some(&(across as usize));
        let kept = (0..side).filter(is_kept).take(shown as usize + 1).collect_vec();
        (kept.len() == shown as usize).then_some(kept)
    };
    let columns = kept(shown.width(), board.width(), board.height(), |square| square.x)?;
    let rows = kept(shown.height(), board.height(), board.width(), |square| square.y)?;
    let mut spread = vec![Cell::BLANK; board.area() as usize];
    for ((&y, &x), &cell) in rows.iter().cartesian_product(&columns).zip(cells) {
        spread[board.index_of(Square::new(x, y))?] = cell;
    }
    Some((board, spread))
}
