//! A tour as a grid of step numbers, which may have labels and may leave squares empty.
//!
//! ```text
//!      a  b  c
//!  3   1  4  7         1 4 7
//!  2   6     2    →    6 . 2
//!  1   3  8  5         3 8 5
//! ```

use std::cmp::Ordering;
use std::ops::Range;

use itertools::Itertools;
use knight_core::{Board, Square};

use super::doubt::{Doubt, IF_WRONG};
use super::hints::Hints;
use super::look::{counting, labels};
use super::passage::{
    Cell, MAX_NOTE, Passage, Row, Rows, SMALLEST_TOUR, any, are_distinct, count_and_largest,
    count_to_the_end,
};
use crate::report::{Unreadable, refuse};

/// Each square's step, as a text gives it.
#[derive(Debug)]
pub struct StepGrid {
    /// The grid's own size.
    pub board: Board,
    pub(crate) cells: Vec<Cell>,
    /// The index of the 0 that is the first step, if the steps count from 0.
    zero: Option<usize>,
    /// Whether labels were taken off its sides.
    pub has_labels: bool,
    /// Whether its labels put a1 at the top.
    pub ranks_run_down: bool,
}

impl StepGrid {
    pub(super) fn read(
        passage: Passage,
        hints: &Hints,
        doubts: &mut Vec<Doubt>,
    ) -> Result<Self, Unreadable> {
        let (all, line) = (passage.rows(), passage.bands[0].line);
        let mut found = Labels::default();
        let (width, cells) = match all.width() {
            Some(width)
                if !lacks_holes(width, hints) && !may_have_labels(all.cells, width, hints) =>
            {
                let (length, mut cells) = (all.cells.len(), passage.cells);
                cells.truncate(length);
                (width, cells)
            }
            _ => arrange(all, &mut found, hints)?,
        };
        if any(&cells, |cell| cell.letter().is_some()) {
            refuse!("the grid from line {line} has a letter that labels no row or column");
        }
        let limit = Board::MAX_STORED_AREA;
        let board = Board::new(width as u32, (cells.len() / width) as u32).ok();
        let Some(board) = board.filter(|board| board.area() <= limit) else {
            let why = format!("the tour is past the limit of {limit} squares");
            return Err(if hints.board.is_some() {
                Unreadable::Content(why)
            } else {
                Unreadable::Limit(why)
            });
        };
        let (board, cells) = spread(board, &cells, hints).unwrap_or((board, cells));
        let grid = Self {
            zero: starting_zero(board, &cells, hints),
            has_labels: found.sides.is_some() || !found.rows.is_empty(),
            ranks_run_down: found.has_files && found.sides == Some(Ordering::Less),
            board,
            cells,
        };
        if !hints.strict {
            doubts.extend(grid.other_reading(line, passage.stopped.is_some(), hints));
        }
        Ok(grid)
    }

    /// What else the rows from `line` on could be.
    fn other_reading(&self, line: u64, is_endless: bool, hints: &Hints) -> Option<Doubt> {
        let (cells, width) = (&self.cells[..], self.board.width() as usize);
        let (count, largest) = count_and_largest(cells);
        let doubt = |what: &str, advice: &str| {
            Some(Doubt::new(IF_WRONG, format!("the rows from line {line} {what}"), advice))
        };
        let is_reshaped = hints.board.is_some_and(|wanted| {
            wanted.area() == self.board.area()
                && ![wanted.width(), wanted.height()].contains(&self.board.width())
        });
        let is_flat = width == 1 || is_reshaped;
        let one = (largest + hints.blocked.len()).next_multiple_of(width);
        let (first, last) = (cells.get(..one), cells.get(cells.len().wrapping_sub(one)..));
        let is_one_row = width == cells.len() && width > MAX_NOTE && !is_endless;
        if is_one_row || (is_flat && largest >= SMALLEST_TOUR && count == largest) {
            doubt(
                "may be a flat grid, or the squares' indices in order",
                "print a row to a line, or pairs",
            )
        } else if count > largest
            && cells.len() % one == 0
            && first != last
            && last.is_some_and(count_to_the_end)
        {
            doubt("may be several grids", "put a blank line between them")
        } else if 2 * count > 5 * largest && hints.layout.is_none() && !is_endless {
            doubt("repeat too many numbers for a grid", "if they are one, give --layout grid")
        } else if width <= MAX_NOTE && count > largest && count_to_the_end(&cells[width..]) {
            Some(Doubt::beside(
                IF_WRONG,
                format!("line {line} may be a row or not"),
                line,
                line + 1,
            ))
        } else {
            None
        }
    }

    /// The number of the first step.
    #[must_use]
    pub fn first_number(&self) -> u32 {
        u32::from(self.zero.is_none())
    }

    /// Each square's step, counted from 0, row by row. `None` where it shows no step.
    #[inline]
    pub fn steps(&self) -> impl Iterator<Item = Option<u64>> + Clone {
        let (first, zero) = (self.first_number(), self.zero);
        self.cells.iter().enumerate().map(move |(index, cell)| match cell.positive() {
            0 => (Some(index) == zero).then_some(0),
            number => Some(u64::from(number - first)),
        })
    }

    /// The squares that show `#`, and with `nulls` those that show JSON's `null`, in order.
    #[must_use]
    pub fn holes(&self, nulls: bool) -> Vec<Square> {
        if !any(&self.cells, Cell::is_mark) {
            return Vec::new();
        }
        let is_hole = |cell: Cell| cell == Cell::HOLE || (nulls && cell == Cell::NULL);
        let squares = self.board.squares().zip(&self.cells);
        squares.filter(|&(_, &cell)| is_hole(cell)).map(|(square, _)| square).collect()
    }
}

/// Rows that leave holes empty may happen to be equally long.
fn lacks_holes(width: usize, hints: &Hints) -> bool {
    !hints.blocked.is_empty() && hints.board.is_some_and(|board| width < board.width() as usize)
}

fn may_have_labels(cells: &[Cell], width: usize, hints: &Hints) -> bool {
    let column = |x: usize| counting(cells[x..].iter().copied().step_by(width)).is_some();
    let row = |start: usize| labels(&cells[start..start + width]).is_some();
    !hints.strict && (row(0) || row(cells.len() - width) || column(0) || column(width - 1))
}

/// The width and the cells of rows that are not a plain grid.
fn arrange(all: Rows, found: &mut Labels, hints: &Hints) -> Result<(usize, Vec<Cell>), Unreadable> {
    let mut rows = all.each().collect_vec();
    // Steps may seem to count along a side: those of the 0,1 leaper, a 0 beside the start, the ends
    // of uneven rows, or a wrong grid. Labels are then told by the steps that they repeat.
    let may_count = hints.piece.lengths() == (0, 1)
        || all.width().is_none_or(|width| width.min(rows.len()) <= 2)
        || count_to_the_end(all.cells);
    if !hints.strict
        && (!may_count || any(all.cells, |it| it.letter().is_some()) || !are_distinct(all.cells))
    {
        found.take_off(&mut rows);
    }
    let width =
        rows.iter().map(|row| row.cells.len()).all_equal_value().ok().filter(|&width| width > 0);
    if width.is_none_or(|width| lacks_holes(width, hints))
        && let Some(cells) = align(&rows, hints)
    {
        return Ok((cells.len() / rows.len(), cells));
    }
    let Some(width) = width else {
        let counts = rows.iter().counts_by(|row| row.cells.len());
        let widths = rows.iter().rev().map(|row| row.cells.len());
        let usual = widths.max_by_key(|width| counts[width]).filter(|&usual| usual > 0);
        let usual = usual.unwrap_or_else(|| all.usual_width());
        let odd = rows.iter().find(|row| row.cells.len() != usual).unwrap_or(&rows[0]);
        let (line, found) = (odd.line, odd.cells.len());
        let may_be_title = line == all.bands[0].line && !hints.strict;
        let advice = if may_be_title {
            format!("; if it is a title, give --skip {line}")
        } else {
            String::new()
        };
        refuse!(
            "line {line}: its count of numbers is {found}, but the other rows' is {usual}{advice}"
        );
    };
    if let Some((line, _)) = found.rows.iter().find(|(_, named)| !named.contains(&width)) {
        refuse!("the labels on line {line} do not name the grid's {width} columns");
    }
    Ok((width, rows.iter().flat_map(|row| row.cells).copied().collect()))
}

#[derive(Default)]
struct Labels {
    /// The line of each row of labels, and how many columns it may name.
    rows: Vec<(u64, Range<usize>)>,
    /// Which way the labels of the rows count, from the top.
    sides: Option<Ordering>,
    /// Whether the columns are named by letters.
    has_files: bool,
}

impl Labels {
    fn take_off(&mut self, rows: &mut Vec<Row>) {
        // Those below one grid may come just before those above the next.
        for at_top in [true, true, false] {
            let index = if at_top { 0 } else { rows.len() - 1 };
            if let Some(names) = labels(rows[index].cells).filter(|_| rows.len() > 1) {
                // A 0 may fill the corner above the labels of the rows.
                let least = names.len() - usize::from(names[0].number() == Some(0));
                self.has_files |= names[0].letter().is_some();
                self.rows.push((rows.remove(index).line, least..names.len() + 1));
            }
        }
        for at_left in [true, false] {
            let ends =
                rows.iter().map(|row| if at_left { row.cells.first() } else { row.cells.last() });
            let Some(direction) = counting(ends.map(|end| *end.unwrap_or(&Cell::EMPTY))) else {
                continue;
            };
            self.sides = Some(direction);
            for row in rows.iter_mut() {
                let inner = usize::from(at_left)..row.cells.len() - usize::from(!at_left);
                (row.cells, row.spans) =
                    (&row.cells[inner.clone()], row.spans.get(inner).unwrap_or_default());
            }
        }
    }
}

/// The cells of `rows` with one for each empty place, if they stand in clear columns. Cells are in
/// one column if their places in the text overlap.
fn align(rows: &[Row], hints: &Hints) -> Option<Vec<Cell>> {
    // With no holes to expect, one odd row or a repeated number is more likely a slip.
    let odd_rows = rows.len() - rows.iter().counts_by(|row| row.cells.len()).into_values().max()?;
    let is_slip = || odd_rows < 2 || !are_distinct(rows.iter().flat_map(|row| row.cells));
    if hints.strict
        || rows.iter().any(|row| row.spans.len() < row.cells.len())
        || (hints.blocked.is_empty() && is_slip())
    {
        return None;
    }
    let spans = rows.iter().flat_map(|row| row.spans).cloned().sorted_by_key(|span| span.start);
    let count = spans.len();
    let columns = spans
        .coalesce(|a, b| if b.start < a.end { Ok(a.start..a.end.max(b.end)) } else { Err((a, b)) })
        .collect_vec();
    // Text that is not aligned at all can have a column for each cell. That must not fill memory.
    let area = Some(columns.len() * rows.len()).filter(|area| (1..=64 * count).contains(area))?;
    let mut cells = vec![None; area];
    for (row, aligned) in rows.iter().zip(cells.chunks_mut(columns.len())) {
        for (&cell, span) in row.cells.iter().zip(row.spans) {
            let x = columns.partition_point(|column| column.end <= span.start);
            if aligned.get_mut(x)?.replace(cell).is_some() {
                return None;
            }
        }
    }
    Some(cells.into_iter().map(|cell| cell.unwrap_or(Cell::EMPTY)).collect())
}

/// A row or column that is all holes leaves no trace if holes are left empty. If `shown` lacks just
/// those of the board that is wanted, returns that board with its cells.
fn spread(shown: Board, cells: &[Cell], hints: &Hints) -> Option<(Board, Vec<Cell>)> {
    let board =
        hints.board.filter(|&it| it != shown && !hints.blocked.is_empty() && !hints.strict)?;
    let kept = |shown: u32, side: u32, across: u32, coordinate: fn(&Square) -> u32| {
        let holes = hints.blocked.iter().counts_by(coordinate);
        let is_kept = |at: &u32| shown == side || holes.get(at) != Some(&(across as usize));
        let kept = (0..side).filter(is_kept).take(shown as usize + 1).collect_vec();
        (kept.len() == shown as usize).then_some(kept)
    };
    let columns = kept(shown.width(), board.width(), board.height(), |square| square.x)?;
    let rows = kept(shown.height(), board.height(), board.width(), |square| square.y)?;
    let mut spread = vec![Cell::EMPTY; board.area() as usize];
    for ((&y, &x), &cell) in rows.iter().cartesian_product(&columns).zip(cells) {
        spread[board.index_of(Square::new(x, y))?] = cell;
    }
    Some((board, spread))
}

/// A 0 is the first step if it is the only one on a free square, and a move away from step 1.
/// Otherwise it marks a square that was not visited.
fn starting_zero(board: Board, cells: &[Cell], hints: &Hints) -> Option<usize> {
    let square =
        |index: usize| Square::new(index as u32 % board.width(), index as u32 / board.width());
    let places = |number: i32| cells.iter().positions(move |&cell| cell == Cell::of_small(number));
    let mut zeros = places(0).filter(|&index| !hints.is_blocked(square(index)));
    match hints.first_number {
        Some(0) => zeros.next().or(Some(cells.len())),
        None if any(cells, |cell| cell == Cell::of_small(0)) => {
            let is_start = |&zero: &usize| {
                places(1).next().is_none_or(|one| hints.piece.attacks(square(zero), square(one)))
            };
            zeros.exactly_one().ok().filter(is_start)
        }
        _ => None,
    }
}
