//! The rows of one tour, before it is known whether they are a grid or a list.

use std::ops::{Range, RangeInclusive};

use itertools::Itertools;

use super::hints::{Claims, Layout};
use crate::axes::Order;

/// The most numbers in a note beside a tour: its size and its start.
pub const MAX_NOTE: usize = 4;

/// The squares in the smallest tour of a knight, which goes around a hole.
pub const SMALLEST_TOUR: usize = 8;

/// A square as a text numbers it. A chess square is its file and its rank, from 1.
pub type Pair = (i32, i32);

/// One entry of a grid or a list, in the four bytes that a number needs.
///
/// ```text
/// i32::MIN        LETTERS        -MAX         0          MAX
///    |─── marks ───|─── labels ───|───────── numbers ─────|
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell(i32);

impl Cell {
    /// It is past every side and step that can be checked.
    const MAX: i32 = 2_000_000_000;
    const LETTERS: i32 = i32::MIN + char::MAX as i32 + 1;

    pub const HOLE: Self = Self::of_mark('#');
    /// A place that was left empty.
    pub const EMPTY: Self = Self::of_mark(' ');
    /// JSON's `null`, which is a hole where `knight tour` wrote it.
    pub const NULL: Self = Self::of_mark('\0');

    #[inline]
    pub fn of_number(number: i64) -> Option<Self> {
        (number.unsigned_abs() <= Self::MAX as u64).then_some(Self(number as i32))
    }

    /// For numbers of up to nine digits.
    #[inline]
    pub const fn of_small(number: i32) -> Self {
        Self(number)
    }

    /// A square without a number, by the first character that shows it.
    pub const fn of_mark(mark: char) -> Self {
        Self(i32::MIN + mark as i32)
    }

    /// The label of a row or a column, with `a` as 1.
    pub const fn of_letter(letter: u32) -> Self {
        Self(Self::LETTERS + letter as i32)
    }

    #[inline]
    pub fn number(self) -> Option<i32> {
        (self.0 >= -Self::MAX).then_some(self.0)
    }

    /// Its number, or 0 if that is negative or it has none.
    #[inline]
    pub fn positive(self) -> u32 {
        self.0.max(0) as u32
    }

    #[inline]
    pub fn letter(self) -> Option<i32> {
        (Self::LETTERS..-Self::MAX).contains(&self.0).then(|| self.0 - Self::LETTERS)
    }

    #[inline]
    pub fn is_mark(self) -> bool {
        self.0 < Self::LETTERS
    }
}

/// The first two of `cells`.
#[inline]
pub fn pair(cells: &[Cell]) -> Pair {
    (cells[0].0, cells[1].0)
}

/// Whether any of `cells` is `wanted`. With no early exit it becomes vector instructions, which
/// matters on a large plain tour, where the answer is no.
pub fn any(cells: &[Cell], wanted: impl Fn(Cell) -> bool) -> bool {
    cells.iter().fold(false, |found, &cell| found | wanted(cell))
}

/// How many numbers are above 0, and the largest.
pub fn count_and_largest(cells: &[Cell]) -> (usize, usize) {
    let count = cells.iter().filter(|cell| cell.positive() > 0).count();
    (count, cells.iter().fold(0, |largest, cell| cell.positive().max(largest)) as usize)
}

/// Whether there are just as many numbers above 0 as the largest says, as in a whole grid.
pub fn count_to_the_end(cells: &[Cell]) -> bool {
    let (count, largest) = count_and_largest(cells);
    count == largest && count > 2
}

/// Whether no number above 0 stands twice, as in a grid.
pub fn are_distinct<'a>(cells: impl IntoIterator<Item = &'a Cell>) -> bool {
    cells.into_iter().filter(|cell| cell.positive() > 0).all_unique()
}

/// Rows of one width that are evenly spaced, so that a plain tour of any length takes one band.
#[derive(Clone, Copy, Debug)]
pub struct Band {
    /// The line of the first row.
    pub line: u64,
    /// How many lines it is from one row to the next.
    pub pitch: u64,
    pub width: usize,
    pub rows: usize,
}

impl Band {
    #[inline]
    pub fn last_line(&self) -> u64 {
        self.line + self.pitch * (self.rows as u64 - 1)
    }
}

/// What the words just above a passage call it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Title {
    /// Such as `Path:`.
    Tour,
    /// Such as `Case 2`.
    Case(i64),
    #[default]
    Other,
}

impl Title {
    pub fn is_case(self) -> bool {
        matches!(self, Self::Case(_))
    }
}

/// What is known of a passage from the text around it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Heading {
    pub title: Title,
    pub order: Order,
    /// Whether words come right before it.
    pub follows_words: bool,
    pub claims: Claims,
    /// What its name says, if it is JSON's `"grid"` or `"moves"`.
    pub member: Option<Layout>,
    pub boxes: Boxes,
}

/// What bars show of a grid that may leave squares empty.
#[derive(Clone, Copy, Debug, Default)]
pub struct Boxes {
    /// Whether its rows have a bar at each end and between the cells, so that no column can hide.
    pub frame_rows: bool,
    /// How many lines are like `|  |  |  |`. Each is padding, or a row with no step.
    pub empty_lines: u32,
}

#[derive(Debug, Default)]
pub struct Passage {
    pub cells: Vec<Cell>,
    /// The columns of text that each cell takes. Only those of the first cells are kept.
    pub spans: Vec<Range<u32>>,
    pub bands: Vec<Band>,
    pub is_chess: bool,
    pub heading: Heading,
    /// The line at which reading was given up, because the text only repeats itself.
    pub stopped: Option<u64>,
    /// The same tour as a list, where JSON gives it beside this grid.
    pub moves: Option<Box<Self>>,
}

impl Passage {
    pub fn rows(&self) -> Rows<'_> {
        let length = self.bands.iter().map(|band| band.width * band.rows).sum();
        let (cells, spans) = (&self.cells[..length], &self.spans[..length.min(self.spans.len())]);
        Rows { cells, spans, bands: &self.bands, is_chess: self.is_chess }
    }

    /// Whether it is only a few numbers, which JSON does not call a tour.
    pub fn is_note(&self) -> bool {
        self.rows().is_short()
            && (self.heading.claims.board.is_none() || self.heading.member.is_none())
    }

    /// Takes off the first `bands`, and copies only the shorter of the two parts.
    pub fn take_front(&mut self, bands: usize) -> Self {
        let length = self.rows().split_at(bands).0.cells.len();
        let cells = if 2 * length < self.cells.len() {
            self.cells.drain(..length).collect()
        } else {
            let rest = self.cells.split_off(length);
            std::mem::replace(&mut self.cells, rest)
        };
        let spans = self.spans.drain(..length.min(self.spans.len())).collect();
        Self {
            cells,
            spans,
            bands: self.bands.drain(..bands).collect(),
            stopped: None,
            moves: None,
            ..*self
        }
    }
}

/// Some rows of a passage. There is at least one, unless they were split at an end.
#[derive(Clone, Copy)]
pub struct Rows<'a> {
    pub cells: &'a [Cell],
    pub spans: &'a [Range<u32>],
    pub bands: &'a [Band],
    pub is_chess: bool,
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub line: u64,
    pub cells: &'a [Cell],
    /// Empty unless all were kept.
    pub spans: &'a [Range<u32>],
}

impl<'a> Rows<'a> {
    pub fn split_at(self, band: usize) -> (Self, Self) {
        let bands = self.bands.split_at(band);
        let length = bands.0.iter().map(|band| band.width * band.rows).sum();
        let cells = self.cells.split_at(length);
        let spans = self.spans.split_at(length.min(self.spans.len()));
        (
            Self { cells: cells.0, spans: spans.0, bands: bands.0, ..self },
            Self { cells: cells.1, spans: spans.1, bands: bands.1, ..self },
        )
    }

    pub fn each(self) -> impl Iterator<Item = Row<'a>> {
        let lines = |band: &'a Band| {
            (0..band.rows as u64).map(|row| (band.line + row * band.pitch, band.width))
        };
        self.bands.iter().flat_map(lines).scan(0, move |end, (line, width)| {
            let range = *end..*end + width;
            *end = range.end;
            let spans = self.spans.get(range.clone()).unwrap_or_default();
            Some(Row { line, cells: &self.cells[range], spans })
        })
    }

    pub fn height(self) -> usize {
        self.bands.iter().map(|band| band.rows).sum()
    }

    /// The width, if all rows have the same.
    pub fn width(self) -> Option<usize> {
        self.bands.iter().map(|band| band.width).all_equal_value().ok()
    }

    /// The width of most of the rows, and of the later ones in a tie.
    pub fn usual_width(self) -> usize {
        self.width().unwrap_or_else(|| {
            let rows = self.bands.iter().map(|it| (it.width, it.rows)).into_grouping_map().sum();
            self.bands.iter().max_by_key(|band| rows[&band.width]).map_or(0, |band| band.width)
        })
    }

    pub fn lines(self) -> RangeInclusive<u64> {
        self.bands[0].line..=self.bands[self.bands.len() - 1].last_line()
    }

    /// The line of the cell at `index`.
    pub fn line_of(self, index: usize) -> u64 {
        let mut end = 0;
        let holds = |row: &Row| {
            end += row.cells.len();
            end > index
        };
        self.each().find(holds).map_or(*self.lines().end(), |row| row.line)
    }

    /// Whether they are short enough for a note. One mark, as in `8 x 8`, does not count.
    pub fn is_short(self) -> bool {
        self.cells.len() <= MAX_NOTE + 1
            && (1..=MAX_NOTE).contains(&self.cells.iter().filter_map(|cell| cell.number()).count())
    }
}
