//! Finds the names of rows and columns around a grid.
//!
//! ```text
//!      a  b  c  d
//!  3   1  4  7 10  3
//!  2  12  9  2  5  2
//!  1   3  6 11  8  1
//! ```
//!
//! Labels count up from 0, 1 or `a`, or down to it. No side of a knight's tour does, since steps
//! that follow each other never stand side by side. For pieces where they can, the caller checks
//! first that some number stands twice, as one does wherever there are numbers for labels.

use std::cmp::Ordering;
use std::ops::Range;

use itertools::Itertools;

use super::cell::Cell;
use super::shape::are_distinct;
use super::sheet::Band;

/// A row of a grid.
#[derive(Clone)]
pub struct TextRow {
    pub line: u64,
    /// Its indices among the sheet's cells.
    pub cells: Range<usize>,
}

pub fn text_rows(bands: &[Band]) -> Vec<TextRow> {
    let row = |band: &Band, index: usize| {
        let start = band.start + index * band.width;
        TextRow { line: band.line_of(index), cells: start..start + band.width }
    };
    bands.iter().flat_map(|band| (0..band.rows).map(move |index| row(band, index))).collect()
}

/// Which way `cells` count, if they are labels: `Less` is upwards.
pub fn direction(cells: impl Iterator<Item = Cell>) -> Option<Ordering> {
    let mut cells = cells.peekable();
    let are_letters = cells.peek()?.letter().is_some();
    let mut values = cells.map(|cell| if are_letters { cell.letter() } else { cell.number() });
    let (first, second) = (values.next()??, values.next()??);
    let step = second.checked_sub(first).filter(|step| step.abs() == 1)?;
    let last = values.try_fold(second, |last, next| next.filter(|&next| next == last + step))?;
    (0..=1).contains(&first.min(last)).then_some(first.cmp(&second))
}

/// The cells of a row without the empty corners that a row of labels may have.
fn names(row: &[Cell]) -> &[Cell] {
    let row = row.strip_prefix(&[Cell::BLANK]).or(row.strip_prefix(&[Cell::HOLE])).unwrap_or(row);
    row.strip_suffix(&[Cell::BLANK]).unwrap_or(row)
}

pub fn is_label_row(row: &[Cell]) -> bool {
    direction(names(row).iter().copied()).is_some()
}

/// What was found around a grid.
#[derive(Default)]
pub struct Labels {
    /// The line of each row of labels, and how many columns it may name.
    pub rows: Vec<(u64, Range<usize>)>,
    /// Which way the labels of the rows count, from the top.
    pub sides: Option<Ordering>,
    /// Whether the columns are named by letters.
    pub has_files: bool,
}

/// Takes the labels off `rows`.
pub fn strip(rows: &mut Vec<TextRow>, cells: &[Cell]) -> Labels {
    let mut labels = Labels::default();
    for at_top in [true, false] {
        let index = if at_top { 0 } else { rows.len() - 1 };
        let row = &cells[rows[index].cells.clone()];
        if rows.len() > 1 && is_label_row(row) {
            let names = names(row);
            // A 0 may fill the corner above the labels of the rows.
            let least = names.len() - usize::from(names[0].number() == Some(0));
            labels.has_files |= names[0].letter().is_some();
            labels.rows.push((rows.remove(index).line, least..names.len() + 1));
        }
    }
    for at_left in [true, false] {
        let end = |row: &TextRow| cells[if at_left { row.cells.start } else { row.cells.end - 1 }];
        if !rows.iter().map(|row| row.cells.len()).contains(&0)
            && let Some(direction) = direction(rows.iter().map(end))
        {
            labels.sides = Some(direction);
            for TextRow { cells, .. } in rows.iter_mut() {
                *cells =
                    if at_left { cells.start + 1..cells.end } else { cells.start..cells.end - 1 };
            }
        }
    }
    labels
}

/// Whether `bands`, which may be only some rows of a grid, hold a 1 that cannot be a label.
pub fn shows_step_one(bands: &[Band], cells: &[Cell]) -> bool {
    let all = text_rows(bands).into_iter().map(|row| &cells[row.cells]).collect_vec();
    let rows = all.iter().filter(|row| !is_label_row(row)).collect_vec();
    let counts = |end: fn(&[Cell]) -> Cell| {
        rows.iter().map(|row| end(row).positive()).tuple_windows().all(|(a, b)| a.abs_diff(b) == 1)
    };
    let (left, right) = (counts(|row| row[0]), counts(|row| row[row.len() - 1]));
    let has_one = |row: &&&[Cell]| {
        let inner = row.get(usize::from(left)..row.len() - usize::from(right));
        inner.is_some_and(|inner| inner.contains(&Cell::of_number(1)))
    };
    // Numbers that run from 1 without a gap are a whole grid, whatever its sides look like.
    let numbers = || all.iter().copied().flatten().filter(|cell| cell.positive() > 0);
    let is_whole = || {
        all.len() > 1
            && numbers().map(|cell| cell.positive() as usize).max() == Some(numbers().count())
            && are_distinct(numbers())
    };
    rows.iter().any(has_one) || is_whole()
}
