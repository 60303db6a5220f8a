//! What rows of numbers look like: labels, a grid or a list. Nothing here asks whether a tour is
//! right, so a reading is never chosen because it passes.

use std::cmp::Ordering;

use itertools::Itertools;
use knight_core::Leaper;

use super::hints::{Hints, Layout};
use super::passage::{Cell, Pair, Rows, any, are_distinct, count_and_largest, pair};

/// Which way `cells` count, if they are labels: up from 0, 1 or `a`, which is `Less`, or down to it.
pub fn counting(cells: impl Iterator<Item = Cell>) -> Option<Ordering> {
    let mut cells = cells.peekable();
    let are_letters = cells.peek()?.letter().is_some();
    let mut values = cells.map(|cell| if are_letters { cell.letter() } else { cell.number() });
    let (first, second) = (values.next()??, values.next()??);
    let step = second.checked_sub(first).filter(|step| step.unsigned_abs() == 1)?;
    let last = values.try_fold(second, |last, next| next.filter(|&next| next == last + step))?;
    (0..=1).contains(&first.min(last)).then_some(first.cmp(&second))
}

/// The labels of the columns, if that is what `row` holds between any empty corners.
pub fn labels(row: &[Cell]) -> Option<&[Cell]> {
    let row = &row[usize::from(row.first()?.is_mark())..];
    let row = &row[..row.len() - usize::from(row.last()?.is_mark())];
    counting(row.iter().copied()).map(|_| row)
}

/// How a list writes each step.
#[derive(Clone, Copy, Default)]
pub struct Form {
    /// As in `7: x y`.
    pub is_numbered: bool,
    /// As in `a1-b3 b3-c5`.
    pub has_both_ends: bool,
}

impl Form {
    /// The form of the first steps of `rows`.
    pub fn of(rows: Rows) -> Self {
        /// A fault among so many steps does not hide the form of the others.
        const SAMPLE: usize = 32;
        /// No list or grid counts on this far by chance.
        const CERTAIN: usize = 8;
        let fits = |form: &Self| {
            let stride = form.stride();
            let steps = || rows.cells.chunks_exact(stride).take(SAMPLE);
            let count = steps().len();
            let is_chained = || {
                let ends = steps().tuple_windows().map(|(a, b)| (a, &b[form.first()..]));
                2 * ends.filter(|(a, b)| a[stride - 2..] == b[..2]).count() >= count
            };
            let is_counted = || {
                let numbers = i64::from(rows.cells[0].positive())..;
                let hits = || {
                    numbers
                        .clone()
                        .zip(steps())
                        .map(|(due, it)| Cell::of_number(due) == Some(it[0]))
                };
                let is_in_rows = || rows.bands.iter().all(|band| band.width % stride == 0);
                (hits().take(CERTAIN).all(|hit| hit)
                    || (2 * hits().filter(|&hit| hit).count() > count && is_in_rows()))
                    && !are_distinct(steps().flatten())
                    && (count >= CERTAIN || form.has_both_ends || rows.usual_width() <= stride)
            };
            count >= 3
                && (!form.is_numbered || (!rows.is_chess && is_counted()))
                && (!form.has_both_ends
                    || (is_chained()
                        && steps().any(|it| it[stride - 2..] != it[stride - 4..stride - 2])))
        };
        let forms = [(true, true), (true, false), (false, true)];
        let forms = forms.map(|(is_numbered, has_both_ends)| Self { is_numbered, has_both_ends });
        forms.into_iter().find(fits).unwrap_or_default()
    }

    /// How many cells each step takes.
    pub fn stride(self) -> usize {
        self.first() + if self.has_both_ends { 4 } else { 2 }
    }

    /// Where the first square of a step starts.
    pub fn first(self) -> usize {
        self.is_numbered.into()
    }

    /// The squares that `cells` visit.
    pub fn squares(self, cells: &[Cell]) -> impl Iterator<Item = Pair> + Clone {
        let steps = cells.chunks_exact(self.stride());
        let start = steps.clone().next().filter(|_| self.has_both_ends);
        let start = start.map(|step| pair(&step[self.first()..]));
        start.into_iter().chain(steps.map(move |step| pair(&step[self.stride() - 2..])))
    }

    /// Whether `cells` list as many squares as their board has.
    pub fn fills_the_board(self, cells: &[Cell], hints: &Hints) -> bool {
        let (count, least, right, bottom) =
            self.squares(cells).fold((0, 1, 0, 0), |(count, least, right, bottom), (x, y)| {
                (count + 1, x.min(y).min(least), x.max(right), y.max(bottom))
            });
        let side = |far: i32| far as u64 + u64::from(least < 1);
        count > 2 && count >= hints.board.map_or(side(right) * side(bottom), |it| hints.free(it))
    }
}

/// Whether the numbers are as small as coordinates are.
///
/// Of a grid's n steps, three quarters are above n/4. A list of n numbers has n/2 squares, so on a
/// board at least three wide no coordinate is. The line is drawn at an eighth of the numbers, which
/// labels or a few faults do not cross. Only 0 and 1 are a map.
fn are_coordinates(cells: &[Cell]) -> bool {
    let (count, largest) = count_and_largest(cells);
    let large = cells.iter().filter(|cell| cell.positive() > (count / 4) as u32).count();
    large < count / 8 && largest > 1 && !any(cells, |cell| cell.number().is_none())
}

/// Whether `rows` are a list of moves, and not a grid.
pub fn is_list(rows: Rows, hints: &Hints) -> bool {
    if rows.is_chess {
        return true;
    } else if let Some(layout) = hints.layout {
        return layout != Layout::Grid;
    }
    let cells = rows.cells;
    let width = if hints.strict { rows.bands[0].width } else { rows.usual_width() };
    let may_be_wrapped = !matches!(rows.width(), Some(1 | 3));
    let looks_like_list = width == 2
        || (!hints.strict
            && (Form::of(rows).is_numbered || (may_be_wrapped && are_coordinates(cells))));
    // No whole board that is two wide has a knight's tour, but holes or another piece can give it one.
    let (has_holes, is_knight) = (!hints.blocked.is_empty(), hints.piece == Leaper::KNIGHT);
    let may_be_grid = || match hints.board {
        Some(board) if board.width() as usize == width => {
            board.area() == cells.len() as u64 && (width > 2 || !is_knight || has_holes)
        }
        Some(board) => {
            has_holes
                && board.area() >= cells.len() as u64
                && (rows.width() != Some(2) || cells.len() as u64 == hints.free(board))
        }
        None => !is_knight,
    };
    let has_gaps =
        || any(cells, Cell::is_mark) || (width == 2 && rows.bands.iter().any(|it| it.width > 2));
    looks_like_list && !((may_be_grid() || has_gaps()) && are_distinct(cells))
}

/// How many of the first bands are a note, such as a size: a few numbers not shaped like the rest.
pub fn note_above(rows: Rows, hints: &Hints) -> usize {
    let usual = rows.usual_width();
    let is_odd = |&length: &usize| {
        let (note, width) = (rows.split_at(length).0, rows.bands[length - 1].width);
        let is_labels = width > 2 && labels(&note.cells[note.cells.len() - width..]).is_some();
        width != usual && note.is_short() && !is_labels
    };
    let most = (1..rows.bands.len()).take_while(is_odd).last().unwrap_or(0);
    if most == 0 || rows.is_chess || Form::of(rows).is_numbered {
        return 0;
    }
    let rest = |length: usize| rows.split_at(length).1;
    let is_note = if let Some(length) = (1..=most).find(|&it| Form::of(rest(it)).is_numbered) {
        return length;
    } else if usual == 2 && are_distinct(rows.cells) {
        false
    } else if is_list(rest(most), hints) {
        // Pairs may be squares of the list, and so may the rest of an odd row that was wrapped.
        let last_odd = rows.bands[..most].iter().rposition(|band| band.width % 2 == 1);
        let length = last_odd.map_or(0, |last| last + 1);
        let is_in_pairs = rest(length).bands.iter().rev().skip(1).all(|band| band.width % 2 == 0);
        return if is_in_pairs || rest(length).cells.len() % 2 == 0 { length } else { 0 };
    } else {
        // The short first row of a grid with holes repeats none of the steps below it. The first and
        // the last band may be labels, which are shorter.
        let rest = rest(most);
        let inner = rest.bands.get(1..rest.bands.len() - 1).unwrap_or_default();
        let is_even_inside = inner.iter().all(|band| band.width == usual);
        (rest.width().is_some() && hints.blocked.is_empty())
            || (!are_distinct(rows.cells) && (is_even_inside || are_distinct(rest.cells)))
    };
    if is_note { most } else { 0 }
}
