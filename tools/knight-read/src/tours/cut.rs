//! Rows become passages: where one tour ends and the next begins.
//!
//! Words always end a passage. A gap of blank lines or borders that is wider than the one before it
//! ends a *part*, and so does a line that is a whole list or grid. Once the next part is complete too,
//! it is either joined to the passage or starts a new one.
//!
//! ```text
//! open.bands:  | the passage so far | the part that is being read |
//!                                    ^ part
//! ```

use std::mem::take;
use std::ops::Range;

use itertools::Itertools;
use knight_core::Board;

use super::hints::Hints;
use super::look::{Form, is_list, labels, note_above};
use super::passage::{
    Band, Cell, Heading, Passage, Rows, SMALLEST_TOUR, Title, any, are_distinct, count_to_the_end,
    pair,
};
use crate::report::{Reason, Unreadable, Unused, pass_over, refuse};

/// The cells whose place in the text is kept. Only a grid that leaves squares empty needs that.
const MAX_SPANS: usize = 1 << 15;
/// A numbered list with both ends of each move has five numbers for a square.
const CELLS_PER_SQUARE: u64 = 5;
const MAX_CELLS: usize = 3 * Board::MAX_STORED_AREA as usize + (1 << 16);
const MAX_BANDS: usize = 1 << 23;
/// To weigh a gap takes a pass over the passage. After so many, such gaps are its usual spacing.
const MAX_JOINS: u32 = 64;
/// A list has two numbers for each square.
const SHORTEST_LIST: usize = 2 * SMALLEST_TOUR;

/// A row of only marks, which the rows beside it show to be squares or an ornament.
struct Marks {
    line: u64,
    gap: u32,
    cells: Vec<Cell>,
    spans: Vec<Range<u32>>,
}

#[derive(Default)]
pub struct Cutter<'a> {
    hints: Hints<'a>,
    /// The passages that are complete, for the caller to take.
    pub done: Vec<Passage>,
    /// The ornaments that were dropped, likewise.
    pub unused: Vec<Unused>,
    open: Passage,
    part: usize,
    /// Where the row that is being read starts among the cells.
    row_start: usize,
    row_line: u64,
    /// The blank lines, borders and outer brackets since the last row, and before that row.
    gap: u32,
    last_gap: u32,
    must_end_part: bool,
    joins: u32,
    marks: Vec<Marks>,
    marked_cells: usize,
    /// The count of cells at which to look for a loop again.
    next_look: usize,
}

impl<'a> Cutter<'a> {
    pub fn new(hints: Hints<'a>) -> Self {
        Self { hints, ..Self::default() }
    }

    pub fn heading(&mut self) -> &mut Heading {
        &mut self.open.heading
    }

    /// Whether there has been no cell since the last words.
    pub fn is_empty(&self) -> bool {
        self.open.cells.is_empty()
    }

    #[inline]
    pub fn is_chess(&self) -> bool {
        self.open.is_chess
    }

    /// Whether a row is open, or the last thing was a row.
    pub fn follows_row(&self) -> bool {
        self.row_length() > 0 || (self.gap == 0 && !(self.is_empty() && self.marks.is_empty()))
    }

    /// How many cells the open row has.
    #[inline]
    pub fn row_length(&self) -> usize {
        self.open.cells.len() - self.row_start
    }

    #[inline]
    pub fn keeps_spans(&self) -> bool {
        self.open.cells.len() < MAX_SPANS && self.open.spans.len() == self.open.cells.len()
    }

    /// Adds `cell` to the open row.
    pub fn push(&mut self, line: u64, cell: Cell, span: impl FnOnce() -> Range<u32>) {
        if self.row_length() == 0 {
            self.row_line = line;
        }
        if self.keeps_spans() {
            self.open.spans.push(span());
        }
        self.open.cells.push(cell);
    }

    /// Lets `fill` add the cells of a row, and their spans if those are kept. `None` undoes it.
    #[inline]
    pub fn fill_row<T>(
        &mut self,
        line: u64,
        fill: impl FnOnce(&mut Passage) -> Option<T>,
    ) -> Option<T> {
        self.row_line = line;
        let filled = fill(&mut self.open);
        if filled.is_none() {
            self.open.cells.truncate(self.row_start);
            self.open.spans.truncate(self.row_start);
        }
        filled
    }

    #[inline]
    pub fn add_gap(&mut self) {
        self.gap = self.gap.saturating_add(1);
    }

    /// Says what the rows are from here on. Squares and numbers are never in one passage.
    #[inline]
    pub fn expect_chess(&mut self, is_chess: bool) {
        if self.open.is_chess != is_chess {
            let heading = self.open.heading;
            let is_empty = self.open.cells.is_empty();
            self.end_passage();
            self.open.is_chess = is_chess;
            if is_empty {
                self.open.heading = heading;
            }
        }
    }

    /// Ends the open row, if there is one.
    #[inline]
    pub fn end_row(&mut self) {
        let row = &self.open.cells[self.row_start..];
        if row.is_empty() {
        } else if row.iter().all(|cell| cell.is_mark()) && !self.hints.strict {
            let marks = self.take_row();
            self.marked_cells += marks.cells.len();
            self.marks.push(marks);
        } else {
            if !self.marks.is_empty() {
                let row = self.take_row();
                self.place_marks(Some(row.cells.len()));
                self.put_row(row);
            }
            self.add_band();
        }
    }

    #[cold]
    fn take_row(&mut self) -> Marks {
        let cells = self.open.cells.split_off(self.row_start);
        let spans = self.open.spans.split_off(self.row_start.min(self.open.spans.len()));
        Marks { line: self.row_line, gap: take(&mut self.gap), cells, spans }
    }

    #[cold]
    fn put_row(&mut self, row: Marks) {
        if self.keeps_spans() {
            self.open.spans.extend(row.spans);
        }
        self.open.cells.extend(row.cells);
        (self.row_line, self.gap) = (row.line, self.gap.saturating_add(row.gap));
    }

    /// Rows of marks are squares if they are as wide as the numbers above or `below` them, or if
    /// they make a board by themselves. Any other underlines a title or frames a grid.
    #[cold]
    fn place_marks(&mut self, below: Option<usize>) {
        let above = self.open.bands.last().map(|band| band.width);
        let rows = take(&mut self.marks);
        let own = rows.iter().map(|row| row.cells.len()).all_equal_value().ok();
        let own = own.filter(|&width| rows.len() > 2 && width > 1 && above.or(below).is_none());
        self.marked_cells = 0;
        for row in rows {
            if [above, below, own].contains(&Some(row.cells.len())) && !self.open.is_chess {
                self.put_row(row);
                self.add_band();
            } else {
                pass_over(&mut self.unused, row.line..=row.line, Reason::Ornament);
                self.gap = self.gap.saturating_add(row.gap).saturating_add(1);
            }
        }
    }

    #[inline]
    fn add_band(&mut self) {
        let (line, width) = (self.row_line, self.row_length());
        let gap = if self.open.bands.is_empty() { 0 } else { self.gap };
        let ends_part = (gap > self.last_gap || self.must_end_part) && !self.hints.strict;
        // Rows on one line do not make the gap between lines unusual.
        let last_line = self.open.bands.last().map(Band::last_line);
        if gap > 0 || last_line != Some(line) {
            self.last_gap = gap;
        }
        (self.gap, self.must_end_part) = (0, false);
        if ends_part {
            self.end_part();
        }
        let band = self.open.bands.last_mut().filter(|band| band.width == width && !ends_part);
        match band {
            Some(band) if line == band.line + band.pitch * band.rows as u64 => band.rows += 1,
            Some(band) if band.rows == 1 => (band.pitch, band.rows) = (line - band.line, 2),
            _ => self.open.bands.push(Band { line, pitch: 1, width, rows: 1 }),
        }
        self.row_start = self.open.cells.len();
    }

    /// Tours may stand one to a line with no other sign between them.
    #[inline]
    pub fn end_line(&mut self, line: u64) {
        if self.open.bands.get(self.part).is_some_and(|first| first.line == line) {
            let part = self.open.rows().split_at(self.part).1;
            let is_grid = part.height() > 2 && part.width() > Some(2) && are_distinct(part.cells);
            self.must_end_part |= is_grid
                || (part.cells.len() >= SHORTEST_LIST
                    && is_list(part, &self.hints)
                    && Form::of(part).fills_the_board(part.cells, &self.hints));
        }
    }

    /// Makes the next row start a new part.
    pub fn pause(&mut self) {
        self.end_row();
        self.must_end_part = !self.open.bands.is_empty();
    }

    #[cold]
    fn end_part(&mut self) {
        if self.part > 0 && self.part < self.open.bands.len() {
            let is_usual = || self.joins >= MAX_JOINS && self.open.cells.len() > MAX_SPANS;
            if is_usual() || goes_on(self.open.rows().split_at(self.part), &self.hints) {
                self.joins += 1;
            } else {
                self.done.push(self.open.take_front(self.part));
                self.open.heading.title = Title::Other;
                (self.open.heading.follows_words, self.joins, self.next_look) = (false, 0, 0);
            }
        }
        self.part = self.open.bands.len();
    }

    pub fn end_passage(&mut self) {
        self.end_row();
        self.place_marks(None);
        self.end_part();
        let passage = take(&mut self.open);
        self.done.extend(Some(passage).filter(|passage| !passage.bands.is_empty()));
        *self = Self {
            done: take(&mut self.done),
            unused: take(&mut self.unused),
            ..Self::new(self.hints)
        };
    }

    /// Drops the open passage if a line that cannot be read comes right after it, as part of it.
    pub fn abandon(&mut self) {
        const NEAR: u32 = 2;
        if self.gap <= NEAR || self.hints.strict {
            self.open.cells.truncate(self.row_start);
            self.end_part();
            (self.open, self.part, self.row_start) = (Passage::default(), 0, 0);
            self.marks.clear();
        }
        self.end_passage();
    }

    /// Whether to stop reading at `line`, because the text may never end. If it only repeats itself,
    /// what was read still makes a passage, whose fault can be told.
    #[inline]
    pub fn must_stop(&mut self, line: u64) -> Result<bool, Unreadable> {
        const FIRST_LOOK: usize = 1 << 14;
        if self.open.cells.len() + self.marked_cells < self.next_look.max(FIRST_LOOK) {
            return Ok(false);
        }
        self.look_for_an_end(line)
    }

    #[cold]
    fn look_for_an_end(&mut self, line: u64) -> Result<bool, Unreadable> {
        let (cells, hints) = (&self.open.cells, &self.hints);
        let length = cells.len() + self.marked_cells;
        // Looking at every fourfold length keeps the cost in proportion to the input.
        self.next_look = (4 * length).min(length + (1 << 25));
        let height = hints.board.map_or(0, |board| board.height() as usize);
        let is_pairs = self.open.bands.last().is_some_and(|band| band.width == 2);
        if goes_in_circles(cells, is_pairs, hints) {
            self.open.stopped = Some(line);
            self.end_passage();
            return Ok(true);
        } else if self.marks.len() > (1 << 16) + height {
            refuse!("line {line}: {} rows have only marks", self.marks.len());
        } else if only_counts(cells) && hints.piece.lengths() != (0, 1) {
            return Err(Unreadable::Content(format!("line {line}: the numbers only count up")));
        }
        let is_past_limit = length > MAX_CELLS || self.open.bands.len() > MAX_BANDS;
        // Two passages may be open.
        let most = |board: Board| 2 * CELLS_PER_SQUARE * board.area() + (1 << 20);
        match hints.board {
            Some(board) if length as u64 > most(board) || (is_past_limit && hints.strict) => {
                Err(Unreadable::Content(format!(
                    "line {line}: it is too long for a tour of the {board} board"
                )))
            }
            _ if is_past_limit => Err(Unreadable::Limit(format!(
                "line {line}: the answer is past the limit of {} squares or {MAX_BANDS} unlike rows",
                Board::MAX_STORED_AREA
            ))),
            _ => Ok(false),
        }
    }
}

/// Whether some of the last cells stand side by side far more often than any two do in a tour, as
/// when a solver loops for ever. Only squares without a step may do that in a grid.
fn goes_in_circles(cells: &[Cell], is_pairs: bool, hints: &Hints) -> bool {
    const TOO_OFTEN: usize = 64;
    /// An empty board before a tour is smaller.
    const TOO_EMPTY: usize = 1 << 22;
    let has_step = |cells: &[Cell]| any(cells, |cell| cell.positive() > 0);
    let may_repeat = |two: &[Cell]| {
        let is_endless = || is_pairs || (cells.len() > TOO_EMPTY && !has_step(cells));
        !has_step(two) && (!hints.blocked.is_empty() || !is_endless())
    };
    let count = |two: &[Cell]| {
        let neighbours = cells.iter().zip(&cells[1..]);
        neighbours.map(|(&a, &b)| u32::from(a == two[0]) & u32::from(b == two[1])).sum::<u32>()
            as usize
    };
    // One of three is a square, even if the steps are numbered.
    cells.windows(2).rev().take(3).any(|two| !may_repeat(two) && count(two) > TOO_OFTEN)
}

fn only_counts(cells: &[Cell]) -> bool {
    const SAMPLE: usize = 1 << 12;
    let mut last = cells.windows(2).rev().take(SAMPLE);
    cells.len() > SAMPLE && last.all(|two| two[0].positive() + 1 == two[1].positive())
}

/// Whether the rows `after` a gap belong to the same tour as those `before` it.
fn goes_on((before, after): (Rows, Rows), hints: &Hints) -> bool {
    let is_labels = |rows: Rows| {
        !rows.is_chess && rows.each().all(|row| row.cells.len() > 2 && labels(row.cells).is_some())
    };
    // A few numbers have no look of their own.
    let is_few = |rows: Rows| rows.cells.len() as u64 <= CELLS_PER_SQUARE;
    let (one, other) = match (is_few(before), is_few(after)) {
        (true, false) => (after, after),
        (false, true) => (before, before),
        _ => (before, after),
    };
    let lists = (is_list(one, hints), is_list(other, hints));
    if (is_labels(before) && !lists.1) || (is_labels(after) && !lists.0) {
        return true;
    }
    match lists {
        (true, true) => list_goes_on(before, after, hints),
        (false, false) => grid_goes_on(before, after, hints),
        _ => false,
    }
}

/// A list goes on with a square that is a move away, unless it is whole and starts again.
fn list_goes_on(before: Rows, after: Rows, hints: &Hints) -> bool {
    let before = before.split_at(note_above(before, hints)).1;
    let form = Form::of(if after.cells.len() > before.cells.len().min(SHORTEST_LIST) {
        after
    } else {
        before
    });
    let (Some(last), Some(first)) =
        (before.cells.last_chunk::<2>().map(|two| pair(two)), form.squares(after.cells).next())
    else {
        return false;
    };
    let is_whole = |rows: Rows| form.fills_the_board(rows.cells, hints);
    let starts_again = || {
        let mut visited = form.squares(before.cells);
        if before.is_short() {
            // A title may give the ends of the tour below it.
            is_whole(after) && before.cells.len() > 2 && visited.next() == Some(first)
        } else {
            // A single square may be the start, to say that the tour is closed.
            let revisits = after.cells.len() > form.stride() && visited.contains(&first);
            is_whole(before) && (revisits || is_whole(after))
        }
    };
    let is_linked = if form.has_both_ends { last == first } else { hints.is_move(last, first) };
    is_linked && note_above(after, hints) == 0 && !starts_again()
}

/// A grid goes on with rows that repeat none of its steps, unless it is whole or an empty board.
fn grid_goes_on(before: Rows, after: Rows, hints: &Hints) -> bool {
    /// Two grids that share any step share one of so many.
    const SAMPLE: usize = 64;
    let widths = [before.bands[before.bands.len() - 1].width, after.bands[0].width];
    let is_note = (before.is_short() || after.is_short()) && widths[0] != widths[1];
    if (is_note && hints.blocked.is_empty())
        || (before.height() > 1 && count_to_the_end(before.cells))
    {
        return false;
    }
    let rows = [before, after].map(|rows| {
        let rows = rows.split_at(note_above(rows, hints)).1;
        rows.each().map(|row| row.cells).filter(|row| labels(row).is_none()).collect_vec()
    });
    // Some rows of a grid have only some of its labels, which need not count from 1.
    let counts = |end: fn(&[Cell]) -> Cell| {
        let ends = |rows: &Vec<&[Cell]>| rows.iter().map(|row| end(row).positive()).collect_vec();
        usize::from(
            rows.iter().map(ends).all(|ends| ends.windows(2).all(|it| it[0].abs_diff(it[1]) == 1)),
        )
    };
    let (left, right) = (counts(|row| row[0]), counts(|row| row[row.len() - 1]));
    let steps = |part: usize| {
        let inner = rows[part].iter().filter_map(|row| row.get(left..row.len() - right));
        inner.flatten().map(|cell| cell.positive()).filter(|&step| step > 0)
    };
    let smaller = usize::from(steps(1).count() < steps(0).count());
    let sample = steps(smaller).take(SAMPLE).sorted().collect_vec();
    let is_empty_board = steps(0).next().is_none() && rows[0].len() >= rows[1].len().max(2);
    !is_empty_board && !steps(1 - smaller).any(|step| sample.binary_search(&step).is_ok())
}
