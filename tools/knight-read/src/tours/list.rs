//! A tour as a list of squares. Its numbers are one stream, wherever the lines break.

use std::borrow::Cow;

use itertools::Itertools;
use knight_core::{Board, Square};

use super::doubt::{Aside, Doubt, IF_WRONG};
use super::hints::{Hints, Layout};
use super::look::Form;
use super::passage::{
    Cell, Pair, Passage, Rows, SMALLEST_TOUR, any, are_distinct, count_and_largest, pair,
};
use crate::axes::{Axis, Order};
use crate::report::{Unreadable, refuse};

/// How a list writes a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coordinates {
    /// Two numbers.
    Numbers {
        /// What the top row and the left column are called.
        first: u32,
        /// Whether the row comes before the column.
        rows_first: bool,
    },
    /// Such as `e2`.
    Chess,
}

/// The squares in visiting order, as a text gives them.
#[derive(Debug)]
pub struct MoveList<'a> {
    /// Two numbers for each square.
    cells: Cow<'a, [Cell]>,
    /// How they are to be taken.
    pub coordinates: Coordinates,
    /// The greatest of the first numbers, and of the second.
    far: Pair,
}

impl MoveList<'static> {
    /// Adds to `notes` a size above the list or a count after it.
    pub(super) fn read(
        passage: Passage,
        hints: &Hints,
        notes: &mut Vec<Aside>,
        doubts: &mut Vec<Doubt>,
    ) -> Result<Self, Unreadable> {
        let rows = passage.rows();
        if any(rows.cells, |cell| cell.number().is_none()) {
            let line =
                rows.line_of(rows.cells.iter().take_while(|it| it.number().is_some()).count());
            refuse!("line {line}: a list of moves has something else in place of a number");
        }
        let form = if hints.strict { Form::default() } else { Form::of(rows) };
        let length = whole_steps(rows, form, passage.stopped.is_some(), hints, notes, doubts)?;
        let lines = rows
            .each()
            .take(3)
            .take_while(|row| row.cells.len() == 2)
            .map(|row| row.line)
            .collect_vec();
        let first_line = *rows.lines().start();
        if starts_with_a_grid(rows) && hints.layout.is_none() {
            let what = format!("the rows from line {first_line} may be several grids");
            doubts.push(Doubt::new(IF_WRONG, what, "put a blank line between them"));
        }

        let mut cells = passage.cells;
        cells.truncate(length);
        if form.stride() > 2 {
            cells = form.squares(&cells).flat_map(|(a, b)| [a, b]).map(Cell::of_small).collect();
        }
        let stated = passage.heading.order == Order::Stated(Axis::Row);
        let rows_first = hints.layout.map_or(stated, |layout| layout == Layout::RowsFirst);
        let coordinates = if passage.is_chess {
            Coordinates::Chess
        } else {
            Coordinates::Numbers { first: 1, rows_first }
        };
        let mut list = MoveList::new(cells.into(), coordinates, hints);
        if hints.strict {
            return Ok(list);
        }
        if let (Some(&line), 2) = (lines.first(), form.stride())
            && list.starts_with_size(line, hints)?
        {
            let size = list.cells.to_mut().drain(..2).filter_map(Cell::number).collect();
            notes.push(Aside::of_numbers(line..=line, size));
            list = MoveList::new(list.cells, coordinates, hints);
            doubts.extend(list.other_reading(&lines[1..], first_line, hints));
        } else {
            doubts.extend(list.other_reading(&lines, first_line, hints));
        }
        Ok(list)
    }

    /// Takes in the squares that end the line `above`, if they lead up to its first and it lacks them.
    pub(super) fn begin_with(&mut self, above: &Aside, hints: &Hints) -> bool {
        let squares = &above.squares;
        let walk = squares.iter().copied().chain(self.pairs().next());
        let fits = !squares.is_empty()
            && above.is_chess == (self.coordinates == Coordinates::Chess)
            && walk.tuple_windows().all(|(from, to)| hints.is_move(from, to))
            && !self.is_whole(hints)
            && !self.pairs().any(|square| squares.contains(&square))
            && (above.is_chess || !self.has_size(squares[0], hints));
        if fits {
            let mut cells = std::mem::take(&mut self.cells).into_owned();
            cells.splice(..0, squares.iter().flat_map(|&(a, b)| [a, b]).map(Cell::of_small));
            *self = Self::new(cells.into(), self.coordinates, hints);
        }
        fits
    }
}

impl<'a> MoveList<'a> {
    /// Finds what `coordinates` count from.
    fn new(cells: Cow<'a, [Cell]>, mut coordinates: Coordinates, hints: &Hints) -> Self {
        let widen = |(near, far): (Pair, Pair), (a, b): Pair| {
            ((near.0.min(a), near.1.min(b)), (far.0.max(a), far.1.max(b)))
        };
        let ((left, top), far) = cells.chunks_exact(2).map(pair).fold(((1, 1), (0, 0)), widen);
        if let Coordinates::Numbers { first, .. } = &mut coordinates {
            // A whole tour that counts from 0 has a 0 on both axes. One that stops short or goes
            // around holes may have it on one.
            let may_miss_a_side = !hints.blocked.is_empty()
                || (cells.len() as i64 / 2) < i64::from(far.0) * i64::from(far.1);
            let from_zero = (left <= 0 && top <= 0) || (left.min(top) == 0 && may_miss_a_side);
            *first = hints.first_number.unwrap_or(u32::from(!from_zero));
        }
        Self { cells, coordinates, far }
    }

    /// The same numbers, taken another way.
    #[must_use]
    pub fn read_as(&self, coordinates: Coordinates) -> MoveList<'_> {
        MoveList { cells: Cow::Borrowed(&self.cells), coordinates, far: self.far }
    }

    /// How many squares it lists.
    #[must_use]
    pub fn steps(&self) -> usize {
        self.cells.len() / 2
    }

    #[inline]
    pub(super) fn pairs(
        &self,
    ) -> impl ExactSizeIterator<Item = Pair> + DoubleEndedIterator + Clone {
        self.cells.chunks_exact(2).map(pair)
    }

    /// The squares on `board`. A coordinate before the first wraps, and so is off it.
    #[inline]
    #[must_use]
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

    /// The smallest board that holds the squares. A wild coordinate after the first step is left off
    /// it, so that the fault is told as what it is.
    #[must_use]
    #[expect(clippy::missing_panics_doc, reason = "the sides are clamped")]
    pub fn board(&self) -> Board {
        /// A tour's squares fill their board, so whatever its piece, they stay far inside this bound.
        const REACH_PER_STEP: i64 = 8;
        let (first, rows_first) = match self.coordinates {
            Coordinates::Numbers { first, rows_first } => (first, rows_first),
            Coordinates::Chess => (1, false),
        };
        let (mut a, mut b) = self.far;
        let start = self.pairs().next().unwrap_or_default();
        let reach = i64::from(start.0.max(start.1)) + REACH_PER_STEP * self.steps() as i64;
        if i64::from(a.max(b)) > reach {
            let near = self.pairs().filter(|at| i64::from(at.0.max(at.1)) <= reach);
            (a, b) = near.fold((0, 0), |far, at| (far.0.max(at.0), far.1.max(at.1)));
        }
        let side = |far: i32| (far as u32 + 1 - first).clamp(1, Board::MAX_SIDE);
        let (x, y) = if rows_first { (b, a) } else { (a, b) };
        Board::new(side(x), side(y)).expect("both sides are in range")
    }

    /// The board that the caller asks for, or else its own.
    fn wanted_board(&self, hints: &Hints) -> Board {
        hints.board.unwrap_or_else(|| self.board())
    }

    pub(super) fn is_whole(&self, hints: &Hints) -> bool {
        let board = self.wanted_board(hints);
        self.steps() as u64 >= hints.free(board) && self.squares(board).all(|it| board.contains(it))
    }

    fn has_size(&self, (a, b): Pair, hints: &Hints) -> bool {
        let board = self.wanted_board(hints);
        [(a, b), (b, a)].contains(&(board.width() as i32, board.height() as i32))
    }

    /// Whether the first pair, alone on `line`, is the size of the board that the others fill.
    /// Counted from 1, the size also names the far corner, and the list may start there.
    fn starts_with_size(&self, line: u64, hints: &Hints) -> Result<bool, Unreadable> {
        let Some((size, second)) = self.pairs().next_tuple() else { return Ok(false) };
        let free = i64::from(size.0) * i64::from(size.1) - hints.blocked.len() as i64;
        // The start may be written again at the end.
        if self.coordinates == Coordinates::Chess
            || free < 2
            || !(free + 1..=free + 2).contains(&(self.steps() as i64))
        {
            return Ok(false);
        }
        let rest = MoveList::new(self.cells[2..].into(), self.coordinates, hints);
        let may_be_square = hints.is_move(size, second)
            && matches!(rest.coordinates, Coordinates::Numbers { first: 1, .. })
            && rest.pairs().contains(&size);
        if rest.has_size(size, hints) && may_be_square && rest.pairs().next_back() != Some(size) {
            refuse!(
                "line {line} may be the size of the board, or a first square that is visited again; give --skip {line} if it is the size"
            );
        }
        Ok(rest.has_size(size, hints) && !may_be_square)
    }

    /// What else a list with too many squares could be. `lines` are those of its first few pairs.
    fn other_reading(&self, lines: &[u64], first_line: u64, hints: &Hints) -> Option<Doubt> {
        let doubled =
            self.pairs().take(SMALLEST_TOUR).tuple_windows().filter(|(a, b)| a == b).count();
        if (SMALLEST_TOUR / 2 - 1..=SMALLEST_TOUR / 2).contains(&doubled) {
            let what =
                format!("the moves from line {first_line} may give both ends, and lack the first");
            return Some(Doubt::new(IF_WRONG, what, "keep each move on one line"));
        }
        let free = Some(hints.free(self.wanted_board(hints)) as usize)
            .filter(|&free| free >= SMALLEST_TOUR)?;
        let extra = self.steps().checked_sub(free).filter(|&extra| extra > 0)?;
        if let Some(&[line, next, ..]) = lines.get(extra - 1..)
            && line < next
            && self.pairs().skip(extra - 1).next_tuple().is_some_and(|(a, b)| !hints.is_move(a, b))
        {
            return Some(Doubt::beside(
                IF_WRONG,
                format!("line {line} may be a square or not"),
                line,
                next,
            ));
        }
        let what = format!("the squares from line {first_line} may be several tours");
        (extra >= free && self.pairs().take(free).all_unique())
            .then(|| Doubt::new(IF_WRONG, what, "put a blank line between them"))
    }
}

/// Whether the first rows hold every number up to the largest. Grids with nothing between them
/// repeat their numbers as often as a list does.
fn starts_with_a_grid(rows: Rows) -> bool {
    let Some(width) = rows.width().filter(|&width| width > 2) else { return false };
    let area = count_and_largest(rows.cells).1.next_multiple_of(width);
    area > 2 * width && rows.cells.get(..area).is_some_and(are_distinct)
}

/// How many cells of `rows` are steps, once these are found to be complete and in order.
fn whole_steps(
    rows: Rows,
    form: Form,
    is_endless: bool,
    hints: &Hints,
    notes: &mut Vec<Aside>,
    doubts: &mut Vec<Doubt>,
) -> Result<usize, Unreadable> {
    let (mut cells, stride) = (rows.cells, form.stride());
    let (count, over) = (cells.len() / stride, cells.len() % stride);
    let last = cells[cells.len() - 1].positive();
    let ends_with_count =
        over == 1 && count > 2 && (last as usize).abs_diff(count) <= 2 && !hints.strict;
    if ends_with_count {
        let line = *rows.lines().end();
        notes.push(Aside::of_numbers(line..=line, vec![last as i32]));
    }
    // Reading may have stopped in the middle of a square.
    let ends_oddly = ends_with_count || is_endless;
    if ends_oddly {
        cells = &cells[..count * stride];
    }
    if form.is_numbered {
        let first = i64::from(cells[0].positive());
        let is_miscounted = |(due, step): &(i64, &[Cell])| {
            step.len() < stride || Some(step[0]) != Cell::of_number(*due)
        };
        if let Some((due, step)) = (first..).zip(cells.chunks(stride)).find(is_miscounted) {
            let index = (due - first) as usize * stride;
            let line = rows.line_of(index);
            if step[0] == cells[0]
                && cells.len() > index + stride
                && form.fills_the_board(&cells[..index], hints)
            {
                refuse!("line {line} may start another tour; put a blank line between them");
            }
            return Err(Unreadable::Content(format!(
                "line {line}: the moves are numbered, and number {due} is not there in full"
            )));
        }
    } else if let Some(odd) = rows.bands[..rows.bands.len() - usize::from(ends_oddly)]
        .iter()
        .find(|band| band.width % 2 == 1 || (hints.strict && band.width != 2))
    {
        let (line, found) = (odd.line, odd.width);
        let what = format!(
            "line {line}: its count of numbers is {found}, but a list of moves has two for each square"
        );
        if hints.strict || cells.len() % 2 == 1 {
            refuse!("{what}");
        }
        doubts.push(Doubt::new(IF_WRONG, what, "keep each square on one line"));
    } else if rows.height() > 5 && rows.width() > Some(2) && !rows.is_chess && !form.has_both_ends {
        let mut firsts = rows.each().map(|row| row.cells[0].positive()).tuple_windows();
        if firsts.all(|(a, b)| a + 1 == b) {
            let what = format!(
                "line {} may be a numbered step with more than its square",
                rows.bands[0].line
            );
            doubts.push(Doubt::new(IF_WRONG, what, "print only the number and the square"));
        }
    }
    if form.has_both_ends {
        let mut moves = cells.chunks(stride).tuple_windows();
        let is_broken = |(a, b): (&[Cell], &[Cell])| {
            b.len() < stride || pair(&a[stride - 2..]) != pair(&b[form.first()..])
        };
        if let Some(index) = moves.position(is_broken) {
            let (last, next) = (index + 1, index + 2);
            if (next * stride) > cells.len() {
                refuse!("line {}: move {next} has only one end", rows.lines().end());
            }
            return Err(Unreadable::Content(format!(
                "move {next} does not start where move {last} ends"
            )));
        }
    }
    Ok(cells.len())
}
