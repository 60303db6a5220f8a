//! A tour as a grid of step numbers.

use std::borrow::Cow;
use std::cmp::Ordering;

use itertools::Itertools;
use knight_core::{Board, Square};

use super::cell::{Cell, any};
use super::labels::{self, Labels, TextRow, direction, is_label_row, text_rows};
use super::shape::{are_distinct, usual_width};
use super::sheet::{Band, Sheet};
use super::{Hints, ragged};
use crate::reading::Unreadable;

pub struct StepGrid<'a> {
    pub board: Board,
    cells: Cow<'a, [Cell]>,
    /// The index of the 0 that is the first step, if the steps count from 0.
    zero: Option<usize>,
    pub has_labels: bool,
    /// Whether its labels put a1 at the top.
    pub ranks_run_down: bool,
}

impl<'a> StepGrid<'a> {
    pub fn read(sheet: &'a Sheet, bands: &[Band], hints: &Hints) -> Result<Self, Unreadable> {
        let (mut cells, mut width) = (sheet.cells_of(bands), bands[0].width);
        let (mut labels, mut is_ragged) = (Labels::default(), false);
        let is_even = bands.iter().all(|band| band.width == width);
        // Rows that leave holes empty may happen to be equally long.
        let lacks_holes = |width: usize| {
            !hints.blocked.is_empty()
                && hints.board.is_some_and(|board| width < board.width() as usize)
        };
        if !is_even || lacks_holes(width) || (!hints.strict && has_labels(&cells, width)) {
            let mut rows = text_rows(bands);
            let has_letters = any(&cells, |cell| cell.letter().is_some());
            if !hints.strict && (has_letters || !are_distinct(cells.iter())) {
                labels = labels::strip(&mut rows, &sheet.cells);
            }
            width = rows[0].cells.len();
            let is_even = width > 0 && rows.iter().all(|row| row.cells.len() == width);
            let aligned = (!is_even || lacks_holes(width))
                .then(|| ragged::align(sheet, &rows, hints))
                .flatten();
            if let Some(aligned) = aligned {
                (width, is_ragged) = (aligned.len() / rows.len(), true);
                cells = aligned.into();
            } else if is_even {
                cells =
                    rows.iter().flat_map(|row| &sheet.cells[row.cells.clone()]).copied().collect();
            } else {
                return Err(uneven(&rows, bands, hints));
            }
            if let Some((line, _)) =
                labels.rows.iter().find(|(_, named)| !named.contains(&width) && !is_ragged)
            {
                return Err(Unreadable::Layout(format!(
                    "the labels on line {line} do not name the grid's {width} columns"
                )));
            }
        }
        let first_line = bands[0].first_line;
        if any(&cells, |cell| cell.letter().is_some()) {
            return Err(Unreadable::Layout(format!(
                "the grid from line {first_line} has a letter that labels no row or column"
            )));
        }
        let limit = Board::MAX_STORED_AREA;
        let mut board = Board::new(width as u32, (cells.len() / width) as u32)
            .ok()
            .filter(|board| board.area() <= limit)
            .ok_or_else(|| {
                Unreadable::Limit(format!("the tour is past the limit of {limit} squares"))
            })?;
        if let Some((wanted, spread)) = ragged::spread(board, &cells, hints) {
            (board, cells) = (wanted, spread.into());
        }
        Ok(Self {
            zero: starting_zero(board, &cells, hints),
            has_labels: labels.sides.is_some() || !labels.rows.is_empty(),
            ranks_run_down: labels.has_files && labels.sides == Some(Ordering::Less),
            board,
            cells,
        })
    }

    /// The number of the first step.
    pub fn first_number(&self) -> u32 {
        u32::from(self.zero.is_none())
    }

    /// Each square's step, counted from 0, row by row. `None` where it shows no step.
    pub fn steps(&self) -> impl Iterator<Item = Option<u64>> + Clone {
        let first = self.first_number();
        self.cells.iter().enumerate().map(move |(index, cell)| match cell.positive() {
            0 => (Some(index) == self.zero).then_some(0),
            number => Some(u64::from(number - first)),
        })
    }

    /// The squares that show `#`, and with `nulls` those that show `null`, in order.
    pub fn holes(&self, nulls: bool) -> Vec<Square> {
        if !any(&self.cells, Cell::is_mark) {
            return Vec::new();
        }
        let is_hole = |&cell: &Cell| cell == Cell::HOLE || (nulls && cell == Cell::NULL);
        self.cells.iter().positions(is_hole).map(|index| square_at(self.board, index)).collect()
    }
}

fn square_at(board: Board, index: usize) -> Square {
    Square::new(index as u32 % board.width(), index as u32 / board.width())
}

fn has_labels(cells: &[Cell], width: usize) -> bool {
    let column = |x: usize| direction(cells[x..].iter().copied().step_by(width)).is_some();
    is_label_row(&cells[..width])
        || is_label_row(&cells[cells.len() - width..])
        || column(0)
        || column(width - 1)
}

/// Names the first row that differs from most.
fn uneven(rows: &[TextRow], bands: &[Band], hints: &Hints) -> Unreadable {
    let counts = rows.iter().counts_by(|row| row.cells.len());
    let usual = rows.iter().rev().map(|row| row.cells.len()).max_by_key(|width| counts[width]);
    let usual = usual.filter(|&usual| usual > 0).unwrap_or_else(|| usual_width(bands));
    let odd = rows.iter().find(|row| row.cells.len() != usual).unwrap_or(&rows[0]);
    let (line, found) = (odd.line, odd.cells.len());
    let hint = if line == bands[0].first_line && !hints.strict {
        format!("; if it is a title, give --skip {line}")
    } else {
        String::new()
    };
    Unreadable::Layout(format!(
        "line {line}: its count of numbers is {found}, but the other rows' is {usual}{hint}"
    ))
}

/// A 0 is the first step if it is the only one on a free square, and a move away from step 1.
/// Otherwise it marks a square that was not visited.
fn starting_zero(board: Board, cells: &[Cell], hints: &Hints) -> Option<usize> {
    let is_free = |&index: &usize| hints.blocked.binary_search(&square_at(board, index)).is_err();
    let mut zeros = cells.iter().positions(|&cell| cell == Cell::of_number(0)).filter(is_free);
    match hints.first_number {
        Some(0) => return zeros.next().or(Some(cells.len())),
        None if any(cells, |cell| cell == Cell::of_number(0)) => {}
        _ => return None,
    }
    let zero = zeros.exactly_one().ok()?;
    let one = cells.iter().position(|&cell| cell == Cell::of_number(1));
    one.is_none_or(|one| hints.piece.attacks(square_at(board, zero), square_at(board, one)))
        .then_some(zero)
}
