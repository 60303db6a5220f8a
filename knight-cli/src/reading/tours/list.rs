//! A tour as a list of squares.

use std::borrow::Cow;

use itertools::Itertools;
use knight_core::{Board, Square};

use super::cell::{Cell, any};
use super::shape::numbered_stride;
use super::sheet::{Band, Entries, Sheet};
use super::{Hints, Layout};
use crate::reading::Unreadable;

/// A knight goes two squares a move at most, and the leapers that have tours a few more. A longer
/// leap costs nothing: a tour's squares fill their board, so they stay far inside this bound.
const LONGEST_USUAL_LEAP: i64 = 8;

/// How a list writes a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coordinates {
    Numbers {
        /// What the top row and the left column are called.
        first: u32,
        rows_first: bool,
    },
    Chess,
}

pub struct MoveList<'a> {
    /// Two numbers for each square.
    cells: Cow<'a, [Cell]>,
    pub coordinates: Coordinates,
    /// The least and the greatest of the first numbers, and of the second.
    bounds: [(i32, i32); 2],
}

impl<'a> MoveList<'a> {
    pub fn read(sheet: &'a Sheet, bands: &[Band], hints: &Hints) -> Result<Self, Unreadable> {
        let mut cells = sheet.cells_of(bands);
        let is_chess = bands[0].entries == Entries::Squares;
        let line_of = |index: usize| {
            let mut left = index;
            let holds = |band: &&Band| {
                left.checked_sub(band.range().len()).map(|rest| left = rest).is_none()
            };
            bands.iter().find(holds).map_or(0, |band| band.line_of(left / band.width))
        };
        if any(&cells, |cell| cell.number().is_none()) {
            let line = line_of(cells.iter().position(|cell| cell.number().is_none()).unwrap_or(0));
            return Err(Unreadable::Layout(format!(
                "line {line}: a list of moves has something else in place of a number"
            )));
        }
        let stride = numbered_stride(bands, &cells).filter(|_| !is_chess && !hints.strict);
        if let Some(stride) = stride {
            let first = cells[0].positive() as i32;
            let is_miscounted = |(number, step): (i32, &[Cell])| {
                step.len() < stride || step[0].number() != Some(number)
            };
            if let Some(index) = (first..).zip(cells.chunks(stride)).position(is_miscounted) {
                let (line, due) = (line_of(index * stride), first as usize + index);
                return Err(Unreadable::Content(format!(
                    "line {line}: the moves are numbered, and number {due} is not there in full"
                )));
            }
            cells = cells.chunks(stride).flat_map(|step| &step[1..]).copied().collect();
        } else if let Some(odd) =
            bands.iter().find(|band| band.width % 2 == 1 || (hints.strict && band.width != 2))
        {
            let (line, found) = (odd.first_line, odd.width);
            return Err(Unreadable::Layout(format!(
                "line {line}: its count of numbers is {found}, but a list of moves has two for each square"
            )));
        }
        if !hints.strict && has_both_ends_of_each_move(&cells) {
            cells = join_moves(&cells)?.into();
        }
        let rows_first = hints
            .layout
            .map_or(bands[0].entries == Entries::RowsFirst, |layout| layout == Layout::RowsFirst);
        Ok(Self::new(cells, is_chess, rows_first, hints))
    }

    fn new(cells: Cow<'a, [Cell]>, is_chess: bool, rows_first: bool, hints: &Hints) -> Self {
        let mut list = Self { cells, coordinates: Coordinates::Chess, bounds: [(0, 0); 2] };
        let widen = |(least, most): (i32, i32), at: i32| (least.min(at), most.max(at));
        list.bounds =
            list.pairs().fold([(i32::MAX, 0); 2], |[x, y], at| [widen(x, at.0), widen(y, at.1)]);
        if !is_chess {
            // A whole tour that counts from 0 has a 0 on both axes. One that stops short or goes
            // around holes may have it on one.
            let [(left, right), (top, bottom)] = list.bounds;
            let may_miss_a_side = !hints.blocked.is_empty()
                || (list.steps() as i64) < i64::from(right) * i64::from(bottom);
            let from_zero = (left <= 0 && top <= 0) || (left.min(top) == 0 && may_miss_a_side);
            let first = hints.first_number.unwrap_or(u32::from(!from_zero));
            list.coordinates = Coordinates::Numbers { first, rows_first };
        }
        list
    }

    /// The same numbers, taken another way.
    pub fn read_as(&self, coordinates: Coordinates) -> MoveList<'_> {
        MoveList { cells: Cow::Borrowed(&self.cells), coordinates, bounds: self.bounds }
    }

    pub fn steps(&self) -> usize {
        self.cells.len() / 2
    }

    /// The two numbers of each square, as they are written.
    pub fn pairs(&self) -> impl ExactSizeIterator<Item = (i32, i32)> + DoubleEndedIterator + Clone {
        let number = |cell: Cell| cell.number().unwrap_or(0);
        self.cells.chunks_exact(2).map(move |pair| (number(pair[0]), number(pair[1])))
    }

    /// The squares on `board`. A coordinate before the first wraps, and so is off it.
    pub fn squares(
        &self,
        board: Board,
    ) -> impl ExactSizeIterator<Item = Square> + DoubleEndedIterator + Clone {
        let coordinates = self.coordinates;
        self.pairs().map(move |(a, b)| match coordinates {
            Coordinates::Chess => Square::new(a as u32 - 1, board.height().wrapping_sub(b as u32)),
            Coordinates::Numbers { first, rows_first } => {
                let (x, y) = if rows_first { (b, a) } else { (a, b) };
                Square::new((x as u32).wrapping_sub(first), (y as u32).wrapping_sub(first))
            }
        })
    }

    /// The smallest board that holds the squares. A wild coordinate after the first step is left
    /// off it, so that the fault is told as what it is.
    pub fn board(&self) -> Board {
        let (first, rows_first) = match self.coordinates {
            Coordinates::Numbers { first, rows_first } => (first, rows_first),
            Coordinates::Chess => (1, false),
        };
        let [(_, mut a), (_, mut b)] = self.bounds;
        let start = self.pairs().next().unwrap_or_default();
        let reach = i64::from(start.0.max(start.1)) + LONGEST_USUAL_LEAP * self.steps() as i64;
        if i64::from(a.max(b)) > reach {
            let near = self.pairs().filter(|at| i64::from(at.0.max(at.1)) <= reach);
            (a, b) = near.fold((0, 0), |far, at| (far.0.max(at.0), far.1.max(at.1)));
        }
        let side = |far: i32| (far as u32 + 1 - first).clamp(1, Board::MAX_SIDE);
        let (x, y) = if rows_first { (b, a) } else { (a, b) };
        Board::new(side(x), side(y)).expect("both sides are in range")
    }

    /// The list without its first pair, if that is the size of the board that the others fill.
    pub fn after_size(&self, hints: &Hints) -> Option<Self> {
        let Coordinates::Numbers { rows_first, .. } = self.coordinates else { return None };
        let (a, b) = self.pairs().next()?;
        let free = (i64::from(a) * i64::from(b)).checked_sub(hints.blocked.len() as i64)?;
        // The start may be written again at the end.
        if free < 2 || !(free + 1..=free + 2).contains(&(self.steps() as i64)) {
            return None;
        }
        let cells = match &self.cells {
            Cow::Borrowed(cells) => Cow::Borrowed(&cells[2..]),
            Cow::Owned(cells) => Cow::Owned(cells[2..].to_vec()),
        };
        let rest = Self::new(cells, false, rows_first, hints);
        let board = hints.board.unwrap_or_else(|| rest.board());
        let sides = (board.width() as i32, board.height() as i32);
        (sides == (a, b) || sides == (b, a)).then_some(rest)
    }
}

/// Whether it starts like `a1-b3 b3-c5 c5-d7`. A square takes two cells, and so a move four.
fn has_both_ends_of_each_move(cells: &[Cell]) -> bool {
    cells.len() >= 12
        && cells.len().is_multiple_of(4)
        && cells[2..4] == cells[4..6]
        && cells[6..8] == cells[8..10]
}

fn join_moves(cells: &[Cell]) -> Result<Vec<Cell>, Unreadable> {
    if let Some(index) = cells.chunks(4).tuple_windows().position(|(a, b)| a[2..] != b[..2]) {
        let (last, next) = (index + 1, index + 2);
        return Err(Unreadable::Content(format!(
            "move {next} does not start where move {last} ends"
        )));
    }
    Ok(cells[..2].iter().chain(cells.chunks(4).flat_map(|ends| &ends[2..])).copied().collect())
}
